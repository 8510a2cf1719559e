"""The first tables, and the installation's secrets."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    installation = op.create_table(
        "installation",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("cookie_secret", sa.Text, nullable=False),
    )
    op.bulk_insert(
        installation,
        [{"id": 1, "seed": secrets.randbits(63), "cookie_secret": secrets.token_hex(32)}],
    )
    op.create_table(
        "api_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("revoked_at", sa.DateTime),
    )
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("key_name", sa.Text, sa.ForeignKey("api_keys.name"), nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("learner", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "batches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("key_name", sa.Text, sa.ForeignKey("api_keys.name"), nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    _create_submissions()
    op.create_table(
        "progress",
        sa.Column("learner", sa.Text, primary_key=True),
        sa.Column("problem", sa.Text, primary_key=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("best_score", sa.Double),
        sa.Column("hints_used", sa.Integer, nullable=False),
        sa.Column("passed_at", sa.DateTime),
        sa.Column("gave_up_at", sa.DateTime),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("notes", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    _create_classes()


def _create_submissions() -> None:
    op.create_table(
        "submissions",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("learner", sa.Text, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id")),
        sa.Column("position", sa.Integer),
        sa.Column("file", sa.Text),
        sa.Column("student_id", sa.Text),
        sa.Column("late", sa.Boolean),
        sa.Column("remarks", sa.JSON),
        sa.Column("lease_until", sa.Double),
        sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
        sa.Column("status", sa.Text),
        sa.Column("score", sa.Double),
        sa.Column("mistakes", sa.Text),
        sa.Column("verdict", sa.Text),
        sa.Column("code", sa.LargeBinary, nullable=False),
    )
    op.create_index("submissions_by_learner", "submissions", ["learner", "problem", "number"])
    op.create_index("submissions_by_problem", "submissions", ["problem", "number"])
    for name, columns, present in [
        ("submissions_by_batch", ["batch_id", "position", "lease_until"], "batch_id"),
        ("submissions_pending", ["position", "lease_until"], "lease_until"),
    ]:
        where = sa.text(f"{present} IS NOT NULL")
        op.create_index(name, "submissions", columns, sqlite_where=where, postgresql_where=where)
    op.create_table(
        "earlier_verdicts",
        sa.Column("submission_id", sa.Text, _part_of("submissions"), primary_key=True),
        sa.Column("replaced_at", sa.DateTime, primary_key=True),
        sa.Column("verdict", sa.Text, nullable=False),
    )


def _create_classes() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("join_token", sa.Text, unique=True),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, _part_of("classes"), nullable=False, index=True),
        sa.Column("learner", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("student_id", sa.Text, nullable=False),
        sa.Column("email", sa.Text, nullable=False),
        sa.UniqueConstraint("learner", "class_id"),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, _part_of("classes"), nullable=False, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("due", sa.DateTime, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("released", sa.Boolean, nullable=False),
    )
    op.create_table(
        "assigned",
        sa.Column("assignment_id", sa.Text, _part_of("assignments"), primary_key=True),
        sa.Column("problem", sa.Text, primary_key=True, index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
    )
    op.create_table(
        "extensions",
        sa.Column("assignment_id", sa.Text, _part_of("assignments"), primary_key=True),
        sa.Column("member_id", sa.Text, _part_of("members"), primary_key=True),
        sa.Column("due", sa.DateTime, nullable=False),
    )


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
