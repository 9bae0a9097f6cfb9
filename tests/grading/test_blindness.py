"""No player uses a card that it has not seen."""

import random

import pytest

from dealpool.families import ladder_for
from dealpool.games import GAMES
from dealpool.grading.rounds import CAREFUL, PLAYERS, rate
from tests.grading.peeker import peeking_ladder
from tests.grading.watching import deals_for, follow, watch

NAMES = [
    "scorpion",
    "scorpion-stay-4x4",
    "wasp",
    "wasp-stuck-3x3",
    "yukon",
    "spider1",
    "spider2",
    "spider4-gaps",
    "spiderette",
    "klondike1",
    "klondike3-3pass",
]
OTHERS = ["tripeaks", "golf", "pyramid", "alaska", "easthaven", "westcliff"]


def last_turns_before_news(game, cards, turns):
    """Each turn whose move shows a new card, with the places in the deck not seen until then."""
    places = game.lay_out(range(len(cards)))
    unseen = set(range(len(cards)))
    for number, (_, table) in enumerate(follow(game, cards, turns)):
        out_of_sight = _out_of_sight_in_the_stock(game, cards, places, table)
        for column, hidden in zip(places.columns, table.hidden, strict=True):
            out_of_sight.update(column[:hidden])
        if number and unseen - out_of_sight:
            yield number - 1, sorted(unseen)
        unseen &= out_of_sight


def _out_of_sight_in_the_stock(game, cards, places, table):
    if game.clears:  # A card that has been seen once is never unseen again.
        return {cards.index(card) for card in table.stock[game.piles.open_stock :]}
    if game.piles.waste:
        return {cards.index(card) for card in table.stock + table.waste[:-1]}
    return set(places.stock[len(places.stock) - len(table.stock) :])


def swayed_choices(ladder, player):
    """For many rearrangements of unseen cards, whether any choice made so far changes."""
    shuffler = random.Random(1)
    swayed = []
    for cards in deals_for(ladder.game)[:3]:
        turns, _ = watch(ladder, cards, player)
        for number, unseen in last_turns_before_news(ladder.game, cards, turns):
            rearranged = list(cards)
            for place, other in zip(unseen, shuffler.sample(unseen, len(unseen)), strict=True):
                rearranged[place] = cards[other]
            if rearranged != list(cards):
                again, _ = watch(ladder, rearranged, player, turns=number + 1)
                swayed.append(again != turns[: number + 1])
    assert len(swayed) >= 10
    return swayed


@pytest.mark.parametrize("player", range(PLAYERS))
@pytest.mark.parametrize("name", NAMES + OTHERS)
def test_rearranging_unseen_cards_changes_no_choice(name, player):
    assert not any(swayed_choices(ladder_for(GAMES[name]), player))


def test_a_player_who_peeks_at_the_next_card_is_caught():
    assert any(swayed_choices(peeking_ladder(), CAREFUL))


@pytest.mark.parametrize(
    ("name", "part"),
    [*((name, "columns") for name in NAMES), ("scorpion", "stock"), ("spider1", "stock")],
)
def test_a_player_swayed_by_a_single_unseen_card_is_caught(name, part, monkeypatch):
    def swayed_rate(players, deals, tables, tallies, journal):
        card = deals["stock"][0, -1] if part == "stock" else deals["columns"][0, 2, 0]
        tallies["chooser"]["dice"] = card
        return rate(players, deals, tables, tallies, journal)

    monkeypatch.setattr("dealpool.grading.ladder.rate", swayed_rate)
    assert any(swayed_choices(ladder_for(GAMES[name]), CAREFUL))
