"""An easier Spiderette, which forgets where the cards that have moved lie.

A column is a stack of runs in suit, and the first card of its last run is its *high* card. The rest
of that run are *loose*, and so is any card that has moved. Each loose card needs a parent of its
own or a space, but may change it at any time. So a *state* need only count the *open* cards of each
rank: the high and loose ones, less one for each loose child. Two nines and three loose eights make
-1 open nines, and one eight must sit in a space.

There are two kinds of move. A high card *leaves* its column and becomes loose. Or a card of the
last deal *lands* on a column and covers an open card. It is the new high card, or is loose if it
has landed on a parent.
"""

from dealpool.families.spider.moves import Form, follows, rank
from dealpool.families.spider.rules import COLUMNS
from dealpool.games.cards import ACE, KING, RUN_LENGTH, Card
from dealpool.kernels.bits import bit, has, highest, lowest, mix, popcount, without_lowest
from dealpool.kernels.cards import ACES, CARDS, KINGS, SUIT, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import HOME, STOCK, Piles, card_at, end, first_face_up, height, start
from dealpool.kernels.records import Array, Struct, clear_record, sized

_ABOVE_KINGS = KING + 1  # the rank that a king's parent would have
_FLOOR = -1  # in place of a rank: what a column's bottom card lies on
_RANK_BITS = 5  # the room for a rank beside a card, in what is hashed

# `open` has four bits for each rank, which hold its count plus 7. Their top bit says "above 0".
_COUNT_BITS, _ZERO, _TOP_BIT = 4, 7, 3
_ONE_OF_EACH = sum(1 << _COUNT_BITS * each for each in range(_ABOVE_KINGS + 1))


class State(Struct):
    """A position of the relaxed game, which forgets where the *loose* cards lie.

    A column's *high* card is the first of its last run. The rest of that run are loose, and so is
    any card that has moved. Each loose card needs a parent of its own, or a space.
    """

    highs: CardSet
    loose: CardSet
    open: int  # four bits for each rank: its high and loose cards, less its loose children, plus 7
    spaces: int  # the empty columns, less those that loose cards need
    undealt: int  # how many cards the stock has
    gathered: CardSet  # the kings whose whole suits can be put together, and so need no space
    key: int  # a hash of the cards at home, the high cards and all under those


class _Under(Struct):
    """What lies under a card that is or will be a high card."""

    high: CardSet  # the first card of the run there, if there is one
    loose: CardSet  # the rest of that run
    rank: int  # of the card that it touches, or `_FLOOR`
    key: int  # a hash of the column up to this card
    key_below: int  # the same, once this card has left


class Layout(Struct):
    """What all the states of one real position share."""

    under: Array[_Under] = sized(CARDS)  # by card
    columns: Array[CardSet] = sized(COLUMNS)  # the cards in each


@helper
def read_state(form: Form, table: Piles, layout: Layout, state: State) -> None:
    """Fill in the layout and the first state of the relaxed game, from a real position."""
    clear_record(state)
    state.open, state.undealt = _ZERO * _ONE_OF_EACH, height(table, STOCK)
    for place in range(start(table, HOME), end(table, HOME)):
        state.key |= bit(card_at(table, place))
    for column in range(form.columns):
        high = loose = cards = 0
        # Only the columns that the deal will reach are told apart by their numbers.
        key, last_rank = mix(column) if column < state.undealt else 0, _FLOOR
        for place in range(start(table, column), end(table, column)):
            card = card_at(table, place)
            if place > first_face_up(table, column) and follows(card, card_at(table, place - 1)):
                loose |= bit(card)
            else:
                key = _note_under(layout.under[card], card, high, loose, last_rank, key)
                high, loose = bit(card), 0
            cards, last_rank = cards | bit(card), rank(card)
        layout.columns[column] = cards
        state.highs |= high
        state.loose |= loose
        state.key += key
        _uncover(state, last_rank)


@inlined
def _note_under(
    under: _Under, card: Card, high: CardSet, loose: CardSet, touched: int, key: int
) -> int:
    """Record that a card lies on the run of `high` and `loose`, which ends in the rank `touched`.

    `key` is the column's hash without the card. Gives its hash with the card.
    """
    under.high, under.loose, under.rank, under.key_below = high, loose, touched, key
    new_key = under.key = mix(key + (card << _RANK_BITS) + touched)
    return new_key


@helper
def settle(layout: Layout, state: State) -> CardSet:
    """Let each high card leave if that is harmless. Gives the set of others that can leave."""
    leavers, highs = 0, state.highs
    while highs:
        high = lowest(highs)
        highs = without_lowest(highs)
        if _spaces_to_leave(state, high) > state.spaces:
            continue
        leavers |= bit(high)
        if _is_harmless(layout, state, high):
            leave(layout, state, high)  # That may free others, so all are looked at again.
            leavers, highs = 0, state.highs
    return leavers


