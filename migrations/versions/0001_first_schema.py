"""The first schema: deals and their tags, shelves, the daily calendar, and runs."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0001"
down_revision = None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def required(kind: TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, autoincrement=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "deals",
        *required(ID, "id"),
        *required(sa.Text(), "game", "cards", "solution"),
        *required(sa.Integer(), "moves"),
        sa.Column("difficulty", sa.Text),
        sa.Column("rating", sa.Integer),
        sa.Column("grader_version", sa.Integer),
        *required(sa.Boolean(), "difficulty_by_hand"),
        sa.Column("shuffle", sa.Text),
        sa.Column("number", sa.Text),
        *required(sa.Boolean(), "retired"),
        sa.Column("fault", sa.Text),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("deals_by_grade", "deals", ["game", "retired", "difficulty", "rating"])

    op.create_table(
        "tags",
        *required(ID, "deal_id"),
        *required(sa.Text(), "tag"),
        sa.PrimaryKeyConstraint("deal_id", "tag"),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "shelves",
        *required(sa.Integer(), "id"),
        *required(sa.Text(), "game", "difficulty", "tag"),
        *required(sa.BigInteger(), "size"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("shelves_by_filter", "shelves", ["game", "difficulty", "tag"], unique=True)

    op.create_table(
        "places",
        *required(sa.Integer(), "shelf_id"),
        *required(sa.BigInteger(), "slot"),
        *required(ID, "deal_id"),
        sa.PrimaryKeyConstraint("shelf_id", "slot"),
        sqlite_with_rowid=False,
    )
    op.create_index("places_by_deal", "places", ["shelf_id", "deal_id"], unique=True)

    op.create_table(
        "dailies",
        *required(sa.Text(), "game", "difficulty"),
        *required(sa.Date(), "date"),
        *required(ID, "deal_id"),
        sa.PrimaryKeyConstraint("game", "difficulty", "date"),
    )
    op.create_index("dailies_by_deal", "dailies", ["deal_id"])

    op.create_table(
        "runs",
        *required(sa.Text(), "id", "started", "game"),
        sa.Column("difficulty", sa.Text),
        *required(sa.Text(), "shuffle", "seed", "engine"),
        *required(sa.Float(), "budget"),
        *required(sa.Text(), "versions"),
        *required(sa.BigInteger(), "reached", "added", "examined", "won", "lost", "undecided"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("runs_by_seed", "runs", ["game", "shuffle", "seed"])
