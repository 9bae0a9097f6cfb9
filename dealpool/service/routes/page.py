"""The page's files, which are few and small enough to keep in memory."""

import hashlib
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response

_FOLDER = Path(__file__).parents[1] / "page"
# Not from `mimetypes`, which on some Windows machines calls a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


class _File:
    def __init__(self, path: Path) -> None:
        self._content, self._type = path.read_bytes(), _TYPES[path.suffix]
        self._etag = f'"{hashlib.sha256(self._content).hexdigest()[:16]}"'

    def answer(self, request: Request) -> Response:
        headers = {
            "Cache-Control": "no-cache",  # so that an upgrade never mixes old scripts with new
            "ETag": self._etag,
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
        }
        if self._etag in request.headers.get("If-None-Match", ""):
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        return Response(self._content, headers=headers, media_type=self._type)


def add_routes(app: FastAPI) -> None:
    files = {path.name: _File(path) for path in _FOLDER.iterdir() if path.suffix in _TYPES}

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> Response:
        return files["index.html"].answer(request)

    @app.get("/page/{name}", include_in_schema=False)
    async def part_of_page(name: str, request: Request) -> Response:
        if name not in files:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return files[name].answer(request)
