"""Turns typed maths, in LaTeX, NumPy, Unicode or plain text, into a tree.

`reading.answers` is the way in. It uses the other modules in this order:

1. `notation` rewrites every style into one, and remembers where each character was typed.
2. `working` picks the expression to judge out of lines of working, equalities and remarks.
   `statements` divides those up, and `definitions` replaces the learner's names by their meanings.
3. `tokens` splits it up, with `vocabulary` to recognise the problem's own symbols.
4. `reading` parses the tokens and builds the tree. Where people use one notation in two ways, as
   with `1/2n`, it gives the usual reading first and the others after it. `products` decides
   which products are of matrices, and `series` reads the dots of `x_1 + ... + x_n`.
"""
