"""How long it takes to build a pool, and to fetch a deal from it, as whole commands."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import DEALPOOL, compile_kernels, cost_of, dealpool

FETCHES = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scorpion", type=int, default=100_000, help="deals to store")
    parser.add_argument("--wasp", type=int, default=10_000, help="deals to store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        compile_kernels(folder, "scorpion", "wasp")
        for game, count in vars(options).items():
            generate = ("generate", "--game", game, "--count", count, "--seed", "benchmark")
            graded = dealpool(*generate, "--db", folder / "graded.db")
            ungraded = dealpool(*generate, "--db", folder / "ungraded.db", "--no-grade")
            print(f"generate {count:>7,} {game:<8} {graded}    with --no-grade {ungraded}")
        fetch = (DEALPOOL, "fetch", "--solution", "--db", folder / "graded.db")
        baseline = (sys.executable, "-c", "import sqlalchemy, typer")
        for name, command in (("fetch", fetch), ("importing SQLAlchemy and Typer", baseline)):
            seconds = [cost_of(*command).seconds for _ in range(FETCHES)]
            print(f"{name}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
