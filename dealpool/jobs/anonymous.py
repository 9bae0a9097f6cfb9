"""Giving keys to *anonymous* results, which have no player and no key of their own.

Equal ones can be told apart only by their file. So the pool remembers a digest of each such file,
and a row's key is salted with the digest of the first file that had it. A file that begins with
the whole of an earlier one has grown from it, and those rows get their keys again. That holds too
if the earlier file's rejected rows have all been corrected, or all deleted.
"""

import hashlib
import pickle
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import IO, NamedTuple

from dealpool.deals.result import Result
from dealpool.formats.results import Reported
from dealpool.formats.rows import Rejection
from dealpool.store import Connection, results
from dealpool.store.backend import Backend
from dealpool.store.results import ResultFile

_MARK_BYTES = 8  # A *mark* is the hash of one row.
_DIGEST_BYTES = 16
_BYTES_IN_MEMORY = 2**24


class _Stretch(NamedTuple):
    """The rows that an earlier file had: all before `stop`, except those at `gaps`."""

    stop: int
    gaps: frozenset[int]
    salt: str


def with_keys(
    backend: Backend, rows: Iterable[Reported | Rejection]
) -> Iterator[Reported | Rejection]:
    """The rows of a file. From the first anonymous one on, they wait on disk until it ends."""
    marks, gaps, first = bytearray(), [], None
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY) as waiting:
        for place, row in enumerate(rows):
            if isinstance(row, Rejection):
                gaps.append(place)
            elif first is None and row.is_anonymous:
                first = place
            marks += hashlib.blake2b(_content(row).encode(), digest_size=_MARK_BYTES).digest()
            if first is None:
                yield row
            else:
                pickle.dump(row, waiting)
        if first is None:
            return
        places = range(first, len(marks) // _MARK_BYTES)
        with backend.writing() as connection:  # It comes first, so that a killed import resumes.
            known = results.files(connection)
            if not known and (stop := _stored_unsalted(connection, _read(waiting, places))):
                known.append(_described(marks, stop, gaps)._replace(salt=""))
                results.add_file(connection, known[0])
            if (this := _described(marks, places.stop, gaps)).digest not in (
                f.digest for f in known
            ):
                results.add_file(connection, this)
                known.append(this)
        stretches = list(_stretches(marks, known))
        yield from (row for _, row in _keyed(_read(waiting, places), stretches, this.salt))


def _content(row: Reported | Rejection) -> str:
    """What is read from a row, so that a file is the same however it was saved."""
    return "" if isinstance(row, Rejection) else repr(tuple(row.result))


def _read(waiting: IO[bytes], places: range) -> Iterator[tuple[int, Reported | Rejection]]:
    waiting.seek(0)
    return ((place, pickle.load(waiting)) for place in places)


def _digest(marks: bytearray, stop: int, gaps: Sequence[int]) -> str:
    """The digest of the rows before `stop`, less those at `gaps`."""
    digest, view = hashlib.blake2b(digest_size=_DIGEST_BYTES), memoryview(marks)
    for before, after in pairwise([-1, *gaps, stop]):
        digest.update(view[(before + 1) * _MARK_BYTES : after * _MARK_BYTES])
    return digest.hexdigest()


def _described(marks: bytearray, stop: int, gaps: Sequence[int]) -> ResultFile:
    earlier = [gap for gap in gaps if gap < stop]
    digest = _digest(marks, stop, earlier)
    return ResultFile(digest, stop, earlier, salt=digest)


def _stretches(marks: bytearray, known: Iterable[ResultFile]) -> Iterator[_Stretch]:
    """The known files that this one begins with, shortest first."""
    whole, done = hashlib.blake2b(digest_size=_DIGEST_BYTES), 0
    for file in sorted(known, key=lambda file: file.length - len(file.gaps)):
        kept = file.length - len(file.gaps)
        whole.update(marks[done * _MARK_BYTES : kept * _MARK_BYTES])
        done = kept
        if kept * _MARK_BYTES > len(marks):
            return
        if whole.hexdigest() == file.digest:
            yield _Stretch(kept, frozenset(), file.salt)
        elif file.gaps and _digest(marks, file.length, file.gaps) == file.digest:
            yield _Stretch(file.length, frozenset(file.gaps), file.salt)


def _keyed(
    rows: Iterable[tuple[int, Reported | Rejection]], stretches: Iterable[_Stretch], salt: str
) -> Iterator[tuple[int, Reported | Rejection]]:
    """Key each anonymous row by its first stretch, or else by `salt`. Equal rows are numbered."""
    ahead, repeats = deque(stretches), Counter[str]()
    for place, row in rows:
        while ahead and ahead[0].stop <= place:
            ahead.popleft()
        if isinstance(row, Rejection) or not row.is_anonymous:
            yield place, row
            continue
        its_salt = next((s.salt for s in ahead if place < s.stop and place not in s.gaps), salt)
        _, deal_id, _, won, time = row.result
        repeats[content := f"{its_salt}{deal_id} {won} {time}"] += 1
        result = Result.of(deal_id, won, None, time, f"{content} {repeats[content]}")
        yield place, row._replace(result=result)


def _stored_unsalted(
    connection: Connection, rows: Iterable[tuple[int, Reported | Rejection]]
) -> int:
    """How many rows an import without salt took, if they are all of the pool's playerless results.

    Pools of schema 0003 and before hold such results, and only their file can show their order.
    """
    stop, left = 0, results.count_playerless(connection)
    anonymous = (
        (row.result.key, place)
        for place, row in (_keyed(rows, (), "") if left else ())
        if isinstance(row, Reported) and row.is_anonymous
    )
    for place in results.among_stored(connection, anonymous):
        stop, left = place + 1, left - 1
    return 0 if left else stop
