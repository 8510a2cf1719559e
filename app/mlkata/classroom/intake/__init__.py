"""From a class's download to its submissions, in three steps.

`files` lists what is in folders and zips. `owners` decides whose each file is, with the names that
`course_systems` reads. `intake` makes each student's files into one submission for each problem.
"""
