"""What each student or team sent in an upload for an assignment."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "uploaded_work",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "assignment_id",
            sa.Text,
            sa.ForeignKey("assignments.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("student_id", sa.Text),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("is_late", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("digests", sa.JSON, nullable=False),
        sa.Column("matched_by", sa.Text),
    )
