"""What a learner does: read a problem, run and submit code, take hints, and look back.

`library` gives the problems, and `practice` takes the code. `saving` writes a verdict, and
`records` reads verdicts back. `coaching` and `locating` give help, and `hint_state` remembers how
much was given. `results` holds the types that they return.
"""
