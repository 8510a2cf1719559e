"""Makes every form safe to double-click, reload and go Back to. Routes need do nothing for it.

A form comes with a token (see `forms.py`). The token, the address and the fields together name one
action, and the first request to claim that name is the only one that reaches the route. Its reply
is saved, and a repeat gets the same reply, cookies included. Changed fields make a new action.

A reply that is a page is not sent in answer to the post. The browser is redirected to the page that
the form was on, with `?reply=NAME`, and is shown it there. So the browser's history holds no post,
and a reload shows the same private links or the same hint again.

A refusal changed nothing, so the same form may be sent again. To show one, we render the page that
the form was on once more, with the message and what was typed inside that form.

Saved replies are encrypted under a key made from a random cookie, which is dropped when anyone
leaves or signs out. They are shown only while the browser's other cookies are as they were.

A post with no token, such as a script's, goes straight to its route. So does a launch from a
course system, which must be refused when it is repeated.
"""

import hashlib
import hmac
import json
import re
import secrets
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from http.cookies import SimpleCookie
from urllib.parse import unquote

from fastapi import Request
from itsdangerous import Signer
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlkata.limits import REQUEST_BYTES
from mlkata.service.errors import RateLimitedError
from mlkata.service.form_replies import FormReplies
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.person import Person
from mlkata.store.errors import StorageError
from mlkata.web.errors import is_for_platforms, is_for_scripts
from mlkata.web.identity import YEAR_SECONDS, cookie_header
from mlkata.web.pages.forms import SECRET_FIELD, Fields, RefusedForm

BROWSER_COOKIE = "mlkata_browser"
MOST_FIELDS = 20_000

_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")
_OF_THE_BODY = {"content-type", "content-length", "content-encoding", "retry-after"}


