"""What earlier releases wrote must open whole. The files in these folders are never changed.

A new schema or export format adds a folder: see docs/developing.md.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import dealpool
from dealpool import Pool

RELEASES = sorted(Path(__file__).parent.glob("schema-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def contents(release):
    return json.loads((release / "contents.json").read_text())


def assert_includes(actual, expected):
    """Later releases may add fields."""
    assert {name: actual[name] for name in expected} == expected


def assert_holds_the_deals(pool, release):
    expected = contents(release)["deals"]
    for deal in expected:
        assert_includes(asdict(pool.get(deal["id"])), deal | {"tags": tuple(deal["tags"])})
        if not deal["retired"]:
            wanted = {"difficulty": deal["difficulty"], "tag": next(iter(deal["tags"]), None)}
            assert deal["id"] in [d.id for d in pool.fetch_many(99, deal["game"], **wanted)]
    audit = pool.verify(jobs=1)
    assert (audit.checked, audit.faults) == (len(expected), [])


def test_the_current_schema_and_format_have_their_files(tmp_path):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.import_file(RELEASES[0] / "deals.jsonl", jobs=1)
        pool.export(tmp_path / "site", "static")
    _, schema = dealpool.upgrade(tmp_path / "pool.db")
    form = json.loads((tmp_path / "site" / "index.json").read_text())["format_version"]
    assert f"schema-{schema}-format-{form}" in [release.name for release in RELEASES]


@each_release
@pytest.mark.parametrize("upgraded", [False, True], ids=["as it is", "upgraded"])
def test_its_pool_opens_whole(release, upgraded, db):
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((release / "postgresql.sql").read_text(encoding="utf-8"))
    else:
        shutil.copy(release / "pool.sqlite", db)
    if upgraded:
        dealpool.upgrade(db)
    with Pool(db) as pool:
        assert_holds_the_deals(pool, release)
        for run, expected in zip(pool.runs(), contents(release)["runs"], strict=True):
            assert_includes(asdict(run), expected)
        for date, deal_id in contents(release)["calendar"].items():
            assert pool.daily(date=date).id == deal_id


@each_release
@pytest.mark.parametrize("name", ["deals.jsonl", "deals.csv"])
def test_its_exports_import_whole(release, name, db):
    with Pool(db, create=True) as pool:
        pool.import_file(release / name, jobs=1)
        assert_holds_the_deals(pool, release)
