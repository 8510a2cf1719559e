"""Problems that instructors upload to their own class.

`uploads` reads the files into a version, which is stored at once. `checks` then takes it from the
database, runs `mlkata check` on it, and grades the class's submissions with it, without recording
any verdict. `previews` turns those scores into the marks that a regrade would move. `problems` has
what instructors ask for, and `stored` turns a version back into a `Problem` on any replica.
"""
