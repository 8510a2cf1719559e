"""When an assignment's solutions were shown before, and marking that waits with an upload."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("assignments", sa.Column("earlier_releases", sa.JSON))
    op.add_column("uploaded_work", sa.Column("set_aside", sa.JSON))
