"""Timing whole commands, as a user would meet them."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import httpx

Result = TypeVar("Result")

DEALPOOL = Path(sys.executable).with_name("dealpool")

_RSS_UNITS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process, workers included."""
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:5.0f} MB"


def cost_of(*command: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    megabytes = usage.ru_maxrss / _RSS_UNITS_PER_MB
    return Cost(time.perf_counter() - start, megabytes, usage.ru_utime + usage.ru_stime)


def peak_megabytes() -> float:
    """Of this process, so far."""
    import resource  # Windows lacks it, and the tests import this module.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _RSS_UNITS_PER_MB


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def dealpool(*arguments: object) -> Cost:
    return cost_of(DEALPOOL, *arguments)


def compile_kernels(folder: Path, *games: str) -> None:
    """The one-time compile is not part of any figure."""
    for game in games:
        dealpool("generate", "--count", 500, "--game", game, "--db", folder / "warm-up.db")


def in_own_process(function: Callable[..., Result], *arguments: object) -> Result:
    """A command's peak memory starts from its parent's, so this process must stay small."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(function, *arguments).result()


@contextmanager
def serving(db: object, **settings: str) -> Iterator[tuple[httpx.Client, int]]:
    """A client of a new server, and its process id."""
    port = free_port()
    command = [DEALPOOL, "serve", "--quiet", "--db", str(db), "--port", str(port)]
    with (
        subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
                time.sleep(0.05)
            yield client, server.pid
        finally:
            server.terminate()
