"""Runs on the connection that `app.store.db.schema` hands over, inside its transaction and its lock."""

from alembic import context

from app.tables import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
