"""The rules of users' own games."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "dealpool_games",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("fit", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
