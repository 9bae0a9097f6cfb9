"""Reading deals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    bindparam,
    case,
    exists,
    func,
    or_,
    select,
    true,
)

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.errors import NotFoundError
from dealpool.store.backend import Backend
from dealpool.store.bulk import KEYS
from dealpool.store.games import readable
from dealpool.store.schema import deals, games, tags

Item = TypeVar("Item")
Condition = ColumnElement[bool]

PAGE = 500
"""The most rows or keys in one statement. SQLite before 3.32 allows 999 parameters in all."""

_BETWEEN_TAGS = "\n"  # No tag has a control character.
_TAGS = (
    select(func.aggregate_strings(tags.c.tag, _BETWEEN_TAGS))
    .where(tags.c.deal_id == deals.c.id)
    .scalar_subquery()
)

_OWN_GAME = (  # the rules, which are one line, and then the fit
    select(games.c.rules + "\n" + games.c.fit).where(games.c.name == deals.c.game).scalar_subquery()
)
_COLUMNS: dict[str, Any] = {**dict(deals.c.items()), "tags": _TAGS, "own_game": _OWN_GAME}

_FIELDS = [field.name for field in fields(Deal)]
_GAME_AT, _TAGS_AT, _OWN_GAME_AT = map(_FIELDS.index, ("game", "tags", "own_game"))

DEALS = select(*(_COLUMNS[name] for name in _FIELDS))
"""Selects rows for `to_deal`."""

_BY_ID = DEALS.where(deals.c.id == bindparam("id"))
_BY_IDS = DEALS.where(deals.c.id.in_(KEYS))


def to_deal(row: Sequence[Any]) -> Deal:
    """The deal in a row that `DEALS` selected."""
    values = list(row)
    joined_tags = values[_TAGS_AT]
    values[_TAGS_AT] = tuple(sorted(joined_tags.split(_BETWEEN_TAGS))) if joined_tags else ()
    if kept := values[_OWN_GAME_AT]:
        rules, _, fit = kept.rpartition("\n")
        values[_OWN_GAME_AT] = readable(values[_GAME_AT], rules, fit)
    return Deal(*values)


def pages(items: Iterable[Item]) -> Iterator[list[Item]]:
    """The items in lists of at most `PAGE`."""
    remaining = iter(items)
    while page := list(islice(remaining, PAGE)):
        yield page


def get(connection: Connection, deal_id: str) -> Deal:
    row = connection.execute(_BY_ID, {"id": deal_id}).first()
    if row is None:
        raise _no_such_deal(deal_id)
    return to_deal(row)


def get_all(connection: Connection, ids: Sequence[str]) -> list[Deal]:
    """The deals with these ids, in their order and once each. All must exist."""
    found = find(connection, ids)
    try:
        return [found[deal_id] for deal_id in dict.fromkeys(ids)]
    except KeyError as missing:
        raise _no_such_deal(missing.args[0]) from None


def find(connection: Connection, ids: Iterable[str]) -> dict[str, Deal]:
    """Those of the ids that are in the pool, with their deals."""
    return {
        row.id: to_deal(row)
        for page in pages(ids)
        for row in connection.execute(_BY_IDS, {"keys": page})
    }


def _no_such_deal(deal_id: str) -> NotFoundError:
    return NotFoundError(f"The pool has no deal {deal_id}.")


def matching(wanted: Filter) -> list[Condition]:
    """The filter as SQL conditions, written for a scan in order of id."""
    # `concat` keeps SQLite from using an index for the game. It would otherwise find the deals by
    # `deals_by_grade`, and sort all of them again for each page.
    of_the_game = [] if wanted.game is None else [deals.c.game.concat("") == wanted.game]
    return [*of_the_game, *of_the_level_and_tag(wanted), *narrowing(wanted)]


def of_the_level_and_tag(wanted: Filter) -> Iterator[Condition]:
    if wanted.difficulty is not None:
        yield deals.c.difficulty == wanted.difficulty
    if wanted.tag is not None:
        yield _has_any_tag([wanted.tag])


def narrowing(wanted: Filter) -> Iterator[Condition]:
    """Conditions for the parts of a filter other than its game, level and tag."""
    if wanted.rating:
        yield deals.c.rating.between(*wanted.rating)
    if elos := wanted.elos:
        yield deals.c.elo.between(*elos)
    if wanted.par:
        yield and_(deals.c.par.is_not(None), deals.c.par.between(*wanted.par))
    if wanted.fair:
        yield and_(deals.c.fair.is_not(None), deals.c.fair == true())  # as its index is written
    if wanted.without_tags:
        yield ~_has_any_tag(wanted.without_tags)


def _has_any_tag(labels: Sequence[str]) -> Condition:
    tagged = tags.alias()
    return exists().where(tagged.c.deal_id == deals.c.id, tagged.c.tag.in_(labels))


def ranked(connection: Connection, conditions: Sequence[Condition]) -> list[tuple[int, str]]:
    """The Elo and id of each graded deal, easiest first."""
    found = connection.execute(select(deals.c.elo, deals.c.id).where(*conditions))
    return sorted((elo, deal_id) for elo, deal_id in found if isinstance(elo, int))


def ramp(connection: Connection, conditions: Sequence[Condition], count: int) -> list[Deal]:
    """Up to `count` of the deals that match, at even steps from the easiest to the hardest."""
    ids = [deal_id for _, deal_id in ranked(connection, conditions)]
    count = min(count, len(ids))
    steps = (step * (len(ids) - 1) // max(1, count - 1) for step in range(count))
    return get_all(connection, [ids[step] for step in steps])


NOT_RETIRED = ~deals.c.retired
NOT_SET_ASIDE = or_(deals.c.fault.is_(None), NOT_RETIRED)
"""A deal is *set aside* if an audit could not mend it: it is retired and has a `fault`."""
SET_ASIDE = ~NOT_SET_ASIDE


def is_of(game: str) -> Condition:
    return deals.c.game == game


def is_of_any(names: Sequence[str]) -> Condition:
    """For a scan in order of id, as in `matching`."""
    return deals.c.game.concat("").in_(names)


def has_id_in(page: Sequence[str]) -> Condition:
    return deals.c.id.in_(page)


def graded_before(versions: Mapping[str, int]) -> Condition:
    """Matches deals that are ungraded, or whose grader is older than `versions[game]`."""
    return or_(
        deals.c.grader_version.is_(None),
        deals.c.grader_version < case(dict(versions), value=deals.c.game),
        deals.c.rating.is_(None),
        deals.c.difficulty.is_(None),
        deals.c.simulated_elo.is_(None),
    )


def judged_before(versions: Mapping[str, int]) -> Condition:
    """Matches deals whose `fair` was judged by a blind player older than `versions[game]`."""
    return deals.c.fair_version < case(dict(versions), value=deals.c.game)


NOT_JUDGED = deals.c.fair.is_(None)


def count(connection: Connection, conditions: Sequence[Condition]) -> int:
    return connection.scalar(select(func.count()).select_from(deals).where(*conditions)) or 0


def scan(source: Backend | Connection, conditions: Sequence[Condition]) -> Iterator[Deal]:
    """Yield deals in order of id. Given a backend, it holds no transaction between pages."""
    first = DEALS.where(*conditions).order_by(deals.c.id).limit(PAGE)
    query = first
    while True:
        if isinstance(source, Connection):
            page = source.execute(query).all()
        else:
            with source.reading() as connection:
                page = connection.execute(query).all()
        yield from map(to_deal, page)
        if len(page) < PAGE:
            return
        query = first.where(deals.c.id > page[-1].id)


IS_NUMBERED = (deals.c.number.is_not(None), NOT_RETIRED)


def numbered_games(connection: Connection, wanted: Filter) -> list[str]:
    """The games in which some unretired deal matches the filter and has a game number."""
    query = select(deals.c.game).distinct().where(*matching(wanted), *IS_NUMBERED)
    return sorted(connection.scalars(query))


def numbers(connection: Connection, conditions: Sequence[Condition]) -> Iterator[str]:
    """The game numbers of the deals that match, lowest first."""
    query = select(deals.c.number).where(*conditions)
    in_order = query.order_by(func.length(deals.c.number), deals.c.number)
    yield from connection.scalars(in_order)