@inlined
def _spaces_to_leave(state: State, high: Card) -> int:
    """How many spaces it takes to move a high card: 0, 1 or 2.

    It takes one if the card has no open parent. It takes one more if no card of its own rank is
    open, since a child then lies on it and has nowhere else to go. But if 8S is loose it can ride
    along on 9S, and the same is then asked of 8S.
    """
    last, last_rank = high, rank(high)
    needs_a_space = not _is_open(state, last_rank + 1)
    while last_rank != ACE and not _is_open(state, last_rank) and has(state.loose, last - 1):
        last, last_rank = last - 1, last_rank - 1
    return needs_a_space + (last_rank != ACE and not _is_open(state, last_rank))


@inlined
def _is_harmless(layout: Layout, state: State, high: Card) -> bool:
    """Whether a high card may leave at once, with no need to try keeping it where it is.

    It may if it uncovers a space or a parent, and so gives back what it takes. After the last deal,
    it also may if there are more open parents than *rivals*, the cards of its rank not yet loose.
    As many would not do: the last open parent may have to move before a child takes it.
    """
    parent = rank(high) + 1
    if layout.under[high].rank in (_FLOOR, parent):
        return True
    of_its_rank = ACES << rank(high)
    rivals = popcount(of_its_rank & ~state.loose)
    return not state.undealt and _open_count(state, parent) > rivals


@inlined
def leave(layout: Layout, state: State, high: Card) -> None:
    """Make a high card loose. It takes a parent or a space, and uncovers the run under it."""
    under = layout.under[high]
    _cover(state, rank(high) + 1)
    _uncover(state, under.rank)
    state.highs ^= bit(high) | under.high
    state.loose |= bit(high) | under.loose
    state.key += under.key_below - under.key


@inlined
def landings(form: Form, layout: Layout, state: State, column: int, card: Card) -> int:
    """The ranks on which a card of the stock might land in this column, as a set.

    The column ends in its high card, or in loose cards that count down from that one. If it has no
    high card, it may end in any loose one, or be empty where the rules allow that.
    """
    loose, high = state.loose, state.highs & layout.columns[column]
    ranks = loose | loose >> RUN_LENGTH  # The four suits are folded into one set of ranks.
    ranks = (ranks | ranks >> 2 * RUN_LENGTH) & SUIT
    if not high:  # Landing in a space counts as landing on a parent: the card is loose.
        return ranks | form.gaps << rank(card) + 1
    top = rank(lowest(high))
    gap = highest(~ranks & bit(top) - 1)  # the first rank below `top` that has no loose card
    return bit(top + 1) - bit(gap + 1)  # all from `top` down to just above that


@inlined
def land(layout: Layout, state: State, column: int, card: Card, on_rank: int) -> None:
    """Deal a card onto one of this rank. If that is not possible, `spaces` is left below 0."""
    _cover(state, on_rank)
    state.undealt -= 1
    if state.spaces < 0:
        return
    _uncover(state, rank(card))
    if on_rank == rank(card) + 1:
        state.loose |= bit(card)
        return
    high = state.highs & layout.columns[column]
    key = layout.under[lowest(high)].key if high else mix(column)
    # The card's number is made negative, so that no real column has the same hash.
    state.key += _note_under(layout.under[card], ~card, high, 0, on_rank, key) - key
    state.highs ^= high | bit(card)


@inlined
def whole_suits(state: State) -> CardSet:
    """The kings of the suits whose cards are all loose or high.

    Adding an ace's bit to a suit's lower cards carries into its king only if all twelve are there.
    """
    cards = state.highs | state.loose
    return ((cards & ~KINGS) + ACES) & cards & KINGS


@inlined
def gather(state: State) -> bool:
    """Let each king whose twelve lower cards are loose do without a space. False if none is new.

    In real play such a suit may go home. Here its king is given a parent, of the rank above kings.
    """
    over_twelve_loose = (state.loose & ~KINGS) + ACES  # The sum carries into such a king.
    kings = over_twelve_loose & whole_suits(state) & ~state.gathered
    state.gathered |= kings
    for _ in range(popcount(kings)):
        _uncover(state, _ABOVE_KINGS)
    return bool(kings)


@inlined
def _open_count(state: State, of_rank: int) -> int:
    """How many cards of this rank are free to take a child. Below 0, children wait in spaces."""
    return (state.open >> _COUNT_BITS * of_rank & bit(_COUNT_BITS) - 1) - _ZERO


@inlined
def _is_open(state: State, of_rank: int) -> bool:
    """Whether some card of this rank is free to take a child."""
    return has(state.open, _COUNT_BITS * of_rank + _TOP_BIT)


@inlined
def _cover(state: State, of_rank: int) -> None:
    """Use up an open card of this rank or, if there is none, a space."""
    state.spaces -= not _is_open(state, of_rank)
    state.open -= bit(_COUNT_BITS * of_rank)


@inlined
def _uncover(state: State, of_rank: int) -> None:
    """Add an open card of this rank. It frees a space if a child was waiting in one."""
    if of_rank == _FLOOR:
        state.spaces += 1
    else:
        state.spaces += _open_count(state, of_rank) < 0
        state.open += bit(_COUNT_BITS * of_rank)
