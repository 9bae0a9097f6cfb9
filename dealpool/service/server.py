"""Running the service on uvicorn, in this process or in several that share one socket."""

import errno
import logging
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess

import uvicorn
from fastapi import FastAPI
from prometheus_client.multiprocess import mark_process_dead

from dealpool.errors import DealpoolError, InputError, quote
from dealpool.limits import MAX_JOBS
from dealpool.service import create_app
from dealpool.service.metrics import SHARED_FOLDER
from dealpool.service.warming import warm_up

log = logging.getLogger(__name__)

_LAST_PORT = 65_535
_GRACE_SECONDS = 3  # for the requests in hand when the server is told to stop
_RESTART_SECONDS = 1


@dataclass(frozen=True)
class Settings:
    db: str | None = field(repr=False)  # It may hold a password.
    cors: tuple[str, ...]
    hide_solutions: bool
    quiet: bool

    def app(self) -> FastAPI:
        return create_app(self.db, cors=self.cors, hide_solutions=self.hide_solutions)


def serve(
    settings: Settings, host: str, port: int, workers: int, announce: Callable[[str], object]
) -> None:
    """Serve until interrupted. `announce` is given the address, once it takes connections."""
    if not 1 <= workers <= MAX_JOBS:
        raise InputError(f"The number of workers must be from 1 to {MAX_JOBS:,}, not {workers}.")
    app = settings.app()  # With several workers too, so that a bad pool is reported once.
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        announce(f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/")
        threading.Thread(target=warm_up, args=[settings.db], daemon=True).start()
        if workers == 1:
            _run(app, listener, settings.quiet, workers)
        else:
            with tempfile.TemporaryDirectory(prefix="dealpool-metrics-") as folder:
                os.environ[SHARED_FOLDER] = folder
                _supervise(settings, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"The port must be from 0 to {_LAST_PORT:,}, not {port}.")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise InputError(f"There is no host {quote(host)}; give one such as 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use; choose another with --port.") from None
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(f"Port {port} of {quote(host)} cannot be used ({cause}).") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _run(app: FastAPI, listener: socket.socket, quiet: bool, workers: int) -> None:
    _log_to_standard_error()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=not quiet,
        server_header=False,
        ws="none",
        workers=workers,  # With several, uvicorn on Windows takes a loop that can share a socket.
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.hints.clear()  # Waiting hints fail now, and do not hold up the exit.
            await super().shutdown(sockets)

    Server(config).run([listener])


def _log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    levels = {"uvicorn": "WARNING", "uvicorn.access": "INFO", __package__: "WARNING"}
    for name, level in levels.items():
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(level)


def _supervise(settings: Settings, listener: socket.socket, count: int) -> None:
    """Keep `count` worker processes serving, and replace any that dies.

    uvicorn's own supervisor is not used, because its workers go on serving when it is killed.
    """

    def start() -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=_serve_in_worker, args=[settings, listener, count])
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    workers: list[BaseProcess] = []
    try:
        while True:
            for dead in [worker for worker in workers if not worker.is_alive()]:
                workers.remove(dead)
                mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
            while len(workers) < count:
                workers.append(start())
            multiprocessing.connection.wait([worker.sentinel for worker in workers])
            time.sleep(_RESTART_SECONDS)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _serve_in_worker(settings: Settings, listener: socket.socket, workers: int) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        try:
            _run(settings.app(), listener, settings.quiet, workers)
        except DealpoolError as error:
            log.error("%s", error)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    signal.raise_signal(signal.SIGTERM)
