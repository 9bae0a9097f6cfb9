"""Importing a file of deals: workers solve each row, and the wins are stored in batches."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from dealpool.deals.deal import Deal, merged
from dealpool.formats.rows import Rejection, Row
from dealpool.jobs.admitting import Admission, Admitter
from dealpool.parallel.batches import each
from dealpool.progress import Progress
from dealpool.search.outcome import Verdict
from dealpool.store import games, rows, writing
from dealpool.store.backend import Backend

log = logging.getLogger(__name__)

LISTED_REJECTIONS = 1_000

_ROWS_PER_COMMIT = 10_000
_SECONDS_PER_COMMIT = 2.0


@dataclass
class Imported:
    """What became of a file's rows."""

    added: int = 0
    duplicate: int = 0
    lost: int = 0
    undecided: int = 0
    rejected: int = 0
    bad_lines: int = 0
    """Rows whose line did not win, and which were solved afresh."""
    rejections: list[Rejection] = field(default_factory=list)
    """The first 1,000 rejected rows."""


def import_rows(
    backend: Backend,
    file_rows: Iterator[Row | Rejection],
    admitter: Admitter,
    jobs: int,
    progress: Progress,
    on_rejection: Callable[[Rejection], object] | None,
) -> Imported:
    summary, done = Imported(), 0
    with backend.reading() as connection:
        candidates = admitter.candidates(file_rows, games.every(connection))
    with closing(each(admitter, candidates, jobs)) as batches:
        for batch in _joined(batches):
            for rejection in (result for result in batch if isinstance(result, Rejection)):
                summary.rejected += 1
                if summary.rejected <= LISTED_REJECTIONS:
                    summary.rejections.append(rejection)
                if on_rejection:
                    on_rejection(rejection)
            _count_and_store(
                backend, [result for result in batch if isinstance(result, Admission)], summary
            )
            progress(done := done + len(batch), None)
    return summary


def _joined(
    batches: Iterator[list[Admission | Rejection]],
) -> Iterator[list[Admission | Rejection]]:
    """Merge batches into larger ones, so that there are fewer commits.

    Ids are hashes, so each commit rewrites pages all over the indexes, however small it is.
    """
    for joined in batches:
        due = time.monotonic() + _SECONDS_PER_COMMIT
        while (
            len(joined) < _ROWS_PER_COMMIT
            and time.monotonic() < due
            and (more := next(batches, None))
        ):
            joined += more
        yield joined


def _count_and_store(backend: Backend, admissions: Sequence[Admission], summary: Imported) -> None:
    for admission in admissions:
        summary.lost += admission.verdict is Verdict.LOSS
        summary.undecided += admission.verdict is Verdict.UNKNOWN
        summary.bad_lines += admission.had_bad_line
        for note in admission.notes:
            log.warning("%s", note)
    if wins := [admission.deal for admission in admissions if admission.deal]:
        added = _store(backend, wins)
        summary.added += added
        summary.duplicate += len(wins) - added


def _store(backend: Backend, wins: Sequence[Deal]) -> int:
    """Add the new deals, and merge the rest into their stored copies. Returns how many are new."""
    distinct: dict[str, Deal] = {}
    for deal in wins:
        distinct[deal.id] = merged(distinct[deal.id], deal) if deal.id in distinct else deal
    with backend.writing() as connection:
        games.keep(connection, (deal.own_game for deal in wins))
        stored = rows.find(connection, distinct)
        writing.edit(connection, stored, lambda deal: merged(deal, distinct[deal.id]))
        writing.add(connection, [deal for deal in distinct.values() if deal.id not in stored])
    return len(distinct) - len(stored)
