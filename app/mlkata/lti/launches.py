"""Checks the two steps by which a platform sends someone to us.

A login makes a secret, which stays in the browser. Its hash is the nonce, which we sign into the
`state` and the platform signs into its token. A launch is accepted when all three agree, so a
token is of no use in another browser. Nothing is stored until a genuine token has come back; then
its nonce is, so that it works once.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from itsdangerous import BadData, SignatureExpired, URLSafeTimedSerializer

from mlkata.lti.addresses import with_query
from mlkata.lti.client import Client
from mlkata.lti.errors import LtiError
from mlkata.lti.messages import CLAIM, Launch, read
from mlkata.lti.platforms import Platforms
from mlkata.lti.signing import ALGORITHM
from mlkata.service.threads import in_thread
from mlkata.store import lti_platforms
from mlkata.store.database import Database
from mlkata.store.lti_platforms import Platform

LOGIN_SECONDS = 600
CLOCK_SKEW_SECONDS = 30


@dataclass(frozen=True)
class Login:
    """The first step of a launch: what the browser keeps, and where it is sent."""

    platform: Platform
    secret: str
    """For the browser to keep."""
    nonce: str
    address: str
    """Where the browser goes next, on the platform."""


@dataclass(frozen=True)
class SignedLaunch:
    """A launch that a platform did sign. It lets nobody in until it has been admitted."""

    platform: Platform
    launch: Launch
    nonce: str


class Launches:
    """Begins a platform's login, and verifies the signed launch that follows it."""

    def __init__(self, database: Database, platforms: Platforms, client: Client) -> None:
        self._database, self._platforms, self._client = database, platforms, client
        self._states = URLSafeTimedSerializer(
            database.installation.cookie_secret,
            salt="lti-state",
            signer_kwargs={"digest_method": hashlib.sha256},
        )

    @in_thread
    def begin(self, fields: Mapping[str, str], launch_url: str) -> Login:
        issuer, client_id = fields.get("iss", ""), fields.get("client_id")
        known = [it for it in self._platforms.listed() if it.issuer == issuer]
        if not known:
            raise LtiError(f"No platform with the issuer {issuer[:200]!r} is registered here.")
        known = [it for it in known if it.client_id == client_id or not client_id]
        if len({it.client_id for it in known}) != 1:
            raise LtiError("The login does not name a client id that is registered for its issuer.")
        if not fields.get("login_hint"):
            raise LtiError("The login has no `login_hint`.")
        deployment = fields.get("lti_deployment_id") or fields.get("deployment_id")
        platform = next((it for it in known if deployment in it.deployments), known[0])
        secret = secrets.token_urlsafe(24)
        nonce = _nonce_of(secret)
        address = with_query(
            platform.auth_url,
            scope="openid",
            response_type="id_token",
            response_mode="form_post",
            prompt="none",
            client_id=platform.client_id,
            redirect_uri=launch_url,
            state=self._states.dumps([issuer, platform.client_id, nonce]),
            nonce=nonce,
            **{name: fields[name] for name in ("login_hint", "lti_message_hint") if name in fields},
        )
        return Login(platform, secret, nonce, address)

    async def verify(self, fields: Mapping[str, str]) -> SignedLaunch:
        """Checks all that does not depend on the browser."""
        if "error" in fields:
            said = fields.get("error_description") or fields["error"]
            raise LtiError(f"The course system refused the login: {said[:200]}")
        issuer, client_id, nonce = self._state_in(fields)
        token = fields.get("id_token", "")
        key_id, deployment = await _unverified(token)
        listed = await asyncio.to_thread(self._platforms.listed)
        platform = _deployed(listed, issuer, client_id, deployment)
        claims = _verified(token, await self._client.public_key(platform, key_id), platform)
        if claims["nonce"] != nonce:
            raise LtiError("The launch's nonce is not the one that its login was given.")
        if not claims.get("sub"):
            raise LtiError("The launch names nobody, as it has no `sub`. Sign in to the course.")
        launch = read(Launch, claims, "The launch")
        if not (launch.deep_linking if launch.is_choosing else launch.link):
            lacking = "deep_linking_settings" if launch.is_choosing else "resource_link"
            raise LtiError(f"The launch has no `{lacking}`.")
        return SignedLaunch(platform, launch, nonce)

    @in_thread
    def admit(self, signed: SignedLaunch, secret: str) -> None:
        """Checks that this browser began the login, and uses the launch up."""
        if not secrets.compare_digest(_nonce_of(secret), signed.nonce):
            raise LtiError(
                "This browser does not hold the launch's state. The launch was used already, "
                "or it began in another browser, or cookies are blocked."
            )
        expires_at = datetime.now(UTC) + timedelta(seconds=2 * LOGIN_SECONDS)
        if not self._database.write(lti_platforms.use_nonce, signed.nonce, expires_at):
            raise LtiError("This launch was used already: its nonce works only once.")
        if not signed.platform.deployments:
            self._platforms.add(replace(signed.platform, deployments=[signed.launch.deployment]))

    def _state_in(self, fields: Mapping[str, str]) -> list[str]:
        try:
            state: list[str] = self._states.loads(fields.get("state", ""), max_age=LOGIN_SECONDS)
        except SignatureExpired:
            minutes = LOGIN_SECONDS // 60
            raise LtiError(f"The launch's state has expired. It lasts {minutes} minutes.") from None
        except BadData:
            raise LtiError("The launch's state is missing, or is not one that we issued.") from None
        return state


