import random

import pytest

from dealpool import Hint, IllegalMoveError, hint
from dealpool.games import GAMES
from dealpool.games.moves import format_line, parse_line
from tests.support import sample


def wander(game, cards, line, moves, chance):
    """The line, and then some random moves."""
    line = list(line)
    for _ in range(moves):
        if legal := game.legal_moves(game.replay(cards, line)):
            line.append(chance.choice(legal))
    return line


@pytest.mark.parametrize(
    "name",
    [
        "scorpion",
        "scorpion-stay",
        "wasp",
        "wasp-stuck",
        "yukon",
        "spider1",
        "spider2",
        "spider4",
        "spiderette",
        "tripeaks",
        "golf",
        "pyramid",
        "klondike1",
        "klondike3",
        "klondike3-3pass",
        "freecell",
        "freecell-2cells",
    ],
)
@pytest.mark.parametrize("is_stored", [False, True])
def test_following_hints_wins_with_no_position_twice(name, is_stored):
    game, (text, solution) = GAMES[name], sample(name, "win")
    cards, known = game.parse_deal(text), solution if is_stored else None
    line = wander(game, cards, parse_line(solution)[:20], 4, random.Random(name))
    del line[hint(text, format_line(line), name, solution=known).last_winnable :]
    seen = set()
    while not game.is_won(table := game.replay(cards, line)):
        assert table.key() not in seen
        seen.add(table.key())
        answer = hint(text, format_line(line), name, solution=known)
        assert (answer.verdict, answer.last_winnable) == ("win", len(line))
        line += parse_line(answer.move)
    assert hint(text, format_line(line), name) == Hint("win", None, len(line))


def test_a_lost_game_names_the_move_that_lost_it():
    game, (text, _) = GAMES["scorpion"], sample("scorpion", "win")
    cards, lost = game.parse_deal(text), 0
    for seed in range(12):
        line = wander(game, cards, (), 45, random.Random(seed))
        verdicts = [hint(text, format_line(line[:kept])).verdict for kept in range(len(line) + 1)]
        if "loss" in verdicts:
            lost += 1
            kept = verdicts.index("loss") - 1
            assert hint(text, format_line(line)) == Hint(
                "loss", None, kept, format_line([line[kept]])
            )
    assert lost


def test_a_deal_that_was_never_winnable():
    assert hint(sample("scorpion", "loss")[0], "deal") == Hint("loss", None, None)


@pytest.mark.parametrize("solution", ["deal", "nonsense"])
def test_a_stored_line_that_does_not_win_is_not_believed(solution):
    assert hint(sample("scorpion", "loss")[0], solution=solution).verdict == "loss"


def test_an_illegal_line_is_refused():
    with pytest.raises(IllegalMoveError, match="Move 2"):
        hint(sample("wasp", "win")[0], "deal deal", "wasp")
