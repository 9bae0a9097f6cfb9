"""Alembic's entry point. `dealpool.store.versions` supplies the connection and its transaction."""

from alembic import context

from dealpool.store.schema import VERSION_TABLE, metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
    render_as_batch=True,
)
context.run_migrations()
