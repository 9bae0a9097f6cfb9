"""The files of the two web pages: `/` for playing, and `/browse` for looking through deals."""

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

from dealpool import browser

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
    _add_folder(app, "page", {"/": "index.html", "/service-worker.js": "retiring-worker.js"})
    _add_folder(app, "browse", {"/browse": "index.html"})


def _add_folder(app: FastAPI, folder: str, addresses: dict[str, str]) -> None:
    """Serve a folder's files under its name, and some of them at `addresses` of their own."""
    files = StaticFiles(directory=browser.FOLDER / folder)
    names = {path.name for path in (browser.FOLDER / folder).iterdir()}

    @app.get(f"/{folder}/{{name}}", include_in_schema=False)
    async def part_of_page(name: str, request: Request) -> Response:
        if name not in names:  # Older Starlette crashes on a name that no file could have.
            raise HTTPException(404)
        response = await files.get_response(name, request.scope)
        response.headers.update(HEADERS)
        if name.endswith(".js"):  # Some Windows machines call a script plain text.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response

    def add_address(address: str, name: str) -> None:
        @app.get(address, include_in_schema=False)
        async def page(request: Request) -> Response:
            return await part_of_page(name, request)

    for address, name in addresses.items():
        add_address(address, name)
