"""What syncs and imports of results remember, and mends to what release 1.0.0 stored."""

import sqlalchemy as sa
from alembic import op

from dealpool.store import first_release

revision = "0004"
down_revision = "0003"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "dealpool_histories",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("aspect", KEY, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("subject", "aspect"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dealpool_result_files",
        sa.Column("digest", KEY, nullable=False),
        sa.Column("length", sa.BigInteger, nullable=False),
        sa.Column("gaps", sa.Text, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    first_release.mend(op.get_bind())
