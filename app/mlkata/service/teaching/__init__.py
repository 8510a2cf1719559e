"""What staff do: keep classes, set assignments, upload work, and read the marks.

People are in `classes`, `members` and `rosters`. Work is set in `assignments`, and arrives through
`handing_in` or, as an upload, through `batches`. `matching` and `crediting` give uploaded work to
its students. `marking` computes a mark, from submissions and `overrides`, and `gradebook` stores
it. `dashboards`, `reports` and `exports` read it all back.

Code that can move a mark must call `gradebook.update_marks` in the same transaction.
"""
