"""Exporting a snapshot of a pool."""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.errors import InputError, NotFoundError, PoolError, quote
from dealpool.formats.atomic import atomic_file, atomic_folder
from dealpool.formats.bundle import DealList, bundle_text
from dealpool.formats.writing import export_row, write_csv, write_lines
from dealpool.jobs import bundling, site, static
from dealpool.jobs.bundling import Arrangement
from dealpool.jobs.fetching import check_count, nothing_matches
from dealpool.progress import Progress
from dealpool.store import Connection, dailies, drawing, files, rows
from dealpool.store.backend import Backend

log = logging.getLogger(__name__)

Target = str | os.PathLike[str] | IO[str]
"""A path, or a file that is open for writing text."""

FORMATS = ("jsonl", "csv", "numbers", "static", "bundle", "site")
_FOLDERS = {"static": "A static export", "site": "A site"}  # formats, as messages name them


class Portion(NamedTuple):
    """Which deals an export takes."""

    wanted: Filter
    most: int | None = None  # how many deals at most
    ramp: bool = False  # whether to pick them at even steps from the easiest to the hardest
    arrangement: Arrangement = Arrangement()


def export(
    backend: Backend, portion: Portion, target: Target, form: str, progress: Progress
) -> int:
    """Write the deals to `target` in `form`, one of `FORMATS`. Returns how many there were."""
    if portion.most is not None:
        check_count(portion.most)
    form = form.strip().lower()
    if form not in FORMATS:
        raise InputError(f"There is no format {quote(form)}; choose from {', '.join(FORMATS)}.")
    if any(portion.arrangement) and form not in ("bundle", "site"):
        raise InputError("--levels and --campaign are only for --format bundle or site.")
    if not isinstance(target, str | os.PathLike):
        if form in _FOLDERS:
            raise InputError(f"{_FOLDERS[form]} is a folder; name one with --output.")
        with backend.snapshot() as connection:
            return _writer(connection, portion, form, progress)(target)
    path = Path(target)
    try:
        if files.would_destroy_a_pool(backend, path):
            raise InputError(f"{path} is a database, which would be lost; export to another file.")
        if form not in _FOLDERS and os.fspath(target).endswith(("/", os.sep)):
            raise InputError(f"{target} names a folder, but this export is a file.")
        if form == "site":
            return _export_site(backend, portion, path, progress)
        # The new export takes the old one's place only once the snapshot has ended well.
        with ExitStack() as unfinished, backend.snapshot() as connection:
            if form == "static":
                static.check_replaceable(path)
                deals = _for_play(connection, portion, progress)
                folder = unfinished.enter_context(atomic_folder(path))
                return static.write_static(folder, connection, portion.wanted, deals)
            write = _writer(connection, portion, form, progress)
            return write(unfinished.enter_context(atomic_file(path)))
    except BrokenPipeError:  # The reader closed the pipe, as `head` does. That is no bad input.
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None


def _export_site(backend: Backend, portion: Portion, path: Path, progress: Progress) -> int:
    site.check_replaceable(path)
    with backend.snapshot() as connection:
        lists = _bundled(connection, portion, progress)
    with atomic_folder(path) as folder:
        site.write_site(folder, bundle_text(lists), {each.game for each in lists})
    return bundling.count_deals(lists)


def _bundled(connection: Connection, portion: Portion, progress: Progress) -> list[DealList]:
    """The lists of a bundle. No clock is read, so the same pool always gives the same ones."""
    wanted, arrangement = portion.wanted, portion.arrangement
    others = [
        *bundling.campaigns(connection, wanted.game, arrangement.campaigns),
        *bundling.calendars(connection, wanted),
    ]
    conditions = [rows.NOT_RETIRED, *bundling.in_no_other_list(arrangement)]
    try:
        deals = _deals(connection, portion, conditions, progress)
    except NotFoundError:
        if not others:
            raise
        log.warning("No %s is left for the levels, so the bundle has none.", wanted)
        return others
    if lists := [*bundling.levels(deals, arrangement.levels), *others]:
        return lists
    raise nothing_matches(connection, wanted, needs_grades=True)


