"""FreeCell's grades, against what the players know nothing of."""

from collections import Counter
from statistics import mean

import pytest

from dealpool.deals.levels import Difficulty
from dealpool.families import solver_for
from dealpool.games import GAMES, variants_of
from dealpool.games.shuffles import microsoft_deck, uniform_decks
from dealpool.jobs.grades import grade
from dealpool.search.outcome import WON, Effort


def wins(game, shuffles):
    decks = uniform_decks(game, "levels", 0, shuffles)
    verdicts = solver_for(game).screen(decks, Effort(budget=0.01)).verdicts
    return {tuple(deck) for deck, code in zip(decks.tolist(), verdicts, strict=True) if code == WON}


@pytest.mark.parametrize("game", variants_of("freecell").values(), ids=lambda game: game.name)
def test_each_level_holds_about_a_quarter(game):
    deals = wins(game, 1_000 if game.rules.cells.count == 1 else 220)
    levels = Counter(grade(game, cards).difficulty for cards in deals)
    assert all(0.15 < levels[level] / len(deals) < 0.35 for level in Difficulty)


def test_deals_that_need_more_cells_are_rated_harder():
    one, two, four = (
        wins(GAMES["freecell"].but(cells={"count": cells}), 200) for cells in (1, 2, 4)
    )
    ratings = [
        mean(grade(GAMES["freecell"], cards).rating for cards in deals)
        for deals in (one, two - one, four - two)
    ]
    assert ratings[0] + 5 < ratings[1] < ratings[2] - 5


@pytest.mark.parametrize("number", [617, 1941])
def test_the_famously_hard_numbers_are_for_experts(number):
    assert grade(GAMES["freecell"], microsoft_deck(number)).difficulty is Difficulty.EXPERT
