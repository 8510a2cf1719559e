"""What a browser sees when a request cannot be served."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request
from fastapi.responses import HTMLResponse

from mlkata.web.pages.rendering import render_page

_TITLES = {
    401: "You need to sign in",
    403: "That is not allowed",
    404: "There is nothing here",
    413: "That is too large",
    429: "A short pause, please",
    500: "Something went wrong on our side",
    503: "The server is busy",
}


def error_page(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> HTMLResponse:
    context = {
        "status": status,
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "message": message,
        "posted": request.method == "POST",
        "work": getattr(request.state, "work", None),
    }
    if status == HTTPStatus.UNAUTHORIZED and request.url.path.startswith("/teach"):
        then = request.url.path if request.method == "GET" else request.query_params.get("then", "")
        return render_page(request, "teach/sign_in.html", context | {"then": then}, status, headers)
    return render_page(request, "error.html", context, status, headers)
