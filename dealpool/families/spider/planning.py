"""Each Spider's blind player: the planner, with a judgement that was fitted by self-play."""

from dealpool.blind.advisor import Calibration
from dealpool.blind.arranging import LONGEST_PLAN
from dealpool.blind.planner import Planner, Plans, Thought
from dealpool.blind.player import BlindPlayer
from dealpool.families.spider.appraiser import appraiser
from dealpool.families.spider.arranger import Judgement, SpiderArranger
from dealpool.families.spider.disorder import AssessedPiles
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.rules import (
    FOUR_SUITS,
    ONE_SUIT,
    SPIDERETTE,
    TWO_SUITS,
    deals_into_spaces,
)
from dealpool.games import Game
from dealpool.kernels.records import dtype_of

WORKSPACE = dtype_of(Plans[AssessedPiles])

_COST_OF_A_SPACE_BEFORE_A_DEAL = 150

# Each game's `Judgement`, from `python -m benchmarks.fitting planner GAME`. One suit is won too
# often for the fit to tell much, so its `face_down` is taken from two suits.
_WEIGHTS = {
    #                    spider1, spider2, spider4, spiderette
    "face_down":         (140,  137,  23,   47),
    "other_suit":        (0,    58,   75,   59),
    "is_break":          (-21,  -27,  2,    8),
    "on_lower":          (6,    7,    5,    8),
    "over_face_down":    (13,   13,   15,   15),
    "over_break":        (0,    4,    -2,   -5),
    "king_buries":       (12,   12,   9,    18),
    "in_run":            (-11,  -16,  -11,  -10),
    "has_face_down":     (34,   36,   43,   52),
    "one_face_down":     (-13,  4,    -4,   -39),
    "obstacles":         (19,   43,   21,   11),
    "runs":              (23,   20,   22,   9),
    "is_in_order":       (-16,  -10,  -13,  -16),
    "king_at_foot":      (11,   12,   4,    -1),
    "rank_at_foot":      (-2,   -1,   -3,   0),
    "ace_at_end":        (6,    15,   11,   7),
    "space":             (-187, -177, -180, -293),
    "more_spaces":       (-86,  -57,  -87,  -38),
    "space_after_stock": (10,   6,    5,    -9),
    "end_rank":          (-45,  -50,  -24,  -20),
    "suit_home":         (-100, -251, -351, -168),
}  # fmt: skip
JUDGEMENTS = {
    suits: Judgement(**{name: row[column] for name, row in _WEIGHTS.items()})
    for column, suits in enumerate((ONE_SUIT, TWO_SUITS, FOUR_SUITS, SPIDERETTE))
}

_THOUGHTS = {  # positions, endings, positions after one; rounds, and rounds for a deal
    ONE_SUIT: Thought(10_000, 8, 100, 1, 3),
    TWO_SUITS: Thought(25_000, 24, 100, 4, 8),
    FOUR_SUITS: Thought(40_000, 32, 180, 5, 12, rivals=8, tells_ends_apart=True),
    SPIDERETTE: Thought(12_000, 24, 200, 4, 10),
}
# `python -m benchmarks.blind GAME` prints the corrections that these need.
_CALIBRATIONS = {
    ONE_SUIT: Calibration(factor=1.8, power=1.2),
    TWO_SUITS: Calibration(factor=1.3, power=0.97),
    FOUR_SUITS: Calibration(factor=3.3, power=0.96),
    SPIDERETTE: Calibration(factor=0.9),
}


def blind_player(game: Game) -> BlindPlayer:
    advisor = planner(game, JUDGEMENTS[game.rules.suits], _THOUGHTS[game.rules.suits])
    return BlindPlayer(advisor, WORKSPACE, LONGEST_PLAN)


def planner(game: Game, judgement: Judgement, thought: Thought) -> Planner[AssessedPiles]:
    """A game's planner. Unless it has `-gaps`, its closing rules count spaces as a cost.

    That makes it fill them when it gets ready for a deal.
    """
    form, cost = form_of(game), _COST_OF_A_SPACE_BEFORE_A_DEAL
    rules = SpiderArranger(form, judgement, parts_runs=False)
    filling = judgement._replace(space=cost, more_spaces=cost)
    closing_rules = (
        rules if deals_into_spaces(game) else SpiderArranger(form, filling, parts_runs=True)
    )
    return Planner(rules, closing_rules, appraiser(game), thought, _CALIBRATIONS[game.rules.suits])
