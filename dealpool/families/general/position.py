"""A position of any game of columns, and the making of a move that is known to be legal.

Ranks count from the foundations' first rank here, so an *ace* is whatever they start with. A
*step* is a move as the search holds it: the place of its card, and the pile that it goes to.
"""

from dealpool.families.general.form import (
    ANY_PILE,
    HIDDEN,
    RANK,
    SUIT_OF,
    TAKES_CARDS,
    TAKES_NONE,
    TAKES_RUNS,
    TO_COLUMNS,
    TO_WASTE,
    Form,
    copies_of,
    parents_of_any,
)
from dealpool.games.cards import ACE, KING, RUN_LENGTH, UNSEEN, Card
from dealpool.kernels.bits import bit, has, unsigned, widened
from dealpool.kernels.cards import ACES, SUIT, CardSet
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    Piles,
    Place,
    card_at,
    cards_between,
    end,
    face_down,
    height,
    pile_of,
    start,
    transfer,
)
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Int8, UInt8, clear_record, sized
from dealpool.limits import MAX_COLUMNS, MAX_SUITS
from dealpool.search.call import UNLIMITED

CELLS, RESERVE, TALON, HOME = range(MAX_COLUMNS, MAX_COLUMNS + 4)
"""The piles that follow the columns. The *talon* is the waste, bottom card first, and then the
stock. `HOME` is in no order."""
NO_PILE = -1

Step = int
"""A card's place and the pile that it goes to, as `step_of` packs them. 0 stands for no step."""
_PLACE_BITS = 7
_NO_FOUNDATION = 255
_HEIGHT_BITS = 4  # An entry of `Tableau.foundations` has its height in these, and its suit above.
_PER_SUIT = 2**_HEIGHT_BITS


class Tableau(Piles):
    """A position. Its piles are the columns, then `CELLS`, `RESERVE`, `TALON` and `HOME`."""

    starts: Array[UInt8] = sized(HOME + 3)
    hidden: Array[UInt8] = sized(HOME + 2)
    foundations: Array[UInt8] = sized(MAX_SUITS)  # each one's suit times 16, plus its height
    due: CardSet  # the cards that a foundation takes next
    safe: CardSet  # those of them that no win needs to keep
    columns: UInt8  # how many there are
    turned: UInt8  # how many cards of the talon are the waste
    passes: Int8  # how often the waste may still be turned over, or `UNLIMITED`
    lowest: UInt8  # the true rank of an ace
    deals: UInt8  # how many the search has made
    prepared: Int8  # the column that the next move must use, or `NO_PILE`: see `pruning`


@inlined
def step_of(place: Place, target: int) -> Step:
    """The step of the card at `place` to a pile. Adding 1 keeps it from 0 and `DEAL_CODE`."""
    return place | target + 1 << _PLACE_BITS


@inlined
def parts_of(step: Step) -> tuple[Place, int]:
    """A step's place and target."""
    return step & bit(_PLACE_BITS) - 1, (step >> _PLACE_BITS) - 1


@inlined
def rank(card: Card) -> int:
    return int(RANK[unsigned(card)])


@inlined
def shifted(card: Card, ranks: int) -> Card:
    """The card so many ranks higher in its suit, going round from king to ace."""
    return card - rank(card) + (rank(card) + ranks + RUN_LENGTH) % RUN_LENGTH


@helper
def read_tableau(form: Form, tableau: Tableau, table: PlainTable) -> None:
    """Fill `tableau` from the call's table. An `UNSEEN` card becomes `HIDDEN`."""
    clear_record(tableau)
    tableau.columns, tableau.turned, tableau.passes = table.columns, table.waste, table.passes
    tableau.lowest, tableau.prepared = table.lowest, NO_PILE
    place = 0
    for column in range(MAX_COLUMNS):
        if column < table.columns:
            tableau.hidden[column] = table.hidden[column]
            place = _read_pile(tableau, table, column, place, table.heights[column])
        tableau.starts[column + 1] = place
    # `place`, `cells` and `home` are where the talon, the cells and the cards at home start in the
    # call's table. Its reserve comes last.
    cells = place + table.waste + table.stock
    home = _read_pile(tableau, table, CELLS, cells, table.cells)
    _read_pile(tableau, table, RESERVE, home + table.home, table.reserve)
    _read_pile(tableau, table, TALON, place, table.waste + table.stock)
    _read_pile(tableau, table, HOME, home, table.home)
    _read_foundations(form, tableau)


