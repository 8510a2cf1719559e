"""Whether a course system has been told that a student handed something in."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    column = sa.Column("has_attempt", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("lti_outbox", column)
