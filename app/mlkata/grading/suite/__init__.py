"""Turns a problem's own code into cases, and judges results against them.

Generators, the solution and checkers run in an `AuthorProcess`, which no learner's code enters.
"""
