"""Reading `--db`: a path, or an address that may hold a password and so is never quoted."""

import logging
import os
import re
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from dealpool.errors import InputError, MissingExtraError
from dealpool.store.backend import Backend
from dealpool.store.postgres import Postgres
from dealpool.store.sqlite import Sqlite

Location = str | os.PathLike[str]

log = logging.getLogger(__name__)

DEFAULT_LOCATION = "dealpool.db"

_MEANT_AS_URL = re.compile(r"://|^postgres(ql)?[:+]|\bpassword\s*=", re.IGNORECASE)
_KEYWORDS = re.compile(  # host=localhost dbname=deals
    r"""
    (?! \S* \.(db|sqlite3?) $ )  # as in user=7/pool.db
    \s* (\w+ \s* = .* [\s;])? (host|hostaddr|dbname|service|user|port|server|database) \s* =
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# A second @, or one after ?option=. Part of the password might then be looked up as a host.
_AMBIGUOUS = re.compile(r"^[^@]*+@.*@|^[^?]*+\?[^=]*+=.*@")
# A URL with several hosts or an encoded one, as in (postgresql://ann@)(a:1,b:2)(/deals).
_HOSTS = re.compile(
    r"(postgres[^:/]*://(?:[^@]*@)?)([^/?@,%]*+[,%][^/?@]*+)([/?].*|)", re.IGNORECASE
)
_HOST_AND_PORT = re.compile(r"(?:\[(.*)\]|([^:]*))(?::([0-9]*))?")  # db:5432 or [::1]
_FORMS = "a file's path, or postgresql://user:password@host/database"


def locate(location: Location | None) -> Backend:
    """The backend for a path or an address; by default `DEALPOOL_DB`, or else `dealpool.db`."""
    text = os.fspath(location) if location is not None else os.environ.get("DEALPOOL_DB") or None
    if text is None:
        return Sqlite(Path(DEFAULT_LOCATION))
    if isinstance(location, str | None) and _KEYWORDS.match(text):
        return Postgres(_url_of_keywords(text))
    if not _MEANT_AS_URL.search(text):
        return _file(text)
    try:
        url = _url(text.strip())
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


def _url(text: str) -> URL:
    """Parse a URL, which for libpq may have several hosts or a percent-encoded socket folder."""
    if not (parts := _HOSTS.fullmatch(text)):
        return make_url(text)
    hosts, ports = [], []
    for entry in parts[2].split(","):
        if not (found := _HOST_AND_PORT.fullmatch(entry)):
            raise ValueError(entry)
        hosts.append(unquote(found[1] or found[2] or ""))
        ports.append(found[3] or os.environ.get("PGPORT", "5432"))
    places = {"host": ",".join(hosts), "port": ",".join(ports)}
    url = make_url(parts[1] + parts[3])
    return url.set(query={**places, **url.query})


def _url_of_keywords(text: str) -> URL:
    """Turn libpq's other form of address, `host=localhost dbname=deals`, into a URL."""
    try:
        from psycopg import Error
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise MissingExtraError("PostgreSQL", "postgres") from None
    if os.path.isfile(text):  # noqa: PTH113 (never raises)
        log.warning("The address is PostgreSQL's; to open the file of that name, put ./ before it.")
    try:
        options = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except (Error, ValueError):
        raise InputError(f"The pool's address cannot be read; give {_FORMS}.") from None
    user, password, database = (options.pop(name, None) for name in ("user", "password", "dbname"))
    is_one_host = re.fullmatch(r"[\w.-]+", options.get("host", ""))
    is_one_port = re.fullmatch(r"[0-9]{1,5}", options.get("port", "0"))
    host = options.pop("host") if is_one_host and is_one_port else None
    port = int(options.pop("port")) if host and "port" in options else None
    return URL.create("postgresql", user, password, host, port, database, options)


def _file(path: str) -> Sqlite:
    if path.strip() in ("", ":memory:") or "\0" in path:
        raise InputError(f"A pool needs a place to be kept; give {_FORMS}.")
    if path.endswith(("/", os.sep)):
        raise InputError(f"{path} is a folder, not a pool; name a file in it.")
    return Sqlite(Path(os.path.expanduser(path)))  # noqa: PTH111 (never raises)
