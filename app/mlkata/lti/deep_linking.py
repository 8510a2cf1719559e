"""Lets an instructor choose, inside the course system, what new links will open.

The page of choices carries a signed ticket in place of a session, so it works in a frame that is
allowed no cookies at all.
"""

import hashlib
import secrets
from dataclasses import dataclass

from itsdangerous import BadData, URLSafeTimedSerializer

from mlkata.catalog.problem import Problem
from mlkata.lti.addresses import require_own
from mlkata.lti.courses import Courses
from mlkata.lti.errors import LtiError
from mlkata.lti.launches import SignedLaunch
from mlkata.lti.marks import PROBLEM_POINTS
from mlkata.lti.messages import CLAIM, DEEP_LINKING_CLAIM, DeepLinking
from mlkata.lti.platforms import Platforms
from mlkata.lti.signing import Signer
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.store.database import Database

TICKET_SECONDS = 3600


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What an instructor may link to, and the ticket that their choice comes back with."""

    ticket: str
    class_id: str
    assignments: list[Assignment]
    problems: list[Problem]
    allows_several: bool


@dataclass(frozen=True)
class LinkingAnswer:
    """What the browser posts back to the platform."""

    address: str
    token: str


class Chooser:
    """Offers the choices, and signs the answer that tells the platform which were taken."""

    def __init__(
        self, database: Database, platforms: Platforms, courses: Courses, signer: Signer
    ) -> None:
        self._database, self._platforms = database, platforms
        self._courses, self._signer = courses, signer
        self._tickets = URLSafeTimedSerializer(
            database.installation.cookie_secret,
            salt="lti-choice",
            signer_kwargs={"digest_method": hashlib.sha256},
        )

    @in_thread
    def offer(self, signed: SignedLaunch, member: Member) -> Choices:
        settings = signed.launch.deep_linking
        assert settings
        require_own(signed.platform, settings.deep_link_return_url)
        if "ltiResourceLink" not in settings.accept_types:
            raise LtiError("This part of the course system does not take links to a tool.")
        held = [signed.platform.id, signed.launch.deployment, member.id, settings.model_dump()]
        return Choices(
            ticket=self._tickets.dumps(held),
            class_id=member.class_id,
            assignments=self._database.read(assignments.of_class, member.class_id),
            problems=self._courses.problems(member),
            allows_several=settings.accept_multiple,
        )

    @in_thread
    def answer(
        self, ticket: str, assignment_ids: list[str], slugs: list[str], launch_url: str
    ) -> LinkingAnswer:
        """Choosing nothing tells the platform that the instructor has cancelled."""
        try:
            platform_id, deployment, member_id, fields = self._tickets.loads(ticket, TICKET_SECONDS)
        except BadData:
            raise LtiError("This page of choices is out of date.") from None
        settings = DeepLinking(**fields)
        platform = next((it for it in self._platforms.listed() if it.id == platform_id), None)
        member = self._database.read(classes.find_staff, member_id)
        if not (platform and member and member.role == "instructor"):
            raise LtiError("You are no longer an instructor of this class.")
        if len(assignment_ids) + len(slugs) > 1 and not settings.accept_multiple:
            raise LtiError("The course system takes only one link here.")
        links = [
            *self._assignment_links(member, assignment_ids),
            *(self._problem_link(member, slug) for slug in dict.fromkeys(slugs)),
        ]
        for link in links:
            link |= {"type": "ltiResourceLink", "url": launch_url}
            if not settings.accept_lineitem:
                link.pop("lineItem", None)
        claims: dict[str, object] = {
            "iss": platform.client_id,
            "aud": platform.issuer,
            "nonce": secrets.token_hex(16),
            f"{CLAIM}deployment_id": deployment,
            f"{CLAIM}message_type": "LtiDeepLinkingResponse",
            f"{CLAIM}version": "1.3.0",
            f"{DEEP_LINKING_CLAIM}content_items": links,
        }
        if settings.data is not None:
            claims[f"{DEEP_LINKING_CLAIM}data"] = settings.data
        return LinkingAnswer(settings.deep_link_return_url, self._signer.sign(claims))

    def _assignment_links(self, member: Member, wanted: list[str]) -> list[dict[str, object]]:
        own = self._database.read(assignments.of_class, member.class_id)
        if not {it.id for it in own}.issuperset(wanted):
            raise LtiError("This class has no such assignment.")
        return [
            _link(it.title, sum(it.problems.values()), assignment=it.id)
            for it in own
            if it.id in wanted
        ]

    def _problem_link(self, member: Member, slug: str) -> dict[str, object]:
        return _link(self._courses.problem(member, slug).title, PROBLEM_POINTS, problem=slug)


def _link(title: str, points: float, **custom: str) -> dict[str, object]:
    link: dict[str, object] = {"title": title, "custom": custom}
    if points:
        link["lineItem"] = {"label": title, "scoreMaximum": points}
    return link
