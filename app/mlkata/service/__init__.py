"""What learners and staff do, between the routes above and the grader and the store below.

`identity` says who is asking, and `jobs` when and where their code runs. `learning` is the
learner's side, `teaching` the staff's, and `publishing` takes the problems that staff upload.
`services` puts them together, and `errors` lists the ways in which they refuse.
"""
