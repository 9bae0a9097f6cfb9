"""Reading `--db`: a path, or a URL that may hold a password and so is never quoted."""

import os
import re
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from dealpool.errors import InputError
from dealpool.store.backend import Backend
from dealpool.store.postgres import Postgres
from dealpool.store.sqlite import Sqlite

Location = str | os.PathLike[str]

DEFAULT_LOCATION = "dealpool.db"

_MEANT_AS_URL = re.compile(r"://|^postgres(ql)?[:+]|\bpassword\s*=", re.IGNORECASE)
# Read wrongly, such an address would have a part of its password looked up as a host.
_AMBIGUOUS = re.compile(r"@.*@|\?[^=]*=.*@")
_FORMS = "a file's path, or postgresql://user:password@host/database"


def locate(location: Location | None) -> Backend:
    text = os.fspath(location) if location is not None else os.environ.get("DEALPOOL_DB") or None
    if text is None:
        return Sqlite(Path(DEFAULT_LOCATION))
    if not _MEANT_AS_URL.search(text):
        return _file(text)
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise InputError(f"The pool's address cannot be read; give {_FORMS}.") from None
    match url.drivername.partition("+")[0].lower():
        case "sqlite":
            return _file(url.database or "")
        case "postgresql" | "postgres" if _AMBIGUOUS.search(text):
            raise InputError(
                "The pool's address can be read in two ways; "
                "in a password or an option, write @ as %40 and ? as %3F."
            )
        case "postgresql" | "postgres":
            return Postgres(url)
    raise InputError(f"A pool is kept in SQLite or PostgreSQL; give {_FORMS}.")


def _file(path: str) -> Sqlite:
    if path.strip() in ("", ":memory:") or "\0" in path:
        raise InputError(f"A pool needs a place to be kept; give {_FORMS}.")
    if path.endswith(("/", os.sep)):
        raise InputError(f"{path} is a folder, not a pool; name a file in it.")
    return Sqlite(Path(os.path.expanduser(path)))  # noqa: PTH111 (never raises)
