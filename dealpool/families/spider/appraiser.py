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
    "disorder":                   (   -8,   -10,   -11,    -18,   -20,   -20,    -35,   -39,   -42),
    "face_down":                  (   31,    28,    26,   -442,  -413,  -395,   -455,  -452,  -355),
    "has_face_down":              (  113,   112,   109,    195,    48,  -188,    439,   339,   174),
    "one_face_down":              (   27,  -309,  -229,    432,   831,  1253,   -386,  -337,  -383),
    "turned_up":                  ( 1737,  2601,  3157,   1484,  2237,  2863,   2814,  3915,  5174),
    "breaks":                     ( -301,  -352,  -324,   -162,  -211,  -183,   -131,  -170,  -206),
    "other_suits":                ( -344,  -282,  -218,    549,   572,   645,    702,   787,   849),
    "on_lower":                   ( -376,  -399,  -340,   -128,  -241,  -270,     72,    33,   -73),
    "breaks_over_face_down":      (  -61,   -63,   -22,   -119,  -187,  -150,   -161,  -220,  -254),
    "other_suits_over_face_down": (  225,   219,   232,     73,   154,   208,    153,   302,   435),
    "other_suits_on_top":         ( -319,  -390,  -474,     11,   -41,  -188,    212,   150,   211),
    "kings_that_bury":            ( -927,  -649,  -528,   -531,  -265,  -258,   -376,   -56,   -38),
    "face_down_under_king":       ( -234,  -154,   -53,   -278,  -233,  -136,   -352,  -546,  -482),
    "in_order":                   (   76,    92,   -72,   -162,  -176,  -427,    -53,   -56,   -94),
    "one_run":                    ( -129,  -150,  -293,   -707,  -644,  -846,    -20,  -500,  -833),
    "one_break":                  ( -222,   -39,   202,    -34,   162,   968,    142,   370,   206),
    "sequence_on_face_down":      (  -11,    68,    37,    -40,    -6,   -69,    148,    99,    75),
    "run_on_face_down":           (  -30,    92,    91,   -118,  -137,  -211,    343,   173,   188),
    "king_at_foot":               (-1157, -1670, -2334,  -1401, -1277, -1542,  -2126, -2528, -2357),
    "rank_at_foot":               (   44,    64,    54,    -54,   -10,     4,    -95,   -76,   -62),
    "ace_at_end":                 ( -538,  -746,  -777,   -777, -1064, -1553,  -1693, -1531, -1813),
    "in_runs":                    (   18,     9,     3,     21,    30,    31,     28,    23,     2),
    "few_obstacles":              (   16,    17,    11,     41,    34,    20,     22,    21,    11),
    "few_runs":                   (   16,    16,     9,     31,    24,     6,     27,     9,   -14),
    "can_leave":                  (  658,   890,  1572,    751,   893,  1504,   1369,  1188,  1492),
    "can_leave_next":             (  243,   166,   302,    356,   240,   402,    164,    97,  -537),
    "parents_to_come":            (  -86,  -274,  -383,      3,    -8,  -244,     29,    -9,   109),
    "always":                     (44848, 44130, 37782,  21016, 19653, 13616,  27489, 25974, 16230),
    "deals_left":                 ( 1903,  5633,  4225,    822,  3963,  2972,  -2200,  2905,  2179),
    "space":                      ( 3103,  4286,  5525,   2618,  4087,  8614,  -1550,  -431,  2337),
    "more_spaces":                (  416,   528,   772,    353,   722,  1437,    418,   494,   660),
    "end_ranks":                  (  157,   -15,    36,    -11,  -157,  -386,     -4,  -687,  -541),
    "fitting":                    (   67,    -8,    23,    222,   111,   207,    170,   154,   377),
    "fitting_in_suit":            (  -46,   -53,  -108,   -319,  -367,  -440,   -334,  -343,  -154),
    "suits_home":                 (  397,   417,   409,   -401,  -597,  -623,    361,   480,   790),
    "any_suit_home":              ( -590, -1707, -2692,    186,  -286, -1245,    399,   518,  1167),
    "best_suit":                  (  -68,   -72,   -73,    163,   106,    87,     74,    55,    52),
    "whole_suits":                ( -210,  -787,  -390,    575,   865,  1413,   2523,  3335,  3680),
    "links_of_whole_suit":        (   15,     3,    66,    -34,   -65,   -33,     -6,   -20,   -41),
    "orphans":                    ( -337,  -374,  -269,   -403,  -362,  -246,   -450,  -384,  -335),
    "nearest_space":              (  -48,   -98,  -151,    -18,   -88,  -126,    -19,   -48,   -14),
    "next_nearest_space":         (  -42,   -52,   -91,      3,     4,     6,      8,   -30,   -67),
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
