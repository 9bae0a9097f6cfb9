"""Filters, campaigns and fair deals."""

import io
import json
from collections import Counter

import pytest
from scipy.stats import chisquare

from dealpool import InputError, NotFoundError, Pool, Tagged
from dealpool.deals.deal import dealt
from dealpool.jobs import generating
from dealpool.play.blind import blind_line
from dealpool.store import drawing
from tests.support import restore, sql

EVERY = 1_000


def exported(pool, **arguments):
    pool.export(file := io.StringIO(), **arguments)
    return [json.loads(line)["id"] for line in file.getvalue().splitlines()]


def ids(deals):
    return [deal.id for deal in deals]


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        ({"rating": "20-70"}, lambda deal: 20 <= deal.rating <= 70),
        (
            {"rating": (0, 30), "difficulty": "easy"},
            lambda deal: deal.rating <= 30 and deal.difficulty == "easy",
        ),
        ({"elo": "1500-"}, lambda deal: deal.elo >= 1500),
        ({"without_tag": ["a", "b"]}, lambda deal: not {"a", "b"} & {*deal.tags}),
        ({"tag": "a", "without_tag": "b"}, lambda deal: deal.tags == ("a",)),
    ],
)
def test_a_filter_means_the_same_everywhere(pool, wanted, matches):
    everything = ids(pool.fetch_many(EVERY))
    pool.tag(everything[:20], add="a")
    pool.tag(everything[10:30], add="b")
    expected = sorted(ids(filter(matches, pool.fetch_many(EVERY))))
    assert 0 < len(expected) < len(everything)
    assert sorted(ids(pool.fetch_many(EVERY, **wanted))) == expected
    assert ids(pool.fetch_many(EVERY, after="0", **wanted)) == expected
    assert exported(pool, **wanted) == expected
    assert pool.fetch(**wanted).id in expected
    assert sorted(ids(pool.schedule("2040-01-01", len(expected), **wanted).values())) == expected


@pytest.mark.parametrize("scale", ["elo", "rating"])
def test_deals_too_rare_to_draw_are_listed(pool, monkeypatch, scale):
    monkeypatch.setattr(drawing, "_MOST_TRIES", 1)
    monkeypatch.setattr(drawing, "_GROWTH", 1)
    *_, retired, second, hardest = pool.fetch_many(EVERY, ramp=True)
    pool.retire(retired.id)
    least = min(getattr(pool.get(deal.id), scale) for deal in (retired, second, hardest))
    expected = {deal.id for deal in pool.fetch_many(EVERY) if getattr(deal, scale) >= least}
    assert {second.id, hardest.id} <= expected
    assert {*ids(pool.fetch_many(len(expected) + 1, **{scale: f"{least}-"}))} == expected


def test_a_narrow_draw_is_uniform(file_pool):
    with Pool(file_pool) as pool:
        matching = pool.fetch_many(EVERY, rating="0-20")
        draws = Counter(pool.fetch(rating="0-20").id for _ in range(100 * len(matching)))
    assert len(draws) == len(matching) > 5
    assert chisquare(list(draws.values())).pvalue > 1e-6


@pytest.mark.parametrize(
    ("span", "cause"),
    [("40-20", "backwards"), ("0-101", "0 to 100"), ("low", "20-40"), ("", "20-40")],
)
def test_a_bad_range_is_named(cli, file_pool, span, cause):
    assert cli("fetch", "--db", file_pool, "--rating", span).is_one_sentence(2, cause)


def test_a_campaign_rises_from_the_easiest_to_the_hardest(pool):
    elos = sorted(deal.elo for deal in pool.fetch_many(EVERY))
    campaign = pool.fetch_many(4, ramp=True)
    assert [deal.elo for deal in campaign] == [elos[0], elos[19], elos[39], elos[59]]
    assert pool.fetch_many(4, ramp=True) == campaign
    assert exported(pool, count=4, ramp=True) == ids(campaign)
    assert len(exported(pool, count=7)) == 7
    assert len({*ids(pool.fetch_many(EVERY, ramp=True))}) == len(elos)
    with pytest.raises(InputError, match="--after"):
        pool.fetch_many(4, ramp=True, after="0")


