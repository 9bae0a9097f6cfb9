"""Writing a small pool and its exports, which every later release must open whole.

`python -m tests.releases.storing` writes them for a new schema, export format or bundle format. It
needs PostgreSQL's server.
"""

import io
import json
import shutil
import subprocess
import tempfile
from dataclasses import asdict
from pathlib import Path

from dealpool import Pool, upgrade
from dealpool.formats.bundle import BUNDLE_VERSION
from tests import postgres_server
from tests.support import set_par

RESERVED_FROM = "2099-01-01"
OWN_GAME = {
    "name": "acme.cells",
    "title": "Petit; =1",
    "like": "freecell",
    "suits": "HS",
    "columns": {"heights": [6, 5, 5, 5, 5], "face_down": [0] * 5},
}
BUNDLED = {
    "bundle.campaign('scorpion', '=1+1')": lambda pool: pool.fetch_many(9, tag="=1+1"),
    "bundle.deals('spider1')": lambda pool: pool.fetch_many(9, "spider1"),
    "bundle.deals('wasp-3x3-stay', 'ungraded')": lambda pool: pool.fetch_many(9, "wasp-stay-3x3"),
    "[bundle.daily('scorpion', '2027-01-02')]": lambda pool: [pool.daily(date="2027-01-02")],
    "[bundle.daily('scorpion', '2027-02-01', 'expert')]": lambda pool: [
        pool.daily(date="2027-02-01", difficulty="expert")
    ],
}
"""What to ask the kit about a recorded bundle, and the deals that its pool gives."""


def fill(pool):
    """Store a little of everything that a pool can hold, and return its calendars and results."""
    pool.generate(6, seed="release")
    pool.detect("early-stock")
    pool.generate(1, "wasp-stay-3x3", shuffle="pysolfc", seed=10**19, grade=False)
    for game in ("wasp", "yukon", "spider1"):
        pool.generate(1, game, seed="release")
    pool.generate(2, "wasp", seed="fair", fair=True)
    pool.generate(3, "klondike3", seed="release")
    pool.generate(1, "freecell", shuffle="microsoft", seed=1)
    pool.generate(2, OWN_GAME, seed="release")
    first, second = pool.fetch_many(2, after="0")
    pool.tag(first.id, add=["=1+1", "débutant; a, b"], difficulty="expert")
    pool.retire(second.id)
    set_par(pool, first)
    pool.detect("fair", first.id)
    for player in range(30):
        pool.add_result(first.id, player % 2, player=player, time="2027-01-01")
    results = f"id,won\n{second.id},yes\n{second.id},yes\n"
    pool.import_results(io.BytesIO(results.encode()))
    pool.fit_results(relevel=True)
    pool.schedule("2027-02-01", 2, difficulty="expert", rating="0-100", reserve=False)
    calendar = pool.schedule("2027-01-01", 3, reserve=False)
    reserved = pool.schedule(RESERVED_FROM, 2, "klondike3", no_repeats=True)
    return {
        "calendar": {str(date): deal.id for date, deal in calendar.items()},
        "reserved": [deal.id for deal in reserved.values()],
        "results": results,
    }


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


def store(folder):
    folder.mkdir(parents=True)
    with Pool(folder / "pool.sqlite", create=True) as pool:
        calendars = fill(pool)
        for form in ("jsonl", "csv"):
            pool.export(folder / f"deals.{form}", form)
        rows = (folder / "deals.jsonl").read_text(encoding="utf-8").splitlines()
        layout = ("columns", "rows", "stock", "waste", "cells", "reserve", "foundation_tops")
        contents = calendars | {
            "deals": [
                {
                    name: value
                    for name, value in json.loads(row).items()
                    if name not in (*layout, "format_version")
                }
                for row in rows
            ],
            "runs": [asdict(run) for run in pool.runs()],
        }
        (folder / "postgresql.sql").write_text(postgresql_dump(pool), encoding="utf-8")
    (folder / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")


def current_formats(scratch):
    """The name of the folder for today's schema and export format."""
    with Pool(scratch / "pool.db", create=True) as pool:
        pool.import_file(Path(__file__).parent / "schema-0001-format-1" / "deals.jsonl", jobs=1)
        pool.export(scratch / "site", "static")
    _, schema = upgrade(scratch / "pool.db")
    form = json.loads((scratch / "site" / "index.json").read_text())["format_version"]
    return f"schema-{schema}-format-{form}"


def bundle_folder(version):
    return Path(__file__).parent / f"bundle-{version}"


def store_bundle(folder, stored, scratch):
    folder.mkdir()
    fields = ("id", "game", "cards", "rating", "elo", "par", "fair")
    with Pool(shutil.copy(stored / "pool.sqlite", scratch)) as pool:
        pool.export(folder / "bundle.json", "bundle", campaign="=1+1")
        contents = {
            question: [{name: getattr(deal, name) for name in fields} for deal in deals(pool)]
            for question, deals in BUNDLED.items()
        }
    (folder / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not (stored := Path(__file__).parent / current_formats(Path(scratch))).exists():
            store(stored)
        if not (bundled := bundle_folder(BUNDLE_VERSION)).exists():
            store_bundle(bundled, stored, scratch)
