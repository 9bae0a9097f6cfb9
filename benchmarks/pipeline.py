"""The CPU time from a shuffle to a stored, graded deal, in turns with another checkout.

Each side starts with an empty cache, so its first command also shows what compiling costs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.solver import seconds_of_children

# Enough for the rare deals that take long to count.
_DEALS = {
    "scorpion": 6_000,
    "wasp": 4_000,
    "yukon": 1_000,
    "klondike1": 800,
    "klondike3": 600,
    "freecell": 500,
    "spider1": 400,
    "spider2": 300,
    "spider4": 50,
    "spiderette": 600,
}


def seconds_to_generate(checkout: Path, cache: str, game: str, deals: int) -> float:
    path = os.pathsep.join([str(checkout), str(checkout / "cli")])
    options = ["--game", game, "--count", str(deals), "--seed", "scale", "--jobs", "1", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        before = seconds_of_children()
        subprocess.run(
            [sys.executable, "-P", "-m", "dealpool_cli", "generate", *options],
            cwd=folder,
            env=os.environ
            | {"PYTHONPATH": path, "DEALPOOL_CACHE": cache, "DEALPOOL_DB": "pool.db"},
            capture_output=True,
            check=True,
        )
        return seconds_of_children() - before


def costs(checkout: Path, game: str, deals: int) -> tuple[float, float]:
    """The seconds to compile, and the milliseconds for each deal. Neither includes starting up."""
    with tempfile.TemporaryDirectory() as cache:
        cold, warm, many = (seconds_to_generate(checkout, cache, game, n) for n in (1, 1, deals))
    return cold - warm, 1000 * (many - warm) / (deals - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*_DEALS])
    parser.add_argument("--baseline", type=Path, help="a checkout of another release")
    parser.add_argument("--deals", type=int, help=f"default: {_DEALS}")
    options = parser.parse_args()
    for game in options.games:
        deals = options.deals or _DEALS.get(game, 1_000)
        compiling, each = costs(Path(__file__).parents[1], game, deals)
        print(f"{game:<11} {compiling:4.1f} s to compile, {each:7.2f} ms per deal", end="")
        if options.baseline:
            their_compiling, their_each = costs(options.baseline.resolve(), game, deals)
            print(f"; x {compiling / their_compiling:.2f} and x {each / their_each:.2f}", end="")
        print(flush=True)


if __name__ == "__main__":
    main()
