"""The tables as queries see them. The migrations create them, and a test compares the two.

A migration may only add tables, and columns that are nullable or have a `server_default`, so that
`versions.stand_ins` can read a pool that has not had it. A new index of `INDEXED` needs no
migration: `Backend.migrate` builds those declared here. New tables and indexes are named
`dealpool_...`, since the database may be shared. An older pool may lack a new column, so write it
through `bulk.insert_rows`, or check `versions.writable_columns`.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

REVISIONS = ("0001", "0002", "0003", "0004", "0005")
"""Every migration, oldest first. Listed here so that opening a pool need not import Alembic."""

VERSION_TABLE = "dealpool_version"

ANY = ""
"""Stands for "any level" or "any tag" in a key, where NULL would not compare equal to itself."""

# Ids are walked in order, which must not depend on the server's language.
_Id = Text().with_variant(Text(collation="C"), "postgresql")

_IS_JUDGED, _HAS_PAR = text("fair IS NOT NULL"), text("par IS NOT NULL")

metadata = MetaData()

deals = Table(
    "deals",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("cards", Text, nullable=False),
    Column("solution", Text, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("difficulty", Text),
    Column("rating", Integer),
    Column("grader_version", Integer),
    Column("difficulty_by_hand", Boolean, nullable=False),
    Column("shuffle", Text),
    Column("number", Text),
    Column("retired", Boolean, nullable=False),
    Column("fault", Text),
    Column("fair", Boolean),
    Column("fair_version", Integer),
    Column("elo", Integer),
    Column("simulated_elo", Integer),
    Column("plays", Integer, nullable=False, server_default=text("0")),
    Column("wins", Integer, nullable=False, server_default=text("0")),
    Column("difficulty_by_results", Boolean, nullable=False, server_default=false()),
    Column("par", Integer),
    Column("par_solution", Text),
    Index("deals_by_grade", "game", "retired", "difficulty", "rating"),
    Index("dealpool_deals_by_elo_and_id", "game", "elo", "id"),
    Index("dealpool_deals_by_par", "game", "par", sqlite_where=_HAS_PAR, postgresql_where=_HAS_PAR),
    # The order of listings. The columns after `id` let a filter skip deals without reading them.
    Index("dealpool_deals_in_order", "game", "difficulty", "elo", "id", "rating", "par", "fair"),
    Index(
        "dealpool_deals_by_fairness",
        *("game", "fair", "retired"),
        sqlite_where=_IS_JUDGED,
        postgresql_where=_IS_JUDGED,
    ),
)

games = Table(  # users' own games: see `deals.own_games`
    "dealpool_games",
    metadata,
    Column("name", Text, primary_key=True),
    Column("rules", Text, nullable=False),  # a JSON object
    Column("fit", Text, nullable=False),  # empty until a deal is graded, or if none is needed
)

tags = Table(
    "tags",
    metadata,
    Column("deal_id", _Id, primary_key=True),
    Column("tag", Text, primary_key=True),
    sqlite_with_rowid=False,
)

shelves = Table(  # numbered lists of deals, for uniform draws: see `store.shelves`
    "shelves",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("game", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("tag", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Index("shelves_by_filter", "game", "difficulty", "tag", unique=True),
)

places = Table(  # which deal is in each slot of each shelf
    "places",
    metadata,
    Column("shelf_id", Integer, primary_key=True, autoincrement=False),
    Column("slot", BigInteger, primary_key=True, autoincrement=False),
    Column("deal_id", _Id, nullable=False),
    Index("places_by_deal", "shelf_id", "deal_id", unique=True),
    sqlite_with_rowid=False,
)

dailies = Table(
    "dailies",
    metadata,
    Column("game", Text, primary_key=True),
    Column("difficulty", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    Column("deal_id", _Id, nullable=False),
    Column("reserved", Boolean, nullable=False, server_default=false()),
    Column("pinned", Boolean, nullable=False, server_default=false()),
    Column("filter", Text),  # for choosing a replacement, if narrower than game and level
    Index("dailies_by_deal", "deal_id"),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("started", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("difficulty", Text),
    Column("shuffle", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("engine", Text, nullable=False),
    Column("budget", Float, nullable=False),
    Column("versions", Text, nullable=False),
    Column("reached", BigInteger, nullable=False),
    Column("added", BigInteger, nullable=False),
    Column("examined", BigInteger, nullable=False),
    Column("won", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
    Column("undecided", BigInteger, nullable=False),
    Column("filter", Text),
    Index("runs_by_seed", "game", "shuffle", "seed"),
)

results = Table(
    "dealpool_results",
    metadata,
    Column("key", _Id, primary_key=True),  # the same for all of a player's tries at a deal
    Column("deal_id", _Id, nullable=False),
    Column("player", Text),  # a hash
    Column("won", Boolean, nullable=False),
    Column("time", Float),  # in seconds since 1970
    Index("dealpool_results_by_player", "player", "deal_id"),
    sqlite_with_rowid=False,
)

result_files = Table(  # files that had results with no player or key: see `jobs.anonymous`
    "dealpool_result_files",
    metadata,
    Column("digest", _Id, primary_key=True),
    Column("length", BigInteger, nullable=False),
    Column("gaps", Text, nullable=False),  # a JSON list
    Column("salt", Text, nullable=False),
)

histories = Table(  # how labels, retirements, levels and dates have changed: see `deals.choices`
    "dealpool_histories",
    metadata,
    Column("subject", _Id, primary_key=True),
    Column("aspect", _Id, primary_key=True),
    Column("changes", Text, nullable=False),  # a JSON list of [id, value], oldest first
    sqlite_with_rowid=False,
)

INDEXED = (deals, results)
"""The large tables, whose indexes are built after a migration so that readers need not wait."""
