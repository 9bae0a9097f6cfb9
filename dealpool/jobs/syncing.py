"""Making another pool offer what this one does, while that pool is being served.

A snapshot of the source is compared with the target, and only the differences are written, in
short transactions. So a second run changes nothing, and one that was killed is finished by the
next. The calendars go first, together with their deals, so that a reserved deal is never on offer.
"""

import logging
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import NamedTuple

from dealpool.deals import dates
from dealpool.deals.deal import Deal, with_lower_par
from dealpool.games.ids import deal_id
from dealpool.jobs.grades import level_of
from dealpool.progress import Progress
from dealpool.store import Connection, days, opening, rows, writing
from dealpool.store.backend import Backend
from dealpool.store.days import Day

log = logging.getLogger(__name__)

_DEALS_PER_WRITE = 5_000  # well within the two seconds that the service's writes wait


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


class _Batch(NamedTuple):
    """A part of the source. The first has every calendar, and those calendars' deals."""

    deals: list[Deal]
    days: list[Day] | None  # None after the first batch
    total: int  # deals in the whole source


class _Changes(NamedTuple):
    """What one batch has to write."""

    added: list[Deal]
    edited: list[tuple[Deal, Deal]]
    """Each deal as it is, and as it will be."""
    cleared: list[Day]
    fixed: list[Day]


def sync(source: Backend, target: Backend, dry_run: bool, progress: Progress) -> Synced:
    counts: Counter[str] = Counter()
    try:
        if not (exists := opening.exists(target)):
            log.warning("There is no pool at %s yet, so a sync makes one.", target.name)
            if not dry_run:
                opening.create(target)
        with closing(_batches(source, target if exists else None)) as batches:
            done, has_written = 0, False
            for batch in batches:
                # After a batch that differed the next is likely to, so its preview is skipped.
                if not has_written:
                    changes = _preview(target, batch) if exists else _changes(batch, {}, [])
                if has_written or (any(changes) and not dry_run):
                    changes = _write(target, batch)
                    has_written = any(changes)
                counts.update(_counted(changes))
                progress(done := done + len(batch.deals), batch.total)
    finally:
        target.engine.dispose()
    return Synced(**{field.name: counts[field.name] for field in fields(Synced)})


def _batches(source: Backend, target: Backend | None) -> Generator[_Batch, None, None]:
    """Yield a snapshot of the source in batches.

    It is a generator so that an error in writing the target is not reported as the source's.
    """
    with source.snapshot() as connection:
        total, calendar = rows.count(connection, []), days.every_day(connection)
        dated = {day.deal_id for day in calendar}
        if target:  # A date that only the target has is cleared if the source knows its deal.
            with target.reading() as other:
                dated |= {day.deal_id for day in days.every_day(other)}
        first = list(_undamaged(iter(rows.find(connection, sorted(dated)).values())))
        sound = {deal.id for deal in first if deal.fault is None}
        yield _Batch(first, [day for day in calendar if day.deal_id in sound], total)
        rest = _undamaged(deal for deal in rows.scan(connection, []) if deal.id not in dated)
        while deals := list(islice(rest, _DEALS_PER_WRITE)):
            yield _Batch(deals, None, total)


def _undamaged(deals: Iterator[Deal]) -> Iterator[Deal]:
    """Leave out, with a warning, deals whose cards do not match their id, unless `fault` is set."""
    for deal in deals:
        if deal.fault is not None or deal.id == deal_id(deal.game, deal.cards):
            yield deal
        else:
            log.warning("Deal %s is damaged and is left out; run dealpool verify.", deal.id)


def _preview(target: Backend, batch: _Batch) -> _Changes:
    """Work out a batch's changes without the writers' lock, which is needless if there are none."""
    with target.snapshot() as connection:
        return _compare(connection, batch)


