"""Run the benchmarks at their full sizes. Each has options: `python -m benchmarks.NAME -h`."""

import argparse
import subprocess
import sys

NAMES = (
    "calls",
    "solver",
    "cross_check",
    "hints",
    "neighbours",
    "spider",
    "klondike",
    "lines",
    "blind",
    "par",
    "kit",
    "freecell",
    "clearing",
    "shapes",
    "general",
    "win_rates",
    "pipeline",
    "service",
    "scale",
    "curating",
    "shipping",
    "workers",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default {', '.join(NAMES)}")
    for name in parser.parse_args().names or NAMES:
        print(f"\n== {name}", flush=True)
        if code := subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            sys.exit(code)


if __name__ == "__main__":
    main()