def _write_bundle(lists: list[DealList], file: IO[str]) -> int:
    file.write(bundle_text(lists))
    return bundling.count_deals(lists)


def _writer(
    connection: Connection, portion: Portion, form: str, progress: Progress
) -> Callable[[IO[str]], int]:
    """A function that writes the export to a file, and returns the number of deals.

    The deals are looked for now, so that an empty export is refused before any file is opened.
    """
    if form == "bundle":
        return partial(_write_bundle, _bundled(connection, portion, progress))
    if form == "numbers":
        numbers = _game_numbers(connection, portion)
        return lambda file: write_lines(file, numbers)
    records = map(export_row, _deals(connection, portion, [], progress))
    if form == "csv":
        return lambda file: write_csv(file, records)
    return lambda file: write_lines(file, map(json.dumps, records))


def _deals(
    connection: Connection, portion: Portion, others: list[rows.Condition], progress: Progress
) -> Iterator[Deal]:
    """The portion's deals that also meet the conditions `others`. With none, it raises at once."""
    wanted, count, ramp, _ = portion
    conditions = [*rows.matching(wanted), *others]
    if set_aside := rows.count(connection, [*conditions, rows.SET_ASIDE]):
        log.warning("Faulty deals that an audit set aside are left out: %d.", set_aside)
    conditions.append(rows.NOT_SET_ASIDE)
    if ramp:
        return iter(_ramp(connection, portion, conditions))
    total = min(rows.count(connection, conditions), count or sys.maxsize)
    if not total:
        raise NotFoundError(f"The pool has no {wanted} to export.")

    def reported() -> Iterator[list[Deal]]:
        done = 0
        for page in rows.pages(islice(rows.scan(connection, conditions), count and total)):
            yield page
            progress(done := done + len(page), total)
        if done != total:
            raise PoolError(
                f"The pool is damaged, since it counts {total:,} deals but lists {done:,}; "
                "restore it from a backup."
            )

    return chain.from_iterable(reported())


def _for_play(connection: Connection, portion: Portion, progress: Progress) -> Iterator[Deal]:
    """The deals that are neither retired nor reserved. Having none is fine beside a calendar."""
    try:
        return _deals(connection, portion, [rows.NOT_RETIRED, drawing.is_free()], progress)
    except NotFoundError:
        if not list(dailies.calendar(connection, portion.wanted)):
            raise
        log.warning("No %s is left for random play, so only dated deals go out.", portion.wanted)
        return iter(())


def _ramp(connection: Connection, portion: Portion, conditions: list[rows.Condition]) -> list[Deal]:
    offered = [*conditions, rows.NOT_RETIRED, drawing.is_free()]
    if deals := rows.ramp(connection, offered, portion.most or sys.maxsize):
        return deals
    raise nothing_matches(connection, portion.wanted, needs_grades=True)


def _game_numbers(connection: Connection, portion: Portion) -> Iterator[str]:
    wanted, count, ramp, _ = portion
    games = rows.numbered_games(connection, wanted)
    if not games:
        raise NotFoundError(
            f"The pool has no numbered {wanted}; add some with dealpool generate --shuffle pysolfc."
        )
    if len(games) > 1:  # A number is only proven for its own game.
        raise InputError(
            f"A list of numbers is for one game; choose {' or '.join(games)} with --game."
        )
    if ramp:
        numbered = _ramp(connection, portion, [*rows.matching(wanted), *rows.IS_NUMBERED])
        return (str(deal.number) for deal in numbered)
    conditions = [*rows.matching(wanted), *rows.IS_NUMBERED, drawing.is_free()]
    if not rows.count(connection, conditions):
        raise nothing_matches(connection, wanted)
    return islice(rows.numbers(connection, conditions), count and min(count, sys.maxsize))
