"""Sorting deals into a bundle's lists: levels, calendars, and *campaigns* of one label each."""

import datetime as dt
import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from dealpool.deals.deal import Deal, is_of_an_unknown_game, of_known_games
from dealpool.deals.filters import Filter
from dealpool.deals.labels import parse_tag, tag_command
from dealpool.deals.levels import Difficulty
from dealpool.errors import InputError, NotFoundError
from dealpool.formats.bundle import CALENDAR, CAMPAIGN, LEVEL, SOLUTIONS, DealList, bundle_row
from dealpool.limits import MAX_LEVELS
from dealpool.store import Connection, dailies, rows
from dealpool.store.stats import UNGRADED

log = logging.getLogger(__name__)

_FEWEST_LEVELS = 2
_ANY_LEVEL = "any"

Daily = tuple[str | None, dt.date, Deal]
"""A calendar's level, a date and its deal."""


class Arrangement(NamedTuple):
    """How a bundle's deals are sorted into lists."""

    levels: int | None = None
    """How many levels of equal size take the place of easy, medium, hard and expert."""
    campaigns: tuple[str, ...] = ()
    """The labels that each make a campaign."""

    @classmethod
    def parse(cls, levels: int | None, campaign: Iterable[str]) -> "Arrangement":
        if levels is not None and levels not in range(_FEWEST_LEVELS, MAX_LEVELS + 1):
            raise InputError(
                f"The number of levels must be from {_FEWEST_LEVELS} to {MAX_LEVELS}, not {levels}."
            )
        return cls(levels, tuple(sorted({*map(parse_tag, campaign)})))


class _Entry(NamedTuple):
    """What a list needs of a deal. Entries sort easiest first, and ungraded deals last."""

    elo: float
    id: str
    level: str
    row: list[Any]


def in_no_other_list(arrangement: Arrangement) -> list[rows.Condition]:
    """Conditions for deals that no campaign or calendar has. Only those go into the levels."""
    return [dailies.IN_NO_CALENDAR, *rows.narrowing(Filter(without_tags=arrangement.campaigns))]


def levels(deals: Iterable[Deal], count: int | None) -> Iterator[DealList]:
    """Each game's deals, easiest first, in `count` equal lists or else one for each level."""
    for game, entries in _by_game(deals).items():
        if count:
            yield from _equal_levels(game, entries, count)
            continue
        for level in (*Difficulty, UNGRADED):
            if members := [entry.row for entry in entries if entry.level == level]:
                yield DealList(game, LEVEL, str(level), members)


def campaigns(
    connection: Connection, game: str | None, of_games: list[rows.Condition], labels: Iterable[str]
) -> Iterator[DealList]:
    """A list of unretired deals per label and game. Any other filter would leave gaps in it."""
    for label in labels:
        wanted = Filter(game, tag=label)
        conditions = [*rows.matching(wanted), *of_games, rows.NOT_RETIRED]
        if not (found := _by_game(rows.scan(connection, conditions))):
            raise NotFoundError(
                f"The pool offers no {wanted} for a campaign; label some with {tag_command(label)}."
            )
        if dated := rows.count(connection, [*conditions, ~dailies.IN_NO_CALENDAR]):
            log.warning("Deals of the campaign %r that are daily deals too: %d.", label, dated)
        for name, entries in found.items():
            yield DealList(name, CAMPAIGN, label, [entry.row for entry in entries])


def calendars(calendar: Iterable[Daily]) -> Iterator[DealList]:
    days = defaultdict(list)
    for level, date, deal in calendar:
        if not is_of_an_unknown_game(deal):
            days[deal.game, level or _ANY_LEVEL].append([*bundle_row(deal), str(date)])
    for game, level in sorted(days):
        yield DealList(game, CALENDAR, level, days[game, level])


def solutions(connection: Connection, lists: Iterable[DealList]) -> Iterator[DealList]:
    """For each game, the id, solution and par line of each deal in these lists."""
    lines = defaultdict(list)
    for page in rows.pages(sorted({row[0] for each in lists for row in each.rows})):
        for deal in rows.get_all(connection, page):
            lines[deal.game].append([deal.id, deal.solution, deal.par_solution])
    return (DealList(game, SOLUTIONS, "", lines[game]) for game in sorted(lines))


def count_deals(lists: Iterable[DealList]) -> int:
    return len({deal_id for each in lists for deal_id, *_ in each.rows})


def _by_game(deals: Iterable[Deal]) -> dict[str, list[_Entry]]:
    entries = defaultdict(list)
    for deal in of_known_games(deals):
        elo = math.inf if deal.elo is None else deal.elo
        level = deal.difficulty if deal.difficulty in [*Difficulty] else None
        entries[deal.game].append(_Entry(elo, deal.id, level or UNGRADED, bundle_row(deal)))
    return {game: sorted(entries[game]) for game in sorted(entries)}


def _equal_levels(game: str, entries: list[_Entry], count: int) -> Iterator[DealList]:
    """Levels whose sizes differ by one at most. With too few deals, the last ones are empty."""
    graded = [entry.row for entry in entries if entry.elo != math.inf]
    if ungraded := len(entries) - len(graded):
        log.warning("Ungraded %s deals are in no level: %d. Run dealpool tag.", game, ungraded)
    if 0 < len(graded) < count:
        log.warning("There are %s deals for only %d of the %d levels.", game, len(graded), count)
    filled = min(count, len(graded))
    for level in range(filled):
        start, stop = (end * len(graded) // filled for end in (level, level + 1))
        yield DealList(game, LEVEL, str(level + 1), graded[start:stop])
