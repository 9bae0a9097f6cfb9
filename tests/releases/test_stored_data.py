"""What earlier releases wrote must open whole. The files in these folders are never changed.

A new schema or export format adds a folder: see docs/developing.md.
"""

import io
import json
from dataclasses import asdict
from pathlib import Path

import pytest

import dealpool
from dealpool import Pool
from tests.releases.storing import RESERVED_FROM, current_formats
from tests.support import restore

HERE = Path(__file__).parent
RELEASES = sorted([*HERE.glob("schema-*"), *HERE.glob("release-*/stored")])
each_release = pytest.mark.parametrize(
    "release", RELEASES, ids=lambda folder: folder.relative_to(HERE).parts[0]
)


def contents(release):
    return json.loads((release / "contents.json").read_text())


def assert_includes(actual, expected):
    """Later releases may add fields."""
    assert {name: actual[name] for name in expected} == expected


def assert_holds_the_deals(pool, release, reserved=()):
    """An export shows all that is stored of a deal, whatever fields `Deal` has by now."""
    expected = contents(release)["deals"]
    pool.export(export := io.StringIO())
    rows = {row["id"]: row for row in map(json.loads, export.getvalue().splitlines())}
    for deal in expected:
        assert deal.pop("fault", None) is None
        assert_includes(rows[deal["id"]], deal)
        assert pool.get(deal["id"]).cards == deal["cards"]
        if not deal["retired"]:
            wanted = {"difficulty": deal["difficulty"], "tag": next(iter(deal["tags"]), None)}
            offered = pool.fetch_many(
                99, deal["game"], **({} if deal["id"] in reserved else wanted)
            )
            assert (deal["id"] in [each.id for each in offered]) == (deal["id"] not in reserved)
    audit = pool.verify(jobs=1)
    assert (audit.checked, audit.faults) == (len(expected), [])


def test_the_current_schema_and_format_have_their_files(tmp_path):
    assert HERE / current_formats(tmp_path) in RELEASES


@each_release
@pytest.mark.parametrize("upgraded", [False, True], ids=["as it is", "upgraded"])
def test_its_pool_opens_whole(release, upgraded, db):
    restore(db, release)
    reserved = contents(release).get("reserved", [])
    if upgraded:
        dealpool.upgrade(db)
    with Pool(db) as pool:
        assert_holds_the_deals(pool, release, reserved)
        listed = pool.schedule(RESERVED_FROM, 2, "klondike3", list=True)
        assert [deal.id for deal in listed.values()] == reserved
        for run, expected in zip(pool.runs(), contents(release)["runs"], strict=True):
            assert_includes(asdict(run), expected)
        for date, deal_id in contents(release)["calendar"].items():
            assert pool.daily(date=date).id == deal_id
        if results := contents(release).get("results"):
            assert pool.import_results(io.BytesIO(results.encode())).added == 0


@each_release
@pytest.mark.parametrize("name", ["deals.jsonl", "deals.csv"])
def test_its_exports_import_whole(release, name, db):
    with Pool(db, create=True) as pool:
        pool.import_file(release / name, jobs=1)
        assert_holds_the_deals(pool, release)
