"""Timing whole commands, as a user would meet them."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

DEALPOOL = Path(sys.executable).with_name("dealpool")

_RSS_UNITS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process, workers included."""

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:5.0f} MB"


def cost_of(*command: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / _RSS_UNITS_PER_MB)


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
