"""JSON answers, each of which says how long it may be cached."""

from http import HTTPStatus

from pydantic_core import to_json
from starlette.responses import Response

NEVER = "no-store"  # This, `PRIVATE` and `shared()` are values of Cache-Control.
PRIVATE = "private, no-store"

RECORD_SECONDS = 60
"""How long a deal may be cached. Its tags, level, retirement and solution can change."""


def shared(seconds: int = RECORD_SECONDS) -> str:
    return f"public, max-age={seconds}"


def answer(record: object, status: int = HTTPStatus.OK, *, cache: str = NEVER) -> Response:
    """A JSON response. It skips FastAPI's check against the model, as the library made `record`."""
    headers = {"Cache-Control": cache, "X-Content-Type-Options": "nosniff"}
    return Response(to_json(record), status, headers, "application/json")
