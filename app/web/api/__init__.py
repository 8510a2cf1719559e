"""The REST API."""

from app.web.api import batches, coaching, learners, operations, problems, submissions

# Routes are tried in order, so the busiest come first.
ROUTERS = [
    module.router for module in (submissions, problems, coaching, learners, batches, operations)
]
