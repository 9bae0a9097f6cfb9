"""Write the current formats into `tests/releases/`. Needs PostgreSQL's server."""

import json
import subprocess
from dataclasses import asdict
from pathlib import Path

from dealpool import Pool
from dealpool.formats import FORMAT_VERSION
from dealpool.store.schema import REVISIONS
from tests import postgres_server
from tests.support import ids_in


def fill(pool):
    """A little of everything that a pool can hold."""
    pool.generate(6, seed="release")
    pool.detect("early-stock")
    pool.generate(1, "wasp-stay-3x3", shuffle="pysolfc", seed=10**19, grade=False)
    for game in ("wasp", "yukon", "spider1"):
        pool.generate(1, game, seed="release")
    first, second = pool.fetch_many(2, after="0")
    pool.tag(first.id, add=["=1+1", "débutant; a, b"], difficulty="expert")
    pool.retire(second.id)
    pool.detect("fair", first.id)
    for player in range(30):
        pool.add_result(first.id, player % 2, player=player, time="2027-01-01")
    pool.fit_results(relevel=True)
    pool.schedule("2027-02-01", 2, difficulty="expert", rating="0-100")
    return {str(date): deal.id for date, deal in pool.schedule("2027-01-01", 3).items()}


def postgresql_dump(pool):
    with postgres_server.Server() as server:
        pool.copy(url := server.new_database())
        command = [postgres_server.PROGRAMS / "pg_dump", "--inserts", "--no-owner", url]
        lines = (
            subprocess.run(command, capture_output=True, check=True).stdout.decode().splitlines()
        )
    return "".join(
        f"{line}\n" for line in lines if line and not line.startswith(("--", "\\", "SET"))
    )


def main():
    folder = Path(__file__).parent / "releases" / f"schema-{REVISIONS[-1]}-format-{FORMAT_VERSION}"
    folder.mkdir(parents=True)
    with Pool(folder / "pool.sqlite", create=True) as pool:
        contents = {
            "schema": REVISIONS[-1],
            "format_version": FORMAT_VERSION,
            "calendar": fill(pool),
        }
        contents["deals"] = [
            asdict(pool.get(deal_id)) for deal_id in ids_in(folder / "pool.sqlite")
        ]
        contents["runs"] = [asdict(run) for run in pool.runs()]
        for form in ("jsonl", "csv"):
            pool.export(folder / f"deals.{form}", form)
        (folder / "postgresql.sql").write_text(postgresql_dump(pool), encoding="utf-8")
    (folder / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    main()
