"""Storing a deal's par, choosing by it, and carrying it along."""

import io
import json

import pytest

from dealpool import InputError, NotFoundError, Pool, replay, solve
from dealpool.deals.deal import with_par
from dealpool.games import BASE_GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import parse_line
from tests.service.support import stock_one
from tests.support import FIRST_RELEASE, restore, set_par, sql
from tests.winnable import won_deal


@pytest.mark.parametrize("game", [*BASE_GAMES, "klondike3-2pass-noback", "freecell-2cells"])
def test_detecting_par_stores_a_winning_line_that_is_no_longer_than_any_known(tmp_path, game):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        deal_id, stored = stock_one(pool, game)
        first, again = (pool.detect("par", budget=0.2, jobs=1) for _ in range(2))
        deal = pool.get(deal_id)
        assert (first.changed, again.changed, pool.verify(jobs=1).faults) == (1, 0, [])
    assert replay(deal.cards, deal.par_solution, game).won
    usual = solve(deal.cards, game, budget=0.2).solution.split()
    assert deal.par == len(deal.par_solution.split()) <= min(len(stored), len(usual))


@pytest.mark.parametrize("game", ["klondike1", "klondike3", "freecell", "spider2", "yukon"])
def test_a_search_that_proves_nothing_saves_moves_and_claims_nothing(game):
    cards = format_cards(won_deal(game)[0])
    usual, short = (solve(cards, game, shortest=each, budget=0.2) for each in (False, True))
    assert len(short.solution.split()) < len(usual.solution.split())
    assert short.shortest is False


def test_only_a_winning_line_sets_a_par_and_the_shorter_stays(file_pool):
    with Pool(file_pool) as pool:
        deal = pool.fetch()
        assert deal.record(solution=True)["par"] is deal.par_solution is None
        with pytest.raises(InputError, match="does not win"):
            with_par(deal, parse_line(deal.solution)[:-1])
        for stored, kept in ((999, deal.moves), (1, 1)):
            sql(file_pool, "UPDATE deals SET par = :par", par=stored)
            assert set_par(pool, deal).par == kept
        assert "par_solution" not in pool.get(deal.id).record()
        assert pool.get(deal.id).record(solution=True)["par_solution"] == deal.solution


def test_par_is_a_filter_wherever_rating_is(pool, db, cli):
    with pytest.raises(NotFoundError, match="--detect par"):
        pool.fetch(par="1-")
    deals = [set_par(pool, deal) for deal in pool.fetch_many(20, after="0")]
    middle = sorted(deal.par for deal in deals)[10]
    expected, span = sorted(deal.id for deal in deals if deal.par < middle), f"0-{middle - 1}"
    for command in (
        "fetch --count 99",
        "export",
        f"schedule --from 2040-01-01 --days {len(expected)}",
    ):
        found = cli(*command.split(), "--par", span, "--json", "--db", db).records
        assert sorted(record["id"] for record in found) == expected
    assert f"Par {deals[0].par}:" in cli("fetch", deals[0].id, "--solution", "--db", db).out
    assert cli("fetch", "--par", "9-3", "--db", db).is_one_sentence(2, "lower par")


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_carries_it_even_to_a_pool_that_has_the_deal(file_pool, tmp_path, form):
    with Pool(file_pool) as pool:
        pool.copy(tmp_path / "before.db")
        deal = set_par(pool, pool.fetch())
        pool.export(tmp_path / "deals", form)
    for name in ("before.db", "empty.db"):
        with Pool(tmp_path / name, create=True) as other:
            other.import_file(tmp_path / "deals", jobs=1)
            assert other.get(deal.id) == deal


@pytest.mark.parametrize("line", ["deal", "nonsense", None])
def test_an_imported_par_needs_a_line_that_wins(tmp_path, sixty_deals, caplog, line):
    row = json.loads(sixty_deals.read_text().splitlines()[0]) | {"par": 1, "par_solution": line}
    with Pool(tmp_path / "pool.db", create=True) as pool:
        assert pool.import_file(io.BytesIO(json.dumps(row).encode()), jobs=1).added == 1
        assert pool.fetch().par is None
    assert "par is dropped" in caplog.text


@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [("par = 3", True), ("par_solution = 'deal'", False), ("par_solution = NULL", False)],
)
def test_an_audit_replays_the_par_line(file_pool, edit, is_kept):
    with Pool(file_pool) as pool:
        before = pool.fetch()
        deal = set_par(pool, before)
        assert pool.verify(jobs=1).faults == []
        sql(file_pool, f"UPDATE deals SET {edit} WHERE par IS NOT NULL")
        (fault,) = pool.verify(repair=True, jobs=1).faults
        assert "par line" in fault.problem
        assert pool.get(deal.id) == (deal if is_kept else before)


def test_a_pool_from_before_par_gains_it(db):
    restore(db, FIRST_RELEASE.with_name("schema-0002-format-1"))
    with Pool(db) as pool:
        deal = pool.fetch()
        assert deal.par is None
        assert set_par(pool, deal) == pool.fetch(par=deal.moves)
