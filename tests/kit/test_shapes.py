"""solver.js beside Python, on clearing games of invented shapes."""

import random
import shutil

import pytest

import dealpool
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import uniform_decks
from tests.families.clearing.test_shapes import games_of_all_sizes
from tests.kit.test_solver import BUDGET, ask

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """A kit that was written with no knowledge of these games."""
    folder = tmp_path_factory.mktemp("shapes") / "kit"
    dealpool.kit(folder, ["tripeaks", "pyramid"])
    return folder


@pytest.mark.parametrize("by", ["chain", "pairs"])
def test_one_module_gives_the_verdicts_and_hints_of_python_for_every_shape(kit, by):
    chance, questions, expected = random.Random(by), [], []
    for game in games_of_all_sizes(chance, by) + games_of_all_sizes(chance, by):
        for cards in map(format_cards, uniform_decks(game, "kit", 0, 2).tolist()):
            decision = dealpool.solve(cards, game, budget=BUDGET)
            moves = (decision.solution or "").split()
            line = " ".join(moves[: chance.randint(0, len(moves))])
            asked = {"game": game.record(), "cards": cards, "line": line, "budget": BUDGET}
            questions.append({"kind": "solve", **asked})
            expected.append({"verdict": decision.verdict, "solution": decision.solution})
            for is_blind in (False, True):
                hint = dealpool.hint(cards, line, game, budget=BUDGET, no_peek=is_blind)
                questions.append({"kind": "hint", **asked, "noPeek": is_blind})
                expected.append(hint.record())
    assert ask(kit, questions) == expected
    assert {"win", "loss"} <= {answer["verdict"] for answer in expected}
