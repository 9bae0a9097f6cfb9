"""The cache of compiled code. Any number of processes and installs may share a folder.

Cached code is unpickled and run, so it is read only from places that nobody but this user or root
can have written. The folders are tried in order. Code is written to the first one that is writable,
and also read from the read-only ones before it, such as a cache that was filled in an image.
"""

import errno
import hashlib
import logging
import os
import stat
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from dealpool.errors import InputError

log = logging.getLogger(__name__)

VERSIONS_KEPT = 8
"""How many versions of each kernel are kept: the most recently used."""
DAYS_KEPT = 30
"""How long a file is kept after its last use."""
LONGEST_WAIT_SECONDS = 300
"""How long a process waits for another to compile a kernel, before it compiles for itself."""

_SUBFOLDER = "dealpool-kernels"  # Only this is pruned, as a host may keep its own files beside it.
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_SECONDS_PER_DAY = 86_400
_FOLDER_MODE, _FILE_MODE = 0o755, 0o644  # Others may read, so that root can fill a cache for them.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)

_insisting = threading.Event()


def insist() -> None:
    """From now on in this process, code that cannot be kept is an error, as for `compile`."""
    _insisting.set()


class Folders(NamedTuple):
    """The cache folders that this process trusts."""

    writable: Path | None
    read_only: tuple[Path, ...] = ()


class Entry:
    """The cached code of one version of one kernel. If the cache fails, it only costs a compile."""

    def __init__(self, folders: Folders, kernel: str, fingerprint: str) -> None:
        name = f"{kernel}-{fingerprint}.code"
        self._kernel = kernel
        self._path = folders.writable / name if folders.writable else None
        self._read_only_paths = [folder / name for folder in folders.read_only]

    def read(self) -> bytes | None:
        """The code, if some folder has a whole and trusted copy."""
        paths = filter(None, [*self._read_only_paths, self._path])
        return next(filter(None, map(_read, paths)), None)

    def write(self, code: bytes) -> None:
        """Store the code after its checksum, so that a half-written file is never loaded."""
        if self._path is None:
            return
        try:
            self._path.unlink(missing_ok=True)  # A file that was not trusted would keep its mode.
            self._path.touch(_FILE_MODE)
            self._path.write_bytes(hashlib.sha256(code).digest() + code)
        except OSError as error:
            with suppress(OSError):
                self._path.unlink()
            folder, cause = self._path.parent, _cause(error)
            _fail_if_insisting(folder, error)
            log.warning(
                "Compiled code cannot be kept in %s (%s), so each run compiles.", folder, cause
            )
        with suppress(OSError):  # Another process may be pruning too.
            _prune(self._path.parent, self._kernel)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this version's lock, so that one process compiles it while the others wait.

        The lock must be one that the system frees when its holder dies. On a file system that has
        none, each process compiles for itself.
        """
        with ExitStack() as held:
            if self._path:
                path = self._path.with_suffix(".lock")
                with suppress(OSError, NotImplementedError):  # A timeout is an OSError too.
                    held.enter_context(FileLock(path, LONGEST_WAIT_SECONDS, fallback_to_soft=False))
            yield


def _read(path: Path) -> bytes | None:
    """The code in a file, or None if the file is missing, untrusted or damaged."""
    try:
        with path.open("rb") as file:
            stored = b"" if _danger(os.fstat(file.fileno())) else file.read()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # Pruning goes by the time of last use.
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def _prune(folder: Path, kernel: str) -> None:
    """Remove all but this kernel's last-used versions, and every file that has long been unused.

    Only the time of last use counts, since a version that is stale here may be another install's.
    """
    used = {path: path.stat().st_mtime for path in folder.iterdir()}
    oldest = time.time() - DAYS_KEPT * _SECONDS_PER_DAY
    versions = [path for path in used if path.match(f"{kernel}-*.code")]
    for path in sorted(versions, key=used.__getitem__)[:-VERSIONS_KEPT]:
        path.unlink(missing_ok=True)
        path.with_suffix(".lock").unlink(missing_ok=True)
    for path in used:
        if used[path] < oldest:
            path.unlink(missing_ok=True)


@cache
def cache_folders() -> Folders:
    """Find the folders to use, and say why any that the user chose is passed over."""
    read_only: list[Path] = []
    for root, variable in _candidates():
        folder = Path(os.path.realpath(root / _SUBFOLDER))
        if problem := _prepare(folder):
            if variable:
                log.warning("%s is not used for compiled code, since %s.", variable, problem)
        elif _is_writable(folder):
            return Folders(folder, tuple(read_only))
        else:
            read_only.append(folder)
    return Folders(None, tuple(read_only))


def _candidates() -> Iterator[tuple[Path, str | None]]:
    """Each place for a cache, best first, with the environment variable that named it, if any."""
    for variable in ("DEALPOOL_CACHE", "NUMBA_CACHE_DIR"):
        if chosen := os.environ.get(variable):
            yield Path(chosen), variable
    if (usual := user_cache_path("dealpool")).is_absolute():  # It is relative without a home.
        yield usual, None
    with suppress(OSError):  # There may be no temporary folder.
        user = os.geteuid() if hasattr(os, "geteuid") else 0
        yield Path(tempfile.gettempdir(), f"dealpool-cache-{user}"), None


def _prepare(folder: Path) -> str | None:
    """Create the folder if need be. Returns why it cannot be used, if it cannot.

    Every folder above it is checked too, since whoever can write there can swap it for another.
    """
    for path in (*reversed(folder.parents), folder):
        try:
            path.mkdir(_FOLDER_MODE, exist_ok=True)
            if danger := _danger(path.lstat(), may_be_sticky=path != folder):
                return f"{path} {danger}"
        except OSError as error:
            if error.errno in _NO_ROOM:
                _fail_if_insisting(path, error)
            return f"{path} cannot be made ({_cause(error)})"
    return None


def _danger(status: os.stat_result, may_be_sticky: bool = False) -> str | None:
    """How another user could change this file or folder, if one could.

    In a sticky folder, such as /tmp, others can add files but cannot replace ours.
    """
    if os.name == "nt":  # Windows has neither these owners nor these modes.
        return None
    if status.st_uid not in (0, os.geteuid()):
        return "belongs to another user"
    is_shared = status.st_mode & stat.S_IWOTH or (
        status.st_mode & stat.S_IWGRP and not _is_own_group(status.st_gid)
    )
    is_sticky = may_be_sticky and status.st_mode & stat.S_ISVTX
    return "can be written by other users" if is_shared and not is_sticky else None


def _is_own_group(group_id: int) -> bool:
    """Whether the group has only this user in it. Debian and Fedora give each user such a group."""
    import grp
    import pwd

    with suppress(KeyError):
        user, group = pwd.getpwuid(os.geteuid()).pw_name, grp.getgrgid(group_id)
        # Containers put strangers in root's group without listing them.
        return group_id != 0 and group.gr_name == user and set(group.gr_mem) <= {user}
    return False


def _is_writable(folder: Path) -> bool:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if error.errno in _NO_ROOM:
            _fail_if_insisting(folder, error)
        return False
    return True


def _fail_if_insisting(folder: Path, error: OSError) -> None:
    if _insisting.is_set():
        raise InputError(
            f"Compiled code cannot be kept in {folder} ({_cause(error)}); "
            "make room there, or set DEALPOOL_CACHE to another folder."
        ) from None


def _cause(error: OSError) -> str:
    return str(error.strerror).lower()
