"""Where compiled code is kept."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_PROJECT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (dealpool[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_PRIVATE = 0o700
_WRITABLE_BY_OTHERS = 0o022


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


@cache
def fingerprint(source: Path) -> str:
    """A hash of a module and of all that it imports from dealpool, directly or not.

    Numba only notices edits to the file that defines a function. It would keep running the old
    code of a helper or a constant in another file, so each fingerprint gets its own folder.
    """
    sources, unread = {source}, [source]
    while unread:
        imported = _imports(unread.pop()) - sources
        sources |= imported
        unread += imported
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:16]


@cache
def _imports(source: Path) -> frozenset[Path]:
    paths = set()
    for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        path = _PROJECT.joinpath(*module.split("."))
        paths |= {path.with_suffix(".py"), path / "__init__.py"}
        paths |= {path / f"{name}.py" for name in re.findall(r"\w+", names)}
    return frozenset(path for path in paths if path.is_file())
