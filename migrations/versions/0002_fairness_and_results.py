"""Fair deals, the Elo scale, players' results, and a calendar that can be edited."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("deals", sa.Column("fair", sa.Boolean))
    for name in ("fair_version", "elo", "simulated_elo"):
        op.add_column("deals", sa.Column(name, sa.Integer))
    for name in ("plays", "wins"):
        op.add_column(
            "deals", sa.Column(name, sa.Integer, nullable=False, server_default=sa.text("0"))
        )
    for table, name in (
        ("deals", "difficulty_by_results"),
        ("dailies", "reserved"),
        ("dailies", "pinned"),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    for table in ("dailies", "runs"):
        op.add_column(table, sa.Column("filter", sa.Text))

    op.create_table(
        "dealpool_results",
        sa.Column("key", ID, nullable=False),
        sa.Column("deal_id", ID, nullable=False),
        sa.Column("player", sa.Text),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("time", sa.Float),
        sa.PrimaryKeyConstraint("key"),
        sqlite_with_rowid=False,
    )
