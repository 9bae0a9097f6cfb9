"""The rules of users' own games. It also drops an index that a longer one has replaced."""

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
    op.drop_index("dealpool_deals_by_elo", if_exists=True)
