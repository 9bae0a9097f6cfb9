import io
import json

import pytest

from dealpool import Pool
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import pysolfc_deck
from tests.support import ids_in, sample

WIN, LINE = sample("scorpion", "win")
OTHER_WIN, _ = sample("scorpion", "win", 1)
LOSS, _ = sample("scorpion", "loss")


@pytest.fixture
def empty(db):
    with Pool(db, create=True) as pool:
        yield pool


def jsonl(*rows):
    return io.BytesIO("\n".join(map(json.dumps, rows)).encode())


def test_each_row_is_accounted_for(empty):
    rows = [{"cards": cards} for cards in (WIN, LOSS, WIN.lower(), WIN[3:], OTHER_WIN)]
    summary = empty.import_file(jsonl(*rows), jobs=2)
    assert (summary.added, summary.duplicate, summary.lost, summary.rejected) == (2, 1, 1, 1)
    assert [rejection.line for rejection in summary.rejections] == [4]
    assert all(deal.difficulty for deal in empty.fetch_many(2))


def test_an_undecided_deal_is_counted_and_not_stored(empty, db):
    row = {"cards": sample("spider1", "win")[0], "game": "spider1"}
    summary = empty.import_file(jsonl(row), budget=1e-9)
    assert (summary.undecided, summary.lost, ids_in(db)) == (1, 0, [])


def test_a_winning_line_is_kept_and_any_other_is_not_believed(empty, caplog):
    rows = [
        {"cards": WIN, "line": LINE.lower()},
        *({"cards": c, "solution": LINE} for c in (OTHER_WIN, LOSS)),
    ]
    summary = empty.import_file(jsonl(*rows), jobs=1)
    assert (summary.added, summary.lost, summary.bad_lines) == (2, 1, 2)
    assert {deal.cards: deal.solution for deal in empty.fetch_many(2)}[WIN] == LINE
    assert [message[:7] for message in caplog.messages if "solved afresh" in message] == [
        "Line 2:",
        "Line 3:",
    ]
    assert empty.verify(deep=True, jobs=1).faults == []


def test_a_duplicate_gains_labels_and_loses_nothing(empty, db):
    empty.import_file(jsonl({"cards": WIN, "tags": ["a"], "line": LINE}))
    empty.import_file(jsonl({"cards": WIN, "tags": "b; c", "retired": "TRUE"}))
    deal = empty.get(*ids_in(db))
    assert (deal.tags, deal.solution, deal.retired) == (("a", "b", "c"), LINE, True)


@pytest.mark.parametrize("number", ["2000000", "2,000,000", "2.000.000,00", "2 000 000", 2e6])
def test_a_game_number_as_a_spreadsheet_saves_it(tmp_path, number):
    row = {"cards": format_cards(pysolfc_deck(2_000_000)), "shuffle": "PySolFC", "number": number}
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.import_file(jsonl(row), "wasp")
        assert (pool.fetch("wasp").shuffle, pool.fetch("wasp").number) == ("pysolfc", "2000000")


def test_a_wrong_game_number_is_dropped_and_the_deal_kept(empty, caplog):
    empty.import_file(jsonl({"cards": WIN, "shuffle": "pysolfc", "number": "1.23E+19"}))
    assert empty.fetch().number is None
    assert "number is dropped" in caplog.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format_version": 99}, "newer release"),
        ({"tags": ["x" * 65]}, "limit is 64"),
        ({"tags": {"a": 1}}, "list of text"),
        ({"retired": "perhaps"}, "true or false"),
        ({"difficulty": "easy", "rating": 101, "grader_version": 1}, "0 to 100"),
        ({"difficulty": "silly", "difficulty_by_hand": True}, "no level"),
    ],
)
def test_bad_fields_reject_the_row(empty, fields, cause):
    (rejection,) = empty.import_file(jsonl({"cards": WIN, **fields})).rejections
    assert cause in rejection.problem


def test_other_house_rules_need_their_own_proof(pool, db, tmp_path):
    early = pool.detect("early-stock", jobs=1).changed
    pool.tag(ids_in(db), add="mine")
    pool.export(tmp_path / "deals.jsonl")
    summary = pool.import_file(tmp_path / "deals.jsonl", as_game="scorpion-stuck", jobs=1)
    assert (summary.added, summary.lost) == (60 - early, early)
    assert pool.import_file(tmp_path / "deals.jsonl", as_game="wasp", jobs=1).added == 60
    assert {deal.tags for deal in pool.fetch_many(60, "wasp")} == {("mine",)}
    assert pool.verify(deep=True, jobs=1).faults == []
