"""Taking in players' results, a batch at a time."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from dealpool.formats.notes import note
from dealpool.formats.results import Reported
from dealpool.formats.rows import Rejection
from dealpool.jobs.anonymous import with_keys
from dealpool.progress import Progress
from dealpool.store import results
from dealpool.store.backend import Backend

_ROWS_PER_BATCH = 20_000


@dataclass(frozen=True)
class Recorded:
    """What became of a file of results."""

    added: int = 0
    duplicate: int = 0
    """Rows that had been recorded before."""
    retries: int = 0
    """A player's other tries at a deal. Only the earliest counts."""
    unknown: int = 0
    """Rows for a deal that the pool does not have."""
    rejected: int = 0


def record(
    backend: Backend,
    rows: Iterable[Reported | Rejection],
    progress: Progress,
    on_rejection: Callable[[Rejection], object] | None = None,
) -> Recorded:
    stream, fates = with_keys(backend, rows), Counter[str]()
    duplicates, first_lines = Counter[str](), dict[str, int]()  # by what they were matched on
    while batch := list(islice(stream, _ROWS_PER_BATCH)):
        for rejection in (row for row in batch if isinstance(row, Rejection)):
            fates["rejected"] += 1
            if on_rejection:
                on_rejection(rejection)
        reports = [row for row in batch if isinstance(row, Reported)]
        with backend.writing() as connection:
            outcomes = results.add(connection, [report.result for report in reports])
        fates.update(outcomes)
        for report, fate in zip(reports, outcomes, strict=True):
            if fate == results.DUPLICATE:
                duplicates[report.identity] += 1
                first_lines.setdefault(report.identity, report.line)
        progress(fates.total(), None)
    for identity, count in duplicates.items():
        where = f" ({count:,}, from line {first_lines[identity]} on)" * (fates.total() > 1)
        note(f"A duplicate is dropped{where}: an earlier result has the same {identity}.")
    return Recorded(**fates)
