"""The kit's files, the same as `dealpool kit` writes. Solvers are built when first asked for."""

import asyncio
import hashlib
import threading
from concurrent.futures import Future
from http import HTTPStatus
from pathlib import PurePath

from fastapi import FastAPI, HTTPException, Request, Response

from dealpool.service.hints import ANSWER_SECONDS
from dealpool.service.problems import RETRY_SOON, RefusalError
from dealpool.service.routes.page import HEADERS
from dealpool.shipping.kit import build_modules, families_of, scripts

_TYPES = {".js": "text/javascript", ".json": "application/json", ".wasm": "application/wasm"}


def add_routes(app: FastAPI) -> None:
    families = {f"{family}.wasm": family for family in families_of([])}
    files, modules = scripts([*families.values()]), _Modules()

    @app.get("/kit/{name:path}", include_in_schema=False)
    async def part_of_kit(name: str, request: Request) -> Response:
        if name not in files and name not in families:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        content = files.get(name) or await modules.get(families[name])
        headers = {**HEADERS, "ETag": f'"{hashlib.sha256(content).hexdigest()[:32]}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        kind = _TYPES.get(PurePath(name).suffix, "text/plain")
        return Response(content, headers=headers, media_type=kind)


class _Modules:
    """Each family's WebAssembly. One is built at a time, in the background, and then kept."""

    def __init__(self) -> None:
        self._built: dict[str, Future[bytes]] = {}
        self._one_at_a_time = threading.Lock()

    async def get(self, family: str) -> bytes:
        if family not in self._built:
            self._built[family] = Future()
            self._built[family].set_running_or_notify_cancel()  # so that no caller can cancel it
            threading.Thread(target=self._build, args=[family], daemon=True).start()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._built[family]), ANSWER_SECONDS)
        except TimeoutError:
            message = "The solver is still being built; try again in a moment."
            status = HTTPStatus.SERVICE_UNAVAILABLE
            raise RefusalError(status, "unavailable", message, RETRY_SOON) from None

    def _build(self, family: str) -> None:
        with self._one_at_a_time:
            try:
                self._built[family].set_result(*build_modules([family]))
            except Exception as error:
                self._built.pop(family).set_exception(error)
