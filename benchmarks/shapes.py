"""A pool of many TriPeaks shapes, each with deals crafted for one band, beside a pool of two."""

import argparse
import random
import tempfile
import time
from pathlib import Path

from benchmarks.processes import compile_kernels, dealpool
from dealpool import Pool

_WIDTH = 19  # of a picture, in half cards
_CARDS = range(15, 37)  # in a layout


def picture(dice: random.Random) -> str:
    """Peaks: a face-up base, and above it rows of cards that each lie under two others."""
    while True:
        rows = [sorted(dice.sample(range(0, _WIDTH, 2), dice.randint(6, 10)))]
        while row := [at + 1 for at in rows[0] if at + 2 in rows[0] and dice.random() < 0.85]:
            rows.insert(0, row)
        if sum(map(len, rows)) in _CARDS:
            marks = ["#"] * (len(rows) - 1) + ["O"]
            return "\n".join(
                "".join(mark if at in row else " " for at in range(_WIDTH))
                for row, mark in zip(rows, marks, strict=True)
            )


def write_levels(folder: Path, count: int) -> list[Path]:
    """Rules files of different pictures, with stocks of about two thirds of the layout."""
    dice, pictures = random.Random("shapes"), {}
    while len(pictures) < count:
        pictures[picture(dice)] = None
    paths = [folder / f"level{number}.toml" for number in range(count)]
    for path, drawn in zip(paths, pictures, strict=True):
        cards = len(drawn.split())
        path.write_text(
            f'name = "studio.{path.stem}"\nlike = "tripeaks"\n'
            f"layout.picture = '''\n{drawn}\n'''\nstock.size = {min(2 * cards // 3, 51 - cards)}\n"
        )
    return paths


def report(folder: Path, levels: list[Path], deals: int) -> None:
    db, bundle = folder / f"{len(levels)}.db", folder / f"{len(levels)}.json"
    costs = []
    with Pool(db, create=True) as pool:
        for level in levels:
            start = time.process_time()
            pool.generate(deals, level, seed="shapes", jobs=1, craft=True, win_rate="60-80")
            costs.append(time.process_time() - start)
    print(f"{len(levels)} levels of {deals} deals")
    print(f"  generate {sum(costs):7.2f} s of CPU, and {max(costs):.2f} s for the dearest level")
    for command in (
        ("export", "--format", "bundle", "--output", bundle),
        ("stats",),
        ("games",),
        ("fetch", "--game", f"studio.{levels[-1].stem}"),
    ):
        print(f"  {command[0]:8} {dealpool(*command, '--db', db)}")
    print(f"  The bundle has {bundle.stat().st_size:,} bytes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=200)
    parser.add_argument("--deals", type=int, default=5, help="of each level")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        compile_kernels(Path(name), "tripeaks")
        levels = write_levels(Path(name), options.levels)
        for count in (2, options.levels):
            report(Path(name), levels[:count], options.deals)


if __name__ == "__main__":
    main()
