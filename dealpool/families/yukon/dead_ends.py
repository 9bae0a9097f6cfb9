"""Proving a Yukon position lost by playing a relaxed game.

In it, a card that has once been uncovered stays *open* for good and takes any number of cards, and
only an allotment's waits hold anything up. No move can then do harm, so making them all reaches
whatever real play that keeps to the allotment could reach. With an empty allotment, that is all
real play.

An *allotment* is a set of restrictions, or *waits*, such as "6H is built only once 7C has been
uncovered". `allotments` lists their kinds. A card *rests* once it is built on a parent, and has
*left* its place once it rests or is home.
"""

from dealpool.families.yukon.allotments import (
    ALLOTMENT_SIZE,
    FOLLOWS_TWIN,
    HOLDS_FIRST,
    HOLDS_SECOND,
    KINGS_AHEAD,
    LEAVES_FIRST,
    LEAVES_SECOND,
    NEEDS_FIRST,
    NEEDS_SECOND,
    NEVER_RESTS,
    RESTS_WITH_TWIN,
    Allotment,
)
from dealpool.families.yukon.moves import COLUMNS, home_cards
from dealpool.games.cards import DECK, RUN_LENGTH, Card
from dealpool.games.table import Table
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.cards import (
    ALL_CARDS,
    KINGS,
    CardSet,
    children,
    due_home,
    first_children,
    first_parents,
    parents,
    twins,
    union_over,
)
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.piles import (
    Piles,
    card_at,
    end,
    first_face_up,
    height,
    last_card,
    read_piles,
    start,
)
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Struct,
    clear_record,
    local_record,
    sized,
)
from dealpool.search.call import packed


class RelaxedGame(Struct):
    """A position as the relaxed game sees it, and where that game stopped."""

    home: CardSet
    face_up: CardSet
    bottoms: CardSet  # cards that start a column
    uncovered: CardSet  # cards that end one
    resting: CardSet  # built on a parent, so counted as having left their places already
    beneath: Array[CardSet] = sized(len(DECK))  # the card that each card lies on, if any
    carried: Array[CardSet] = sized(len(DECK))  # all that lies on each card
    spaces: int  # how many columns are empty
    no_allotment: Array[CardSet] = sized(ALLOTMENT_SIZE)  # all zeros: nothing waits
    # Where the game stopped.
    stuck: CardSet  # the cards that never left their places
    held_up: CardSet  # the cards for which the allotment, and nothing else, stopped a move


def stuck_cards(table: Table) -> set[Card]:
    """The cards that not even the relaxed game can move from where they lie."""
    stuck = _stuck_cards(packed(table))
    return {card for card in DECK if stuck & 1 << card}


@kernel
def _stuck_cards(table: PlainTable) -> CardSet:
    """The cards that the relaxed game leaves where they lie. None, if it is won."""
    piles, notes = local_record(Piles), local_record(RelaxedGame)
    read_piles(piles, table)
    clear_record(notes)
    return notes.stuck if is_stuck(piles, notes) else 0


@helper
def is_stuck(table: Piles, notes: RelaxedGame) -> bool:
    """Whether the relaxed game is lost even with no waits, which proves the position lost."""
    take_notes(table, notes)
    return not plays_out(notes, notes.no_allotment)


@helper
def take_notes(table: Piles, notes: RelaxedGame) -> None:
    """Describe the position in `notes`. No card is yet counted as resting."""
    notes.home = home_cards(table)
    notes.face_up = notes.bottoms = notes.uncovered = notes.resting = notes.spaces = 0
    for column in range(COLUMNS):
        if height(table, column):
            _note_column(table, column, notes)
        else:
            notes.spaces += 1


@inlined
def _note_column(table: Piles, column: int, notes: RelaxedGame) -> None:
    """Add a column that has cards to the notes."""
    bottom, first_seen = start(table, column), first_face_up(table, column)
    carried = face_up = 0
    for place in range(end(table, column) - 1, bottom - 1, -1):
        card = card_at(table, place)
        notes.beneath[card] = bit(card_at(table, place - 1)) if place > bottom else 0
        notes.carried[card] = carried
        carried |= bit(card)
        if place >= first_seen:
            face_up = carried
    notes.face_up |= face_up
    notes.bottoms |= bit(card_at(table, bottom))
    notes.uncovered |= bit(last_card(table, column))


