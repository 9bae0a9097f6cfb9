"""The players of Golf and TriPeaks. The careful ones look for the longest run that is in sight.

They deal only when no card fits, except that a restless player now and then holds a card back.

A *run* is cards played one after another with no deal, such as 5, 6, 7, 6. A *place* is where a
card lies in the layout, and a card is *free* if none overlaps it. See `position`.
"""

from typing import NamedTuple

from dealpool.families.clearing.golf_counts import KINGS
from dealpool.families.clearing.golf_steps import make_move, playable
from dealpool.families.clearing.opening import (
    Deck,
    DeckDealer,
    Opening,
    lay_out_deal,
    opening_of,
    show,
)
from dealpool.families.clearing.position import (
    Place,
    Places,
    Position,
    can_deal,
    card_at,
    first_of,
    stock_of,
    take,
)
from dealpool.games import Game
from dealpool.grading.choice import Chooser, consider, is_tempted
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code, waste_code
from dealpool.kernels.jit import helper
from dealpool.kernels.records import (
    Array,
    Struct,
    dtype_of,
    local_copy,
    local_record,
    sized,
)

_FORESIGHT = 6  # how many cards of a run a careful player imagines
_TOP_SCORE = 6  # that of the best move, and the highest that `consider` heeds
_MOST_PLAYABLE = 8  # the cards of two ranks
# Runs multiply with the free cards, so with more than this many a player imagines only short ones.
_FEW_FREE, _SHORT_FORESIGHT = 10, 2


class _Path(Struct):
    """The stack of the search in `_worth`, with an entry for each card of the run."""

    layout: Array[Places] = sized(_FORESIGHT)  # before that card is played
    free: Array[Places] = sized(_FORESIGHT)  # likewise
    untried: Array[Places] = sized(_FORESIGHT)  # the other cards that could be played there


class _Worths(Struct):
    of_choice: Array[int] = sized(_MOST_PLAYABLE)  # the `_worth` of each card that can be played


# By whether king and ace are neighbours. If not, a wasted deal is far harder to make up for.
_CASUALS = {True: Casual(0.3, 0.55, 0.15), False: Casual(0.6, 0.12, 0.28)}


def ladder(game: Game, scale: Scale) -> Ladder:
    rule = KINGS.index(game.rules.clear.kings)
    players = GolfPlayers(scale, opening_of(game), rule)
    casual = _CASUALS[game.rules.clear.kings == "wrap"]
    return Ladder(game, players, dtype_of(Position), DeckDealer, casual)  # type: ignore[arg-type]


class GolfPlayers(NamedTuple):
    """The `Players` whose games grade a deal."""

    scale: Scale
    opening: Opening
    rule: int  # an index into `KINGS`

    def lay_out(self, table: Position, deal: Deck) -> None:
        """Set up the opening, and show the player the waste and the layout's face-up cards."""
        lay_out_deal(table, self.opening, deal)
        table.top = card_at(table, table.turned - 1)

    def weigh_moves(self, table: Position, chooser: Chooser) -> None:
        """Consider each card that fits, and a deal if none does or the player is tempted.

        A careful player scores each card by how far its run falls short of the best one.
        """
        places, worths = playable(self.rule, table), local_record(_Worths)
        if table.layout and can_deal(table) and (not places or is_tempted(chooser)):
            consider(chooser, DEAL_CODE, _TOP_SCORE)
        best, rest, looks_ahead = 0, places, chooser.care > 0 and popcount(places) > 1
        for choice in range(popcount(places)):
            worths.of_choice[choice] = _worth(self.rule, table, lowest(rest)) if looks_ahead else 0
            best, rest = max(best, worths.of_choice[choice]), without_lowest(rest)
        for choice in range(popcount(places)):
            move = waste_code(card_at(table, lowest(places)))
            consider(chooser, move, _TOP_SCORE - best + worths.of_choice[choice])
            places = without_lowest(places)

    def play(self, table: Position, move: Code, deal: Deck) -> None:
        """Make a move, and show the player the card that it deals or the cards that it frees."""
        was_free, stock = table.free, stock_of(table)
        show(table, deal, first_of(stock) if move == DEAL_CODE else 0)
        make_move(table, move)
        show(table, deal, table.free & ~was_free)

    def shortfall(self, table: Position) -> int:
        return popcount(table.layout)


@helper
def _worth(rule: int, table: Position, first: Place) -> int:
    """The score of the best run that starts at the place `first`, by the cards in sight.

    That is two points per card played, and one per card that is free afterwards.
    """
    position, path = local_copy(table), local_record(_Path)
    path.layout[0], path.free[0], path.untried[0] = table.layout, table.free, bit(first)
    foresight = _FORESIGHT if popcount(table.free) <= _FEW_FREE else _SHORT_FORESIGHT
    best = depth = 0
    while depth >= 0:
        if not path.untried[depth]:
            depth -= 1
            continue
        place = lowest(path.untried[depth])
        path.untried[depth] = without_lowest(path.untried[depth])
        position.layout, position.free = path.layout[depth], path.free[depth]
        position.top = card_at(position, place)
        take(position, place)
        best = max(best, 2 * (depth + 1) + popcount(position.free))
        if depth + 1 < foresight:
            depth += 1
            path.layout[depth], path.free[depth] = position.layout, position.free
            path.untried[depth] = playable(rule, position)
    return best
