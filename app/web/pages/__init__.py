"""The pages that a learner sees in a browser."""

from fastapi import APIRouter

from app.web.pages import assets

router = APIRouter(include_in_schema=False)
for module in (assets,):
    router.include_router(module.router)
