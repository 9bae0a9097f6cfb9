"""A grade is a pure function of the game and the cards."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from dealpool.deals.levels import Difficulty, parse_difficulty
from dealpool.errors import InputError
from dealpool.families import ladder_for
from dealpool.games import GAMES
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.ladder import new_tally
from dealpool.grading.rounds import CAREFUL, CARELESS, TURN, UNDOING
from dealpool.jobs.grades import grade
from tests.families.scorpion.small_tables import FAMILY
from tests.grading.pinning import GRADED, pin
from tests.grading.watching import WINS, deals_for

BASES = [game for game in GAMES.values() if game.name == game.base]

# Stored grades were made by these. Change an entry only along with its family's `grader_version`.
PINNED = json.loads(Path(__file__).with_name("pinned_grades.json").read_text())


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.strip()


@pytest.mark.parametrize("game", GRADED, ids=lambda game: game.name)
def test_scales_and_grades_do_not_change_without_the_version(game):
    assert pin(game) == PINNED[game.name]


@pytest.mark.parametrize("game", FAMILY, ids=lambda game: game.name)
def test_scorpions_house_rules_share_the_scale_of_their_base_game(game):
    assert ladder_for(game).players.scale == ladder_for(GAMES[game.base]).players.scale


@pytest.mark.parametrize("game", BASES, ids=lambda game: game.name)
def test_a_level_starts_at_its_threshold(game):
    scale = ladder_for(game).players.scale
    starts = [0, scale.medium, scale.hard, scale.expert, 101]
    for level, start, stop in zip(Difficulty, starts, starts[1:], strict=False):
        assert start < stop
        assert {scale.level(rating) for rating in range(start, stop)} == {level}


@pytest.mark.parametrize("game", BASES, ids=lambda game: game.name)
def test_the_rating_follows_the_published_formula(game):
    ladder = ladder_for(game)
    for cards in deals_for(game):
        tally = new_tally(0, 16, ladder.players.scale.most_rounds)
        rating = ladder.play(cards, tally, np.empty(0, TURN))
        games, wins, moves = tally[0][["games", "wins", "moves"]]
        shares = [
            wins[CARELESS] / games[CARELESS],
            wins[CAREFUL] / games[CAREFUL],
            min(1, ladder.players.scale.win_length * wins[UNDOING] / moves[UNDOING]),
        ]
        assert -0.03 <= 100 * (1 - np.mean(np.sqrt(shares))) - rating < 1
        assert rating == grade(game, cards).rating


def test_a_deal_that_nobody_can_win_is_rated_100():
    game = GAMES["scorpion"]
    cards = list(game.deck)
    # The first face-up card of column 1 goes on its face-down parent, where it can never move.
    cards[14], cards[22] = cards[22], cards[14]
    assert grade(game, cards).rating == 100


@pytest.mark.parametrize("name", ["scorpion", "wasp", "yukon"])
def test_other_random_choices_give_other_ratings_but_mostly_the_same_level(name):
    ladder = ladder_for(GAMES[name])
    decks = uniform_decks(ladder.game, "agreement", 0, 2000 if name == "scorpion" else 250).tolist()
    pairs = [(ladder.grade(cards), ladder.grade(cards, seed=1)) for cards in decks]
    won = [(first, second) for first, second in pairs if min(first.rating, second.rating) < 100]
    assert np.mean([first.rating != second.rating for first, second in won]) > 0.5
    assert np.mean([first.difficulty == second.difficulty for first, second in won]) >= 0.85


@pytest.mark.parametrize("cards", [range(51), range(1, 53), [0, *range(51)]])
def test_cards_that_are_not_the_games_deck_are_refused(cards):
    with pytest.raises(InputError, match="not the cards of wasp"):
        grade(GAMES["wasp"], cards)


def test_threads_get_the_same_grades():
    rows = WINS * 8
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda row: grade(row.game, row.cards), rows))
    assert together == [grade(row.game, row.cards) for row in rows]


def test_a_second_process_loads_every_ladder_from_the_cache():
    expected = [(grade(game, game.deck).rating, True, 0) for game in BASES]
    assert python(f"""
from dealpool.games import GAMES
from dealpool.grading.rounds import rate
from dealpool.jobs.grades import grade
def load(game):
    rating, stats = grade(game, game.deck).rating, rate.stats
    return rating, bool(stats.cache_hits), stats.cache_misses.total()
print([load(GAMES[name]) for name in {[game.name for game in BASES]}])
""") == str(expected)


def test_importing_the_levels_loads_nothing_heavy():
    code = "import sys, dealpool.deals.levels; print({'numpy', 'numba'} & set(sys.modules))"
    assert python(code) == "set()"


def test_levels_are_read_in_any_case_and_unknown_ones_refused():
    assert parse_difficulty(" Hard ") is Difficulty.HARD
    with pytest.raises(InputError, match="easy, medium, hard, expert"):
        parse_difficulty("brutal")
