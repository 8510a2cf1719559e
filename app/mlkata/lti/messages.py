"""LTI's vocabulary, and the parts of a platform's messages that we read."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from mlkata.lti.errors import LtiError
from mlkata.service.identity.caller import one_line
from mlkata.store.classes import Role

SPEC = "https://purl.imsglobal.org/spec"
CLAIM = f"{SPEC}/lti/claim/"
DEEP_LINKING_CLAIM = f"{SPEC}/lti-dl/claim/"
SCORE_SCOPE = f"{SPEC}/lti-ags/scope/score"
RESULT_SCOPE = f"{SPEC}/lti-ags/scope/result.readonly"
ROSTER_SCOPE = f"{SPEC}/lti-nrps/scope/contextmembership.readonly"
CANVAS = "https://canvas.instructure.com/lti/"

_COURSE_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_ASSISTING = ("Instructor#TeachingAssistant", "Instructor#Grader")


def _tidied(value: object) -> str:
    return one_line(str(value)).strip() if isinstance(value, str | int) else ""


Id = Annotated[str, Field(pattern=r"^[^\x00-\x1f]+$", max_length=255)]
Address = Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2000)]
TidyText = Annotated[str, BeforeValidator(_tidied)]
"""Words that are only displayed. Whatever is wrong with them is no reason to refuse."""


class Message(BaseModel):
    """The base of everything that is read from a platform."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: object) -> object:
        """Canvas writes what it lacks as null, and PHP writes an empty object as a list."""
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value not in (None, [], "")}


class Titled(Message):
    """Something that a platform identifies and names, such as a course or a link."""

    id: Id
    title: TidyText = ""
    label: TidyText = ""


class Custom(Message):
    """Our own parameters on a link, which say what it opens."""

    problem: TidyText = ""
    assignment: TidyText = ""


class GradeService(Message):
    """Where a link's marks are sent, if it has a column."""

    lineitem: Address | None = None


class RosterService(Message):
    """Where the course's members can be read."""

    context_memberships_url: Address | None = None


class InstitutionRecords(Message):
    """What the institution's own records call the person."""

    person_sourcedid: TidyText = ""


class Product(Message):
    """Which course system the platform runs."""

    product_family_code: TidyText = ""


class DeepLinking(Message):
    """What a platform accepts when an instructor adds links, and where to send them."""

    deep_link_return_url: Address
    accept_types: tuple[str, ...] = ()
    accept_multiple: bool = False
    accept_lineitem: bool = True
    data: object = None


class User(Message):
    """Someone in a course. All that describes them is sent only if the platform allows it."""

    subject: Id = Field(alias="user_id")
    roles: tuple[str, ...] = ()
    name: TidyText = ""
    given_name: TidyText = ""
    family_name: TidyText = ""
    email: TidyText = ""
    lis_person_sourcedid: TidyText = ""
    status: str = "Active"

    @property
    def full_name(self) -> str:
        return self.name or one_line(f"{self.given_name} {self.family_name}").strip()

    @property
    def student_id(self) -> str:
        return self.lis_person_sourcedid

    @property
    def role(self) -> Role:
        return role_among(self.roles)


class Launch(User):
    """The claims of a launch, whose signature has been checked."""

    subject: Id = Field(alias="sub")
    roles: tuple[str, ...] = Field(default=(), alias=f"{CLAIM}roles")
    version: Literal["1.3.0"] = Field(alias=f"{CLAIM}version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        alias=f"{CLAIM}message_type"
    )
    deployment: Id = Field(alias=f"{CLAIM}deployment_id")
    context: Titled = Field(alias=f"{CLAIM}context")
    link: Titled | None = Field(default=None, alias=f"{CLAIM}resource_link")
    custom: Custom = Field(default=Custom(), alias=f"{CLAIM}custom")
    records: InstitutionRecords = Field(default=InstitutionRecords(), alias=f"{CLAIM}lis")
    product: Product = Field(default=Product(), alias=f"{CLAIM}tool_platform")
    gradebook: GradeService = Field(default=GradeService(), alias=f"{SPEC}/lti-ags/claim/endpoint")
    roster: RosterService = Field(
        default=RosterService(), alias=f"{SPEC}/lti-nrps/claim/namesroleservice"
    )
    deep_linking: DeepLinking | None = Field(
        default=None, alias=f"{DEEP_LINKING_CLAIM}deep_linking_settings"
    )

    @property
    def student_id(self) -> str:
        return self.records.person_sourcedid

    @property
    def is_choosing(self) -> bool:
        return self.kind == "LtiDeepLinkingRequest"


Read = TypeVar("Read", bound=Message)


def read(kind: type[Read], fields: object, what: str) -> Read:
    """The message, or a refusal that names the field at fault."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(step).rpartition("/")[2] for step in fault["loc"])
        cause = "It is not a JSON object" if fault["type"] == "model_type" else fault["msg"]
        raise LtiError(f"{what} cannot be used. `{place or 'body'}`: {cause}.") from None


def role_among(roles: Iterable[str]) -> Role:
    """Our role for someone's roles in a course. Those in the institution count for nothing.

    Canvas calls an assistant an instructor as well, so the narrower role wins. Open edX calls a
    student who moderates the forum an assistant, and they must not mark their own work.
    """
    names = {
        role.removeprefix(f"{_COURSE_ROLES}#").removeprefix(f"{_COURSE_ROLES}/") for role in roles
    }
    is_assisting = any(name.startswith(_ASSISTING) for name in names)
    if "Learner" in names and "Instructor" not in names:
        return "student"
    if is_assisting:
        return "assistant"
    return "instructor" if names & {"Instructor", "Administrator"} else "student"
