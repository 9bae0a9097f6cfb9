"""How long each game's solver and grader take to compile, and then to load, in CPU time."""

import argparse
import resource
import subprocess
import tempfile
from os import environ
from pathlib import Path

from benchmarks.processes import DEALPOOL


def seconds_to_pool_a_deal(command: Path, game: str, cache: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [command, "generate", "--game", game, "--count", "1", "--seed", "1", "--jobs", "1"],
            cwd=folder,
            env=environ | {"DEALPOOL_CACHE": cache, "DEALPOOL_DB": "pool.db"},
            capture_output=True,
            check=True,
        )
    return spent() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["scorpion", "yukon", "spider1"])
    parser.add_argument("--baseline", type=Path, help="the dealpool command of another install")
    options = parser.parse_args()
    commands = {"dealpool": DEALPOOL, "baseline": options.baseline}
    for game in options.games:
        for name, command in commands.items():
            if command:
                with tempfile.TemporaryDirectory() as cache:
                    cold, warm = (seconds_to_pool_a_deal(command, game, cache) for _ in range(2))
                print(f"{game:<10} {name}: {cold:5.1f} s cold, {warm:4.1f} s warm", flush=True)


if __name__ == "__main__":
    main()
