"""The page's files."""

from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

_SERVICE = Path(__file__).parents[1]
_PAGE = _SERVICE / "page"
HEADERS = {
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old scripts with new
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def add_routes(app: FastAPI) -> None:
    files, names = StaticFiles(directory=_SERVICE), {path.name for path in _PAGE.iterdir()}

    async def send(path: Path, request: Request) -> Response:
        response = await files.get_response(str(path.relative_to(_SERVICE)), request.scope)
        response.headers.update(HEADERS)
        if path.suffix == ".js":  # Some Windows machines call a script plain text.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> Response:
        return await send(_PAGE / "index.html", request)

    @app.get("/page/{name}", include_in_schema=False)
    async def part_of_page(name: str, request: Request) -> Response:
        if name not in names:  # Older Starlette crashes on a name that no file could have.
            raise HTTPException(404)
        return await send(_PAGE / name, request)
