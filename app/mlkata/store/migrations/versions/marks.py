"""Policies for assignments, marks by part and by hand, and the record of their changes.

The server fills `marks` when it starts, since only the service can compute them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("submissions", sa.Column("uploaded_for", sa.Text))
    op.add_column("submissions", sa.Column("part_scores", sa.JSON))
    op.add_column("assignments", sa.Column("released_at", sa.DateTime))
    op.add_column("assignments", _flag("comments_released"))
    op.add_column("assignments", sa.Column("opens", sa.DateTime))
    op.add_column("assignments", sa.Column("max_attempts", sa.Integer))
    op.add_column("assignments", sa.Column("late", sa.JSON))
    op.add_column("assigned", _flag("is_private"))
    op.add_column("assigned", sa.Column("parts", sa.JSON))
    op.create_table(
        "receipts",
        sa.Column("member_id", sa.Text, _to("members"), primary_key=True),
        sa.Column("problem", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("received_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "marks",
        sa.Column("assignment_id", sa.Text, _to("assignments"), primary_key=True),
        sa.Column("member_id", sa.Text, _to("members"), primary_key=True, index=True),
        sa.Column("problem", sa.Text, primary_key=True),
        sa.Column("points", sa.Double),
        sa.Column("is_late", sa.Boolean, nullable=False),
        sa.Column("parts", sa.JSON),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "overrides",
        sa.Column("assignment_id", sa.Text, _to("assignments"), primary_key=True),
        sa.Column("member_id", sa.Text, _to("members"), primary_key=True, index=True),
        sa.Column("problem", sa.Text, primary_key=True),
        sa.Column("part", sa.Text, primary_key=True),
        sa.Column("points", sa.Double),
        sa.Column("out_of", sa.Double, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("submission_id", sa.Text),
    )
    op.create_table(
        "line_comments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("assignment_id", sa.Text, _to("assignments"), nullable=False),
        sa.Column("member_id", sa.Text, _to("members"), nullable=False, index=True),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("submission_id", sa.Text, nullable=False),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("line", sa.Integer, nullable=False),
        sa.Column("line_text", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
    )
    op.create_table(
        "mark_changes",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("assignment_id", sa.Text, _to("assignments"), nullable=False, index=True),
        sa.Column("member_id", sa.Text, _to("members"), index=True),
        sa.Column("problem", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("why", sa.Text, nullable=False),
        sa.Column("before", sa.Double),
        sa.Column("after", sa.Double),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
