"""Two workers against one, locally and through Dask."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60_000, help="Scorpion deals to generate")
    parser.add_argument("--census", type=int, default=4_000_000, help="shuffles to count")
    options = parser.parse_args()

    def seconds(*where: object) -> list[float]:
        with tempfile.TemporaryDirectory() as scratch:
            generate = ("generate", "--count", options.count, "--db", Path(scratch, "pool.db"))
            commands = (generate, ("census", "--deals", options.census))
            return [dealpool(*command, "--seed", "workers", *where).seconds for command in commands]

    def through_dask(workers: int) -> list[float]:
        with dask_cluster(workers) as (address, _):
            return seconds("--scheduler", address)

    with tempfile.TemporaryDirectory() as scratch:
        compile_kernels(Path(scratch), "scorpion")
    print(f"Two separate one-job censuses at once: x {ceiling(options.census // 3):.2f}")
    for place, run in (("local", lambda jobs: seconds("--jobs", jobs)), ("Dask", through_dask)):
        for command, one, two in zip(("generate", "census"), run(1), run(2), strict=True):
            print(f"{place:<6}{command:<9} one {one:5.1f} s  two {two:5.1f} s  x {one / two:.2f}")


if __name__ == "__main__":
    main()
