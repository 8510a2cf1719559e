"""mlkata: learn machine learning by writing it.

`catalog` reads problems, `reading` reads learners' files, and `grading` turns the two into a
verdict, with `mlkata_sandbox` to run the code. `service` schedules that work and keeps its results
in the `store`. `web` and `cli` are the ways in. docs/architecture.md is the map.
"""