@helper
def _read_pile(tableau: Tableau, table: PlainTable, pile: int, first: int, count: int) -> int:
    """Read a pile from the table's cards at `first`, and give the index after them."""
    for index in range(count):
        card = table.cards[first + index]
        known = HIDDEN if card == UNSEEN else shifted(card, -table.lowest)
        tableau.cards[start(tableau, pile) + index] = known
    tableau.starts[pile + 1] = start(tableau, pile) + count
    return first + count


@inlined
def _read_foundations(form: Form, table: Tableau) -> None:
    """Build the cards at home up on the foundations, rank by rank."""
    count = 0
    for suit in range(4):
        for _ in range(copies_of(form, suit) * (form.take == TAKES_CARDS)):
            table.foundations[count] = _PER_SUIT * suit
            count += 1
    for unused in range(count, MAX_SUITS):
        table.foundations[unused] = _NO_FOUNDATION
    for level in range(RUN_LENGTH * (count > 0)):
        for place in range(start(table, HOME), end(table, HOME)):
            if rank(card_at(table, place)) == level:
                _change_foundation(table, card_at(table, place), 1)
    _assess_foundations(form, table)


@inlined
def _change_foundation(table: Tableau, card: Card, change: int) -> None:
    """Put the card on a foundation that takes it, or with a `change` of -1 take it off one."""
    # A foundation that takes a card is as high as its rank, and one that ends in it is 1 higher.
    wanted, index = _PER_SUIT * SUIT_OF[unsigned(card)] + rank(card) + (change < 0), 0
    while table.foundations[unsigned(index)] != wanted:
        index += 1
    table.foundations[unsigned(index)] += change


@inlined
def foundation_sets(table: Tableau) -> tuple[CardSet, CardSet, CardSet]:
    """The cards that are due home, those of which a copy is in play, and the foundations' tops."""
    due = in_play = tops = 0
    for index in range(MAX_SUITS):
        foundation = widened(table.foundations[index])
        if foundation == _NO_FOUNDATION:
            break
        ace, count = RUN_LENGTH * (foundation >> _HEIGHT_BITS), foundation & _PER_SUIT - 1
        due |= (bit(count) & SUIT) << ace
        in_play |= (-bit(count) & SUIT) << ace
        tops |= bit(count) >> 1 << ace
    return due, in_play, tops


@helper
def _assess_foundations(form: Form, table: Tableau) -> None:
    """Work out which cards are due home, and which of those are safe.

    A card is *needy* if a win may have to build it on another. One that is at home is not, unless
    it can come back to hold a needy one. Nor is one that could go home instead, unless it holds a
    needy one or carries any pile. A due card is safe if no needy card can be built on it.
    """
    due, in_play, _ = foundation_sets(table)
    table.due = due
    # Every copy must be due, so no copy of the card below may be in play. Aces have none below.
    due &= ~((in_play & in_play << 1) & ~ACES)
    needy, before = in_play if form.carry == ANY_PILE else in_play & ~due, -1
    needed = 0
    while needy != before:
        before, needed = needy, parents_of_any(form, needy)
        needy |= needed if form.come_back else needed & in_play
    table.safe = due & ~needed


@inlined
def awaits_a_deal(form: Form, table: Tableau) -> bool:
    """Whether cards are still to be dealt onto the columns, so that it matters which is which."""
    return form.stock == TO_COLUMNS and height(table, TALON) > 0


