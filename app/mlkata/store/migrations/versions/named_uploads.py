"""An upload's name and how it was read, and its students' own names and points."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("batches", sa.Column("name", sa.Text))
    op.add_column("batches", sa.Column("notes", sa.JSON))
    op.add_column("submissions", sa.Column("student_name", sa.Text))
    op.add_column("submissions", sa.Column("points", sa.Double))
    # The learner was the name, followed by " (id)".
    op.execute(
        "UPDATE submissions"
        " SET student_name = substr(learner, 1, length(learner) - length(student_id) - 3)"
        " WHERE substr(learner, length(learner) - length(student_id) - 2)"
        " = ' (' || student_id || ')'"
    )
