"""The blind player, by what a user can see of it."""

import re
from itertools import islice

import pytest

import dealpool
from dealpool.blind.sight import Sight
from dealpool.blind.why import why
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import NAMES, UNSEEN, format_cards
from dealpool.games.moves import DEAL, FOUNDATION
from dealpool.games.shuffles import uniform_decks
from dealpool.play import blind
from tests.exhaustive import after

HIDING = [GAMES[name] for name in BASE_GAMES if any(GAMES[name].lay_out(GAMES[name].deck).hidden)]
HOUSE_RULES = [GAMES[name] for name in ("scorpion-stuck-stay", "wasp-stuck", "klondike3-2pass")]
BUILDING = [game for game in HIDING + HOUSE_RULES if not game.clears]
CLEARING = [GAMES[name] for name in ("tripeaks", "golf", "pyramid")]


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.name)


def a_deck(game, number=0):
    return uniform_decks(game, "blind", number, number + 1)[0].tolist()


@each(BUILDING + CLEARING)
def test_following_the_advice_ends_with_no_position_twice(game):
    for number in range(2):
        table, seen = game.lay_out(a_deck(game, number)), []
        for turn in islice(blind.turns(game, table), 1_000):
            assert 0 <= turn.chance <= 1
            seen.append((table.key(), game.stage(table), Sight.of(game, table).tells_all))
        # With a waste, a position comes again once its stock has been seen.
        assert len(seen) < 1_000
        assert game.piles.waste or len(set(seen)) == len(seen)


@each(BUILDING)
def test_the_reason_is_true_of_the_move(game):
    table, reasons = game.lay_out(a_deck(game)), ""
    for move, *_ in islice(blind.turns(game, table), 60):
        reason, following = why(Sight.of(game, table), move), after(game, table, move)
        reasons += reason
        if move == DEAL:
            assert ("waste over" if not table.stock else "deals") in reason
            continue
        assert NAMES[move.card] in reason
        assert ("home" in reason) == (move.target == FOUNDATION)
        for column, (old, new) in enumerate(zip(table.hidden, following.hidden, strict=True), 1):
            said = any(f"turns up a card in column {column}{end}" in reason for end in ". ")
            assert said == (new < old)
    assert "turns up" in reasons


@each(CLEARING)
def test_the_reason_names_the_cards_that_are_cleared_and_freed(game):
    table = game.lay_out(a_deck(game))
    for move in (turn.move for turn in blind.turns(game, table) if turn.move != DEAL):
        reason, following = why(Sight.of(game, table), move), after(game, table, move)
        freed = {*game.clearing.free_cards(following)} - {*game.clearing.free_cards(table)}
        named = {move.card, move.partner, *([] if any(game.face_down) else freed)} - {None}
        assert {card for card in game.deck if NAMES[card] in reason} == named
        assert ("turns up" in reason) == (any(game.face_down) and bool(freed))


def test_a_sight_holds_no_unseen_card_and_remembers_the_waste():
    game = GAMES["klondike3"]
    table = game.lay_out(a_deck(game))
    first = last = Sight.of(game, table)
    for _ in range(9):
        game.play(table, DEAL)
        last = last.followed_by(table)
    assert first.table.stock == [UNSEEN] * 24
    assert last.table.stock == table.stock
    assert sorted(last.unseen) == sorted(card for cards in table.columns for card in cards[:-1])


def test_it_wins_easy_deals_and_no_lost_one():
    game = GAMES["scorpion"]
    lines = [blind.blind_line(game, game.lay_out(a_deck(game, number))) for number in range(40)]
    wins = [number for number, line in enumerate(lines) if line]
    assert 1 <= len(wins) <= 10
    assert all(game.wins(a_deck(game, number), lines[number]) for number in wins)


@pytest.mark.parametrize(
    ("results", "is_fair"),
    [
        ("LWWW", False),
        ("WWWL", True),
        ("WLWW", True),
        ("WWLW", True),
        ("WLLW", False),
        ("WWLL", False),
    ],
)
def test_a_fair_deal_is_won_by_the_hints_and_two_of_three_other_plays(
    results, is_fair, monkeypatch
):
    monkeypatch.setattr(
        blind, "blind_line", lambda _g, _t, play=0: () if results[play] == "W" else None
    )
    assert blind.is_fair(GAMES["yukon"], GAMES["yukon"].deck) is is_fair


def test_other_plays_make_other_choices():
    game = GAMES["yukon"]
    plays = [
        [turn.move for turn in blind.turns(game, game.lay_out(a_deck(game)), play)]
        for play in (0, 0, 1)
    ]
    assert plays[0] == plays[1] != plays[2]


def test_a_card_does_not_hop_for_ever_between_two_parents_that_can_go_home():
    game = GAMES["yukon"]
    deck = uniform_decks(game, "census", 46, 47)[0].tolist()
    assert game.wins(deck, blind.blind_line(game, game.lay_out(deck)))


@pytest.mark.parametrize("name", ["klondike1", "klondike3", "klondike3-3pass"])
def test_a_hint_that_deals_to_reach_a_card_goes_on_to_play_it(name):
    cards, line, promised, kept = format_cards(a_deck(GAMES[name], 1)), [], None, 0
    while (
        len(line) < 120 and (hint := dealpool.hint(cards, " ".join(line), name, no_peek=True)).move
    ):
        line.append(hint.move)
        sought = next(iter(re.findall(r"to reach (..)", hint.why)), None)
        if promised:
            assert promised == (sought if hint.move == "deal" else hint.move[:2])
            kept += hint.move != "deal"
        promised = sought
    assert kept


def test_klondikes_player_brings_cards_back_only_where_the_rules_allow_it():
    def comes_back(game, number):
        table = game.lay_out(a_deck(game, number))
        return any(
            turn.move != DEAL and turn.move.card in table.home and turn.chance < 1
            for turn in blind.turns(game, table)
        )

    assert any(comes_back(GAMES["klondike3"], number) for number in range(12))
    assert not any(comes_back(GAMES["klondike3-noback"], number) for number in range(3))
