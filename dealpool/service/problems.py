"""Errors, all in one JSON shape."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Match, Route

from dealpool import errors
from dealpool.service.answers import answer
from dealpool.service.records import Problem

log = logging.getLogger(__name__)

TOO_LARGE, UNPROCESSABLE = 413, 422  # HTTPStatus renames these two in Python 3.13.
RETRY_SOON = {"Retry-After": "1"}

_WRONG_BODY = 'The body must be JSON such as {"line": "7H-3 deal"}, sent as application/json.'
_MEANINGS = {
    401: "The token is missing or wrong.",
    403: "The server has no token, or the pool is read-only.",
    404: "No deal answers the request.",
    413: "The body is over the limit.",
    422: "A parameter or the body is wrong, or a move is illegal.",
    429: "Too many hints are waiting.",
    503: "The pool or the solver cannot be used just now.",
}


class RefusalError(HTTPException):
    """An error that only HTTP has."""

    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, message, headers)
        self.code = code


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """A route's errors for OpenAPI. Any route may answer 413 or 503."""
    return {
        status: {"model": Problem, "description": _MEANINGS[status]}
        for status in sorted({*statuses, TOO_LARGE, HTTPStatus.SERVICE_UNAVAILABLE.value})
    }


def add_handlers(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException) and error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            error = _wrong_method(app, request)
        return explain(error)

    for kind in (errors.DealpoolError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, handle)


def explain(error: Exception) -> Response:
    match error:
        case RefusalError():
            return _problem(error.status_code, error.code, error.detail, error.headers)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return _problem(404, "not_found", "There is no such route; openapi.json lists them.")
        case HTTPException() | RequestValidationError():  # Parameters are text, so it is the body.
            return _problem(UNPROCESSABLE, "invalid", _WRONG_BODY)
        case errors.IllegalMoveError(position=position, move=move, rule=rule, code=code):
            fault = {"position": position, "move": move, "rule": rule, "code": code}
            return answer({"error": "illegal_move", "message": str(error), **fault}, UNPROCESSABLE)
        case errors.InputError() | errors.UnsupportedError():
            return _problem(UNPROCESSABLE, "invalid", str(error))
        case errors.NotFoundError():
            return _problem(404, "not_found", str(error))
        # The messages of the rest may say where the pool is, which is for the log alone.
        case errors.ReadOnlyPoolError():
            return _problem(403, "read_only", "The pool is read-only.")
        case errors.BusyPoolError():
            log.warning("%s", error)
            message = "Another program is writing to the pool; try again in a moment."
            return _problem(503, "unavailable", message, RETRY_SOON)
        case errors.DealpoolError():
            log.error("%s", error)
            message = "The pool cannot be used just now; the server's log says why."
            return _problem(503, "unavailable", message, RETRY_SOON)
    log.error("A request failed.", exc_info=error)
    return _problem(500, "internal", "The server failed; its log says why.")


def _problem(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    response = answer({"error": code, "message": message}, status)
    response.headers.update(headers or {})
    return response


def _wrong_method(app: FastAPI, request: Request) -> RefusalError:
    """A 405 that lists all the path's methods. Starlette would list only its first route's."""
    methods = {
        method
        for route in app.routes
        if isinstance(route, Route) and route.matches(request.scope)[0] is not Match.NONE
        for method in route.methods or ()
    }
    allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    message = f"This route takes only {allowed}."
    return RefusalError(405, "method_not_allowed", message, {"Allow": allowed})
