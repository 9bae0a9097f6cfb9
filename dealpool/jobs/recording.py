"""Taking in players' results, a batch at a time."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from dealpool.deals.result import Result
from dealpool.formats.rows import Rejection
from dealpool.progress import Progress
from dealpool.store import results
from dealpool.store.backend import Backend

_ROWS_A_BATCH = 20_000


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
    rows: Iterable[Result | Rejection],
    progress: Progress,
    on_rejection: Callable[[Rejection], object] | None = None,
) -> Recorded:
    stream, fates = iter(rows), Counter[str]()
    while batch := list(islice(stream, _ROWS_A_BATCH)):
        for rejection in (row for row in batch if isinstance(row, Rejection)):
            fates["rejected"] += 1
            if on_rejection:
                on_rejection(rejection)
        with backend.writing() as connection:
            fates += results.add(connection, [row for row in batch if isinstance(row, Result)])
        progress(fates.total(), None)
    return Recorded(**fates)
