"""The pages that learners and instructors see in a browser.

A module here holds the routes of one page or a few, and `teach/` holds the instructors'. A route
calls the service and hands the result to a template, which only displays it. Every page is whole
without JavaScript: the scripts in `static/js/` post the same forms and put the reply in place.

The other modules serve all pages. `rendering` renders a template, `forms` and `once` make forms
safe to repeat, `errors` shows refusals, and `typesetting`, `calls` and `plots` lay out content.
"""

from fastapi import APIRouter

from mlkata.web.pages import assets, home, links, lti, lti_window, problem, progress, reference
from mlkata.web.pages.teach import (
    assignments,
    batches,
    classes,
    course_systems,
    marks,
    members,
    problems,
    rosters,
    sign_in,
    uploaded_work,
)

_FOR_LEARNERS = (assets, home, problem, progress, links, reference, lti, lti_window)
_FOR_INSTRUCTORS = (
    sign_in,
    classes,
    members,
    rosters,
    assignments,
    problems,
    marks,
    uploaded_work,
    batches,
    course_systems,
)

router = APIRouter(include_in_schema=False)
for module in (*_FOR_LEARNERS, *_FOR_INSTRUCTORS):
    router.include_router(module.router)
