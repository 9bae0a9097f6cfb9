"""Exporting one moment of a pool."""

import json
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO

from dealpool.deal import Deal
from dealpool.errors import InputError, NotFoundError, PoolError, quote
from dealpool.filters import Filter
from dealpool.formats.atomic import atomic_file, atomic_folder
from dealpool.formats.writing import export_row, write_csv, write_lines
from dealpool.jobs import static
from dealpool.progress import Progress
from dealpool.store import Connection, files, rows
from dealpool.store.backend import Backend

log = logging.getLogger(__name__)

Target = str | os.PathLike[str] | IO[str]
"""A path, or a file that is open for writing text."""

FORMATS = ("jsonl", "csv", "numbers", "static")


def export(backend: Backend, wanted: Filter, target: Target, form: str, progress: Progress) -> int:
    form = form.strip().lower()
    if form not in FORMATS:
        raise InputError(f"There is no format {quote(form)}; choose from {', '.join(FORMATS)}.")
    if not isinstance(target, str | os.PathLike):
        if form == "static":
            raise InputError("A static export is a folder; name one with --output.")
        with backend.snapshot() as connection:
            return _writer(connection, wanted, form, progress)(target)
    path = Path(target)
    try:
        if files.would_destroy_a_pool(backend, path):
            raise InputError(f"{path} is a database, which would be lost; export to another file.")
        if form != "static" and os.fspath(target).endswith(("/", os.sep)):
            raise InputError(f"{target} names a folder, but this export is a file.")
        # The new export takes the old one's place only once the snapshot has ended well.
        with ExitStack() as unfinished, backend.snapshot() as connection:
            if form == "static":
                static.check_replaceable(path)
                deals = _deals(connection, wanted, [rows.NOT_RETIRED], progress)
                folder = unfinished.enter_context(atomic_folder(path))
                return static.write_static(folder, connection, wanted, deals)
            write = _writer(connection, wanted, form, progress)
            return write(unfinished.enter_context(atomic_file(path)))
    except BrokenPipeError:  # The reader has had enough, which is no fault of the call.
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None


def _writer(
    connection: Connection, wanted: Filter, form: str, progress: Progress
) -> Callable[[IO[str]], int]:
    """Refuses an export of nothing before any file is opened."""
    if form == "numbers":
        numbers = _numbers(connection, wanted)
        return lambda file: write_lines(file, numbers)
    records = map(export_row, _deals(connection, wanted, [], progress))
    if form == "csv":
        return lambda file: write_csv(file, records)
    return lambda file: write_lines(file, map(json.dumps, records))


def _deals(
    connection: Connection, wanted: Filter, others: list[rows.Condition], progress: Progress
) -> Iterator[Deal]:
    conditions = [*rows.matching(wanted), *others]
    if set_aside := rows.count(connection, [*conditions, rows.SET_ASIDE]):
        log.warning("Faulty deals that an audit set aside are left out: %d.", set_aside)
    conditions.append(rows.NOT_SET_ASIDE)
    total = rows.count(connection, conditions)
    if not total:
        raise NotFoundError(f"The pool has no {wanted} to export.")

    def reported() -> Iterator[list[Deal]]:
        done = 0
        for page in rows.pages(rows.scan(connection, conditions)):
            yield page
            progress(done := done + len(page), total)
        if done != total:
            raise PoolError(
                f"The pool is damaged, since it counts {total:,} deals but lists {done:,}; "
                "restore it from a backup."
            )

    return chain.from_iterable(reported())


def _numbers(connection: Connection, wanted: Filter) -> Iterator[str]:
    games = rows.numbered_games(connection, wanted)
    if not games:
        raise NotFoundError(
            f"The pool has no numbered {wanted}; add some with dealpool generate --shuffle pysolfc."
        )
    if len(games) > 1:  # A number is only proven for its own game.
        raise InputError(
            f"A list of numbers is for one game; choose {' or '.join(games)} with --game."
        )
    return rows.numbers(connection, wanted)
