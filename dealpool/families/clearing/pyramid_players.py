"""The players of Pyramid. They take every king, and the careful ones prefer the pyramid's cards.

None remembers the stock. They deal only when no pair would take a card from the pyramid, except
that a restless player now and then holds a pair back.

The *layout* is the pyramid, and the *row* is the waste and the stock. See `position`.
"""

from typing import NamedTuple

from dealpool.families.clearing.position import (
    Places,
    Position,
    can_deal,
    first_of,
    lay_out_deal,
    row_tops,
    show,
    uncovered,
)
from dealpool.families.clearing.pyramid_matching import SHAPE
from dealpool.families.clearing.pyramid_steps import (
    kings_in_reach,
    make_move,
    mates_among,
    removal_code,
    usable,
)
from dealpool.games import Game
from dealpool.grading.choice import Chooser, consider, is_tempted
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import dtype_of

# By the passes, and whether all must be cleared: the scale, which starts with the ratings at which
# medium, hard and expert begin; and how many cards may be left in a game that counts as won. Under
# the house rules, whole wins are too rare to tell the harder deals apart.
_GRADING = {
    (3, False): (Scale(15, 43, 89, win_length=70, most_rounds=12), 0),
    (3, True): (Scale(9, 33, 74, win_length=70, most_rounds=8), 8),
    (2, False): (Scale(15, 43, 94, win_length=55, most_rounds=8), 3),
    (2, True): (Scale(7, 24, 56, win_length=55, most_rounds=8), 12),
    (1, False): (Scale(20, 52, 89, win_length=40, most_rounds=8), 5),
    (1, True): (Scale(26, 62, 100, win_length=40, most_rounds=8), 12),
}


def ladder(game: Game) -> Ladder:
    """The grader, for the game's passes and whether the waste and stock must be cleared too."""
    passes, clears_all = game.rules.stock.passes, game.rules.clear.all
    assert passes is not None
    scale, spare = _GRADING[passes, clears_all]
    players = PyramidPlayers(scale, passes, clears_all, spare)
    return Ladder(game, players, dtype_of(Position))


class PyramidPlayers(NamedTuple):
    """The `Players` whose games grade a deal."""

    scale: Scale
    passes: int
    clears_all: bool
    spare: int
    """How many cards may be left in a game that counts as won."""

    def lay_out(self, table: Position, deal: FullDeal) -> None:
        """Set up the opening, and show the player the pyramid and the stock's top card."""
        lay_out_deal(table, SHAPE, deal)
        table.passes = self.passes - 1
        show(table, deal, table.layout | row_tops(table))

    def weigh_moves(self, table: Position, chooser: Chooser) -> None:
        """Take a king if one is in reach, or else consider each pair.

        A deal is considered if no pair removes a card that must go, or the player is tempted.
        """
        if not _cards_owed(table, self.clears_all):
            return
        kings, places, may_deal = kings_in_reach(table), usable(table), True
        if kings:
            consider(chooser, removal_code(table, first_of(kings)), 0)
            return
        while places:
            place = lowest(places)
            places = without_lowest(places)
            mates = mates_among(table, place, places)
            while mates:
                pair = bit(place) | first_of(mates)
                consider(chooser, removal_code(table, pair), _score(table, pair))
                may_deal &= pair & table.layout == 0 and not self.clears_all
                mates = without_lowest(mates)
        if can_deal(table) and (may_deal or is_tempted(chooser)):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Position, move: Code, deal: FullDeal) -> None:
        """Make a move, and show the player the new tops of the waste and the stock."""
        make_move(table, move)
        show(table, deal, row_tops(table))

    def is_won(self, table: Position) -> bool:
        return _cards_owed(table, self.clears_all) <= self.spare


@inlined
def _cards_owed(table: Position, clears_all: bool) -> int:
    """How many cards must still be removed to win."""
    return popcount(table.layout) + clears_all * popcount(table.row)


@inlined
def _score(table: Position, pair: Places) -> int:
    """The score for removing the set `pair`: 2 per pyramid card, and 1 per card freed, less 1."""
    layout = table.layout & ~pair
    freed = uncovered(SHAPE, layout, layout & ~table.free)
    return 2 * popcount(pair & table.layout) + popcount(freed) - 1
