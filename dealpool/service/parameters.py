"""The warning header: parameters and fields that had no effect, and how input was read."""

import logging
from collections import Counter
from functools import lru_cache, partial

from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealpool.errors import quote
from dealpool.formats.notes import collecting

log = logging.getLogger(__name__)

WARNING_HEADER = "Dealpool-Warning"
_REPEATABLE = {"without_tag"}
_MOST_NAMED = 5  # of parameters, and of notes, in one header
_REMEMBERED = 256  # warnings, so that a front end that repeats its mistake does not flood the log


class IgnoredParameters:
    """Middleware that adds the header. It warns and does not refuse, so old callers still work."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._log_once = lru_cache(_REMEMBERED)(partial(log.warning, "%s"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        notes: list[str] = []

        async def send_with_warning(message: Message) -> None:
            route = scope.get("route")  # known only once the request has been routed
            is_ours = isinstance(route, APIRoute) and route.include_in_schema
            if is_ours and message["type"] == "http.response.start":
                self._warn(message, _warning(scope["route"], scope["query_string"]), notes)
            await send(message)

        if scope.get("query_string") or scope.get("method") == "POST":
            with collecting(notes):
                await self._app(scope, receive, send_with_warning)
        else:
            await self._app(scope, receive, send)

    def _warn(self, response: Message, of_parameters: str, notes: list[str]) -> None:
        if of_parameters:
            self._log_once(of_parameters)
        if warning := " ".join([of_parameters, *notes[:_MOST_NAMED]]).strip():
            MutableHeaders(scope=response)[WARNING_HEADER] = _as_ascii(warning)


def _as_ascii(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode()


def _parameters_of(route: APIRoute) -> tuple[str, ...]:
    described = (route.openapi_extra or {}).get("parameters", ())
    declared = (parameter.alias for parameter in route.dependant.query_params)
    return (*declared, *(parameter["name"] for parameter in described))


def _warning(route: APIRoute, query: bytes) -> str:
    """Sentences on the query's unknown and repeated parameters; empty if it has none."""
    taken, given = (
        _parameters_of(route),
        Counter(name for name, _ in QueryParams(query).multi_items()),
    )
    sentences = [
        f"Only the last {name} counts." if name in taken else f"{quote(name)} is ignored."
        for name, times in given.items()
        if (times > 1 and name not in _REPEATABLE) or name not in taken
    ]
    if not sentences:
        return ""
    cure = f"{route.path} takes {', '.join(taken) or 'no parameters'}."
    return _as_ascii(" ".join([*sentences[:_MOST_NAMED], cure]))