@dataclass(frozen=True)
class SavedReply:
    """A route's whole response to a form, kept so that a repeated post can be given it too."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes
    holders: tuple[str, ...] = ()
    """Digests of the browser's cookies before the reply and after it."""

    @property
    def is_page(self) -> bool:
        return dict(self.headers).get("content-type", "").startswith("text/html")

    def without(self, *names: str) -> "SavedReply":
        return replace(self, headers=[each for each in self.headers if each[0] not in names])

    def with_headers(self, *added: tuple[str, str]) -> "SavedReply":
        return replace(self, headers=[*self.headers, *added])

    def redirecting(self, address: str) -> "SavedReply":
        bare = self.without(*_OF_THE_BODY).with_headers(
            ("location", address), ("content-length", "0")
        )
        return replace(bare, status=HTTPStatus.SEE_OTHER, body=b"")

    def new_cookies(self) -> dict[str, str]:
        """The cookies that it sets. One that it ends has no value."""
        jars = [SimpleCookie(value) for name, value in self.headers if name == "set-cookie"]
        return {name: morsel.value for jar in jars for name, morsel in jar.items()}

    def packed(self) -> bytes:
        return json.dumps([self.status, self.headers, self.holders]).encode() + b"\n" + self.body

    @classmethod
    def unpacked(cls, packed: bytes) -> "SavedReply":
        head, _, body = packed.partition(b"\n")
        status, headers, holders = json.loads(head)
        return cls(status, [(name, value) for name, value in headers], body, tuple(holders))

    async def send(self, send: Send) -> None:
        headers = [(name.encode(), value.encode("latin-1")) for name, value in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


class FormsOnce:
    """The outermost middleware, so that the replies that it saves have their cookies."""

    def __init__(self, app: ASGIApp, replies: FormReplies, secret: str) -> None:
        self._app, self._replies = app, replies
        self._signer = Signer(secret, salt=BROWSER_COOKIE, digest_method=hashlib.sha256)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if scope["type"] != "http" or is_for_scripts(path) or is_for_platforms(path):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        request.state.browser = request.cookies.get(BROWSER_COOKIE, "")
        is_known = self._signer.validate(request.state.browser)
        if not is_known:
            request.state.browser = self._signer.sign(secrets.token_hex(16)).decode()
            send = _with_browser_cookie(request, send)
        if request.method == "POST":
            return await _Post(self._app, self._replies, request).answer(send, is_known=is_known)
        if "reply" in request.query_params and (page := await self._saved_page(request)):
            return await page.send(send)
        return await self._app(scope, receive, send)

    async def _saved_page(self, request: Request) -> SavedReply | None:
        with suppress(StorageError):
            if packed := await self._replies.find(_key(request, request.query_params["reply"])):
                reply = SavedReply.unpacked(packed)
                if reply.holders[-1] == _holder(request.cookies):
                    return reply.without("set-cookie")
        return None


class _Post:
    """One post to a page's route."""

    def __init__(self, app: ASGIApp, replies: FormReplies, request: Request) -> None:
        self._app, self._replies, self._request = app, replies, request
        self._read: deque[Message] = deque()
        address = request.client.host if request.client else ""
        self._browser = Caller(person=Person(request.state.browser), address=address)

    async def answer(self, send: Send, *, is_known: bool) -> None:
        """Nothing is saved for a browser without our cookie, but a refusal still has its fields."""
        request = self._request
        body = await self._read_ahead()
        request.state.typed = self._fields = await _fields_in(request, body)
        if not is_known or "_once" not in self._fields:
            return await self._app(request.scope, self._receive, send)
        name = _name_of_action(request, body)
        try:
            earlier = await self._replies.claim(_key(request, name), self._browser)
        except (StorageError, RateLimitedError):  # The route meets these too, and explains them.
            return await self._app(request.scope, self._receive, send)
        if earlier is None:
            return await self._act(name, send)
        reply = SavedReply.unpacked(earlier)
        if _holder(request.cookies) not in reply.holders:
            reply = reply.without("set-cookie").redirecting(self._page())
        return await self._outward(reply, name).send(send)

    async def _act(self, name: str, send: Send) -> None:
        request, replies = self._request, self._replies
        async with replies.holding(_key(request, name)):
            reply = await _captured(self._app, request.scope, self._receive)
        # The page's script shows the reply in place, so its verdict need not wait for the saving.
        is_for_script = "x-part" in request.headers
        if is_for_script:
            await reply.send(send)
        try:
            if reply.status >= HTTPStatus.BAD_REQUEST:
                await replies.release(_key(request, name))
                if is_for_script:
                    return
                name, reply = secrets.token_hex(16), await self._inside_its_form(reply)
            holders = _holder(request.cookies), _holder(request.cookies | reply.new_cookies())
            packed = replace(reply, holders=holders).packed()
            await replies.save(_key(request, name), packed, self._browser)
        except StorageError:  # Unsaved, the reply can only be sent as it is.
            pass
        else:
            reply = self._outward(reply, name)
        if not is_for_script:
            await reply.send(send)

    def _outward(self, reply: SavedReply, name: str) -> SavedReply:
        """What the post itself is answered with, given the reply that is saved under this name."""
        if reply.is_page and "x-part" not in self._request.headers:
            page = self._page()
            fragment = "#refusal" if reply.status >= HTTPStatus.BAD_REQUEST else ""
            return reply.redirecting(f"{page}{'&' if '?' in page else '?'}reply={name}{fragment}")
        if "" in reply.new_cookies().values():  # Someone has left or signed out.
            ended = cookie_header(self._request.scope, BROWSER_COOKIE, "", 0)
            return reply.with_headers(("set-cookie", ended.decode()))
        return reply

    async def _inside_its_form(self, refusal: SavedReply) -> SavedReply:
        """The form's own page with the refusal on it, or else the refusal's page as it is."""
        request = self._request
        message = getattr(request.state, "refusal", None)
        if not message or "_form" not in self._fields or refusal.status == HTTPStatus.UNAUTHORIZED:
            return refusal
        refused = RefusedForm(self._fields, message)
        path, _, query = self._page().partition("?")
        connection = ("type", "asgi", "http_version", "scheme", "server", "client", "app")
        scope = {name: request.scope.get(name) for name in connection} | {
            "method": "GET",
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [it for it in request.headers.raw if it[0].decode() not in _OF_THE_BODY],
            "state": {"refused": refused, "browser": request.state.browser},
        }
        page = await _captured(self._app, scope, _giving(b""))
        if not refused.is_shown:
            return refusal
        return replace(page.without("refresh"), status=refusal.status)

    def _page(self) -> str:
        page = self._fields.get("_page", "")
        return page if _OWN_ADDRESS.fullmatch(page) else "/"

    async def _read_ahead(self) -> bytes:
        """The body, or the start of an upload, which only its route may allow to be larger."""
        body = bytearray()
        while len(body) <= REQUEST_BYTES:
            self._read.append(message := await self._request.receive())
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
        return bytes(body)

    async def _receive(self) -> Message:
        return self._read.popleft() if self._read else await self._request.receive()


def _with_browser_cookie(request: Request, send: Send) -> Send:
    """Gives a browser its cookie with the first page that has a form, unless it is turned away."""

    async def send_with_cookie(message: Message) -> None:
        is_start = message["type"] == "http.response.start"
        has_form = getattr(request.state, "has_form", False)
        if is_start and has_form and message["status"] != HTTPStatus.FORBIDDEN:
            browser = request.state.browser
            cookie = cookie_header(request.scope, BROWSER_COOKIE, browser, YEAR_SECONDS)
            message["headers"] = [*message["headers"], (b"set-cookie", cookie)]
        await send(message)

    return send_with_cookie


async def _fields_in(request: Request, body: bytes) -> Fields:
    """The form's text fields. If it cannot be read there are none, and the route will say why."""
    copy = Request(request.scope, _giving(body))
    with suppress(HTTPException, MultiPartException, ValueError):
        async with copy.form(max_fields=MOST_FIELDS, max_part_size=len(body)) as form:
            texts = [(name, text) for name, text in form.multi_items() if isinstance(text, str)]
            return Fields([(name, text) for name, text in texts if name != SECRET_FIELD])
    return Fields()


def _name_of_action(request: Request, body: bytes) -> str:
    """A digest of the address and the body. A browser picks a new boundary for each sending."""
    _, _, boundary = request.headers.get("content-type", "").partition("boundary=")
    content = body.replace(boundary.encode(), b"") if boundary else body
    if len(body) > REQUEST_BYTES:  # How much more was read ahead is a matter of chance.
        content = content[: REQUEST_BYTES // 2] + request.headers.get("content-length", "").encode()
    address = request.scope["path"].encode() + b"?" + request.scope["query_string"]
    return hashlib.sha256(address + b"\n" + content).hexdigest()[:32]


def _key(request: Request, name: str) -> bytes:
    return hmac.digest(request.state.browser.encode(), name.encode(), "sha256")


def _holder(cookies: Mapping[str, str]) -> str:
    """A digest of the cookies that say who is using the browser."""
    ours = sorted(each for each in cookies.items() if each[0].startswith("mlkata_") and each[1])
    return hashlib.sha256(json.dumps(ours).encode()).hexdigest()


def _giving(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive


async def _captured(app: ASGIApp, scope: Scope, receive: Receive) -> SavedReply:
    messages: list[Message] = []

    async def collect(message: Message) -> None:
        messages.append(message)

    await app(scope, receive, collect)
    if not messages:  # The browser left while it was still sending.
        return SavedReply(HTTPStatus.BAD_REQUEST, [], b"")
    start, *chunks = messages
    body = b"".join(chunk.get("body", b"") for chunk in chunks)
    return SavedReply(start["status"], Headers(raw=start["headers"]).items(), body)
