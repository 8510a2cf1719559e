"""The checks that prove a problem sound, which `mlkata check` runs.

`checking` runs them in order. `solution` asks whether the solution can be relied on, `answers`
whether the listed right and wrong programs fare as they should, and `strength` whether the tests
reject what `mutation` makes of the solution. They run code through `trials`. `prose` checks the
writing, and `files` a problem's own files. `scaffold` writes a new problem and the JSON Schema.
"""
