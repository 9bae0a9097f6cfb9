"""Cards as people write them outside our notation."""

import re

import pytest

import dealpool
from dealpool import InputError
from dealpool.games.cards import RANKS, format_cards, rank_of
from tests.formats.forms import dealt, drawn, lines, piles, read, start

SUIT_NAMES = {"C": "Clubs", "D": "diamonds", "H": "HEARTS", "S": "Spades"}
RANK_NAMES = {"A": "Ace", "2": "two", "T": "10", "Q": "Queen"}
CARD = re.compile(rf"\b([{RANKS}])([CDHS])\b")


def in_words(text):
    spelled = CARD.sub(lambda c: f"{RANK_NAMES.get(c[1], c[1])} of {SUIT_NAMES[c[2]]},", text)
    return re.sub(" +", " ", spelled)


def with_zeros(text):
    return CARD.sub(lambda card: card[0].replace("T", "0"), text)


def in_ranks(text):
    return CARD.sub(lambda card: card[1].replace("T", "10").ljust(2), text)


def forms_of(game, cards, table):
    rows = drawn(game, table)
    rest = lines([table.waste + table.stock])
    return [format_cards(cards), f"{rows}\n{rest}", f"{rows}\n{piles(game, table)}"]


@pytest.mark.parametrize("spell", [in_words, with_zeros])
@pytest.mark.parametrize("name", ["tripeaks", "golf", "pyramid"])
def test_another_spelling_gives_the_same_deal(name, spell):
    game, cards, table = dealt(name)
    for text in map(spell, forms_of(game, cards, table)):
        assert (read(game, f"{text}\n\n{text}"), start(game, text)) == ([cards] * 2, table), text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["tripeaks", "golf", "pyramid"])
def test_ranks_alone_will_do_where_suits_mean_nothing(name, seed):
    game, cards, table = dealt(name, seed)
    ranks = [*map(rank_of, cards)]
    for text in map(in_ranks, forms_of(game, cards, table)):
        assert [[*map(rank_of, deal)] for deal in read(game, f"{text}\n\n{text}")] == [ranks] * 2
        for found in (dealpool.solve(text, name), dealpool.solve(None, name, position=text)):
            assert [*map(rank_of, game.parse_deal(found.cards))] == ranks, text


def test_a_deal_is_not_stored_with_suits_that_are_made_up(cli):
    text = "\n\n".join(map(in_ranks, forms_of(*dealt("tripeaks"))))
    summary = cli("import", "-", "--game", "tripeaks", "--json", stdin=text).record
    assert (summary["added"], summary["rejected"]) == (0, 3)


def test_ranks_that_are_unclear_or_not_enough_are_refused():
    game, cards, _ = dealt("tripeaks")
    with pytest.raises(InputError, match="a card or a count"):
        start(game, "7 8 9\nWaste: 2\nStock: 5")
    with pytest.raises(InputError, match="more than 4 cards of the rank 7"):
        start(game, "7 7 7\nWaste: 2\nStock: 7 7")
    with pytest.raises(InputError, match="write a rank"):
        dealpool.solve(in_ranks(format_cards(cards)), "klondike1")
