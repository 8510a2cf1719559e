"""The response to a request that failed, wherever it failed."""

from fastapi import Request, Response

from mlkata.web.errors import is_for_scripts, problem_details, refusal_for
from mlkata.web.pages.errors import error_page


async def error_response(request: Request, error: Exception) -> Response:
    if is_for_scripts(request.scope["path"]):
        return problem_details(*refusal_for(error))
    return error_page(request, *refusal_for(error))