@inlined
def is_open_talon(form: Form, table: Tableau) -> bool:
    """Whether any card of the talon can be dealt to, and played with no effect on the rest."""
    return form.stock == TO_WASTE and form.draw == 1 and table.passes == UNLIMITED


@inlined
def shows_in_this_pass(form: Form, table: Tableau, number: int) -> bool:
    """Whether the talon's card of this number, from 1, is the waste's top now or after dealing."""
    is_dealt_to = form.draw == 1 or (number - table.turned) % form.draw == 0
    return number >= table.turned and (is_dealt_to or number == height(table, TALON))


@helper
def make_step(form: Form, table: Tableau, step: Step) -> None:
    """Make a legal move, and all that follows by itself. A talon's card is first dealt to."""
    if step == DEAL_CODE:
        _deal(form, table)
        return
    place, target = parts_of(step)
    source, card = pile_of(table, place), card_at(table, place)
    if source == TALON:
        number = place - start(table, TALON) + 1
        # Reaching a card that this pass does not show uses up a pass, if they are limited.
        table.passes -= table.passes > 0 and not shows_in_this_pass(form, table, number)
        table.turned = number - 1
    transfer(table, source, place, target, end(table, source) if source < CELLS else place + 1)
    if target == HOME or source == HOME:
        _change_foundation(table, card, 1 if target == HOME else -1)
        _assess_foundations(form, table)
    elif form.take == TAKES_RUNS and target < CELLS:
        _settle(form, table, target)
    if (form.take == TAKES_RUNS or form.fills_spaces) and source < CELLS:
        _settle(form, table, source)


@helper
def _deal(form: Form, table: Tableau) -> None:
    """Deal onto the columns or to the waste. With no stock left, turn the waste over."""
    talon = height(table, TALON)
    if form.stock == TO_COLUMNS:
        reached = min(form.draw, talon)
        for column in range(reached):
            transfer(table, TALON, start(table, TALON), column, start(table, TALON) + 1)
        for column in range(reached):
            _settle(form, table, column)
    elif table.turned < talon:
        table.turned = min(table.turned + form.draw, talon)
    else:
        table.turned = 0
        table.passes -= table.passes > 0


@helper
def _settle(form: Form, table: Tableau, column: int) -> None:
    """Send each finished run home, and fill a space from the reserve, as the rules say."""
    while form.take == TAKES_RUNS and _ends_in_run(table, column):
        transfer(table, column, end(table, column) - RUN_LENGTH, HOME, end(table, column))
    if form.fills_spaces and not height(table, column) and height(table, RESERVE):
        transfer(table, RESERVE, end(table, RESERVE) - 1, column, end(table, RESERVE))


@inlined
def _ends_in_run(table: Tableau, column: int) -> bool:
    """Whether a column ends in thirteen face-up cards of one suit, king down to ace."""
    if height(table, column) - face_down(table, column) < RUN_LENGTH:
        return False
    last = end(table, column) - 1
    ace, length = card_at(table, last), 1
    while length <= KING and card_at(table, last - length) == ace + length:
        length += 1
    return length == RUN_LENGTH and rank(ace) == ACE


@inlined
def is_finished(form: Form, table: Tableau) -> bool:
    """Whether the game is won: all cards are home or, with no foundations, in whole runs."""
    if form.take != TAKES_NONE:
        return start(table, HOME) == 0  # No card lies before those at home.
    for column in range(table.columns):
        cards = height(table, column)
        if cards and not (cards == RUN_LENGTH and _ends_in_run(table, column)):
            return False
    return start(table, CELLS) == start(table, HOME)  # The piles between are empty.


@inlined
def has_later_copy(table: Tableau, pile: int, place: Place) -> bool:
    """Whether this is a reserve's card that no move can name, since a move means the last copy.

    That matters where the reserve fills spaces, as the order of what is left then counts.
    """
    later = cards_between(table, place + 1, end(table, pile)) if pile == RESERVE else 0
    return has(later, card_at(table, place))
