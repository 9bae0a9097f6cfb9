"""Parameters that routes share. All are plain text: the library reads them as people type them."""

from typing import Annotated

from fastapi import Path, Query

from dealpool.errors import InputError, NotFoundError
from dealpool.games.ids import parse_id
from dealpool.grading.levels import Difficulty

DealId = Annotated[str, Path(alias="id", description="A deal's id, in either letter case.")]
GameName = Annotated[str, Query(description="A game with any house rules; /v1/about lists them.")]
Level = Annotated[str, Query(description=f"One of {', '.join(Difficulty)}; any if empty.")]


def known_id(text: str) -> str:
    """In a path, what is not an id names nothing, just as an id that the pool lacks."""
    try:
        return parse_id(text)
    except InputError as error:
        raise NotFoundError(str(error)) from None
