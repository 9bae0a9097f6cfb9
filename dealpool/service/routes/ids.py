"""The id in a route's path."""

from typing import Annotated

from fastapi import Path

from dealpool.errors import InputError, NotFoundError
from dealpool.games.ids import parse_id

DealId = Annotated[str, Path(alias="id", description="A deal's id, in either letter case.")]


def known_id(text: str) -> str:
    """In a path, what is not an id names nothing, just as an id that the pool lacks."""
    try:
        return parse_id(text)
    except InputError as error:
        raise NotFoundError(str(error)) from None
