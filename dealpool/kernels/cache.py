"""Where compiled code is kept. Any number of processes and installs may share the folder."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

VERSIONS_KEPT = 8
"""Of each kernel, the most recently used."""
DAYS_KEPT = 30
"""Since a file was last used."""

_FOLDER = "dealpool-kernels"  # Nothing outside it is pruned: the root may be the host's too.
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_SECONDS_A_DAY = 86_400
_PRIVATE = 0o700
_WRITABLE_BY_OTHERS = 0o022


class Entry:
    """The file of one version of one kernel. A cache that fails only costs a compile."""

    def __init__(self, root: Path, kernel: str, fingerprint: str) -> None:
        self._kernel = kernel
        self._path = root / _FOLDER / f"{kernel}-{fingerprint}.code"

    def read(self) -> bytes | None:
        """None unless the file is there, and whole."""
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(self._path)
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return code if hashlib.sha256(code).digest() == checksum else None

    def write(self, code: bytes) -> None:
        """A reader that comes too early finds a wrong checksum, and waits for the lock."""
        with suppress(OSError):
            self._path.write_bytes(hashlib.sha256(code).digest() + code)
        with suppress(OSError):  # Another process may be pruning too.
            self._prune()

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # Some file systems have no locks.
                self._path.parent.mkdir(mode=_PRIVATE, parents=True, exist_ok=True)
                held.enter_context(FileLock(self._path.with_suffix(".lock")))
            yield

    def _prune(self) -> None:
        """Goes by use alone, since a version that is stale here may be another install's."""
        used = {path: path.stat().st_mtime for path in self._path.parent.iterdir()}
        oldest = time.time() - DAYS_KEPT * _SECONDS_A_DAY
        versions = [path for path in used if path.match(f"{self._kernel}-*.code")]
        for path in sorted(versions, key=used.__getitem__)[:-VERSIONS_KEPT]:
            path.unlink(missing_ok=True)
            path.with_suffix(".lock").unlink(missing_ok=True)
        for path in used:
            if used[path] < oldest:
                path.unlink(missing_ok=True)


@cache
def cache_root() -> Path | None:
    """The first folder that can be written; with none, each process compiles for itself."""
    for folder in _candidates():
        try:
            folder.mkdir(mode=_PRIVATE, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _candidates() -> Iterator[Path]:
    for variable in ("DEALPOOL_CACHE", "NUMBA_CACHE_DIR"):
        if chosen := os.environ.get(variable):
            yield Path(chosen)
    if (usual := user_cache_path("dealpool")).is_absolute():  # It is relative without a home.
        yield usual
    yield from _own_temporary_folder()


def _own_temporary_folder() -> Iterator[Path]:
    """Cached code gets run, so a folder that another user could have filled is passed over."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    try:
        folder = Path(tempfile.gettempdir(), f"dealpool-cache-{user}")
        folder.mkdir(mode=_PRIVATE, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return
    if os.name == "nt" or (status.st_uid == user and not status.st_mode & _WRITABLE_BY_OTHERS):
        yield folder
