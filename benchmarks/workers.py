"""Two workers against one, locally and through Dask."""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice, product
from operator import truediv
from pathlib import Path
from statistics import median

from benchmarks.processes import compile_kernels, dealpool, free_port

_NO_DASHBOARD = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask_cluster(workers: int) -> Iterator[tuple[str, list[subprocess.Popen[bytes]]]]:
    """The address of a scheduler on loopback, and the processes: its own, then its workers'."""
    from distributed import Client

    address = f"tcp://127.0.0.1:{free_port()}"
    scheduler = ("dask_scheduler", "--host", address, "--idle-timeout", "300")
    worker = ("dask_worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny")
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *_NO_DASHBOARD],
            stderr=subprocess.DEVNULL,
        )
        for program, *arguments in (scheduler, *[worker] * workers)
    ]
    try:
        with Client(address, timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def ceiling(shuffles: int) -> float:
    """What this machine gains from a second core when nothing at all is shared."""

    def count(_: object = None) -> float:
        return dealpool("census", "--deals", shuffles, "--seed", "workers", "--jobs", 1).seconds

    with ThreadPoolExecutor() as threads:
        return 2 * count() / max(threads.map(count, range(2)))


def local_seconds(workers: int, *command: object) -> float:
    return dealpool(*command, "--jobs", workers).seconds


def dask_seconds(workers: int, *command: object) -> float:
    """On a new cluster, so that its workers pay to start as local ones do."""
    with dask_cluster(workers) as (address, _):
        return dealpool(*command, "--scheduler", address).seconds


def one_round(count: int, shuffles: int, order: Sequence[int]) -> dict[str, dict[int, float]]:
    """Each command's seconds in each place, by the number of workers."""
    seconds: dict[str, dict[int, float]] = defaultdict(dict)
    places = {"local": local_seconds, "Dask": dask_seconds}
    commands = {"generate": ("--count", count), "census": ("--deals", shuffles)}
    for command, place, workers in product(commands, places, order):
        with tempfile.TemporaryDirectory() as scratch:
            pool = ("--db", Path(scratch, "pool.db")) if command == "generate" else ()
            arguments = (command, *commands[command], *pool, "--seed", "workers")
            seconds[f"{command}, {place}"][workers] = places[place](workers, *arguments)
    return seconds


def summary(ratios: Sequence[float]) -> str:
    return f"x {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60_000, help="Scorpion deals to generate")
    parser.add_argument("--census", type=int, default=4_000_000, help="shuffles to count")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compile_kernels(Path(scratch), "scorpion")
    ceilings, rounds = [], []
    # The two sides of a ratio run back to back and take turns to go first, against drift.
    for order in islice(cycle([(1, 2), (2, 1)]), options.rounds):
        ceilings.append(ceiling(options.census // 3))
        rounds.append(one_round(options.count, options.census, order))
    print(f"Two separate one-job censuses at once: {summary(ceilings)}")
    for name in rounds[0]:
        one, two = ([seconds[name][workers] for seconds in rounds] for workers in (1, 2))
        ratios = [*map(truediv, one, two)]
        print(f"{name:<16} one {median(one):5.1f} s  two {median(two):5.1f} s  {summary(ratios)}")


if __name__ == "__main__":
    main()
