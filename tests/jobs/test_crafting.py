"""Crafted deals are winnable, in their band, the same for a seed, and look like shuffles."""

import random
from itertools import combinations
from statistics import fmean

import pytest

from benchmarks import other_player
from dealpool import InputError, NotFoundError, Pool
from dealpool.deals.deal import dealt
from dealpool.games import GAMES
from dealpool.jobs.crafting import neighbouring_places, tidy_pairs


def craft(path, count, game, jobs=1, **options):
    with Pool(path, create=True) as pool:
        assert pool.generate(count, game, craft=True, seed="craft", jobs=jobs, **options).complete
        return pool.fetch_many(count, game, after="0")


@pytest.mark.parametrize("game", ["klondike3", "freecell", "tripeaks", "pyramid"])
def test_a_player_of_another_make_wins_the_beginners_deals(game, tmp_path):
    deals, dice = craft(tmp_path / "pool.db", 8, game, win_rate="95-"), random.Random(0)
    assert {(deal.shuffle, deal.win_rate >= 95) for deal in deals} == {("crafted", True)}
    assert fmean(other_player.wins(*dealt(deal), dice) for deal in deals * 3) >= 0.8
    with Pool(tmp_path / "pool.db") as pool:
        assert pool.verify(deep=True, jobs=1).faults == []


@pytest.mark.parametrize(
    ("options", "is_in_band"),
    [
        ({"win_rate": "0-2"}, lambda deal: deal.win_rate <= 2),
        ({"win_rate": (48, 52)}, lambda deal: 48 <= deal.win_rate <= 52),
        ({"win_rate": "45-55", "skill": 1200}, lambda deal: 1160 <= deal.elo <= 1240),
        ({"elo": "1600-1700"}, lambda deal: 1600 <= deal.elo <= 1700),
        ({"rating": "0-2"}, lambda deal: deal.rating <= 2),
        ({"difficulty": "hard"}, lambda deal: deal.difficulty == "hard"),
    ],
)
def test_any_band_can_be_crafted(options, is_in_band, tmp_path):
    deals = craft(tmp_path / "pool.db", 4, "klondike3", **options)
    assert [*map(is_in_band, deals)] == [True] * 4


def test_a_seed_gives_the_same_deals_with_any_workers_and_goes_on(tmp_path):
    alone = craft(tmp_path / "one.db", 6, "scorpion", win_rate="80-")
    craft(tmp_path / "two.db", 2, "scorpion", win_rate="80-")
    craft(tmp_path / "two.db", 4, "scorpion", jobs=2, win_rate="80-")
    with Pool(tmp_path / "two.db") as pool:
        assert pool.fetch_many(10, after="0") == alone


def test_they_look_neither_stacked_nor_alike(tmp_path):
    decks = [dealt(deal)[1] for deal in craft(tmp_path / "p.db", 12, "klondike3", win_rate="95-")]
    places = neighbouring_places(GAMES["klondike3"])
    by_chance = len(places) * 2 * 12 * 16 / (52 * 51)
    assert fmean(tidy_pairs(cards, places) for cards in decks) < by_chance + 2
    alike = [sum(a == b for a, b in zip(*two, strict=True)) for two in combinations(decks, 2)]
    assert fmean(alike) < 1.5  # Two shuffles have one card in the same place.


def test_they_count_in_no_share_of_shuffles_and_keep_their_mark(tmp_path):
    deals = craft(tmp_path / "pool.db", 3, "scorpion", win_rate="80-")
    with Pool(tmp_path / "pool.db") as pool, Pool(tmp_path / "other.db", create=True) as other:
        assert (pool.stats().deals, pool.stats().examined) == (3, 0)
        (tmp_path / "cards.txt").write_text(deals[0].cards)
        assert pool.import_file(tmp_path / "cards.txt", jobs=1).duplicate == 1
        pool.export(tmp_path / "deals.csv", "csv")
        other.import_file(tmp_path / "deals.csv", jobs=1)
        assert other.fetch_many(3, after="0") == deals


def test_a_band_out_of_reach_ends_with_the_nearest(monkeypatch, tmp_path):
    monkeypatch.setattr("dealpool.jobs.crafting._GAMES_PER_CARD", 200)
    with pytest.raises(NotFoundError, match=r"Added 0, .* nearest had a win rate of (9\d|100) "):
        craft(tmp_path / "pool.db", 1, "scorpion", elo="0-100")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grade": False}, "--no-grade"),
        ({"shuffle": "pysolfc"}, "--shuffle"),
        ({"win_rate": "90-", "elo": "2000-"}, "no elo gives"),
        ({"win_rate": "90-101"}, "from 0 to 100"),
        ({"skill": 1200}, "--win-rate"),
    ],
)
def test_what_cannot_be_crafted_is_refused(options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        craft(tmp_path / "pool.db", 1, "scorpion", **options)
