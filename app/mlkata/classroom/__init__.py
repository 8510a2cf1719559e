"""Reads the files that a class hands in, and writes the reports on them.

`intake` turns a download into submissions, `points` says what each has earned, and `reports`
writes the results out. `roster` reads a class list. There is no database here, so `mlkata grade`
and the server share all of it. Stored classes and assignments are in `service.teaching`.
"""
