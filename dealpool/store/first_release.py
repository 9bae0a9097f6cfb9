"""Mending what release 1.0.0 stored. A migration runs this, so it names its own columns."""

from collections import defaultdict

from sqlalchemy import Connection, case, column, select, table, text, update

from dealpool.deals.levels import HIGHEST_RATING, elo_of_rating
from dealpool.games.ids import deal_id

MENDED_BY = "0004"
"""The revision whose migration calls `mend`."""

ELO_OF_RATING = case(
    {rating: elo_of_rating(rating) for rating in range(HIGHEST_RATING + 1)}, value=column("rating")
)
_DEALS = table("deals", column("elo"), column("rating"))
_LACKS_ELO = (_DEALS.c.elo.is_(None), _DEALS.c.rating.is_not(None))

_SHELF = "game = :game AND difficulty = :level AND tag = :tag"
_SHELVING = (
    "INSERT INTO shelves SELECT (SELECT coalesce(max(id), 0) + 1 FROM shelves), "
    "CAST(:game AS TEXT), CAST(:level AS TEXT), CAST(:tag AS TEXT), 0 "
    f"WHERE NOT EXISTS (SELECT 1 FROM shelves WHERE {_SHELF})",
    f"INSERT INTO places SELECT id, size, CAST(:id AS TEXT) FROM shelves WHERE {_SHELF}",
    f"UPDATE shelves SET size = size + 1 WHERE {_SHELF}",
)
_IS_SHELVED = (
    f"SELECT 1 FROM shelves, places WHERE {_SHELF} AND shelf_id = shelves.id AND deal_id = :id"
)


def mend(connection: Connection) -> None:
    connection.execute(update(_DEALS).where(*_LACKS_ELO).values(elo=ELO_OF_RATING))
    _restore_deals_of_unknown_games(connection)
    _take_back_skipped_shuffles(connection)


def lacks_an_elo(connection: Connection) -> bool:
    """Whether some deal has a rating and no elo, which that release did not know."""
    return connection.execute(select(_DEALS).where(*_LACKS_ELO).limit(1)).first() is not None


def _restore_deals_of_unknown_games(connection: Connection) -> None:
    """Offer again the sound deals that its audit set aside only for being of a later game."""
    fault = "'Its game, ''' || game || ''', does not exist.'"
    set_aside = f"SELECT id, game, cards, difficulty FROM deals WHERE fault = {fault}"
    for its_id, game, cards, level in connection.execute(text(set_aside)).all():
        if its_id != deal_id(str(game), str(cards)):
            continue
        deal = {"id": its_id, "game": game, "no": False}
        connection.execute(
            text("UPDATE deals SET retired = :no, fault = NULL WHERE id = :id"), deal
        )
        labels = connection.scalars(text("SELECT tag FROM tags WHERE deal_id = :id"), deal).all()
        for shelf in ({"level": a, "tag": b} for a in {"", level or ""} for b in ("", *labels)):
            if not connection.scalar(text(_IS_SHELVED), deal | shelf):
                for statement in _SHELVING:
                    connection.execute(text(statement), deal | shelf)


def _take_back_skipped_shuffles(connection: Connection) -> None:
    """Reset `reached` for each run that skipped shuffles by resuming from another level's run.

    A run's `reached` holds if it and the earlier runs that kept all that it wanted examined that
    many shuffles in all.
    """
    query = "SELECT id, game, shuffle, seed, difficulty, filter, reached, examined FROM runs"
    examined: dict[tuple[str | None, ...], int] = defaultdict(int)
    for run in connection.execute(text(f"{query} ORDER BY reached")).all():
        seed = (run.game, run.shuffle, run.seed)
        examined[(*seed, run.difficulty, run.filter)] += run.examined
        kinds = {(*seed, a, b) for a in (None, run.difficulty) for b in (None, run.filter)}
        if sum(examined[kind] for kind in kinds) < run.reached:
            connection.execute(text("UPDATE runs SET reached = 0 WHERE id = :id"), {"id": run.id})
