"""The tables. A `learner` column names a record: a person's own, or a class's for one student."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)

from mlkata.code import Code

REVISION = "0011"
"""The migration that these tables match."""


class Instant(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so none is stored."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class StoredCode(TypeDecorator[Code]):
    """Code as bytes, because PostgreSQL's text cannot hold a NUL.

    Pasted text is kept as UTF-8. Files are kept as JSON, after a byte that UTF-8 never uses.
    """

    impl = LargeBinary
    cache_ok = True
    _FILES = b"\xff"

    def process_bind_param(self, value: Code | None, dialect: Dialect) -> bytes | None:
        if value is None:
            return None
        if value.is_plain_text:
            return value.main_text.encode()
        return self._FILES + value.model_dump_json().encode()

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Code | None:
        if value is None:
            return None
        if value.startswith(self._FILES):
            return Code.model_validate_json(value.removeprefix(self._FILES))
        return Code.of(value.decode())


metadata = MetaData()

installation = Table(
    "installation",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seed", BigInteger, nullable=False),
    Column("cookie_secret", Text, nullable=False),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("created_at", Instant, nullable=False),
    Column("revoked_at", Instant),
)

people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    # The browser in which a record began holds its signed name, and has no row in `sessions`.
    Column("first_session_ended", Boolean, nullable=False),
)

# A way to be recognised as a person, such as their own link or a course system's account.
identities = Table(
    "identities",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    Column("key_name", ForeignKey("api_keys.name")),
    Column("expires_at", Instant, index=True),
)

batches = Table(
    "batches",
    metadata,
    Column("id", Text, primary_key=True),
    # Who sent it: the name of a key, or of a member of staff.
    Column("key_name", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("total", Integer, nullable=False),
    Column("name", Text),
    Column("notes", JSON),
    Column("created_at", Instant, nullable=False),
    # The class whose staff may read it. Without one, only administrators may.
    Column("class_id", ForeignKey("classes.id", ondelete="SET NULL")),
)

_IN_BATCH = text("batch_id IS NOT NULL")
_PENDING = text("lease_until IS NOT NULL")

submissions = Table(
    "submissions",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("learner", Text, nullable=False),
    Column("problem", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("batch_id", Text, ForeignKey("batches.id")),
    Column("position", Integer),
    Column("file", Text),
    Column("student_name", Text),
    Column("student_id", Text),
    Column("points", Double),
    Column("late", Boolean),
    Column("remarks", JSON),
    # A pending row has a lease and no verdict. Anyone may take it once the lease has run out.
    Column("lease_until", Double),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("status", Text),
    Column("score", Double),
    Column("mistakes", Text),
    # The large columns come last, so that SQLite reads the others without them.
    Column("verdict", Text),
    Column("code", StoredCode, nullable=False),
    # The id of the submission that this one repeats in another record.
    Column("copy_of", Text),
    # The assignment for which staff uploaded it.
    Column("uploaded_for", Text),
    # By the part's id. It is null for a problem with one part.
    Column("part_scores", JSON(none_as_null=True)),
    # The faulty places as JSON, once someone has asked for them.
    Column("located", Text),
    Index("submissions_by_learner", "learner", "problem", "number"),
    Index("submissions_by_problem", "problem", "number"),
    Index(
        "submissions_by_batch",
        "batch_id",
        "position",
        "lease_until",
        sqlite_where=_IN_BATCH,
        postgresql_where=_IN_BATCH,
    ),
    Index(
        "submissions_pending",
        "position",
        "lease_until",
        sqlite_where=_PENDING,
        postgresql_where=_PENDING,
    ),
)

# What a regrade has replaced.
earlier_verdicts = Table(
    "earlier_verdicts",
    metadata,
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    Column("replaced_at", Instant, primary_key=True),
    Column("verdict", Text, nullable=False),
)

# One summary row for each learner and problem, so that no page has to count submissions.
progress = Table(
    "progress",
    metadata,
    Column("learner", Text, primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("best_score", Double),
    Column("hints_used", Integer, nullable=False),
    Column("passed_at", Instant),
    Column("gave_up_at", Instant),
    Column("updated_at", Instant, nullable=False),
    Column("notes", Text, nullable=False),
    sqlite_with_rowid=False,
)

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # This one is meant to be shared, so it is not hashed. Null while nobody may join.
    Column("join_token", Text, unique=True),
)

members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("learner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("student_id", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("section", Text, nullable=False, server_default=text("''")),
    Column("role", Text, nullable=False, server_default="student"),
    Column("is_self_named", Boolean, nullable=False, server_default=false()),
    Column("is_removed", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("learner", "class_id"),
)

# A private link that staff issued. It gives one place in one class.
class_links = Table(
    "class_links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), nullable=False, index=True),
)

# Who may act as a member. A student who followed their link on two devices may be two people.
holders = Table(
    "holders",
    metadata,
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("due", Instant, nullable=False),
    Column("zone", Text, nullable=False),
    Column("released", Boolean, nullable=False),
    Column("released_at", Instant),
    Column("comments_released", Boolean, nullable=False, server_default=false()),
    Column("opens", Instant),
    Column("max_attempts", Integer),
    Column("late", JSON(none_as_null=True)),
    Column("locating", Boolean, nullable=False, server_default=false()),
    Column("earlier_releases", JSON),
)

assigned = Table(
    "assigned",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("problem", Text, primary_key=True, index=True),
    Column("position", Integer, nullable=False),
    Column("points", Double, nullable=False),
    # These two are what the problem's file said when it was last assigned or regraded.
    Column("is_private", Boolean, nullable=False, server_default=false()),
    Column("parts", JSON(none_as_null=True)),
)

extensions = Table(
    "extensions",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), primary_key=True),
    Column("due", Instant, nullable=False),
)

# When homework first arrived. The row goes when its verdict is stored.
receipts = Table(
    "receipts",
    metadata,
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("received_at", Instant, nullable=False),
)

# Each mark as it was last computed. A student with no row has 0.
marks = Table(
    "marks",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("problem", Text, primary_key=True),
    Column("points", Double),
    Column("is_late", Boolean, nullable=False),
    Column("parts", JSON(none_as_null=True)),
    sqlite_with_rowid=False,
)

# Points and comments that staff gave. The part is empty for the whole problem.
overrides = Table(
    "overrides",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("problem", Text, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("points", Double),
    Column("out_of", Double, nullable=False),
    Column("comment", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("submission_id", Text),
)

line_comments = Table(
    "line_comments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), nullable=False),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("problem", Text, nullable=False),
    Column("submission_id", Text, nullable=False),
    Column("file", Text, nullable=False),
    Column("line", Integer, nullable=False),
    Column("line_text", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("author", Text, nullable=False),
)

mark_changes = Table(
    "mark_changes",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column(
        "assignment_id",
        ForeignKey("assignments.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), index=True),
    Column("problem", Text),
    Column("at", Instant, nullable=False),
    Column("who", Text, nullable=False),
    Column("why", Text, nullable=False),
    Column("before", Double),
    Column("after", Double),
)

# What one student or team sent in an upload for an assignment.
uploaded_work = Table(
    "uploaded_work",
    metadata,
    Column("id", Text, primary_key=True),
    Column(
        "assignment_id",
        ForeignKey("assignments.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("batch_id", ForeignKey("batches.id"), nullable=False),
    Column("name", Text, nullable=False),
    Column("student_id", Text),
    Column("file", Text, nullable=False),
    Column("is_late", Boolean, nullable=False),
    Column("record", Text, nullable=False),
    Column("digests", JSON, nullable=False),
    Column("matched_by", Text),
    Column("set_aside", JSON),
)

# The encrypted reply to a form. It is null while the form is being acted on.
form_replies = Table(
    "form_replies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires_at", Double, nullable=False, index=True),
    Column("reply", LargeBinary),
)

lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("name", Text, primary_key=True),
    Column("client_id", Text, primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("deployments", JSON, nullable=False),
    Column("auth_url", Text, nullable=False),
    Column("token_url", Text, nullable=False),
    Column("keys_url", Text, nullable=False),
    Column("sites", JSON, nullable=False),
)

lti_invitations = Table(
    "lti_invitations",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("expires_at", Instant, nullable=False),
)

lti_keys = Table(
    "lti_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("jwk", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
)

lti_nonces = Table(
    "lti_nonces",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("expires_at", Instant, nullable=False, index=True),
)

# Courses and links outlast their platform's row, so that adding it again loses nothing.
lti_courses = Table(
    "lti_courses",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("system", Text, nullable=False),
    Column("context_id", Text, nullable=False),
    Column("platform_id", Text, nullable=False),
    Column("launched_at", Instant, nullable=False),
    Column("roster_url", Text),
    Column("roster_due_at", Instant, index=True),
    Column("roster_read_at", Instant),
    Column("roster_error", Text),
    UniqueConstraint("system", "context_id"),
)

lti_accounts = Table(
    "lti_accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("lti_courses.class_id", ondelete="CASCADE"), nullable=False),
    Column("subject", Text, nullable=False),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    Column("member_id", ForeignKey("members.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("is_listed", Boolean, nullable=False),
    Column("launched_at", Instant),
    UniqueConstraint("class_id", "subject"),
)

lti_links = Table(
    "lti_links",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("platform_id", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("problem", Text),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE")),
    Column("line_item", Text),
    Column("is_canvas", Boolean, nullable=False),
)

lti_outbox = Table(
    "lti_outbox",
    metadata,
    Column("link_id", ForeignKey("lti_links.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "account_id",
        ForeignKey("lti_accounts.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    Column("class_id", Text, nullable=False, index=True),
    Column("changes", Integer, nullable=False, server_default="0"),
    Column("due_at", Instant, index=True),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("error", Text),
    Column("offered_at", Instant),
    Column("offered", JSON),
    Column("is_forced", Boolean, nullable=False, server_default=false()),
    Column("sent_points", Double),
    Column("sent_out_of", Double),
    Column("sent_at", Instant),
    Column("has_attempt", Boolean, nullable=False, server_default=false()),
)

# What an administrator lets a class's problems use. A class with no row has the defaults.
problem_settings = Table(
    "problem_settings",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("cpu_seconds", Double, nullable=False),
    Column("memory_mib", Integer, nullable=False),
    Column("private_problems", JSON, nullable=False),
)

# Each upload of a problem to a class.
problem_versions = Table(
    "problem_versions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("slug", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("published_at", Instant),
    Column("is_current", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("cpu_seconds", Double, nullable=False),
    Column("memory_mib", Integer, nullable=False),
    # Set while it waits for its check, or for the preview of a regrade.
    Column("lease_until", Double, index=True),
    Column("tries", Integer, nullable=False),
    Column("digests", JSON, nullable=False),
    Column("report", JSON, nullable=False),
    UniqueConstraint("slug", "number"),
)

# The contents of a class's problems' files, each held once however many versions have it.
problem_files = Table(
    "problem_files",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# What a submission would score under a version. No mark is computed from these.
preview_scores = Table(
    "preview_scores",
    metadata,
    Column("version_id", ForeignKey("problem_versions.id", ondelete="CASCADE"), primary_key=True),
    Column("submission_id", Text, primary_key=True),
    Column("score", Double),
    Column("part_scores", JSON(none_as_null=True)),
)
