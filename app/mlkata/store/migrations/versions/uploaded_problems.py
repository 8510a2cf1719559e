"""Problems that instructors upload, and what administrators let each class use.

A class may always use a problem that it has assigned, so existing assignments need no rows here.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "problem_settings",
        sa.Column("class_id", sa.Text, _to("classes"), primary_key=True),
        sa.Column("cpu_seconds", sa.Double, nullable=False),
        sa.Column("memory_mib", sa.Integer, nullable=False),
        sa.Column("private_problems", sa.JSON, nullable=False),
    )
    op.create_table(
        "problem_versions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, _to("classes"), nullable=False, index=True),
        sa.Column("slug", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("published_at", sa.DateTime),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("cpu_seconds", sa.Double, nullable=False),
        sa.Column("memory_mib", sa.Integer, nullable=False),
        sa.Column("lease_until", sa.Double, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("digests", sa.JSON, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.UniqueConstraint("slug", "number"),
    )
    op.create_table(
        "problem_files",
        sa.Column("class_id", sa.Text, _to("classes"), primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "preview_scores",
        sa.Column("version_id", sa.Text, _to("problem_versions"), primary_key=True),
        sa.Column("submission_id", sa.Text, primary_key=True),
        sa.Column("score", sa.Double),
        sa.Column("part_scores", sa.JSON),
    )


def _to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
