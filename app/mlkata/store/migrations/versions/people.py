"""People, with their identities, sessions and roles in classes.

Every learner who had a link or a class becomes a person of the same name, who holds their places.
No record is renamed, so old cookies, links and ids keep their meaning.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_people()
    _add_roles()
    _give_sessions_a_person()
    _give_batches_a_class()
    op.add_column("submissions", sa.Column("copy_of", sa.Text))


def _add_people() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("first_session_ended", sa.Boolean, nullable=False),
    )
    op.execute(
        "INSERT INTO people SELECT learner, false FROM links"
        " UNION SELECT learner, false FROM members"
        " UNION SELECT 'key:' || key_name, false FROM sessions"
    )
    op.create_table(
        "identities",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
    )
    op.execute("INSERT INTO identities SELECT 'link', digest, learner FROM links")
    op.drop_table("links")


def _add_roles() -> None:
    op.add_column("members", sa.Column("section", sa.Text, nullable=False, server_default=""))
    op.add_column("members", sa.Column("role", sa.Text, nullable=False, server_default="student"))
    for flag in ("is_self_named", "is_removed"):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("members", column)
    op.execute("UPDATE members SET is_self_named = substr(learner, 1, 8) <> 'student-'")
    op.create_table(
        "class_links",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("member_id", sa.Text, _to_member(), nullable=False, index=True),
    )
    op.create_table(
        "holders",
        sa.Column("person", sa.Text, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("member_id", sa.Text, _to_member(), primary_key=True, index=True),
    )
    op.execute("INSERT INTO holders SELECT learner, id FROM members")


def _to_member() -> sa.ForeignKey:
    return sa.ForeignKey("members.id", ondelete="CASCADE")


def _give_sessions_a_person() -> None:
    op.execute("CREATE TABLE old_sessions AS SELECT * FROM sessions")
    op.drop_table("sessions")
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("key_name", sa.Text, sa.ForeignKey("api_keys.name")),
        sa.Column("expires_at", sa.DateTime, index=True),
    )
    op.execute(
        "INSERT INTO sessions"
        " SELECT digest, 'key:' || key_name, key_name, expires_at FROM old_sessions"
    )
    op.drop_table("old_sessions")


def _give_batches_a_class() -> None:
    """Its sender need no longer be a key."""
    class_id = sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="SET NULL"))
    if op.get_bind().dialect.name == "postgresql":
        op.drop_constraint("batches_key_name_fkey", "batches")
        op.add_column("batches", class_id)
        return
    # SQLite cannot drop a constraint. Submissions refer to the table while it is made again.
    op.execute("PRAGMA defer_foreign_keys = ON")
    op.execute("CREATE TABLE old_batches AS SELECT * FROM batches")
    op.drop_table("batches")
    op.create_table(
        "batches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("key_name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("notes", sa.JSON),
        class_id,
    )
    op.execute("INSERT INTO batches SELECT *, NULL FROM old_batches")
    op.drop_table("old_batches")
