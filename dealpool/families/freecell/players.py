"""The players of FreeCell. Nothing is hidden, so what limits them is how far they look ahead.

None of them takes a card from a column a second time, except home, until the table looks better
than it ever has. So they do not go round in circles, and a player who runs out of ideas has lost.
"""

from typing import NamedTuple

from dealpool.families.freecell.judging import Weights, disorder_of, offer_moves_of
from dealpool.families.freecell.position import Position, add_card, clear_table, make_move
from dealpool.families.freecell.rules import COLUMNS
from dealpool.games import Game
from dealpool.games.moves import FOUNDATION
from dealpool.grading.choice import Chooser, consider, is_reckless, is_tempted
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, has, popcount, widened
from dealpool.kernels.cards import ALL_CARDS, CardSet
from dealpool.kernels.codes import Code, card_of, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import Struct, dtype_of, local_copy, local_record
from dealpool.search.rules import Offers

_WEIGHTS = Weights(
    card=10,
    loose=39,
    blocker=2,
    loose_blocker=1,
    suit_blocker=1,
    cover=6,
    cell=22,
    column=29,
    crowding=54,
    frees_for_home=20,
    frees_a_child=28,
    frees_a_parent=5,
    digs=1,
    founds=3,
)
_STUCK = 100  # the penalty for a move after which the player foresees having none
_NEVER = -10_000  # the gain of a move that the player will not make
_NO_OFFER = -1  # in the place of an index into `Offers`
_DISORDER_PER_POINT = 20  # how much gain makes one point of a move's score
_TOP_SCORE = 6  # that of the best move, and the highest that `consider` heeds
_RASH = 42  # The reckless player looks this much further below the best move, and rushes home.
_WIN_LENGTH = 90
_CASUAL = Casual(careless=0, careful=0, reckless=1)  # The others see much further than it.


class PlayersTable(Struct):
    """A position, and what a player remembers so as not to go round in circles."""

    position: Position
    least_disorder: int  # so far in this game
    moved: CardSet  # the cards that have moved since the disorder last reached a new low


def ladder(game: Game) -> Ladder:
    """The grader, for the game's number of cells."""
    return Ladder(game, _PLAYERS[game.rules.cells.count], dtype_of(PlayersTable), casual=_CASUAL)


class FreeCellPlayers(NamedTuple):
    """The `Players` whose games grade a deal."""

    scale: Scale
    cells: int
    foresight: int
    """How many moves a careful player imagines after the one that it is weighing."""
    noticed: int
    """A move whose gain is further than this below the best one's is not considered."""

    def lay_out(self, table: PlayersTable, deal: FullDeal) -> None:
        """Set up the opening, whose disorder is the first to beat."""
        clear_table(table.position, COLUMNS, self.cells)
        for column in range(COLUMNS):
            for row in range(deal.heights[column]):
                add_card(table.position, widened(deal.columns[column, row]), column)
        table.least_disorder = disorder_of(table.position, _WEIGHTS)

    def weigh_moves(self, table: PlayersTable, chooser: Chooser) -> None:
        """Consider the moves that look nearly the best. A careful player looks ahead at each."""
        offers = local_record(Offers)
        best = _list_moves(table.position, table.moved, offers)
        if best == _NO_OFFER:
            return
        least = offers.gains[best] - self.noticed
        if is_reckless(chooser):
            least -= _RASH * (1 + 2 * is_tempted(chooser))  # three times as far when tempted
            for index in range(offers.count):
                if target_of(offers.moves[index]) == FOUNDATION:
                    consider(chooser, offers.moves[index], 0)
                    return
        _drop_gains_below(offers, least)
        if chooser.care and self.foresight and offers.count > 1:
            for index in range(offers.count):
                move, gain = offers.moves[index], offers.gains[index]
                offers.gains[index] = _foresee(table, self.foresight, move, gain)
        _consider_all(offers, chooser)

    def play(self, table: PlayersTable, move: Code, deal: FullDeal) -> None:
        """Make a move, and remember its card until the table looks better than ever."""
        make_move(table.position, move)
        table.moved |= bit(card_of(move))
        disorder = disorder_of(table.position, _WEIGHTS)
        if disorder < table.least_disorder:
            table.least_disorder, table.moved = disorder, 0

    def shortfall(self, table: PlayersTable) -> int:
        """The cards not home, plus more the worse the table was even at its best. 0 for a win."""
        away = popcount(ALL_CARDS & ~table.position.home)
        return away + (away > 0) * max(0, table.least_disorder) // _DISORDER_PER_POINT


# By the number of cells. Fewer cells leave fewer moves, so the players think harder about each. A
# `Scale` starts with the ratings at which medium, hard and expert begin.
_PLAYERS = {
    4: FreeCellPlayers(Scale(20, 36, 56, _WIN_LENGTH, 6), cells=4, foresight=0, noticed=32),
    3: FreeCellPlayers(Scale(32, 50, 72, _WIN_LENGTH, 4), cells=3, foresight=2, noticed=48),
    2: FreeCellPlayers(Scale(64, 80, 95, _WIN_LENGTH, 6), cells=2, foresight=2, noticed=80),
    1: FreeCellPlayers(Scale(65, 84, 96, _WIN_LENGTH, 8), cells=1, foresight=6, noticed=120),
}


@helper
def _list_moves(position: Position, moved: CardSet, offers: Offers) -> int:
    """List the moves in `offers`, and give the index of the best one, or `_NO_OFFER`.

    A card in the set `moved` may leave its column only to go home: other moves gain `_NEVER`.
    """
    offers.count = 0
    offer_moves_of(position, _WEIGHTS, offers)
    best, most = _NO_OFFER, _NEVER
    for index in range(offers.count):
        move = offers.moves[index]
        if has(moved & ~position.cells, card_of(move)) and target_of(move) != FOUNDATION:
            offers.gains[index] = _NEVER
        if offers.gains[index] > most:
            best, most = index, offers.gains[index]
    return best


@inlined
def _drop_gains_below(offers: Offers, least: int) -> None:
    """Keep only the offers that gain at least so much, in their order."""
    kept = 0
    for index in range(offers.count):
        offers.moves[kept], offers.gains[kept] = offers.moves[index], offers.gains[index]
        kept += offers.gains[index] >= least
    offers.count = kept


@helper
def _foresee(table: PlayersTable, foresight: int, first: Code, gain: int) -> int:
    """The `gain` of the move `first`, plus those of the `foresight` best-looking moves after it."""
    imagined, replies = local_copy(table.position), local_record(Offers)
    move, moved = widened(first), table.moved
    for _ in range(foresight):
        make_move(imagined, move)
        moved |= bit(card_of(move))
        best = _list_moves(imagined, moved, replies)
        if best == _NO_OFFER:
            return gain - _STUCK
        move = replies.moves[best]
        gain += replies.gains[best]
    return gain


@inlined
def _consider_all(offers: Offers, chooser: Chooser) -> None:
    """Consider each offer, with a score that falls as its gain lags behind the best one's."""
    most = _NEVER
    for index in range(offers.count):
        most = max(most, offers.gains[index])
    for index in range(offers.count):
        score = _TOP_SCORE - (most - offers.gains[index]) // _DISORDER_PER_POINT
        consider(chooser, offers.moves[index], score)
