"""Whether `schedule` takes the same time for each day, long after the deals are used up."""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from dealpool import Pool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, nargs="+", default=[366, 3_660, 36_600])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        with Pool(starter := Path(scratch, "starter.db"), create=True) as pool:
            pool.import_starter(jobs=1)
        for days in options.days:
            with Pool(shutil.copy(starter, Path(scratch, f"{days}.db"))) as pool:
                start = time.process_time()
                pool.schedule("2030-01-01", days)
                print(f"{days:>6,} days: {time.process_time() - start:.2f} s of CPU time")


if __name__ == "__main__":
    main()
