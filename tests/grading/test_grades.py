"""A grade is a pure function of the game and the cards."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import numpy as np
import pytest

from dealpool.deals.levels import Difficulty, parse_difficulty
from dealpool.errors import InputError
from dealpool.families import family_of, ladder_for
from dealpool.games import GAMES
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.rounds import CAREFUL, CARELESS, TALLY, TURN, UNDOING
from dealpool.jobs.grades import grade
from tests.families.scorpion.small_tables import FAMILY
from tests.grading.watching import WINS, deals_for

BASES = [game for game in GAMES.values() if game.name == game.base]

# By game and grader version. Never edit an entry: stored grades were made by it. Raise the
# family's version, and add entries for that.
PINNED_GRADES = {
    ("scorpion", 1): [(100, "expert"), (45, "hard")],
    ("wasp", 1): [(27, "easy"), (91, "expert")],
    ("scorpion-stuck", 1): [(72, "hard"), (23, "medium")],
    ("scorpion-stay", 1): [(67, "hard"), (100, "expert")],
    ("scorpion-stuck-stay", 1): [(69, "hard"), (0, "easy")],
    ("scorpion-3x3", 1): [(25, "medium"), (86, "expert")],
    ("scorpion-4x4", 1): [(100, "expert"), (72, "hard")],
    ("wasp-stuck", 1): [(48, "hard"), (52, "hard")],
    ("wasp-stay", 1): [(100, "expert"), (100, "expert")],
    ("wasp-stuck-stay", 1): [(91, "expert"), (71, "expert")],
    ("wasp-3x3", 1): [(14, "easy"), (38, "medium")],
    ("yukon", 1): [(30, "easy"), (69, "hard")],
    ("spider1", 1): [(28, "hard"), (24, "hard")],
    ("spider2", 1): [(20, "easy"), (100, "expert")],
    ("spider4", 1): [(12, "easy"), (94, "expert")],
    ("spiderette", 1): [(0, "easy"), (3, "easy")],
    ("klondike1", 1): [(83, "expert"), (85, "expert")],
    ("klondike3", 1): [(100, "expert"), (88, "hard")],
    ("klondike3-3pass", 1): [(100, "expert"), (100, "expert")],
    ("klondike3-1pass", 1): [(34, "easy"), (45, "easy")],
    ("freecell", 1): [(40, "expert"), (10, "easy")],
    ("freecell-3cells", 1): [(26, "easy"), (27, "easy")],
    ("freecell-2cells", 1): [(57, "easy"), (93, "hard")],
    ("freecell-1cell", 1): [(50, "easy"), (100, "expert")],
    ("freecell", 2): [(56, "expert"), (19, "easy")],
    ("freecell-3cells", 2): [(26, "easy"), (27, "easy")],
    ("freecell-2cells", 2): [(57, "easy"), (93, "hard")],
    ("freecell-1cell", 2): [(50, "easy"), (100, "expert")],
    ("tripeaks", 1): [(42, "hard"), (27, "medium")],
    ("golf", 1): [(45, "easy"), (100, "expert")],
    ("pyramid", 1): [(34, "medium"), (11, "easy")],
}
PINNED_SCALES = {
    ("scorpion", 1): (17, 42, 81, 50, 8),
    ("wasp", 1): (29, 47, 67, 50, 24),
    ("yukon", 1): (35, 52, 73, 100, 48),
    ("spider1", 1): (16, 22, 33, 120, 24),
    ("spider2", 1): (59, 70, 83, 150, 16),
    ("spider4", 1): (51, 69, 86, 150, 16),
    ("spiderette", 1): (16, 41, 78, 80, 24),
    ("klondike1", 1): (6, 25, 78, 140, 24),
    ("klondike3", 1): (57, 84, 96, 125, 24),
    ("freecell", 1): (12, 22, 38, 90, 6),
    ("freecell", 2): (20, 36, 56, 90, 6),
    ("tripeaks", 1): (16, 38, 67, 45, 12),
    ("golf", 1): (46, 70, 88, 50, 12),
    ("pyramid", 1): (15, 43, 89, 70, 12),
}


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.strip()


@pytest.mark.parametrize("game", {row.game: None for row in WINS}, ids=lambda game: game.name)
def test_grades_do_not_change_without_the_version(game):
    grades = [astuple(grade(game, row.cards))[:2] for row in WINS if row.game == game]
    assert grades == PINNED_GRADES[game.name, family_of(game).grader_version]


@pytest.mark.parametrize("game", BASES, ids=lambda game: game.name)
def test_scales_do_not_change_without_the_version(game):
    scale = ladder_for(game).players.scale
    assert scale == PINNED_SCALES[game.name, family_of(game).grader_version]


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
        tally = np.zeros(1, TALLY)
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


def test_elos_do_not_change_without_the_version():
    rows = [row for row in WINS if row.game.name in ("scorpion", "wasp")]
    assert family_of(rows[0].game).grader_version == 1
    assert [grade(row.game, row.cards).elo for row in rows] == [2594, 1648, 1487, 2483]
