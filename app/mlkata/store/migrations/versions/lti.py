"""Course systems, their courses and links, and the marks that go back to them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("client_id", sa.Text, primary_key=True),
        sa.Column("issuer", sa.Text, nullable=False),
        sa.Column("deployments", sa.JSON, nullable=False),
        sa.Column("auth_url", sa.Text, nullable=False),
        sa.Column("token_url", sa.Text, nullable=False),
        sa.Column("keys_url", sa.Text, nullable=False),
        sa.Column("sites", sa.JSON, nullable=False),
    )
    op.create_table(
        "lti_invitations",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "lti_keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("jwk", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "lti_nonces",
        sa.Column("nonce", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "lti_courses",
        sa.Column(
            "class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("context_id", sa.Text, nullable=False),
        sa.Column("platform_id", sa.Text, nullable=False),
        sa.Column("launched_at", sa.DateTime, nullable=False),
        sa.Column("roster_url", sa.Text),
        sa.Column("roster_due_at", sa.DateTime, index=True),
        sa.Column("roster_read_at", sa.DateTime),
        sa.Column("roster_error", sa.Text),
        sa.UniqueConstraint("system", "context_id"),
    )
    op.create_table(
        "lti_accounts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "class_id",
            sa.Text,
            sa.ForeignKey("lti_courses.class_id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("person", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column(
            "member_id",
            sa.Text,
            sa.ForeignKey("members.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("is_listed", sa.Boolean, nullable=False),
        sa.Column("launched_at", sa.DateTime),
        sa.UniqueConstraint("class_id", "subject"),
    )
    op.create_table(
        "lti_links",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "class_id",
            sa.Text,
            sa.ForeignKey("classes.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("platform_id", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id", ondelete="CASCADE")),
        sa.Column("line_item", sa.Text),
        sa.Column("is_canvas", sa.Boolean, nullable=False),
    )
    op.create_table(
        "lti_outbox",
        sa.Column(
            "link_id", sa.Text, sa.ForeignKey("lti_links.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column(
            "account_id",
            sa.Text,
            sa.ForeignKey("lti_accounts.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("changes", sa.Integer, nullable=False, server_default="0"),
        sa.Column("due_at", sa.DateTime, index=True),
        sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
        sa.Column("error", sa.Text),
        sa.Column("offered_at", sa.DateTime),
        sa.Column("offered", sa.JSON),
        sa.Column("is_forced", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("sent_points", sa.Double),
        sa.Column("sent_out_of", sa.Double),
        sa.Column("sent_at", sa.DateTime),
    )
