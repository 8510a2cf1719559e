"""Finds the faulty line in failing code, on a problem whose author listed no mistakes.

A place is reported only once it is proved, in one of two ways. Either a small edit there makes
the code pass, or the code passes every public case when the solution's value is put there. With
neither, we say nothing. The learner's own algorithm is kept: no edit comes from the solution's
text, which stays in the author's child.

An example
----------

    def log_loss_gradient(X, y, w):
        h = X.dot(w)                    # the sigmoid is missing
        error = h - y
        return np.array([np.sum(error * column) for column in X.T])     # and so is the mean

**1. Choose one failing case.** Of the public cases that fail, we take one that is quick, and large
enough that few edits pass it by luck. An edit must mend that case, so only the statements that
ran in it are edited, and most edits are rejected after a single call.

**2. Record it.** The code is run with every expression's values kept, and so is the solution, in
its own child (`values`). That gives each expression a kind, such as "matrix" or "whole number",
and shows that `X.dot(w)` is a value that the solution has too, while `h - y` is not.

**3. Propose edits** (`rewrites`, `expressions`, `spellings`, `statements`). There are some
thousands: another operator, name, constant, string, function or axis; a bracket moved; a step
added around a value; a statement moved, indented, dropped or added. The names of each library come
from `vocabulary`. Kinds rule most edits out, since only a matrix is transposed.
Each has a cost, which is how unusual its slip is, adjusted by the evidence (`scopes`).
It is lower at the line that crashed, at the first value that differs, where it uses a variable
that was never read, and where it brings in a function that the solution has and the learner
lacks. It is higher inside a value that is already right.

**4. Try them, cheapest first** (`search`, `trials`). One child swaps the edited function in and
calls it, which takes about a quarter of a millisecond. Those that mend the case meet three more,
and then all the public cases. Results are judged out here, as in grading.

**5. Prove.** An edit that passes them all is graded as a submission is, in a fresh child.

Two mistakes at once
--------------------

Here no single edit passes, and trying all pairs would take hours. So we measure *progress*: how
many of the code's variables hold a value that the solution also has, and how near the results
are. Adding the sigmoid gives `error` the solution's value, although the result is as wrong as
before. Each edit that changes what the code does becomes a *draft*, and is taken through steps 1
to 5 in its turn, with a handicap that shrinks with its progress. All the work waits on one
agenda, ordered by handicap plus cost. So likely single edits come first, then likely second edits
of drafts that made progress, and far-fetched ones last. A fix has at most three edits, and any
that the others can do without is taken out again.

A fault that no public case shows
---------------------------------

If a draft passes every public case and still fails its proof, we vary the public inputs: empty,
repeated, huge, with a zero (`reference`). Where the draft and the solution then disagree, that
serves as the failing case. A variation may be an input that the statement rules out, so it only
leads the search, and the proof still decides.

A fault that no small edit mends
--------------------------------

A wrong formula may be many edits from the right one. Then we take the learner's expressions in
the order in which they are worked out, and give each in turn the values of each of the solution's
(`substitution`). A later expression could always be mended that way, at worst by giving the last
one the answer. So we blame only the first that can be, and only if all that it reads is a value
that the solution has too. Such a place comes with no fixed code. The first few drafts are tried in
this way too, but their edits are not reported: an edit that only made progress is on a correct
line about as often as not. So a draft's place must read right values without those edits as well.

What stays true
---------------

- *The same code gets the same answer under any load.* The budget is counted in calls, and an
  endless edit is stopped after so many lines. The clock is only a backstop, for code that is slow
  inside one line, and it ends the whole search within 3 s of CPU time.
- *Hidden tests only say yes or no*, a dozen times at most, to edits that public inputs chose.
  Nothing that any child prints, raises or returns is shown. A place is made of the learner's own
  text, and edits are made out here, so the code under test cannot write its own hint.
- *A fix is a computation.* No edit puts a constant in the place of one, the cases must have
  different answers, and a variable's value is never searched for.
"""
