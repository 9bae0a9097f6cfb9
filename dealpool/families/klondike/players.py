"""The players of Klondike. They see the top card of the waste, and remember none under it.

They bring no card back from a foundation, move a built card to its other parent only to send the
first one home, and give up after a pass in which they played nothing. So every game ends.

A *head* is a face-up card that lies where it was dealt. Other face-up cards are *built*.
"""

from typing import NamedTuple

from dealpool.families.klondike.rules import STOCK_SIZE
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.moves import FOUNDATION
from dealpool.grading.choice import Chooser, consider, has_choice, throw
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, has, highest, lowest, popcount, without_lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, KINGS, CardSet, children, due_home, parents
from dealpool.kernels.codes import DEAL_CODE, NO_SOURCE, Code, pack_move, unpack_move
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import Int8, dtype_of
from dealpool.kernels.stacks import (
    NO_CARD,
    Stacks,
    carry,
    column_of,
    lay_out_stacks,
    put_down,
    rightmost_space,
    set_of,
    take_away,
)
from dealpool.search.call import UNLIMITED

# By the cards drawn and the passes allowed. Fewer passes make another game, with other odds.
_SCALES = {
    (1, None): Scale(medium=6, hard=25, expert=78, win_length=140, most_rounds=24),
    (1, 1): Scale(medium=75, hard=93, expert=100, win_length=105, most_rounds=24),
    (1, 2): Scale(medium=22, hard=70, expert=94, win_length=120, most_rounds=24),
    (1, 3): Scale(medium=10, hard=36, expert=83, win_length=130, most_rounds=24),
    (3, None): Scale(medium=57, hard=84, expert=96, win_length=125, most_rounds=24),
    (3, 1): Scale(medium=80, hard=95, expert=100, win_length=95, most_rounds=24),
    (3, 2): Scale(medium=85, hard=96, expert=100, win_length=100, most_rounds=24),
    (3, 3): Scale(medium=86, hard=96, expert=100, win_length=105, most_rounds=24),
}
_CASUALS = {1: Casual(0.4, 0.4, 0.2), 3: Casual(0.25, 0.6, 0.15)}  # by the draw

# What a move scores if it ...
_TURNS_UP = 3
_CARDS_PER_POINT = 2  # It gets one more point for every so many face-down cards in its column.
_EMPTIES = -1  # leaves a space
_HELPS = 2  # builds the waste's card, and that is the parent of a head
_STRANDS_A_CHILD = -2  # sends a card home that another may yet need to lie on

# These players deal without looking for a move on one turn in so many.
_RESTLESS = 3
_CARELESS = 6


class KlondikeStacks(Stacks):
    """What a player of Klondike sees."""

    heads: CardSet  # face-up cards that lie where they were dealt; the others are *built*
    home: CardSet
    stock: int  # its cards, as a set of indexes in `FullDeal.stock`; the lowest is dealt next
    waste: int  # likewise; the highest is on top
    top: Int8  # the card that shows on the waste, or `NO_CARD`
    passes: Int8  # how often the waste may still be turned over, or `UNLIMITED`
    is_idle: bool  # No card has moved in this pass.


def ladder(game: Game) -> Ladder:
    """The grader, for the game's draw and its limit on passes."""
    passes = UNLIMITED if game.rules.stock.passes is None else game.rules.stock.passes - 1
    players = KlondikePlayers(
        _SCALES[game.rules.stock.draw, game.rules.stock.passes], game.rules.stock.draw, passes
    )
    return Ladder(game, players, dtype_of(KlondikeStacks), casual=_CASUALS[players.draw])


