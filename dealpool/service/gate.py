"""What every request passes through."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealpool.limits import MAX_BODY_BYTES
from dealpool.service.hints import HintQueue
from dealpool.service.metrics import Metrics
from dealpool.service.problems import TOO_LARGE, RefusalError, explain


class Gate:
    """Middleware that counts requests, answers HEAD as GET, and turns a crash into a JSON error.

    It refuses a body that is too large, or a hint when the queue is full, before reading it.
    """

    def __init__(self, app: ASGIApp, hints: HintQueue, metrics: Metrics) -> None:
        self._app, self._hints, self._metrics = app, hints, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if (method := scope["method"]) == "HEAD":  # The server sees the original, so sends no body.
            scope = {**scope, "method": "GET"}
        send = self._metrics.watching(scope, method, send)
        try:
            _check_size(_declared_size(scope))
            if scope["method"] == "POST" and scope["path"].endswith("/hint"):
                self._hints.check_room()
            await self._app(scope, _counting(receive), send)
        except Exception as error:
            await explain(error)(scope, receive, send)


def _declared_size(scope: Scope) -> int:
    for name, value in scope["headers"]:
        if name == b"content-length" and value.isdigit():
            return int(value)
    return 0


def _counting(receive: Receive) -> Receive:
    """Wrap `receive` to refuse a body once it passes the limit. A chunked one declares no size."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        _check_size(received)
        return message

    return counted


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        message = f"The body is too large; the limit is {MAX_BODY_BYTES // 1024} KiB."
        raise RefusalError(TOO_LARGE, "too_large", message)
