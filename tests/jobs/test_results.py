"""Recording players' results, and learning from them."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dealpool import InputError, Pool, Recorded
from dealpool.deals.levels import ELO_PER_LOGIT
from dealpool.deals.result import Result
from dealpool.jobs import recording
from tests.support import FIRST_RELEASE, finish, ids_in, restore, sql, start, wait_until


def record(pool, text, encoding="utf-8", **options):
    return pool.import_results(io.BytesIO(text.encode(encoding)), **options)


def counts(pool, deal_id):
    deal = pool.get(deal_id)
    return deal.plays, deal.wins


def test_only_a_first_try_counts_and_no_name_is_kept(pool, db):
    deal = pool.fetch().id
    text = f"id,won,player,time\n{deal},yes,ann,2027-01-02\n{deal},no,ann,2027-01-01\n"
    assert record(pool, text) == Recorded(added=1, retries=1)
    assert record(pool, text) == Recorded(duplicate=1, retries=1)
    assert counts(pool, deal) == (1, 0)
    assert "ann" not in str(sql(db, "SELECT * FROM dealpool_results"))


def test_rows_without_a_player_each_count_once(pool):
    deal = pool.fetch().id
    text = f"id,won\n{deal},1\n{deal},1\n{deal},0\n"
    assert (record(pool, text).added, record(pool, text).duplicate) == (3, 3)
    added = [pool.add_result(deal, True, key=key).added for key in (None, None, "k", "k")]
    assert added == [1, 1, 1, 0]
    assert counts(pool, deal) == (6, 5)


def record_rows(pool, ids, rows):
    """Import rows such as "A,yes B,no,ann", and say how many were added."""
    lines = (ids["ABC".index(row[0])] + row[1:] for row in rows.split())
    return record(pool, "\n".join(["id,won,player", *lines])).added


@pytest.mark.parametrize(
    ("second", "added"),
    [
        ("B,no A,no A,no", 3),
        ("A,yes A,no", 2),
        ("A,yes A,no B,yes C,no", 4),
        ("A,yes A,no B,no", 0),
        ("A,TRUE A,0 B,lost", 0),
        ("A,yes A,no B,no A,no A,yes", 2),
    ],
)
def test_another_file_counts_in_full_and_a_grown_one_adds_its_new_rows(pool, db, second, added):
    files = ["A,yes A,no B,no", second]
    assert [record_rows(pool, ids_in(db), rows) for rows in files * 2] == [3, added, 0, 0]
    assert record_rows(pool, ids_in(db), f"{second} C,yes C,yes") == 2
    assert sql(db, "SELECT sum(plays) FROM deals") == [(5 + added,)]


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ("A,yes,ann B,no", "A,yes,bob B,no", 2),
        ("A,yes A,maybe B,no", "A,yes A,yes B,no C,no", 2),
        ("A,yes A,maybe B,no", "A,yes B,no C,no", 1),
        ("A,yes B,maybe A,maybe B,no", "A,yes B,no A,maybe B,no", 1),
    ],
)
def test_a_file_is_known_by_all_its_good_rows(file_pool, first, second, added):
    with Pool(file_pool) as pool:
        found = [record_rows(pool, ids_in(file_pool), rows) for rows in (first, second) * 2]
    assert found == [2, added, 0, 0]


def test_an_import_that_was_cut_off_is_finished_by_the_grown_file(pool, db, monkeypatch):
    def cut_off(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(recording, "_ROWS_PER_BATCH", 2)
    row = f"{ids_in(db)[0]},yes\n"
    with pytest.raises(KeyboardInterrupt):
        record(pool, "id,won\n" + row * 5, progress=cut_off)
    assert record(pool, "id,won\n" + row * 7) == Recorded(added=5, duplicate=2)


@pytest.mark.parametrize(("rows", "added"), [("A,yes A,yes B,no", 1), ("A,yes B,no", 2)])
def test_a_file_that_an_older_release_imported_is_known(db, rows, added):
    restore(db, FIRST_RELEASE.with_name("schema-0003-format-1"))
    for repeat in (1, 2):
        deal = ids_in(db)[0]
        result = Result.of(deal, True, None, None, f"{deal} True None {repeat}")
        statement = "INSERT INTO dealpool_results VALUES (:key, :deal_id, :player, :won, :time)"
        sql(db, statement, **result._asdict())
    with Pool(db) as pool:
        assert [record_rows(pool, ids_in(db), rows) for _ in "12"] == [added, 0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ID;Won;Player\r\n{0};TRUE;Zoë\r\n{0};FALSE;7\r\n", "utf-8-sig"),
        ("Results\n\nuser_id\tdeal_id\twon\nZoë\t{0}\twon\n7.0\t{0}\tlost\n", "utf-16"),
        (
            '{{"id": "{0}", "won": true, "player": "Zoe\u0308"}}\n'
            '{{"id": "{0}", "won": 0, "player": 7}}',
            "utf-8",
        ),
        ('id,note,won,player\n{0},"two\n\nlines",yes,Zoë\n{0},5" wide,no,7\n', "utf-8"),
        ("dealId,id,won,playerId,time\n{0},1,1,Zoë,NULL\n{0},2,0,7,\\N\n", "utf-8"),
        (
            '[\n{{"deal_id": "{0}", "id": 1, "won": 1, "userId": "Zoë"}},\n'
            '{{"id": 2, "deal_id": "{0}", "won": 0, "userId": 7}}\n]',
            "utf-8",
        ),
    ],
)
def test_files_from_other_tools_read_the_same(file_pool, text, encoding):
    with Pool(file_pool) as pool:
        deal = pool.fetch().id
        record(pool, f"id,won,player\n{deal},true,Zoë\n{deal},false,7\n")
        assert record(pool, text.format(deal), encoding) == Recorded(duplicate=2)


def test_bad_rows_are_named_and_the_rest_kept(cli, file_pool):
    deal = ids_in(file_pool)[0]
    text = f"id,won,time\n{deal},maybe,\n{'0' * 13},1,\n{deal},1,noon\n{deal},1,\n"
    ran = cli("results", "import", "-", "--db", file_pool, "--json", stdin=text)
    assert (ran.code, ran.record) == (1, vars(Recorded(added=1, unknown=1, rejected=2)))
    assert "Line 2: Its won must be true or false, not 'maybe'" in ran.err
    assert "Line 4" in ran.err
    with Pool(file_pool) as pool, pytest.raises(InputError, match="id and won"):
        record(pool, "deal,score\n")


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ('"ann,', "never closed"),
        ("ann,2027-01-23,Smith", "more cells than the header"),
        ("1.23457E+17,", "was rounded"),
        ("ann,2027-01-23 10:00 PST", "cannot be read"),
    ],
)
def test_a_row_that_could_be_misread_is_refused_alone(file_pool, cells, problem):
    deal, rejections = ids_in(file_pool)[0], []
    text = f'id,won,player,time\n{deal},1,{cells}\n{deal},0,"bob",\n'
    with Pool(file_pool) as pool:
        assert record(pool, text, on_rejection=rejections.append) == Recorded(added=1, rejected=1)
        assert counts(pool, deal) == (1, 0)
    assert rejections[0].line == 2
    assert problem in rejections[0].problem


def test_different_players_are_not_taken_for_one(file_pool):
    deal = ids_in(file_pool)[0]
    rows = "".join(f"{deal},1,{player}\n" for player in ("NULL", "NULL", "v1", "v1.0"))
    with Pool(file_pool) as pool:
        assert record(pool, "id,won,player\n" + rows) == Recorded(added=4)


@pytest.mark.parametrize(
    "time",
    [
        "20270123",
        "202701230000",
        "20270123000000",
        "1800662400000",
        "46410",
        "1/23/2027 1:00 AM GMT+1",
    ],
)
def test_a_time_is_read_in_any_usual_form(file_pool, time):
    with Pool(file_pool) as pool:
        record(pool, f"id,won,time\n{ids_in(file_pool)[0]},1,{time}\n")
    assert sql(file_pool, "SELECT time FROM dealpool_results") == [(1_800_662_400,)]


def test_a_deal_that_only_strong_players_meet_is_not_called_easy(pool):
    """The two deals are won equally often, but by players whose skill other deals show."""
    dice = np.random.default_rng(0)
    deals = pool.fetch_many(60, ramp=True)
    for_the_weak, for_the_strong = deals.pop(30), deals.pop(29)
    rows = ["id,won,player"]
    for player in range(200):
        skill, special = (1900, for_the_strong) if player % 2 else (1100, for_the_weak)
        rows.append(f"{special.id},{player % 4 < 2},{player}")
        for deal in deals[::3]:
            won = dice.logistic() < (skill - deal.elo) / ELO_PER_LOGIT
            rows.append(f"{deal.id},{won},{player}")
    record(pool, "\n".join(rows))
    pool.tag(for_the_weak.id, difficulty="expert")
    (fitted,) = pool.fit_results(relevel=True)
    weak, strong = pool.get(for_the_weak.id), pool.get(for_the_strong.id)
    assert strong.elo > weak.elo + 400
    assert (strong.rating, weak.difficulty) == (for_the_strong.rating, "expert")
    assert (fitted.results, fitted.players) == (len(rows) - 1, 200)
    assert fitted.concordance > 0.6
    pool.grade(regrade=True, jobs=1)
    assert pool.get(strong.id) == strong
    assert pool.verify(deep=True, jobs=1).faults == []


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_what_is_learned_survives_export_and_copy(pool, db, tmp_path, form):
    deal = pool.fetch(difficulty="easy").id
    others = "".join(f"{other.id},yes\n" * 20 for other in pool.fetch_many(9, difficulty="hard"))
    record(pool, text := "id,won\n" + f"{deal},no\n" * 40 + others)
    pool.fit_results(relevel=True)
    pool.detect("fair", deal, jobs=1)
    pool.schedule("2040-01-02", 7, ramp=True, reserve=True)
    assert pool.get(deal).difficulty in ("hard", "expert")
    pool.copy(tmp_path / "copy.db")
    with Pool(tmp_path / "copy.db") as copy:
        assert record(copy, text) == Recorded(duplicate=text.count(",") - 1)
        assert len(copy.fetch_many(99)) == 53
    pool.export(tmp_path / "deals", form)
    with Pool(tmp_path / "new.db", create=True) as new:
        new.import_file(tmp_path / "deals", jobs=1)
        assert [*map(new.get, ids_in(db))] == [*map(pool.get, ids_in(db))]


def test_writers_at_once_count_each_result_once(pool):
    deal = pool.fetch().id
    with ThreadPoolExecutor(4) as threads:
        fates = list(threads.map(lambda n: pool.add_result(deal, True, player=n // 2), range(40)))
    assert sum(fate.added for fate in fates) == 20
    assert counts(pool, deal) == (20, 20)


def test_an_import_that_is_killed_can_be_run_again(pool, db, tmp_path):
    deals, total = ids_in(db), 45_000
    rows = ({"id": deals[n % 60], "won": True, "player": n} for n in range(total))
    (path := tmp_path / "results.jsonl").write_text("\n".join(map(json.dumps, rows)))
    process = start("results", "import", path, "--db", db)
    wait_until(lambda: pool.get(deals[0]).plays)
    process.kill()
    finish(process)
    [(kept, plays)] = sql(
        db, "SELECT (SELECT count(*) FROM dealpool_results), sum(plays) FROM deals"
    )
    assert kept == plays
    pool.import_results(path)
    assert sql(db, "SELECT (SELECT count(*) FROM dealpool_results), sum(plays) FROM deals") == [
        (total, total)
    ]


def test_the_usual_headings_are_known_and_all_others_named(file_pool, caplog):
    deal, header = ids_in(file_pool)[0], "id,won,username,played_at,score\n"
    tries = "".join(f"{deal},{day > 1},ann,2026-01-0{day},7\n" for day in (2, 1, 3))
    others = "".join(f"{deal},1,{name},,7\n" for name in ("bob", "cy", "di"))
    with Pool(file_pool) as pool:
        assert record(pool, header + tries) == Recorded(added=1, retries=2)
        assert record(pool, header + others) == Recorded(added=3)
        assert counts(pool, deal) == (4, 3)
        record(pool, json.dumps({"id": deal, "won": 1, "who": "ed"}))
    assert [message.split("'")[1] for message in caplog.messages] == ["score", "score", "who"]


@pytest.mark.parametrize(
    ("heading", "identity"),
    [
        ("player", "deal, player and outcome."),
        ("key", "deal and key."),
        ("who", "no player or key"),
    ],
)
def test_a_duplicate_is_told_what_it_was_matched_on(file_pool, caplog, heading, identity):
    text = f"id,won,{heading}\n" + "".join(f"{deal},1,x\n" for deal in ids_in(file_pool)[:2])
    with Pool(file_pool) as pool:
        assert (record(pool, text).added, record(pool, text).duplicate) == (2, 2)
    assert "(2, from line 2 on)" in caplog.messages[-1]
    assert identity in caplog.messages[-1]


@pytest.mark.parametrize("time", ["600", "1", "99000", "600000", "9999999999", "1970-01-01"])
def test_a_time_that_cannot_be_a_games_is_refused(file_pool, time):
    with Pool(file_pool) as pool, pytest.raises(InputError, match="cannot be when a game"):
        pool.add_result(ids_in(file_pool)[0], True, player="ann", time=time)


@pytest.mark.parametrize(
    ("last", "first_date"),
    [
        ("13/02/2026", "2026-02-01"),
        ("2/13/2026", "2026-01-02"),
        ("3/3/2026", None),
        ("13/2/2026 2/13/2026", None),
    ],
)
def test_the_order_of_dates_is_settled_by_the_whole_file(file_pool, last, first_date):
    deal, days = ids_in(file_pool)[0], ["1/2/2026", *last.split()]
    text = "id,won,time\n" + "".join(f"{deal},1,{day} 10:00\n" for day in days)
    with Pool(file_pool) as pool:
        assert record(pool, text).rejected == (first_date is None)
    [(earliest,)] = sql(file_pool, "SELECT datetime(min(time), 'unixepoch') FROM dealpool_results")
    assert first_date is None or earliest == f"{first_date} 10:00:00"


def test_a_time_of_zero_does_not_make_a_later_try_the_first(file_pool, caplog):
    deal = ids_in(file_pool)[0]
    with Pool(file_pool) as pool:
        record(pool, f"id,won,player,time\n{deal},0,ann,2026-01-01\n{deal},1,ann,0\n")
        assert counts(pool, deal) == (1, 0)
    assert caplog.messages == ["A time of 0 is read as no time."]