def test_an_older_deal_has_an_elo_from_its_rating_until_it_is_graded(db):
    restore(db)
    with Pool(db) as pool:
        before = pool.fetch_many(EVERY, ramp=True)
        assert [deal.rating for deal in before] == sorted(deal.rating for deal in before)
        assert {deal.simulated_elo for deal in before} == {None}
        assert before[0] in pool.fetch_many(EVERY, elo=before[0].elo)
        assert pool.verify(deep=True, jobs=1).faults == []
        pool.grade(game="scorpion", jobs=1)
        assert all(deal.elo == deal.simulated_elo for deal in pool.fetch_many(EVERY))


def test_generate_fills_a_range_of_ratings(db):
    with Pool(db, create=True) as pool:
        pool.generate(fill=5, rating="30-50", seed=1, jobs=1)
        assert pool.generate(fill=7, rating="30-50", seed=1, jobs=1).added == 2
        assert [30 <= deal.rating <= 50 for deal in pool.fetch_many(EVERY)] == [True] * 7
        # Shuffles that were passed over for their rating are still there for a plain run.
        assert pool.generate(3, seed=1, jobs=1).examined < pool.runs()[0].examined


def test_generate_refuses_a_level_that_has_no_such_rating(cli, tmp_path):
    ran = cli("generate", "--difficulty", "easy", "--rating", "95-100", "--max-seconds", 5)
    assert ran.is_one_sentence(2, "easy means a rating of 0-")
    assert list(tmp_path.iterdir()) == []


def test_generate_says_once_that_a_filter_keeps_next_to_nothing(file_pool, caplog, monkeypatch):
    monkeypatch.setattr(generating, "_RARE_ONE_IN", 5)
    with Pool(file_pool) as pool:
        pool.generate(30, seed=2, jobs=1)
        assert caplog.messages == []
        pool.generate(8, rating="50-52", seed=1, jobs=1)
    assert ["add --craft, widen the filter" in message for message in caplog.messages] == [True]


def test_fair_deals_are_found_drawn_counted_and_audited(db):
    with Pool(db, create=True) as pool:
        pool.generate(6, seed="fair", jobs=1)
        with pytest.raises(NotFoundError, match="--detect fair"):
            pool.fetch(fair=True)
        assert pool.detect("fair", jobs=1).changed == 6
        assert pool.detect("fair", jobs=1).examined == 0
        fair = pool.fetch_many(EVERY, fair=True)
        assert 0 < len(fair) < 6
        for game, cards in map(dealt, fair):
            assert game.wins(cards, blind_line(game, game.lay_out(cards)))
        assert pool.stats().games[0].fair_share == len(fair) / 6

        unfair = next(deal for deal in pool.fetch_many(EVERY) if not deal.fair)
        sql(db, "UPDATE deals SET fair = :yes WHERE id = :id", yes=True, id=unfair.id)
        assert len(pool.verify(unfair.id, deep=True, repair=True, jobs=1).faults) == 1
        assert pool.get(unfair.id) == unfair

        sql(db, "UPDATE deals SET fair = NOT fair, fair_version = 0 WHERE id = :id", id=unfair.id)
        assert pool.grade(jobs=1) == Tagged(examined=1, changed=1, skipped=0)
        assert pool.get(unfair.id) == unfair


def test_generate_can_keep_only_fair_deals(cli):
    assert cli("generate", "--fair", "--count", 2, "--seed", 1, "--jobs", 1).code == 0
    assert [deal["fair"] for deal in cli("fetch", "--count", 9, "--json").records] == [True, True]
    assert "2 fair: 100%" in cli("stats").out