def _nonce_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


@in_thread
def _unverified(token: str) -> tuple[object, object]:
    """The key and the deployment that a token names, which say how to verify it."""
    import jwt

    try:
        parts = jwt.decode_complete(token, options={"verify_signature": False})
    except (jwt.PyJWTError, ValueError, RecursionError):
        raise LtiError("The launch's `id_token` is missing, or is not a token.") from None
    if parts["header"].get("alg") != ALGORITHM:
        raise LtiError(f"The launch's signature must use the algorithm {ALGORITHM}.")
    return parts["header"].get("kid"), parts["payload"].get(f"{CLAIM}deployment_id")


def _deployed(listed: list[Platform], issuer: str, client_id: str, deployment: object) -> Platform:
    for platform in listed:
        is_its_client = (platform.issuer, platform.client_id) == (issuer, client_id)
        if is_its_client and (str(deployment) in platform.deployments or not platform.deployments):
            return platform
    raise LtiError(f"The launch's deployment, {str(deployment)[:200]!r}, is not registered here.")


def _verified(token: str, key: dict[str, Any] | None, platform: Platform) -> dict[str, Any]:
    import jwt

    if key is None:
        raise LtiError("The launch's signature is by a key that the platform does not publish.")
    causes: dict[type[Exception], str] = {
        jwt.InvalidSignatureError: "The launch's signature is not the platform's.",
        jwt.ExpiredSignatureError: "The launch has expired.",
        jwt.ImmatureSignatureError: "The launch is dated in the future. Check the clocks.",
        jwt.InvalidIssuerError: "The launch's issuer is not the platform that began the login.",
        jwt.InvalidAudienceError: "The launch's audience is not our client id.",
    }
    try:
        claims = jwt.decode(
            token,
            jwt.PyJWK(key, ALGORITHM),
            algorithms=[ALGORITHM],
            audience=platform.client_id,
            issuer=[platform.issuer],
            leeway=CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iat", "nonce"], "verify_sub": False},
        )
    except (jwt.PyJWTError, ValueError, TypeError) as error:
        raise LtiError(causes.get(type(error), f"The launch is not valid: {error}.")) from None
    is_ours_alone = claims["aud"] in (platform.client_id, [platform.client_id])
    if claims.get("azp", platform.client_id if is_ours_alone else None) != platform.client_id:
        raise LtiError("The launch's audience has another party, and `azp` does not name us.")
    return claims
