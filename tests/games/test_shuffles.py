import hashlib

import numpy as np
import pytest

from dealpool import InputError, UnsupportedError
from dealpool.families import parse_numbering
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import Shuffles, parse_numbers, pysolfc_deck, uniform_decks
from tests.labelled import rows

SCORPION = GAMES["scorpion"]


@pytest.mark.parametrize("row", rows("pysolfc.tsv"), ids=lambda row: row["number"])
def test_pysolfc_numbers(row):
    assert format_cards(pysolfc_deck(int(row["number"]))) == row["cards"]


@pytest.mark.parametrize("game", ["scorpion", "spider1"])
def test_a_seeded_shuffle_follows_the_documented_recipe(game):
    deck, index = GAMES[game].deck, 200
    stream = hashlib.shake_128(f"seed:{index // 64}".encode()).digest(64 * len(deck) * 8)
    mine = stream[index % 64 * len(deck) * 8 :]
    keys = [int.from_bytes(mine[8 * i : 8 * i + 8], "little") >> 7 for i in range(len(deck))]
    expected = [card for _, card in sorted(zip(keys, deck, strict=True))]
    assert uniform_decks(GAMES[game], "seed", index, index + 1).tolist() == [expected]


def test_shuffles_do_not_depend_on_how_they_are_cut():
    parts = [uniform_decks(SCORPION, "1", *cut) for cut in ((0, 1), (1, 64), (64, 130), (130, 300))]
    assert np.array_equal(np.concatenate(parts), uniform_decks(SCORPION, "1", 0, 300))


def test_every_card_is_as_likely_in_every_place():
    decks = uniform_decks(SCORPION, "even", 0, 26_000)
    counts = np.array([np.bincount(place, minlength=52) for place in decks.T])
    chi_square = ((counts - 500) ** 2 / 500).sum()
    assert 2652 - 300 < chi_square < 2652 + 300  # 52 * 51, within four standard deviations


def test_without_a_seed_each_run_differs():
    assert Shuffles.parse(SCORPION, None, None) != Shuffles.parse(SCORPION, None, None)


def test_lists_of_numbers():
    assert parse_numbers("1 - 3, 32000;7") == [range(1, 4), range(32000, 32001), range(7, 8)]


@pytest.mark.parametrize("text", ["", "0", "5-1", "-3", "1-", "x", "1" * 21])
def test_bad_numbers(text):
    with pytest.raises(InputError):
        parse_numbers(text)


def test_a_game_that_pysolfc_deals_otherwise_has_no_numbers():
    with pytest.raises(UnsupportedError, match="as spider1-apart does"):
        parse_numbering(GAMES["spider1"], "pysolfc")


@pytest.mark.parametrize("row", rows("pysolfc-spiders.tsv"), ids=lambda row: row["game"])
def test_pysolfc_numbers_of_the_spiders(row):
    numbering = parse_numbering(GAMES[row["game"]], "pysolfc")
    assert format_cards(numbering.deck(row["number"])) == row["cards"]


def test_pysolfc_deals_yukon_face_down_first_and_its_first_column_last():
    yukon, deck = GAMES["yukon"], pysolfc_deck(1)
    table = yukon.lay_out(parse_numbering(yukon, "pysolfc").deck("1"))
    assert table.columns[0] == [deck[45]]
    assert table.columns[1] == [deck[place] for place in (0, 21, 27, 33, 39, 46)]
    assert table.columns[6] == [
        deck[place] for place in (5, 10, 14, 17, 19, 20, 26, 32, 38, 44, 51)
    ]
