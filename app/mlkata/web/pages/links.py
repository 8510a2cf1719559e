"""Where private links and join links lead. Each asks first, so opening one changes nothing."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mlkata.service.identity.accounts import Arrival
from mlkata.web.dependencies import BrowserCaller, FormText, services_of
from mlkata.web.identity import sign_in
from mlkata.web.pages.rendering import render_page, see_other

router = APIRouter()


@router.get("/link/{token}")
async def offer_link(request: Request, token: str, caller: BrowserCaller) -> Response:
    offer = await services_of(request).accounts.offer_link(caller, token)
    return render_page(request, "link.html", {"offer": offer, "has_record": caller.has_record})


@router.post("/link/{token}")
async def follow_link(
    request: Request,
    token: str,
    caller: BrowserCaller,
    claim: Annotated[bool | None, Form()] = None,
) -> Response:
    accounts = services_of(request).accounts
    return _arrive(request, await accounts.follow_link(caller, token, claim=claim))


@router.get("/join/{token}")
async def offer_class(request: Request, token: str, caller: BrowserCaller) -> Response:
    offer = await services_of(request).accounts.offer_class(caller, token)
    return render_page(request, "join.html", {"offer": offer, "has_record": caller.has_record})


@router.post("/join/{token}")
async def join_class(
    request: Request,
    token: str,
    caller: BrowserCaller,
    name: FormText = "",
    claim: Annotated[bool, Form()] = True,
) -> Response:
    accounts = services_of(request).accounts
    return _arrive(request, await accounts.join(caller, token, name, claim=claim))


def _arrive(request: Request, arrival: Arrival) -> Response:
    sign_in(request, arrival.sign_in)
    if arrival.member is None:
        return see_other("/")
    if arrival.member.role == "student":
        return see_other("/classes")
    return see_other(f"/teach/classes/{arrival.member.class_id}")
