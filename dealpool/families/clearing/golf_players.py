"""The players of Golf and TriPeaks. The careful ones look for the longest run that is in sight.

They deal only when no card fits, except that a restless player now and then holds a card back.

A *run* is cards played one after another with no deal, such as 5, 6, 7, 6. A *place* is where a
card lies in the layout, and a card is *free* if none overlaps it. See `position`.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.clearing.golf_counts import rule_number
from dealpool.families.clearing.golf_steps import make_move, playable
from dealpool.families.clearing.position import (
    POSITION,
    below,
    can_deal,
    card_at,
    lay_out_deal,
    shape_number,
    show,
    stock_of,
    take,
)
from dealpool.families.clearing.rules import GOLF, TRIPEAKS
from dealpool.games import Game
from dealpool.grading.choice import consider, is_tempted
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import lowest, popcount
from dealpool.kernels.codes import DEAL_CODE, waste_code
from dealpool.kernels.jit import helper
from dealpool.kernels.records import Record, local_copy, local_record, record_type

_FORESIGHT = 6  # how many cards of a run a careful player imagines
_TOP_SCORE = 6
_MOST_FREE = 10  # cards that are free at once

# The stack of the search in `_worth`, with an entry for each card of the run. Each is a set of
# places: the layout and its free cards before that card is played, and the choices not yet tried.
_PATH = record_type(
    layout=(np.int64, _FORESIGHT), free=(np.int64, _FORESIGHT), untried=(np.int64, _FORESIGHT)
)
_WORTHS = record_type(of_choice=(np.int64, _MOST_FREE))

# By game: its scale, which starts with the ratings at which medium, hard and expert begin; and how
# many cards may be left in a game that counts as won. Whole wins of Golf are too rare to tell its
# deals apart, and people who play it score by the cards left in any case.
_GRADING = {
    TRIPEAKS: (Scale(16, 38, 67, win_length=45, most_rounds=12), 0),
    GOLF["end"]: (Scale(46, 70, 88, win_length=50, most_rounds=12), 2),
    GOLF["wrap"]: (Scale(29, 51, 74, win_length=50, most_rounds=12), 1),
    GOLF["dead"]: (Scale(48, 70, 91, win_length=50, most_rounds=12), 3),
}


def ladder(game: Game) -> Ladder:
    scale, spare = _GRADING[game.rules]
    rule = rule_number(game.rules.clear.kings == "wrap", game.rules.clear.kings == "dead")
    players = GolfPlayers(scale, shape_number(game.layout), rule, any(game.face_down), spare)
    return Ladder(game, players, POSITION)


class GolfPlayers(NamedTuple):
    scale: Scale
    shape: int  # from `shape_number`
    rule: int  # from `rule_number`
    hides_covered_cards: bool
    spare: int
    """How many cards may be left in a game that counts as won."""

    def lay_out(self, table: Record, deal: Record) -> None:
        lay_out_deal(table, self.shape, deal)
        layout = table.free if self.hides_covered_cards else table.layout
        show(table, deal, layout | table.row & below(table.turned))
        table.top = card_at(table, table.turned - 1)

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        places, worths = playable(self.rule, table), local_record(_WORTHS)
        if table.layout and can_deal(table) and (not places or is_tempted(chooser)):
            consider(chooser, DEAL_CODE, _TOP_SCORE)
        best, rest, looks_ahead = 0, places, chooser.care > 0 and popcount(places) > 1
        for choice in range(popcount(places)):
            worths.of_choice[choice] = _worth(self.rule, table, lowest(rest)) if looks_ahead else 0
            best, rest = max(best, worths.of_choice[choice]), rest & rest - 1
        for choice in range(popcount(places)):
            move = waste_code(card_at(table, lowest(places)))
            consider(chooser, move, _TOP_SCORE - best + worths.of_choice[choice])
            places &= places - 1

    def play(self, table: Record, move: int, deal: Record) -> None:
        was_free, stock = table.free, stock_of(table)
        show(table, deal, stock & -stock if move == DEAL_CODE else 0)
        make_move(table, move)
        show(table, deal, table.free & ~was_free)

    def is_won(self, table: Record) -> bool:
        return bool(popcount(table.layout) <= self.spare)


@helper
def _worth(rule: int, table: Record, first: int) -> int:
    """The score of the best run that starts at the place `first`, by the cards in sight.

    That is two points per card played, and one per card that is free afterwards.
    """
    position, path = local_copy(table), local_record(_PATH)
    path.layout[0], path.free[0], path.untried[0] = table.layout, table.free, 1 << first
    best = depth = 0
    while depth >= 0:
        if not path.untried[depth]:
            depth -= 1
            continue
        place = lowest(path.untried[depth])
        path.untried[depth] &= path.untried[depth] - 1
        position.layout, position.free = path.layout[depth], path.free[depth]
        position.top = card_at(position, place)
        take(position, place)
        best = max(best, 2 * (depth + 1) + popcount(position.free))
        if depth + 1 < _FORESIGHT:
            depth += 1
            path.layout[depth], path.free[depth] = position.layout, position.free
            path.untried[depth] = playable(rule, position)
    return best
