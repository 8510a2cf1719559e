"""The response to a request that failed: a page for people, or JSON on the routes for scripts."""

from http import HTTPStatus

from fastapi import Request, Response

from mlkata.web.errors import is_for_scripts, problem_details, refusal_for
from mlkata.web.pages.forms import typed_fields
from mlkata.web.pages.rendering import render_page

_TITLES = {
    401: "You need to sign in",
    403: "That is not allowed",
    404: "There is nothing here",
    409: "This page is out of date",
    413: "That is too large",
    422: "That could not be done",
    429: "A short pause, please",
    500: "Something went wrong on our side",
    503: "The server is busy",
}


async def error_response(request: Request, error: Exception) -> Response:
    """Explains the error. A page also holds what was typed, and can send it again.

    Where the form's own page can show the message instead, `once.py` puts that in this one's place.
    """
    status, message, headers = refusal_for(error)
    if is_for_scripts(request.scope["path"]):
        return problem_details(status, message, headers)
    request.state.refusal = message
    is_signing_in = request.url.path == "/teach/sign-in"
    address = f"{request.url.path}?{request.url.query}".removesuffix("?")
    context = {
        "status": status,
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "message": message,
        "address": request.query_params.get("then", "") if is_signing_in else address,
        "typed": [each for each in typed_fields(request).multi_items() if each[0] != "_once"],
    }
    needs_sign_in = status == HTTPStatus.UNAUTHORIZED and request.url.path.startswith("/teach")
    if needs_sign_in:
        resumes = "resume" in request.query_params if is_signing_in else request.method == "POST"
        context["resumes"] = resumes
    template = "teach/sign_in.html" if needs_sign_in else "error.html"
    return render_page(request, template, context, status, headers)