class KlondikePlayers(NamedTuple):
    """The `Players` whose games grade a deal."""

    scale: Scale
    draw: int
    passes: int
    """How often the waste may be turned over, or `UNLIMITED`."""

    def lay_out(self, table: KlondikeStacks, deal: FullDeal) -> None:
        """Set up the opening: every face-up card is a head, and the stock is whole."""
        lay_out_stacks(table, deal)
        table.heads, table.stock = table.face_up, bit(STOCK_SIZE) - 1
        table.top, table.passes, table.is_idle = NO_CARD, self.passes, True

    def weigh_moves(self, table: KlondikeStacks, chooser: Chooser) -> None:
        """Consider each build and each move home, or else a deal. A safe card goes home first."""
        ready = (table.ends | set_of(table.top)) & due_home(table.home)
        built = table.face_up & ~table.heads
        # A column's card goes home at once, unless a card that is not yet built may need it.
        needed = parents(ALL_CARDS & ~(table.home | built | ACES))
        if ready & table.ends & ~needed:
            _weigh_going_home(table, chooser, lowest(ready & table.ends & ~needed), 0)
            return
        if table.stock and _deals_without_looking(chooser):
            consider(chooser, DEAL_CODE, 0)
            return
        _weigh_builds(table, chooser, built)
        # A careful player sends a built card home only if a head can follow it there, or if the
        # stock is used up and nothing can be built.
        if chooser.care and (table.stock or has_choice(chooser)):
            before_a_head = (table.heads & ~ACES) >> 1  # in its suit
            ready &= ~built | before_a_head
        while ready:
            card = lowest(ready)
            ready = without_lowest(ready)
            _weigh_going_home(table, chooser, card, has(needed, card) * _STRANDS_A_CHILD)
        may_turn = table.waste and table.passes and not table.is_idle
        if not has_choice(chooser) and (table.stock or may_turn):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: KlondikeStacks, move: Code, deal: FullDeal) -> None:
        """Make a move, and see which card then shows on the waste."""
        if move == DEAL_CODE:
            _deal(table, self.draw)
        else:
            _move(table, move, deal)
        table.top = deal.stock[highest(table.waste)] if table.waste else NO_CARD

    def shortfall(self, table: KlondikeStacks) -> int:
        """The cards that are not home, with those not yet face up counted twice."""
        away = ALL_CARDS & ~table.home
        return popcount(away) + popcount(away & ~table.face_up)


@inlined
def _deals_without_looking(chooser: Chooser) -> bool:
    """Whether a restless or careless player deals this turn without looking for a move."""
    if chooser.is_restless:
        return throw(chooser, _RESTLESS) == 0
    return not chooser.care and throw(chooser, _CARELESS) == 0


@inlined
def _deal(table: KlondikeStacks, draw: int) -> None:
    """Turn `draw` cards onto the waste or, if the stock is empty, turn the waste over."""
    if not table.stock:
        table.stock, table.waste, table.is_idle = table.waste, 0, True
        table.passes -= table.passes != UNLIMITED
        return
    for _ in range(draw):
        rest = without_lowest(table.stock)
        table.waste, table.stock = table.waste | table.stock & ~rest, rest


@inlined
def _move(table: KlondikeStacks, move: Code, deal: FullDeal) -> None:
    """Make a card's move. Its source is `NO_SOURCE` if it comes from the waste."""
    card, source, target = unpack_move(move)
    seen = table.face_up | bit(card)
    if source == NO_SOURCE:
        table.waste ^= bit(highest(table.waste))
        if target != FOUNDATION:
            put_down(table, card, target)
    elif target == FOUNDATION:
        take_away(table, card, deal)
    else:
        carry(table, card, source, target, deal)
    table.home |= (target == FOUNDATION) << card
    turned_up = table.face_up & ~seen
    table.heads = table.heads & ~bit(card) | turned_up
    table.is_idle = False


@inlined
def _weigh_going_home(table: KlondikeStacks, chooser: Chooser, card: Card, score: int) -> None:
    """Consider sending a card home, for `score` plus what leaving its column is worth."""
    source = _source_of(table, card)
    score += _score_leaving(table, card, source)
    consider(chooser, pack_move(card, source, FOUNDATION), score)


@inlined
def _weigh_builds(table: KlondikeStacks, chooser: Chooser, built: CardSet) -> None:
    """Consider building each head, the waste's top card, and each card that covers one due home."""
    in_the_way = built & children(due_home(table.home) & table.face_up)
    movable = table.heads | set_of(table.top) | in_the_way
    kings = KINGS & ~table.bottoms if table.spaces else 0
    cards = movable & (children(table.ends) | kings)
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        if has(built, card) and not has(due_home(table.home), table.under[card]):
            continue
        source, targets = _source_of(table, card), parents(bit(card)) & table.ends
        if has(built, card) and targets & due_home(table.home):
            continue  # It would only cover another card that is due home.
        target = column_of(table, lowest(targets)) if targets else rightmost_space(table)
        helps = source == NO_SOURCE and children(bit(card)) & table.heads != 0
        score = _score_leaving(table, card, source) + helps * _HELPS
        consider(chooser, pack_move(card, source, target), score)


@inlined
def _source_of(table: KlondikeStacks, card: Card) -> int:
    """The column of a face-up card, or `NO_SOURCE` for the waste's top card."""
    return NO_SOURCE if card == table.top else column_of(table, card)


@inlined
def _score_leaving(table: KlondikeStacks, card: Card, source: int) -> int:
    """The points for turning a card up or emptying a column, which only a head's move does."""
    if not has(table.heads, card):
        return 0
    hidden = table.hidden[source]
    return _TURNS_UP + hidden // _CARDS_PER_POINT if hidden else _EMPTIES
