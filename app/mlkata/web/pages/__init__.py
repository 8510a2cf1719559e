"""The pages that learners and instructors see in a browser."""

from fastapi import APIRouter

from mlkata.web.pages import assets, home, homework, links, problem, progress, reference
from mlkata.web.pages.teach import assignments, classes, members, sign_in, uploads

_FOR_LEARNERS = (assets, home, problem, progress, homework, links, reference)
_FOR_INSTRUCTORS = (sign_in, classes, members, assignments, uploads)

router = APIRouter(include_in_schema=False)
for module in (*_FOR_LEARNERS, *_FOR_INSTRUCTORS):
    router.include_router(module.router)
