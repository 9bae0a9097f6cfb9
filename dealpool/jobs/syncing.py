"""Bringing this pool's changes to another, while that pool is being served.

A snapshot of the source is merged with the target a part at a time, and only the differences are
written, each part in one short transaction. So a second run changes nothing, and one that was
killed is finished by the next. The source is only read. The calendars go first, together with
their deals, so that a reserved deal is never on offer.
"""

import logging
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

from dealpool.deals.choices import CALENDARS, Day
from dealpool.deals.deal import Deal, is_of_an_unknown_game, unknown_game
from dealpool.deals.own_games import agreed
from dealpool.errors import PoolError
from dealpool.games import is_own
from dealpool.games.ids import deal_id
from dealpool.jobs.merging import Merged, Part, merge
from dealpool.progress import Progress
from dealpool.store import Connection, dailies, days, games, histories, opening, rows, writing
from dealpool.store.backend import Backend

log = logging.getLogger(__name__)

_DEALS_PER_WRITE = 5_000  # well within the two seconds that the service's writes wait
_CONFLICTS_KEPT = 1_000


@dataclass(frozen=True)
class Synced:
    """What `db sync` changed in the target, or would change. A deal may count in several fields."""

    added: int = 0
    changed: int = 0
    """Deals that it had, and that now differ in any way."""
    relabelled: int = 0
    relevelled: int = 0
    retired: int = 0
    restored: int = 0
    """Deals that were retired, and are on offer again."""
    dates_fixed: int = 0
    dates_cleared: int = 0
    kept: int = 0
    """Conflicts, in which the target did not follow the source."""
    conflicts: list[str] = field(default_factory=list)
    """A sentence on each of the first 1,000. The log has them all."""


def sync(
    source: Backend, target: Backend, *, mirror: bool, dry_run: bool, progress: Progress
) -> Synced:
    counts: Counter[str] = Counter()
    conflicts: list[str] = []
    try:
        if not (exists := opening.exists(target)):
            log.warning("There is no pool at %s yet, so a sync makes one.", target.name)
            if not dry_run:
                opening.create(target)
        with closing(_parts(source, target if exists else None)) as parts:
            done, has_written = 0, False
            for part, total in parts:
                # After a part that differed the next is likely to, so its preview is skipped.
                if not has_written:
                    merged = _preview(target if exists else None, part, mirror)
                if has_written or (merged.writes() and not dry_run):
                    merged = _write(target, part, mirror)
                    has_written = merged.writes()
                counts.update(_counted(merged))
                for conflict in merged.conflicts:
                    log.warning("%s", conflict)
                conflicts += merged.conflicts[: _CONFLICTS_KEPT - len(conflicts)]
                progress(done := done + len(part.deals), total)
    finally:
        target.engine.dispose()
    return Synced(**counts, conflicts=conflicts)


def _parts(source: Backend, target: Backend | None) -> Generator[tuple[Part, int], None, None]:
    """Yield a snapshot of the source in parts, each with the number of deals in the whole.

    It is a generator so that an error in writing the target is not reported as the source's.
    """
    with source.snapshot() as connection:
        total, calendar = rows.count(connection, []), days.every_day(connection)
        dated = {day.deal_id for day in calendar}
        if target:  # The deals of the target's own dates go first too.
            with target.reading() as other:
                dated |= {day.deal_id for day in days.every_day(other)}
                known = games.every(other)
            for game in games.every(connection).values():
                agreed(known.get(game.name), game, "The target")
        first = _undamaged(rows.find(connection, sorted(dated)).values())
        yield _part(connection, first, calendar), total
        rest = _undamaged(deal for deal in rows.scan(connection, []) if deal.id not in dated)
        while deals := list(islice(rest, _DEALS_PER_WRITE)):
            yield _part(connection, deals, None), total


def _part(connection: Connection, deals: Iterable[Deal], calendar: list[Day] | None) -> Part:
    by_id = {deal.id: deal for deal in deals}
    if calendar is None:
        return Part(by_id, None, histories.find(connection, by_id))
    by_aspect = {day.choice.aspect: day for day in calendar}
    return Part(by_id, by_aspect, histories.find(connection, [CALENDARS, *by_id]))


def _undamaged(deals: Iterable[Deal]) -> Iterator[Deal]:
    """Leave out, with a warning, deals whose cards do not match their id, unless `fault` is set."""
    for deal in deals:
        if is_of_an_unknown_game(deal) and is_own(deal.game):  # It cannot go without its rules.
            raise PoolError(f"Deal {deal.id} is of {unknown_game(deal)}.")
        if deal.fault is not None or deal.id == deal_id(deal.game, deal.cards):
            yield deal
        else:
            log.warning("Deal %s is damaged and is left out; run dealpool verify.", deal.id)


def _preview(target: Backend | None, part: Part, mirror: bool) -> Merged:
    """Merge a part without the writers' lock, which is needless if nothing has to be written."""
    if target is None:
        return merge(part, Part({}, None, {}), mirror)
    with target.snapshot() as connection:
        return _merge_into(connection, part, mirror)


def _merge_into(connection: Connection, part: Part, mirror: bool) -> Merged:
    calendar = None if part.days is None else days.every_day(connection)
    present = _part(connection, rows.find(connection, part.deals).values(), calendar)
    return merge(part, present, mirror)


def _write(target: Backend, part: Part, mirror: bool) -> Merged:
    with target.writing() as connection:
        merged = _merge_into(connection, part, mirror)
        writing.add(connection, merged.added)
        games.keep(connection, (deal.own_game for deal in part.deals.values() if not deal.fault))
        writing.store_edits(connection, merged.edited)
        days.replace_days(connection, merged.cleared, merged.fixed)
        histories.save(connection, merged.histories)
        touched = {deal.id for _, deal in merged.edited} | {day.deal_id for day in merged.fixed}
        dailies.replace_unfit(connection, touched)
    return merged


def _counted(merged: Merged) -> dict[str, int]:
    edited = merged.edited
    return {
        "added": len(merged.added),
        "changed": len(edited),
        "relabelled": sum(old.tags != new.tags for old, new in edited),
        "relevelled": sum(old.difficulty != new.difficulty for old, new in edited),
        "retired": sum(new.retired > old.retired for old, new in edited),
        "restored": sum(new.retired < old.retired for old, new in edited),
        "dates_fixed": len(merged.fixed),
        "dates_cleared": len(merged.cleared),
        "kept": len(merged.conflicts),
    }
