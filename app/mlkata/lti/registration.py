"""Dynamic Registration: a platform that was given an invitation adds itself."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from pydantic import Field

from mlkata.lti.addresses import origin_of, origins_of
from mlkata.lti.client import Client
from mlkata.lti.errors import LtiError
from mlkata.lti.messages import (
    CANVAS,
    RESULT_SCOPE,
    ROSTER_SCOPE,
    SCORE_SCOPE,
    SPEC,
    Address,
    Id,
    Message,
    Product,
    read,
)
from mlkata.lti.platforms import Platforms
from mlkata.store.lti_platforms import Platform

TOOL = f"{SPEC}/lti-tool-configuration"


class _Configuration(Message):
    issuer: Address
    authorization_endpoint: Address
    token_endpoint: Address
    jwks_uri: Address
    registration_endpoint: Address
    product: Product = Field(default=Product(), alias=f"{SPEC}/lti-platform-configuration")


class _Deployed(Message):
    deployment_id: Id | None = None


class _Registered(_Deployed):
    client_id: Id
    tool: _Deployed = Field(default=_Deployed(), alias=TOOL)


@dataclass
class Registrar:
    """Registers us with an invited platform, and stores what it answers."""

    platforms: Platforms
    client: Client

    async def register(
        self, invitation: str, configuration_url: str, token: str, *, ours: str, referrer: str
    ) -> Platform:
        """The invitation is used up only if all goes well.

        `referrer` is the page on which the administrator pasted it. Hosted Canvas has one issuer
        for every school, so only that page tells us the school's own address.
        """
        name = await asyncio.to_thread(self.platforms.invited_name, invitation)
        if not configuration_url:
            raise LtiError("Paste this address into the course system, which will open it itself.")
        headers = {"Accept": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        reply = await self.client.request("GET", configuration_url, headers)
        theirs = read(_Configuration, reply.body, "The platform's configuration")
        if origin_of(theirs.issuer) != origin_of(configuration_url):
            raise LtiError(f"The configuration is not served by its issuer, {theirs.issuer}.")
        platform = Platform(
            name=name,
            issuer=theirs.issuer,
            client_id="",
            deployments=[],
            auth_url=theirs.authorization_endpoint,
            token_url=theirs.token_endpoint,
            keys_url=theirs.jwks_uri,
            sites=[theirs.registration_endpoint],
        )
        origins_of(platform)  # A bad address is refused before the platform has stored anything.
        with suppress(LtiError):
            platform.sites.append(origin_of(referrer))
        is_canvas = theirs.product.product_family_code.startswith("canvas")
        reply = await self.client.request(
            "POST", theirs.registration_endpoint, headers, json=_description(ours, is_canvas)
        )
        registered = read(_Registered, reply.body, "The platform's answer to our registration")
        deployment = registered.tool.deployment_id or registered.deployment_id
        platform = replace(
            platform, client_id=registered.client_id, deployments=[deployment] if deployment else []
        )
        await asyncio.to_thread(self.platforms.accept, invitation, platform)
        return platform


def _description(ours: str, is_canvas: bool) -> dict[str, object]:
    launch = f"{ours}/lti/launch"
    common = {"target_link_uri": launch, "label": "mlkata"}
    choosing: dict[str, object] = {"type": "LtiDeepLinkingRequest", **common}
    opening: dict[str, object] = {"type": "LtiResourceLinkRequest", **common}
    tool = {
        "domain": urlsplit(ours).netloc,
        "target_link_uri": launch,
        "description": "Machine learning exercises with instant, explained verdicts.",
        "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
        "messages": [choosing, opening],
    }
    if is_canvas:
        choosing["placements"] = ["assignment_selection", "link_selection"]
        opening["placements"] = ["course_navigation"]
        opening[f"{CANVAS}course_navigation/default_enabled"] = False
        tool[f"{CANVAS}privacy_level"] = "public"  # Otherwise nobody has a name.
    return {
        "application_type": "web",
        "client_name": "mlkata",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "initiate_login_uri": f"{ours}/lti/login",
        "redirect_uris": [launch],
        "jwks_uri": f"{ours}/lti/jwks",
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join([SCORE_SCOPE, RESULT_SCOPE, ROSTER_SCOPE]),
        TOOL: tool,
    }
