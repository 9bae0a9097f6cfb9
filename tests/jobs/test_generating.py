import time

import pytest

import dealpool
from dealpool import Pool
from dealpool.families import solver_for
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import pysolfc_deck, uniform_decks
from dealpool.jobs import batch, generating
from dealpool.search.outcome import WON, Screening
from tests.support import assert_same_as_one_clean_run, dump, ids_in, never_ends, sql, write_lock


def counts(summary):
    return summary.added, summary.examined, summary.won, summary.lost, summary.undecided


def test_every_win_is_kept_in_order_until_the_count(db):
    with Pool(db, create=True) as pool:
        summary = pool.generate(25, seed=7, jobs=1)
        (run,) = pool.runs()
    decks = uniform_decks(GAMES["scorpion"], "7", 0, summary.examined).tolist()
    verdicts = {cards: dealpool.solve(cards).verdict for cards in map(format_cards, decks)}
    wins = {cards for cards, verdict in verdicts.items() if verdict == "win"}
    assert {cards for (cards,) in sql(db, "SELECT cards FROM deals")} == wins
    assert format_cards(decks[-1]) in wins
    assert counts(summary) == counts(run) == (25, len(decks), 25, len(decks) - 25, 0)
    assert (run.seed, "numba" in run.versions) == ("7", True)


@pytest.mark.parametrize("game", ["scorpion", "wasp"])
def test_a_seed_gives_one_pool_for_any_jobs_and_any_stops(tmp_path, game):
    one, many = tmp_path / "one.db", tmp_path / "many.db"
    with Pool(one, create=True) as pool:
        whole = pool.generate(120, game, seed=1, jobs=1)
    with Pool(many, create=True) as pool:
        pool.generate(50, game, seed=1, jobs=3)
        pool.generate(game=game, fill=120, seed=1, jobs=1)
        assert pool.stats().examined == whole.examined
    assert dump(one)["deals"] == dump(many)["deals"]


def test_duplicates_do_not_count_toward_the_count(pool, db):
    summary = pool.generate(10, seed="tests", jobs=1)  # The pool holds this seed's first 60.
    assert (summary.added, summary.won, len(ids_in(db))) == (10, 70, 70)


def test_fill_counts_unretired_deals_of_the_level(pool, db):
    had = pool.stats().games[0].levels["hard"]
    pool.retire(pool.fetch(difficulty="hard").id)
    sql(db, "DELETE FROM deals WHERE id = :id", id=pool.fetch(difficulty="hard").id)
    summary = pool.generate(fill=had + 5, difficulty="hard", seed=2, jobs=1)
    assert summary.added == 7 < summary.won
    assert (pool.stats().games[0].levels["hard"], len(ids_in(db))) == (had + 5, 66)
    assert counts(pool.generate(fill=1, jobs=1)) == (0, 0, 0, 0, 0)


def test_numbered_deals_start_at_one_and_go_on(db):
    with Pool(db, create=True) as pool:
        examined = sum(pool.generate(3, "wasp", shuffle="pysolfc", jobs=1).examined for _ in "12")
        deals = pool.fetch_many(9, "wasp")
    assert max(int(deal.number) for deal in deals) == examined
    assert [deal.cards for deal in deals] == [
        format_cards(pysolfc_deck(int(d.number))) for d in deals
    ]


def test_game_numbers_run_out(db):
    with Pool(db, create=True) as pool:
        summary = pool.generate(50, shuffle="pysolfc", seed=10**20 - 5, jobs=1)
    assert (summary.examined, summary.complete) == (5, False)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_time_limit_stops_the_run_and_the_next_goes_on(db, monkeypatch, tmp_path, jobs):
    def use_up_the_time(added, _total):
        if added:
            monkeypatch.setattr(time, "monotonic", lambda: monotonic() + 3600)

    monotonic = time.monotonic
    with Pool(db, create=True) as pool:
        options = {"seed": 1, "grade": False, "jobs": jobs}
        summary = pool.generate(10**9, max_seconds=3600, progress=use_up_the_time, **options)
        assert not summary.complete
        assert summary.added == len(ids_in(db)) > 0
        pool.generate(5, **options)
    assert_same_as_one_clean_run(db, 1, tmp_path)


def test_undecided_shuffles_are_counted_and_not_called_lost(db):
    with Pool(db, create=True) as pool:
        summary = pool.generate(
            40, "wasp", seed=1, engine="search", budget=2e-6, grade=False, jobs=1
        )
        figures = pool.stats().games[0]
    assert summary.undecided > 0
    assert figures.lean == summary.undecided / (40 + summary.undecided)


def test_a_line_that_the_referee_refuses_is_not_stored(db, monkeypatch):
    class Careless:
        def screen(self, decks, effort):
            true = solver_for(GAMES["scorpion"]).screen(decks, effort)
            line = true.line(true.verdicts.index(WON))[:-1] if WON in true.verdicts else ()
            return Screening(true.verdicts, lambda _: line)

    monkeypatch.setattr(batch, "solver_for", lambda _: Careless())
    with Pool(db, create=True) as pool:
        summary = pool.generate(1, shuffle="pysolfc", seed=10**20 - 100, jobs=1)
    assert (summary.added, summary.won, ids_in(db)) == (0, 0, [])
    assert summary.undecided > 0


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_pooled(tmp_path, game):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.generate(4, game, seed="every", grade=False, budget=0.1, jobs=1)
        assert pool.grade(jobs=1).changed == 4
        deal = pool.daily(game)
        assert dealpool.replay(deal.cards, deal.solution, game).won
        pool.export(tmp_path / "deals.csv", "csv")
        assert pool.import_file(tmp_path / "deals.csv", jobs=1).duplicate == 4
        audit = pool.verify(deep=True, jobs=1)
    assert (audit.checked, audit.faults) == (4, [])


NUMBERED = {"shuffle": "pysolfc", "seed": 1, "jobs": 1}


def test_a_run_for_one_level_hides_no_shuffle_from_another(db, tmp_path):
    with Pool(db, create=True) as pool, Pool(tmp_path / "clean.db", create=True) as clean:
        counted = [pool.generate(n, difficulty="expert", **NUMBERED).examined for n in (2, 1)]
        assert sum(counted) == 232
        pool.generate(fill=50, **NUMBERED)
        clean.generate(fill=50, **NUMBERED)
        assert {"37", "49", "56"} < {deal.number for deal in pool.fetch_many(50)}
        assert ids_in(db) == ids_in(tmp_path / "clean.db")
        assert pool.generate(1, difficulty="easy", **NUMBERED).examined == (
            clean.generate(1, difficulty="easy", **NUMBERED).examined
        )


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_time_limit_stops_a_batch_that_would_never_end(tmp_path, monkeypatch, caplog, jobs):
    monkeypatch.setattr(generating, "solve_batch", never_ends)
    with Pool(tmp_path / "pool.db", create=True) as pool:
        summary = pool.generate(5, max_seconds=0.2, jobs=jobs)
    assert (summary.examined, summary.complete) == (0, False)
    assert "before any shuffle was decided" in caplog.text


def test_a_time_limit_ends_the_wait_for_a_busy_pool(pool, db, caplog, monkeypatch):
    def use_up_the_time(*arguments, store=generating._Writer.store):
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + 100)
        store(*arguments)

    monotonic = time.monotonic
    monkeypatch.setattr(generating._Writer, "store", use_up_the_time)
    with write_lock(db):
        summary = pool.generate(5, max_seconds=100, jobs=1)
    assert (summary.added, summary.complete, "busy" in caplog.text) == (0, False, True)
