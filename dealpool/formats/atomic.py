"""Writing under another name first, so that a failed export leaves nothing half written."""

import os
import re
import secrets
import shutil
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from dealpool.errors import InputError

_OPEN_STREAM = re.compile(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+")  # /dev/stdout or /dev/fd/3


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
        with suppress(FileNotFoundError):
            path.rename(old)
        temporary.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (temporary, old):
            shutil.rmtree(leftover, ignore_errors=True)


def check_holds_only(folder: Path, ours: Container[str]) -> None:
    """Refuse to replace a folder with any file not in `ours`, the paths of an earlier export."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder; name a new one.")
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not path.is_dir() and name not in ours and path.name != ".DS_Store":
            raise InputError(
                f"{folder} holds {name}, which an export would lose; name a new folder."
            )


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}")
