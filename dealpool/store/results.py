"""Players' results. Only a player's first try at a deal is kept."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, func, select, update

from dealpool.deals.result import Result
from dealpool.store import rows, versions
from dealpool.store.bulk import KEYS, insert_rows
from dealpool.store.schema import deals, result_files, results

ADDED, DUPLICATE, RETRY, UNKNOWN = "added", "duplicate", "retries", "unknown"

_ROWS_PER_READ = 20_000
_KNOWN_IDS = select(deals.c.id).where(deals.c.id.in_(KEYS))
_STORED = select(results).where(results.c.key.in_(KEYS))
_OF_A_PLAYER = (
    select(deals.c.game, deals.c.elo, func.count(), func.count(case((results.c.won, 1))))
    .where(results.c.player == bindparam("player"), deals.c.id == results.c.deal_id)
    .group_by(deals.c.game, deals.c.elo)
)
_ADD_TO_COUNTS = (
    update(deals)
    .where(deals.c.id == bindparam("deal"))
    .values(
        plays=deals.c.plays + bindparam("more_plays"), wins=deals.c.wins + bindparam("more_wins")
    )
)


class ResultFile(NamedTuple):
    """A file that had results with no player or key."""

    digest: str  # of its good rows
    length: int  # in rows, good or not
    gaps: list[int]  # the places of its rejected rows
    salt: str  # in the keys of those results


def files(connection: Connection) -> list[ResultFile]:
    found = connection.execute(select(result_files))
    return [ResultFile(row.digest, row.length, json.loads(row.gaps), row.salt) for row in found]


def add_file(connection: Connection, file: ResultFile) -> None:
    versions.check_writable(connection, result_files.c.digest)
    row = (file.digest, file.length, json.dumps(file.gaps), file.salt)
    insert_rows(connection, result_files, [row])


def count_playerless(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(results.c.player.is_(None))) or 0


def among_stored(connection: Connection, keyed: Iterable[tuple[str, int]]) -> Iterator[int]:
    """Given pairs of a key and a place, yield the places of the keys that are stored."""
    for page in rows.pages(keyed):
        stored = set(connection.scalars(_STORED, {"keys": [key for key, _ in page]}))
        yield from (place for key, place in page if key in stored)


def add(connection: Connection, batch: Sequence[Result]) -> list[str]:
    """Store results, and update their deals' counts. Returns `ADDED`, `RETRY`, etc. for each."""
    versions.check_writable(connection, results.c.key)
    pages = rows.pages({result.deal_id for result in batch})
    known = {
        deal_id for page in pages for deal_id in connection.scalars(_KNOWN_IDS, {"keys": page})
    }
    pages = rows.pages(sorted({result.key for result in batch}))
    stored = {
        row.key: Result(*row)
        for page in pages
        for row in connection.execute(_STORED, {"keys": page})
    }
    firsts, fates = dict(stored), []
    for result in batch:
        first = firsts.get(result.key)
        if result.deal_id not in known:
            fates.append(UNKNOWN)
            continue
        is_retry = result.player and result != first
        fates.append(ADDED if first is None else RETRY if is_retry else DUPLICATE)
        if first is None or result.is_before(first):
            firsts[result.key] = result
    new = sorted(result for key, result in firsts.items() if result is not stored.get(key))
    _replace(connection, [stored[result.key] for result in new if result.key in stored], new)
    return fates


def of_every_deal(connection: Connection) -> Iterator[Sequence[tuple[str, str | None, bool]]]:
    """The deal, player and outcome of each result, a page at a time."""
    first = select(results.c.deal_id, results.c.player, results.c.won, results.c.key)
    query = first = first.order_by(results.c.key).limit(_ROWS_PER_READ)
    while page := connection.execute(query).all():
        yield [(deal_id, player, won) for deal_id, player, won, _ in page]
        query = first.where(results.c.key > page[-1].key)


def of_player(connection: Connection, player: str) -> dict[str, list[tuple[int | None, int, int]]]:
    """By game: each elo that a player has met, with their plays and wins. `player` is a hash."""
    found = defaultdict(list)
    for game, elo, plays, wins in connection.execute(_OF_A_PLAYER, {"player": player}):
        found[game].append((elo if isinstance(elo, int) else None, plays, wins))
    return found


def _replace(connection: Connection, old: Sequence[Result], new: Sequence[Result]) -> None:
    for page in rows.pages(result.key for result in old):
        connection.execute(delete(results).where(results.c.key.in_(KEYS)), {"keys": page})
    insert_rows(connection, results, [tuple(result) for result in new])
    plays, wins = Counter(r.deal_id for r in new), Counter(r.deal_id for r in new if r.won)
    plays.subtract(result.deal_id for result in old)
    wins.subtract(result.deal_id for result in old if result.won)
    if counts := [
        {"deal": deal, "more_plays": plays[deal], "more_wins": wins[deal]} for deal in plays
    ]:
        connection.execute(_ADD_TO_COUNTS, counts)
