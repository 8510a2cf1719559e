"""Keeps blocking work off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def in_thread(blocking: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
    @wraps(blocking)
    async def awaitable(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return await asyncio.to_thread(blocking, *arguments, **keywords)

    return awaitable
