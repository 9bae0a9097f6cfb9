"""Letting pages from other origins call the service."""

import re
from collections.abc import Iterable, Sequence
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealpool.errors import InputError, quote
from dealpool.service.parameters import WARNING_HEADER
from dealpool.service.problems import RefusalError, explain
from dealpool.unicode import normalized

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s?#@*,]+")  # * or https://example.com:8000
_PART_OF_HOST = re.compile(r"[^./:]+")
_USUAL_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")  # Browsers leave it out.


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["GET", "HEAD", "POST", "PUT", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After", WARNING_HEADER],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Add `Vary: Origin` to every response.

        Older Starlette omits it if the request had no origin, and a cache could then give that
        answer to a page.
        """

        async def send_varying(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "Origin" not in headers.get("Vary", ""):
                    headers.add_vary_header("Origin")
            await send(message)

        await super().__call__(scope, receive, send_varying)

    def preflight_response(self, request_headers: Headers) -> Response:
        """Answer a preflight. A refusal is JSON like other errors, not Starlette's plain text."""
        response = super().preflight_response(request_headers)
        if response.status_code == HTTPStatus.OK:
            return response
        message = "This origin or method is not allowed; the server lists origins with --cors."
        return explain(RefusalError(HTTPStatus.FORBIDDEN, "forbidden", message))


def parse_origins(cors: Iterable[str]) -> list[str]:
    """Spell origins as browsers send them, since any other spelling would silently never match."""
    origins = []
    for text in [cors] if isinstance(cors, str) else cors:
        origin = normalized("NFKC", text).strip().lower().replace("\u3002", ".")
        origin = _USUAL_PORT.sub(r"\1\2", origin.removesuffix("/"))
        if not _ORIGIN.fullmatch(origin):
            raise InputError(
                f"{quote(text)} is not an origin; write one as https://example.com, or * for all."
            )
        origins.append(_PART_OF_HOST.sub(_in_punycode, origin))
    return origins


def _in_punycode(part: re.Match[str]) -> str:
    """A part of a host's name in ASCII. Python's `idna` codec, unlike browsers, turns ß into ss."""
    return part[0] if part[0].isascii() else f"xn--{part[0].encode('punycode').decode()}"
