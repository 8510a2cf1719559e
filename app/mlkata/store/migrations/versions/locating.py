"""A submission's faulty places, and whether an assignment lets its students ask for them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("submissions", sa.Column("located", sa.Text))
    op.add_column(
        "assignments", sa.Column("locating", sa.Boolean, nullable=False, server_default=sa.false())
    )
