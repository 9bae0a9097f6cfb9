import csv
import io
import json

import pytest

from dealpool import InputError, NotFoundError, Pool, PoolError
from tests.support import ids_in, sample, sql

LABELS = ["=1+1", "x;=2", "y,@z", 'say "é"', "'quoted", "[not json"]


@pytest.fixture
def curated(pool, db):
    ids = ids_in(db)
    pool.tag(ids[0], add=LABELS, difficulty="expert")
    pool.retire(ids[1])
    pool.generate(2, "wasp-3x3", shuffle="pysolfc", seed=10**19, grade=False, jobs=1)
    return pool


def exported(pool, form="jsonl", **wanted):
    pool.export(file := io.StringIO(), form, **wanted)
    return file.getvalue()


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_comes_back_with_nothing_lost(curated, db, tmp_path, form):
    assert curated.export(tmp_path / "deals", form) == 62
    with Pool(tmp_path / "again.db", create=True) as again:
        assert again.import_file(tmp_path / "deals", jobs=1).added == 62
        assert [*map(again.get, ids_in(db))] == [*map(curated.get, ids_in(db))]


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_or_a_number_too_long_for_a_spreadsheet(curated, separator):
    lines = exported(curated, "csv").splitlines()
    cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))] == []
    assert [cell for cell in cells if cell.isdigit() and len(cell) > 15] == []


def test_filters(curated, db):
    rows = exported(curated, game="scorpion", difficulty="expert", tag="=1+1").splitlines()
    assert [json.loads(row)["id"] for row in rows] == [curated.fetch(tag="=1+1").id]
    with pytest.raises(NotFoundError):
        exported(curated, game="yukon")


def test_numbers_are_in_order_unretired_and_of_one_game(curated):
    curated.generate(12, "wasp", shuffle="pysolfc", jobs=1)
    retired, *offered = curated.fetch_many(12, "wasp")
    curated.retire(retired.id)
    numbers = exported(curated, "numbers", game="wasp").split()
    assert numbers == sorted((deal.number for deal in offered), key=int)
    with pytest.raises(InputError, match="wasp or wasp-3x3"):
        exported(curated, "numbers")


def test_a_static_export_holds_the_offered_deals_and_the_calendar(curated, tmp_path):
    site = tmp_path / "site"
    curated.generate(60, difficulty="easy", seed=1, jobs=1)
    curated.export(site, "static", game="wasp-3x3")
    (day,) = curated.schedule("2030-01-01", 1, difficulty="hard").values()
    assert curated.export(site, "static", game="scorpion") == 118

    def load(path):
        return json.loads((site / path).read_text())

    index = load("index.json")
    assert (index["format_version"], {path.name for path in site.iterdir()}) == (
        1,
        {"index.json", "dealpool.js", "bundle.js", "package.json", "referee", "scorpion"},
    )
    for level, entry in index["games"]["scorpion"]["levels"].items():
        offered = sorted(curated.fetch_many(200, difficulty=level), key=lambda deal: deal.id)
        shards = [load(path) for path in entry["shards"]]
        assert [deal for shard in shards for deal in shard] == [
            d.record(solution=True) for d in offered
        ]
        assert entry["count"] == len(offered)
        assert all(len(shard) == index["shard_size"] for shard in shards[:-1])
    assert load(index["games"]["scorpion"]["daily"]["hard"]["2030-01-01"])["id"] == day.id


@pytest.mark.parametrize("form", ["jsonl", "csv", "static"])
def test_a_failed_export_leaves_the_earlier_one(pool, db, tmp_path, form):
    folder = tmp_path / "out"
    folder.mkdir()

    def files():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    pool.export(folder / "export", form)
    before = files()
    sql(db, "UPDATE deals SET cards = '' WHERE id = :id", id=ids_in(db)[-1])
    with pytest.raises(PoolError, match="damaged"):
        pool.export(folder / "export", form)
    assert files() == before


def test_an_export_never_destroys_the_pool_or_other_files(file_pool):
    with Pool(file_pool) as pool:
        pool.copy(backup := file_pool.with_name("backup"))
        for database in (file_pool, backup):
            with pytest.raises(InputError, match="is a database"):
                pool.export(database)
        with pytest.raises(InputError, match="would be lost"):
            pool.export(file_pool.parent, "static")
        assert pool.verify(jobs=1).checked == 60


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_any_number_of_labels_comes_back(file_pool, tmp_path, form):
    awkward = ['"tags": ["', '""], "', "\\", "\N{JOYSTICK}" * 60]
    labels = [f"{n}{awkward[n % 4]}".ljust(64, "x") for n in range(1000)]
    with Pool(file_pool) as pool, Pool(tmp_path / "again.db", create=True) as again:
        (deal,) = pool.tag(ids_in(file_pool)[0], add=labels)
        pool.export(tmp_path / "deals", form)
        summary = again.import_file(tmp_path / "deals", jobs=1)
        assert (summary.added, summary.rejections) == (60, [])
        assert again.get(deal.id) == deal


def test_only_labels_may_pass_the_limit_on_a_row(file_pool):
    cards, words = sample("scorpion", "win")[0], ["word"] * 20_000
    rows = [{"note": words}, {"note": {"tags": words}}, {"tags": ["a"], "note": words}]
    text = "\n".join(json.dumps({"cards": cards, **row}) for row in rows)
    with Pool(file_pool) as pool:
        rejections = pool.import_file(io.BytesIO(text.encode()), jobs=1).rejections
    assert [(row.line, "64 KiB" in row.problem) for row in rejections] == [
        (1, True),
        (2, True),
        (3, True),
    ]
