from collections import Counter
from itertools import pairwise

import pytest

from dealpool.families import ladder_for, solver_for
from dealpool.games import GAMES
from dealpool.games.cards import ACE, rank_of
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import WON, Effort
from tests.exhaustive import wins_from


def won(game, shuffles):
    decks = uniform_decks(game, "natural", 0, shuffles)
    screening = solver_for(game).screen(decks, Effort(budget=0.02))
    wins = (index for index, verdict in enumerate(screening.verdicts) if verdict == WON)
    return [(decks[index].tolist(), screening.line(index)) for index in wins]


@pytest.mark.parametrize(("name", "shuffles"), [("scorpion", 4_000), ("wasp", 600)])
def test_easy_lines_hold_the_stock(name, shuffles):
    game = GAMES[name]
    easy = [
        (cards, line)
        for cards, line in won(game, shuffles)
        if ladder_for(game).grade(cards).difficulty == "easy"
    ]
    hasty = [
        line[0] == DEAL and game.legal_moves(game.lay_out(cards)) != [DEAL] for cards, line in easy
    ]
    assert len(hasty) > 100
    assert sum(hasty) <= 0.03 * len(hasty)


def is_on_a_face_down_card(table, move):
    place = table.find(move.card)
    return place is not None and 0 < place[1] == table.hidden[place[0]]


def test_a_scorpion_line_puts_off_no_join_that_turns_a_card_up():
    game, swaps = GAMES["scorpion"], 0
    for cards, line in won(game, 100):
        table = game.lay_out(cards)
        for step, (move, later) in enumerate(pairwise(line)):
            is_join = later != DEAL and table.columns[later.target]
            if is_join and wins_from(game, table, (later, move, *line[step + 2 :])):
                swaps += 1
                assert is_on_a_face_down_card(table, move) >= is_on_a_face_down_card(table, later)
            game.play(table, move)
    assert swaps > 20


def test_yukon_lines_seldom_pass_a_card_to_and_fro():
    lines = [line for _, line in won(GAMES["yukon"], 300)]
    most = [
        max(Counter(move.card for move in line if move.target != FOUNDATION).values())
        for line in lines
    ]
    assert sum(moves > 3 for moves in most) <= 0.02 * len(lines)


def test_a_klondike_line_seldom_deals_past_an_ace_that_it_could_play():
    game, playable = GAMES["klondike3"], []
    for cards, line in won(game, 200):
        table = game.lay_out(cards)
        for move in line:
            if move == DEAL and table.waste and rank_of(table.waste[-1]) == ACE:
                played = game.play_out(table.copy(), [Move(table.waste[-1], FOUNDATION)])
                playable.append(solver_for(game).decide(played, Effort()).line is not None)
            game.play(table, move)
    assert sum(playable) <= 3 < len(playable)
