"""Writing under another name first, so that a failed export leaves nothing half written."""

import ctypes
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_OPEN_STREAM = re.compile(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+")  # /dev/stdout or /dev/fd/3
_AT_FDCWD, _EXCHANGE = -100, 2  # for renameat2; macOS gives RENAME_SWAP the same number


@contextmanager
def atomic_file(path: Path) -> Iterator[IO[str]]:
    # A pipe or a device cannot be replaced, and nor should a file that the shell has opened.
    if path.exists() and (not path.is_file() or _OPEN_STREAM.fullmatch(str(path))):
        with path.open("a", encoding="utf-8", newline="") as stream:
            yield stream
        return
    path = Path(os.path.realpath(path))
    temporary = _temporary_name(path)
    try:
        with temporary.open("x", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which replaces `path` if the block ends without an error."""
    path = Path(os.path.realpath(path))
    temporary, old = _temporary_name(path), _temporary_name(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary.mkdir()
    try:
        yield temporary
        if not _exchange(temporary, path):
            with suppress(FileNotFoundError):
                path.rename(old)
            temporary.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (temporary, old):
            shutil.rmtree(leftover, ignore_errors=True)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step, so that a kill leaves one of them in each place.

    False if either is missing, or if the system cannot do it, as on Windows and NFS.
    """
    library = None if sys.platform == "win32" else ctypes.CDLL(None)
    if linux := getattr(library, "renameat2", None):
        return not linux(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _EXCHANGE)
    macos = getattr(library, "renamex_np", None)
    return macos is not None and not macos(bytes(one), bytes(other), _EXCHANGE)


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}")
