"""The template environment that every page shares."""

import gzip
import hashlib
from collections.abc import Mapping
from importlib.resources import files

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mlkata.catalog.parts import part_title
from mlkata.classroom.reports.explanation import outcome, percentage
from mlkata.service.identity.caller import Rank
from mlkata.web.errors import is_for_platforms
from mlkata.web.identity import STAFF_COOKIE
from mlkata.web.pages import calls, forms, typesetting
from mlkata.web.pages.assets import asset_url

# Below this size, compressing takes longer than it saves.
COMPRESS_FROM_BYTES = 8_000

TEMPLATES = Environment(
    loader=FileSystemLoader(str(files("mlkata.templates"))),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["asset"] = asset_url
TEMPLATES.filters.update(
    call=calls.call,
    maths=typesetting.maths,
    outcome=outcome,
    part_title=part_title,
    percentage=percentage,
    phrase=typesetting.phrase,
    prose=typesetting.prose,
    python=typesetting.python,
    sentence=typesetting.sentence,
    value=calls.value,
    values_given=calls.values_given,
)


def render_page(
    request: Request,
    template: str,
    context: Mapping[str, object],
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    *,
    is_kept: bool = False,
) -> HTMLResponse:
    """Renders a template, and prepares its forms.

    Browsers are told not to keep a page, so that Back never shows old progress or another person's
    work. A page that is only a form is better `is_kept`: Back then shows the form as it was sent,
    and sending it again repeats nothing.
    """
    caller = getattr(request.state, "caller", None)
    owner = forms.owner_of(caller) if caller else ""
    visitor = hashlib.sha256(f"{owner}{getattr(request.state, 'browser', '')}".encode())
    text = TEMPLATES.get_template(template).render(
        context,
        path=request.url.path,
        owner=owner,
        is_staff=STAFF_COOKIE in request.cookies,
        can_manage=getattr(request.state, "rank", Rank.NONE) >= Rank.INSTRUCTOR,
        visitor=visitor.hexdigest()[:12],
        is_posted=request.method == "POST",
        is_kept=is_kept,
    )
    if 'method="post"' in text and not is_for_platforms(request.url.path):
        text = _with_forms_prepared(request, text, owner)
    # A learner's code can print a lone surrogate, which UTF-8 cannot carry.
    body = text.encode(errors="replace")
    headers = {
        "Cache-Control": "private, no-cache" if is_kept else "no-store",
        "Vary": "Accept-Encoding",
        "X-Owner": owner,
        **(headers or {}),
    }
    if len(body) >= COMPRESS_FROM_BYTES and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=3), "gzip"
    return HTMLResponse(body, status, headers)


def _with_forms_prepared(request: Request, text: str, owner: str) -> str:
    request.state.has_form = True
    url = request.url.remove_query_params("reply")
    address = f"{url.path}?{url.query}".removesuffix("?")
    hidden = {"_page": forms.typed_fields(request).get("_page", address), "_owner": owner}
    refused = getattr(request.state, "refused", None)
    notice = ""
    if refused:
        notice = TEMPLATES.get_template("refusal.html").render(message=refused.message)
    return forms.prepare_forms(text, url.path, hidden, refused, notice)


def see_other(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def refreshing(is_busy: bool = True) -> dict[str, str]:
    """Headers that reload a page while work goes on, with or without JavaScript."""
    return {"Refresh": "2"} if is_busy else {}