@helper
def plays_out(notes: RelaxedGame, allotment: Allotment) -> bool:
    """Whether the relaxed game sends every card home, when it keeps to the allotment's waits.

    Each round makes all the moves that it can. A card is `opened` for good once it is uncovered,
    and has `left` once it is built or home. After a loss, `notes.held_up` has the cards whose waits
    may be to blame.
    """
    home, left = notes.home, notes.home | notes.resting
    opened = notes.uncovered | union_over(notes.resting, notes.beneath)
    notes.held_up = notes.resting & _kept_from_resting(allotment, opened, home)
    if notes.held_up:
        return False
    while home != ALL_CARDS:
        ready = (notes.face_up | opened) & ~left
        # A column is free once its bottom card has left. A resting king holds it until it is home.
        vacated = notes.bottoms & (left & ~notes.resting | home)
        spaces = notes.spaces + popcount(vacated)
        builds = _with_a_parent(notes, ready, opened, left) | (ready & KINGS if spaces else 0)
        due = opened & due_home(home)
        waiting = _kept_from_resting(allotment, opened, home)
        waiting |= _queued(allotment, builds, spaces, home)
        going_home = due & ~_kept_from_home(allotment, opened, home)
        leaving = builds & ~waiting | going_home & ~left
        if not leaving | going_home:
            # Nothing moved, so each build waited, and a child's wait kept each due card from home.
            notes.stuck, notes.held_up = ALL_CARDS & ~left, builds | children(due)
            return False
        home |= going_home
        left |= leaving
        opened |= union_over(leaving, notes.beneath)
    return True


@inlined
def _with_a_parent(notes: RelaxedGame, ready: CardSet, opened: CardSet, left: CardSet) -> CardSet:
    """The cards among `ready` that have a parent among the `opened`, or uncovered, to be built on.

    A parent that lies on the card itself counts only once it has got off. `left` is the cards that
    have left their first places.
    """
    found = 0
    cards = ready & children(opened)
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        carried, targets = notes.carried[card], parents(bit(card)) & opened
        is_free = targets & ~carried != 0
        while targets and not is_free:
            # A parent gets off when it leaves its place, or a card between the two does.
            is_free = carried & ~notes.carried[lowest(targets)] & left != 0
            targets = without_lowest(targets)
        found |= is_free << card
    return found


@inlined
def _kept_from_resting(allotment: Allotment, opened: CardSet, home: CardSet) -> CardSet:
    """The cards that the allotment does not yet allow to be built on a parent.

    `opened` is the cards that have been uncovered. `first_parents` says which parent is the first.
    """
    first_is_open, second_is_open = first_children(opened), first_children(twins(opened))
    return (
        allotment[NEVER_RESTS]
        | allotment[NEEDS_FIRST] & ~first_is_open
        | allotment[NEEDS_SECOND] & ~second_is_open
        | allotment[FOLLOWS_TWIN] & ~twins(home)
    )


@inlined
def _kept_from_home(allotment: Allotment, opened: CardSet, home: CardSet) -> CardSet:
    """The parents that the allotment does not yet allow to go home, since a child needs them.

    `opened` is the cards that have been uncovered. `first_parents` says which parent is the first.
    """
    first_is_open, second_is_open = first_children(opened), first_children(twins(opened))
    need_both = allotment[RESTS_WITH_TWIN] & ~home & ~twins(home)
    need_first = allotment[HOLDS_FIRST] & ~home | allotment[LEAVES_FIRST] & ~second_is_open
    need_second = allotment[HOLDS_SECOND] & ~home | allotment[LEAVES_SECOND] & ~first_is_open
    return first_parents(need_first | need_both) | twins(first_parents(need_second | need_both))


@inlined
def _queued(allotment: Allotment, builds: CardSet, spaces: int, home: CardSet) -> CardSet:
    """The kings among `builds` that must wait, since kings ahead of them need all the spaces."""
    queued = 0
    kings = builds & KINGS
    while kings:
        king = lowest(kings)
        kings = without_lowest(kings)
        ahead = allotment[KINGS_AHEAD + king // RUN_LENGTH] & ~home
        queued |= (popcount(ahead) >= spaces) << king
    return queued
