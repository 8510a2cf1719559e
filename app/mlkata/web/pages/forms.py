"""What is added to every form on a page, and how a refused form gets back what was typed.

A template writes a plain `<form method="post">`. As the page is rendered, each such form gains
hidden fields, which `once.py` reads when the form comes back:

    _once   a fresh token. The same token with the same fields is acted on only once
    _page   the address of the page, where the outcome is shown
    _form   which of the page's forms this is, so that a refusal appears inside it
    _owner  the learner for whom the page was made

The patterns here read only our own templates' output, in which users' text is always escaped.
"""

import hashlib
import html
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import HTTPException, Request
from markupsafe import escape
from starlette.datastructures import ImmutableMultiDict

from mlkata.service.identity.caller import Caller

Fields = ImmutableMultiDict[str, str]

GUEST = "guest"
SECRET_FIELD = "key"
"""What is typed into a field with this name is never put back on a page."""

_FORM = re.compile(r'<form\b([^>]*\bmethod="post"[^>]*)>(.*?)(?=</form>)', re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden"[^>]*>')
_CONTROL = re.compile(r"<input\b([^>]*)>|<(textarea|select)\b([^>]*)>(.*?)</\2>", re.DOTALL)
_OPTION = re.compile(r"<option\b([^>]*)>([^<]*)")
_HIDING_A_TICK = re.compile(r'<details>(?=(?:(?!</details>).)* checked="")', re.DOTALL)
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


@dataclass
class RefusedForm:
    """A form that was refused, on its way back into the page that it came from."""

    fields: Fields
    message: str
    is_shown: bool = False
    """Stays false if the page no longer has the form."""


def typed_fields(request: Request) -> Fields:
    """What the request's form held, apart from files and secrets. It is empty if none was read."""
    return getattr(request.state, "typed", Fields())


def owner_of(caller: Caller) -> str:
    """A name for the learner that a page can carry, and under which their drafts are filed."""
    return _digest(caller.person.id) if caller.has_record else GUEST


async def require_owner(request: Request, *allowed: str) -> None:
    """Refuses a form from a tab that was opened before the browser changed hands."""
    form = await request.form()
    if "_owner" in form and form["_owner"] not in allowed:
        raise HTTPException(
            409,
            "This browser no longer holds the progress that the page was opened with, so nothing "
            "was done. To go on as before, open your private link in another tab first, or the "
            "link in your course.",
        )


def prepare_forms(
    page: str, path: str, hidden: Mapping[str, str], refused: RefusedForm | None, notice: str
) -> str:
    """Gives each form its hidden fields. The refused one also gets the notice and what was typed.

    A form that is marked `data-no-refill` is refused on a page of its own instead. One that
    carries an earlier form's fields keeps that form's `_page`, `_form` and `_owner`.
    """

    def prepare(form: re.Match[str]) -> str:
        attributes, content = {"action": path} | _attributes(form[1]), form[2]
        added = {"_once": secrets.token_urlsafe(12), **hidden}
        if "data-no-refill" not in attributes:
            added["_form"] = _digest(attributes["action"] + "".join(_HIDDEN.findall(content)))
            if refused and not refused.is_shown and refused.fields.get("_form") == added["_form"]:
                content = notice + _CONTROL.sub(lambda it: _refilled(it, refused.fields), content)
                content = _HIDING_A_TICK.sub("<details open>", content)
                refused.is_shown = True
        inputs = [
            _tag("input", {"type": "hidden", "name": name, "value": value})
            for name, value in added.items()
            if f'name="{name}"' not in content
        ]
        return _tag("form", attributes) + "".join(inputs) + content

    return _FORM.sub(prepare, page)


def _refilled(control: re.Match[str], fields: Fields) -> str:
    tag = control[2] or "input"
    attributes = _attributes(control[1] or control[3] or "")
    typed = fields.getlist(attributes.get("name", ""))
    if attributes.get("type") in {"checkbox", "radio"}:
        return _tag(tag, _flagged(attributes, "checked", attributes.get("value", "on") in typed))
    if not typed or attributes.get("type") == "hidden":
        return control[0]
    if tag == "select":
        options = _OPTION.sub(lambda option: _reselected(option, typed), control[4])
        return f"{_tag(tag, attributes)}{options}</select>"
    if tag == "textarea":  # A browser drops the first line break.
        return f"{_tag(tag, attributes)}\n{escape(typed[0])}</textarea>"
    return _tag(tag, attributes | {"value": typed[0]})


def _reselected(option: re.Match[str], typed: list[str]) -> str:
    attributes = _attributes(option[1])
    value = attributes.get("value", html.unescape(option[2]).strip())
    return _tag("option", _flagged(attributes, "selected", value in typed)) + option[2]


def _flagged(attributes: dict[str, str], flag: str, is_set: bool) -> dict[str, str]:
    others = {name: value for name, value in attributes.items() if name != flag}
    return others | {flag: ""} if is_set else others


def _attributes(markup: str) -> dict[str, str]:
    return {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(markup)}


def _tag(tag: str, attributes: Mapping[str, str]) -> str:
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
