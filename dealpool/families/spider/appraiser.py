"""The weights by which each Spider's planner turns `traits` into the odds of a win."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.blind.planner import MOST_TRAITS, PHASES, Tally
from dealpool.families.spider.moves import Form, form_of
from dealpool.families.spider.rules import FOUR_SUITS, ONE_SUIT, SPIDERETTE, TWO_SUITS
from dealpool.families.spider.traits import TRAITS, count_traits, deals_left
from dealpool.games import Game
from dealpool.kernels.piles import Piles
from dealpool.kernels.records import Array, Grid

_DECKS = (ONE_SUIT, TWO_SUITS, FOUR_SUITS, SPIDERETTE)
_LATE = 2  # deals left

# From `python -m benchmarks.appraising GAME`. Each game has a column for each phase: with more than
# two deals left, with one or two, and with none.
_FITTED = {
    #                              spider2,              spider4,              spiderette
    "disorder":                   (   -9,   -10,   -11,    -18,   -20,   -20,    -35,   -39,   -42),
    "face_down":                  (   36,    39,    46,   -442,  -413,  -395,   -455,  -452,  -355),
    "has_face_down":              (  -12,    49,    66,    195,    48,  -188,    439,   339,   174),
    "one_face_down":              (   98,  -122,  -269,    432,   831,  1253,   -386,  -337,  -383),
    "turned_up":                  ( 1901,  3599,  5398,   1484,  2237,  2863,   2814,  3915,  5174),
    "breaks":                     ( -366,  -405,  -403,   -162,  -211,  -183,   -131,  -170,  -206),
    "other_suits":                ( -143,   -76,  -147,    549,   572,   645,    702,   787,   849),
    "on_lower":                   ( -329,  -470,  -537,   -128,  -241,  -270,     72,    33,   -73),
    "breaks_over_face_down":      (   87,   208,   282,   -119,  -187,  -150,   -161,  -220,  -254),
    "other_suits_over_face_down": (    7,   146,   450,     73,   154,   208,    153,   302,   435),
    "other_suits_on_top":         ( -161,  -212,  -605,     11,   -41,  -188,    212,   150,   211),
    "kings_that_bury":            ( -609,  -387,  -450,   -531,  -265,  -258,   -376,   -56,   -38),
    "face_down_under_king":       ( -139,  -107,  -106,   -278,  -233,  -136,   -352,  -546,  -482),
    "in_order":                   (   43,    45,  -212,   -162,  -176,  -427,    -53,   -56,   -94),
    "one_run":                    ( -231,  -224,  -481,   -707,  -644,  -846,    -20,  -500,  -833),
    "one_break":                  ( -130,  -152,   -57,    -34,   162,   968,    142,   370,   206),
    "sequence_on_face_down":      (   98,    10,  -266,    -40,    -6,   -69,    148,    99,    75),
    "run_on_face_down":           ( -102,  -385,  -711,   -118,  -137,  -211,    343,   173,   188),
    "king_at_foot":               (-1352, -1288, -2063,  -1401, -1277, -1542,  -2126, -2528, -2357),
    "rank_at_foot":               (   32,    63,    49,    -54,   -10,     4,    -95,   -76,   -62),
    "ace_at_end":                 ( -731, -1068, -2092,   -777, -1064, -1553,  -1693, -1531, -1813),
    "in_runs":                    (   14,    14,    14,     21,    30,    31,     28,    23,     2),
    "few_obstacles":              (   22,    24,    16,     41,    34,    20,     22,    21,    11),
    "few_runs":                   (   21,    24,    18,     31,    24,     6,     27,     9,   -14),
    "can_leave":                  (  647,  1074,  1985,    751,   893,  1504,   1369,  1188,  1492),
    "can_leave_next":             (  139,   617,   850,    356,   240,   402,    164,    97,  -537),
    "parents_to_come":            (  -23,   -99,  -366,      3,    -8,  -244,     29,    -9,   109),
    "always":                     (43295, 35511, 38864,  21016, 19653, 13616,  27489, 25974, 16230),
    "deals_left":                 ( 3244,  7540,  5655,    822,  3963,  2972,  -2200,  2905,  2179),
    "space":                      ( 3631,  5235,  8039,   2618,  4087,  8614,  -1550,  -431,  2337),
    "more_spaces":                (  934,  1210,  1814,    353,   722,  1437,    418,   494,   660),
    "end_ranks":                  (  222,    71,  -362,    -11,  -157,  -386,     -4,  -687,  -541),
    "fitting":                    (    3,    10,   145,    222,   111,   207,    170,   154,   377),
    "fitting_in_suit":            ( -109,  -363,  -336,   -319,  -367,  -440,   -334,  -343,  -154),
    "suits_home":                 (  433,   496,   558,   -401,  -597,  -623,    361,   480,   790),
    "any_suit_home":              ( -415, -1247, -2597,    186,  -286, -1245,    399,   518,  1167),
    "best_suit":                  (   40,   108,     4,    163,   106,    87,     74,    55,    52),
    "whole_suits":                ( -491,  -307,  -192,    575,   865,  1413,   2523,  3335,  3680),
    "links_of_whole_suit":        (   51,    55,    12,    -34,   -65,   -33,     -6,   -20,   -41),
    "orphans":                    ( -278,  -331,  -343,   -403,  -362,  -246,   -450,  -384,  -335),
    "nearest_space":              (  -44,   -86,  -144,    -18,   -88,  -126,    -19,   -48,   -14),
    "next_nearest_space":         (  -30,   -64,  -176,      3,     4,     6,      8,   -30,   -67),
}  # fmt: skip
# One suit is won too often for a fit to tell much, so it goes by its disorder.
_ONE_SUIT = {"disorder": -11, "always": 31_000, "deals_left": 11_000}


def _weights() -> NDArray[np.int64]:
    """By game, phase and trait."""
    weights = np.zeros((len(_DECKS) * PHASES, MOST_TRAITS), np.int64)
    for index, trait in enumerate(TRAITS):
        weights[:, index] = [_ONE_SUIT.get(trait, 0)] * PHASES + [*_FITTED[trait]]
    return weights.reshape(len(_DECKS), PHASES, MOST_TRAITS)


WEIGHTS = _weights()


class SpiderAppraiser(NamedTuple):
    """Spider's `blind.planner.Appraiser`."""

    form: Form
    deck: int
    """Which game's weights it takes."""

    def put_weights(self, weights: Grid[int]) -> None:
        """Copy this game's weights into the planner's grid, by phase and trait."""
        for phase in range(PHASES):
            for trait in range(MOST_TRAITS):
                weights[phase, trait] = WEIGHTS[self.deck, phase, trait]

    def add_traits(self, table: Piles, unseen: Array[int], tally: Tally) -> None:
        """Add a position's traits to the tally, and set the phase whose weights apply.

        That is 0 with more than `_LATE` deals left, 2 with none, and 1 in between.
        """
        count_traits(self.form, table, unseen, tally)
        deals = deals_left(self.form, table)
        tally.phase = 0 if deals > _LATE else 1 if deals else 2


def appraiser(game: Game) -> SpiderAppraiser:
    return SpiderAppraiser(form_of(game), _DECKS.index(game.rules.suits))
