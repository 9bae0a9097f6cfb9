import random
import subprocess
import sys

import pytest

from dealpool import Hint, IllegalMoveError, hint
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line, parse_line
from dealpool.games.shuffles import uniform_decks
from dealpool.play import history
from dealpool.search.outcome import Outcome, Verdict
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


@pytest.fixture
def searches(monkeypatch):
    """The tables that hints search with their whole effort. No glance decides anything."""
    tables, prove = [], history.prove

    def prove_slowly(game, table, effort):
        if effort.budget < 1:
            return Outcome(Verdict.UNKNOWN, "search")
        tables.append(table)
        return prove(game, table, effort)

    monkeypatch.setattr(history, "prove", prove_slowly)
    monkeypatch.setattr(history, "_outcomes", history._Outcomes())
    return tables


def test_the_whole_effort_goes_to_the_players_position_and_its_line_is_remembered(searches):
    game, (text, solution) = GAMES["spider2"], sample("spider2", "win")
    line = [*parse_line(solution)[:12]]
    asked = game.replay(game.parse_deal(text), line)
    for _ in range(20):
        line += parse_line(hint(text, format_line(line), game.name).move)
    assert searches == [asked]


@pytest.mark.usefixtures("searches")
@pytest.mark.parametrize("name", ["spider2", "freecell"])
def test_hints_that_need_the_whole_effort_and_have_no_memory_repeat_no_position(name, monkeypatch):
    monkeypatch.setattr(history, "_OUTCOMES_KEPT", 0)
    game, (text, _) = GAMES[name], sample(name, "win")
    cards, line, seen = game.parse_deal(text), [], set()
    while len(line) < 40:
        key = game.replay(cards, line).key()
        assert key not in seen
        seen.add(key)
        line += parse_line(hint(text, format_line(line), name).move)


def test_an_undecided_hint_suggests_the_blind_move_and_says_where_a_win_is_proven(cli):
    game, (text, solution) = GAMES["spider4"], sample("spider4", "win")
    line = format_line(wander(game, game.parse_deal(text), (), 6, random.Random(1)))
    answer = hint(text, line, game.name, solution=solution, budget=1e-5)
    assert (answer.verdict, answer.move) == ("unknown", None)
    assert answer.suggestion == hint(text, line, game.name, no_peek=True).move is not None
    assert answer.last_winnable in range(6)
    said = cli("hint", "--game", game.name, "--cards", text, "--line", line, "--budget", 1e-5).out
    assert f"Try {answer.suggestion}, which is not proven to win." in said


@pytest.mark.parametrize("no_peek", [False, True])
def test_an_undecided_hint_suggests_a_move_where_no_card_is_hidden(no_peek):
    game = GAMES["mrsmop"]
    (deck,) = uniform_decks(game, "open", 0, 1).tolist()
    line = wander(game, deck, (), 2, random.Random(1))
    answer = hint(format_cards(deck), format_line(line), game.name, budget=1e-6, no_peek=no_peek)
    assert (answer.verdict, answer.move) == ("unknown", None)
    table = game.replay(deck, line)
    assert answer.suggestion in [format_line([move]) for move in game.legal_moves(table)]


def test_the_first_hint_of_a_stored_line_loads_no_solver():
    text, solution = sample("yukon", "win")
    script = (
        "import sys, dealpool\n"
        f"print(dealpool.hint({text!r}, game='yukon', solution={solution!r}).move)\n"
        "print('numba' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == [solution.split()[0], "False"]
