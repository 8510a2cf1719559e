"""Alembic runs this script, inside the transaction that `mlkata.store.database` began."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