def _write(target: Backend, batch: _Batch) -> _Changes:
    with target.writing() as connection:
        added, edited, cleared, fixed = changes = _compare(connection, batch)
        writing.add(connection, added)
        if cleared or fixed:  # before the edits, which would give a retired deal's dates to others
            days.replace_days(connection, cleared, fixed)
        new = {deal.id: deal for _, deal in edited}
        writing.edit(connection, new, lambda deal: new[deal.id])
    return changes


def _compare(connection: Connection, batch: _Batch) -> _Changes:
    present = rows.find(connection, (deal.id for deal in batch.deals))
    return _changes(batch, present, [] if batch.days is None else days.every_day(connection))


def _changes(batch: _Batch, present: dict[str, Deal], present_days: Sequence[Day]) -> _Changes:
    """What a batch changes, given the target's deals and dates. A begun date keeps its deal."""
    added = [
        replace(deal, plays=0, wins=0) if deal.plays else deal  # Results stay with their pool.
        for deal in batch.deals
        if deal.id not in present and deal.fault is None
    ]
    pairs = (
        (old, _synced(old, deal))
        for deal in batch.deals
        if (old := present.get(deal.id)) and old != deal
    )
    edited = [(old, new) for old, new in pairs if new != old]
    if batch.days is None:
        return _Changes(added, edited, [], [])
    begun, known = dates.latest_date_begun(), {deal.id for deal in batch.deals}
    had, kept = {day.key: day for day in present_days}, {day.key for day in batch.days}
    unwanted = (day for day in present_days if day.key not in kept and day.date > begun)
    fixed = [d for d in batch.days if d.key not in had or (d.date > begun and had[d.key] != d)]
    return _Changes(added, edited, [day for day in unwanted if day.deal_id in known], fixed)


def _synced(old: Deal, source: Deal) -> Deal:
    """The target's deal `old`, updated from the source. It keeps its results, and newer grades."""
    if source.fault is not None:
        return replace(old, retired=True)
    new = replace(old, tags=source.tags, retired=source.retired)
    if old.fault is not None:
        new = replace(source, plays=old.plays, wins=old.wins)
    if source.rating is not None and (source.grader_version or 0) >= (old.grader_version or 0):
        new = replace(
            new,
            rating=source.rating,
            grader_version=source.grader_version,
            elo=source.elo,
            simulated_elo=source.simulated_elo,
        )
    if old.plays and old.elo is not None:
        new = replace(new, elo=old.elo)
    if source.fair is not None and (source.fair_version or 0) >= (old.fair_version or 0):
        new = replace(new, fair=source.fair, fair_version=source.fair_version)
    if new.number is None:
        new = replace(new, shuffle=source.shuffle, number=source.number)
    return with_lower_par(_with_level(new, old, source), source)


def _with_level(new: Deal, old: Deal, source: Deal) -> Deal:
    """`new` with the level that it should have after a sync.

    A level set by hand in the source comes first, then one that the target learned from results,
    and then that of the grade which `new` has.
    """
    if source.difficulty_by_hand:
        chosen = source
    elif old.difficulty_by_results and old.plays:
        chosen = old
    elif (new.rating, new.grader_version) == (source.rating, source.grader_version):
        chosen = source
    elif old.difficulty_by_hand:  # That level is taken away, and only the target has a grade.
        level = None if new.rating is None else level_of(new.game, new.rating)
        chosen = replace(old, difficulty=level, difficulty_by_hand=False)
    else:
        chosen = old
    return replace(
        new,
        difficulty=chosen.difficulty,
        difficulty_by_hand=chosen.difficulty_by_hand,
        difficulty_by_results=chosen.difficulty_by_results,
    )


def _counted(changes: _Changes) -> dict[str, int]:
    added, edited, cleared, fixed = changes
    return {
        "added": len(added),
        "changed": len(edited),
        "relabelled": sum(old.tags != new.tags for old, new in edited),
        "relevelled": sum(old.difficulty != new.difficulty for old, new in edited),
        "retired": sum(new.retired > old.retired for old, new in edited),
        "restored": sum(new.retired < old.retired for old, new in edited),
        "dates_fixed": len(fixed),
        "dates_cleared": len(cleared),
    }
