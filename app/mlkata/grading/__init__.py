"""Turns a problem and a learner's code into a verdict, with no web and no database.

Start at `grader`, which reads from top to bottom. `suite` makes the tests and their expected
values, and `learner_process` runs the code on them. `comparison` says whether a result is right,
`scoring` what that earns, and `reporting` puts it into the words of a `verdict`. After a failure,
`diagnosis` names the mistake, and on request `locating` finds its line.
"""
