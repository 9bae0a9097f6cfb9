"""The HTTP service and its page."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI

    from dealpool.pool import Pool
    from dealpool.store.location import Location


def create_app(
    db: "Location | Pool | None" = None,
    *,
    cors: Iterable[str] = (),
    hide_solutions: bool = False,
    token: str | None = None,
) -> "FastAPI":
    """An ASGI application that serves a pool, alone or mounted under any prefix of another.

    `cors` lists the origins whose pages may call it. `token`, by default `DEALPOOL_TOKEN`, lets a
    caller change tags and see future daily deals. `hide_solutions` puts solutions and hints
    behind it too.
    """
    # Not at the top: the processes that work out hints import this package, and need no FastAPI.
    from dealpool.service.app import build

    return build(db, cors, hide_solutions, token)
