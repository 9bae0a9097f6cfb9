"""Telling a caller about query parameters that had no effect."""

import logging
from collections import Counter
from functools import lru_cache, partial

from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealpool.errors import quote

log = logging.getLogger(__name__)

WARNING_HEADER = "Dealpool-Warning"
_REPEATABLE = {"without_tag"}
_MOST_NAMED = 5
_REMEMBERED = 256  # warnings, so that a front end that repeats its mistake does not flood the log


class IgnoredParameters:
    """They have always been accepted, so they get a header and a line in the log, not a refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._log_once = lru_cache(_REMEMBERED)(partial(log.warning, "%s"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_warning(message: Message) -> None:
            route = scope.get("route")  # known only once the request has been routed
            is_ours = isinstance(route, APIRoute) and route.include_in_schema
            if is_ours and message["type"] == "http.response.start":
                self._warn(message, _warning(scope["route"], scope["query_string"]))
            await send(message)

        await self._app(scope, receive, send_with_warning if scope.get("query_string") else send)

    def _warn(self, start: Message, warning: str) -> None:
        if warning:
            MutableHeaders(scope=start)[WARNING_HEADER] = warning
            self._log_once(warning)


def _taken_by(route: APIRoute) -> tuple[str, ...]:
    described = (route.openapi_extra or {}).get("parameters", ())
    declared = (parameter.alias for parameter in route.dependant.query_params)
    return (*declared, *(parameter["name"] for parameter in described))


def _warning(route: APIRoute, query: bytes) -> str:
    taken, given = _taken_by(route), Counter(name for name, _ in QueryParams(query).multi_items())
    sentences = [
        f"Only the last {name} counts." if name in taken else f"{quote(name)} is ignored."
        for name, times in given.items()
        if (times > 1 and name not in _REPEATABLE) or name not in taken
    ]
    if not sentences:
        return ""
    cure = f"{route.path} takes {', '.join(taken) or 'no parameters'}."
    return " ".join([*sentences[:_MOST_NAMED], cure]).encode("ascii", "backslashreplace").decode()
