"""The players of Pyramid. They take every king, and the careful ones prefer the pyramid's cards.

None remembers the stock. They deal only when no pair would take a card from the pyramid, except
that a restless player now and then holds a pair back.

The *layout* is the pyramid, and the *row* is the waste and the stock. See `position`.
"""

from typing import NamedTuple

from dealpool.families.clearing.opening import (
    Deck,
    DeckDealer,
    Opening,
    lay_out_deal,
    opening_of,
    show,
)
from dealpool.families.clearing.position import (
    ENDLESS_PASSES,
    Places,
    Position,
    can_deal,
    first_of,
    row_tops,
    stock_of,
    uncovered,
)
from dealpool.families.clearing.pyramid_steps import (
    kings_in_reach,
    make_move,
    mates_among,
    removal_code,
    usable,
)
from dealpool.games import Game
from dealpool.grading.choice import Chooser, consider, is_tempted
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import dtype_of

_IDLE_TURNS = 2  # A player gives up rather than turn the waste over again with no card removed.


class Played(Position):
    idle_turns: int  # how often the waste has been turned over since a card was removed


_CASUAL = Casual(careless=0.15, careful=0.75, reckless=0.1)


def ladder(game: Game, scale: Scale) -> Ladder:
    passes, clears_all = game.rules.stock.passes or ENDLESS_PASSES, game.rules.clear.all
    players = PyramidPlayers(scale, opening_of(game), passes, clears_all)
    return Ladder(game, players, dtype_of(Played), DeckDealer, _CASUAL)  # type: ignore[arg-type]


class PyramidPlayers(NamedTuple):
    """The `Players` whose games grade a deal."""

    scale: Scale
    opening: Opening
    passes: int  # through the stock, the first included; or `ENDLESS_PASSES`
    clears_all: bool

    def lay_out(self, table: Played, deal: Deck) -> None:
        """Set up the opening, and show the player the face-up cards and the stock's top card."""
        lay_out_deal(table, self.opening, deal)
        table.passes = self.passes - 1
        show(table, deal, row_tops(table))

    def weigh_moves(self, table: Played, chooser: Chooser) -> None:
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
        has_hope = stock_of(table) != 0 or table.idle_turns < _IDLE_TURNS
        if can_deal(table) and has_hope and (may_deal or is_tempted(chooser)):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Played, move: Code, deal: Deck) -> None:
        """Make a move, and show the player the cards that have come into reach."""
        was_free, turns_over = table.free, stock_of(table) == 0
        table.idle_turns = table.idle_turns + turns_over if move == DEAL_CODE else 0
        make_move(table, move)
        show(table, deal, row_tops(table) | table.free & ~was_free & self.opening.face_down)

    def shortfall(self, table: Played) -> int:
        return _cards_owed(table, self.clears_all)


@inlined
def _cards_owed(table: Position, clears_all: bool) -> int:
    """How many cards must still be removed to win."""
    return popcount(table.layout) + clears_all * popcount(table.row)


@inlined
def _score(table: Position, pair: Places) -> int:
    """How much a careful player likes removing the set `pair`, where a deal scores 0.

    It is 2 per pyramid card and 1 per card freed, less 1, so a pair within the row ranks lowest.
    """
    layout = table.layout & ~pair
    freed = uncovered(table, layout, layout & ~table.free)
    return 2 * popcount(pair & table.layout) + popcount(freed) - 1
