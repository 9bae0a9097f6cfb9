"""What earlier releases wrote must open whole. The files in `releases/` are never changed.

A new schema or export format adds a folder there: see docs/developing.md.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import dealpool
from dealpool import Pool
from dealpool.exchange import FORMAT_VERSION
from dealpool.store.schema import REVISIONS
from tests.support import ids_in

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def contents(release):
    return json.loads((release / "contents.json").read_text())


def assert_includes(actual, expected):
    """Later releases may add fields."""
    assert {name: actual[name] for name in expected} == expected


def assert_holds_the_deals(pool, db, release):
    expected = contents(release)["deals"]
    assert ids_in(db) == sorted(deal["id"] for deal in expected)
    for deal in expected:
        assert_includes(asdict(pool.get(deal["id"])), deal | {"tags": tuple(deal["tags"])})
        if not deal["retired"]:
            wanted = {"difficulty": deal["difficulty"], "tag": next(iter(deal["tags"]), None)}
            assert deal["id"] in [d.id for d in pool.fetch_many(99, deal["game"], **wanted)]
    assert pool.verify(jobs=1).faults == []


def test_every_version_has_its_files():
    assert {contents(release)["schema"] for release in RELEASES} == set(REVISIONS)
    formats = {contents(release)["format_version"] for release in RELEASES}
    assert formats == set(range(1, FORMAT_VERSION + 1))


@each_release
def test_its_pool_opens_whole(release, db):
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((release / "postgresql.sql").read_text(encoding="utf-8"))
    else:
        shutil.copy(release / "pool.sqlite", db)
    dealpool.upgrade(db)
    with Pool(db) as pool:
        assert_holds_the_deals(pool, db, release)
        for run, expected in zip(pool.runs(), contents(release)["runs"], strict=True):
            assert_includes(asdict(run), expected)
        for date, deal_id in contents(release)["calendar"].items():
            assert pool.daily(date=date).id == deal_id


@each_release
@pytest.mark.parametrize("name", ["deals.jsonl", "deals.csv"])
def test_its_exports_import_whole(release, name, db):
    with Pool(db, create=True) as pool:
        pool.import_file(release / name, jobs=1)
        assert_holds_the_deals(pool, db, release)
