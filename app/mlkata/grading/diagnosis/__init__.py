"""Names the mistake behind a failure, from what the code does on public inputs.

`explaining` runs the code on those inputs, which gives the `evidence`. `diagnose` then tries, in
turn, the exception (`errors`), the form of the results (`results`), agreement with known wrong
programs (`suspects`, `matching`), and the code with one thing changed (`experiments`). What it
recognises is a `Finding`, which `vocabulary` words as the learner's `Diagnosis`. `counterexample`
chooses the failing input to show, and `shrinking` makes it smaller. `other_parts` withdraws a
finding that an earlier part's failure could account for.
"""
