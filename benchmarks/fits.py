"""Fit built-in games of the general family again, and write data/fits.json.

That changes their grades, so raise the family's `grader_version` and run `make starter`.
"""

import argparse
import json
import time

from dealpool.families import family_of
from dealpool.families.general.calibrating import fit
from dealpool.families.general.fits import FILE
from dealpool.families.general.fitting import USUAL_EFFORT
from dealpool.games import GAMES

GENERAL = [name for name, game in GAMES.items() if family_of(game).name == "general"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GENERAL)
    parser.add_argument("--effort", type=float, default=2, help="times that of a user's game")
    options = parser.parse_args()
    for name in options.games:
        start = time.process_time()
        fitted = fit(GAMES[name], round(options.effort * USUAL_EFFORT))
        print(f"{name}: {time.process_time() - start:.0f} s, {fitted.scale}", flush=True)
        fits = json.loads(FILE.read_text()) | {name: fitted}
        rows = (
            f'"{name}": {json.dumps(fits[name], separators=(",", ":"))}' for name in sorted(fits)
        )
        FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
