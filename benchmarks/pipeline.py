"""`generate`, `import` and `verify` of Scorpion, in turns with another checkout's."""

import argparse
import hashlib
import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import Cost, cost_of


def costs(checkout: Path, folder: Path, deals: int) -> tuple[dict[str, Cost], bytes]:
    """With a hash of the ids that were stored."""

    def run(*arguments: object) -> Cost:
        path = os.pathsep.join([str(checkout), str(checkout / "cli")])
        command = (sys.executable, "-P", "-m", "dealpool_cli", *arguments, "--quiet")
        return cost_of("env", f"PYTHONPATH={path}", *command)

    pool, export = folder / "pool.db", folder / "deals.jsonl"
    run("generate", "--count", 500, "--db", folder / "warm-up.db")
    found = {"generate": run("generate", "--count", deals, "--seed", "scale", "--db", pool)}
    run("export", "--output", export, "--db", pool)
    found["import"] = run("import", export, "--db", folder / "imported.db")
    found["verify"] = run("verify", "--db", pool)
    ids = hashlib.sha256()
    with export.open() as lines:
        for line in lines:
            ids.update(json.loads(line)["id"].encode())
    return found, ids.digest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a checkout of another release")
    parser.add_argument("--deals", type=int, default=100_000)
    options = parser.parse_args()
    runs = []
    for checkout in (options.baseline.resolve(), Path(__file__).parents[1]):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(costs(checkout, Path(folder), options.deals))
    (theirs, their_ids), (ours, our_ids) = runs
    for name, cost in ours.items():
        print(f"{name:<9}{theirs[name]}  {cost}  x {cost.seconds / theirs[name].seconds:.2f}")
    if our_ids != their_ids:
        sys.exit("The same seed gave other deals.")


if __name__ == "__main__":
    main()
