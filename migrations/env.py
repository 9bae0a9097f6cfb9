"""Alembic's entry point. `dealpool.store.opening` supplies the connection and its transaction."""

from alembic import context

from dealpool.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()
