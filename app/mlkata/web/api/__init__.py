"""The REST API."""

from mlkata.web.api import (
    assignments,
    batches,
    classes,
    coaching,
    learners,
    locations,
    marks,
    operations,
    problems,
    publishing,
    reports,
    submissions,
    uploaded_work,
)

# Routes are tried in order, so the busiest come first.
_FOR_LEARNERS = (submissions, problems, coaching, learners, locations)
_FOR_STAFF = (batches, reports, classes, assignments, marks, uploaded_work, publishing, operations)
ROUTERS = [module.router for module in (*_FOR_LEARNERS, *_FOR_STAFF)]
