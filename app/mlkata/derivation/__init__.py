"""Judges the maths that a learner types for one step of a derivation.

Nothing is simplified, and nothing is passed to `eval`. An answer takes this path:

1. `parsing` turns the text into a `tree`, built from the problem's symbols and our `functions` and
   `sums`. `printing` turns the tree back into LaTeX, to show how we read it. Every part of the tree
   has a shape, by the rules in `shapes`, and `misfits` says where those do not fit.
2. `sampling` draws seeded values for the symbols, and `evaluation` computes the tree at all of
   those points at once.
3. `marking` compares the values with those of the author's answer, of the author's mistakes, and
   of the common `mistakes`. `restating` checks any definition that the learner gives of a symbol.
4. `forms` says whether an answer of the right value is also in the form that the step asks for.

`checking.check_step` does all this from top to bottom. `soundness` runs it on the author's own
maths, for `mlkata check`.
"""
