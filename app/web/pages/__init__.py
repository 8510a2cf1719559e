"""The pages that a learner sees in a browser."""

from fastapi import APIRouter

from app.web.pages import assets, home, problem, progress, reference

router = APIRouter(include_in_schema=False)
for module in (assets, home, problem, progress, reference):
    router.include_router(module.router)
