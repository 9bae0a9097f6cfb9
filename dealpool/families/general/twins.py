"""A relaxed game in which twins that have been moved are not told apart.

Most positions of a lost deal differ only in which of two twins lies where. A card is *loose* if it
lies where a move could have put it: on a parent, in a cell, or at the foot of a column. Here any
loose card may go home as any of its loose twins. Every real line can be played so, and so a loss
here is a real loss. That needs one deck, foundations, and no run that must be of one suit.
"""

from dealpool.families.general.form import (
    A_SUITED_RUN,
    BY_OTHER_SUIT,
    BY_SUIT,
    SUIT_OF,
    TAKES_CARDS,
    Form,
    children_of,
    first_twin,
    for_spaces,
    has_repeats,
    twins_of_any,
)
from dealpool.families.general.position import (
    CELLS,
    HOME,
    RESERVE,
    Step,
    Tableau,
    parts_of,
    rank,
    step_of,
)
from dealpool.games.cards import RUN_LENGTH
from dealpool.kernels.bits import bit, either, has, lowest, mix, without_lowest
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import card_at, cards_between, end, start
from dealpool.search.rules import Offers, offer

_MULTIPLIER = 0x5851F42D4C957F2D  # any large odd number
_FOLD = 29  # a shift that mixes a hash's high bits into its low ones


@inlined
def has_twins(form: Form) -> bool:
    """Whether different cards have the same parents under these rules, as 6H and 6D may."""
    return form.build != BY_SUIT and form.build != BY_OTHER_SUIT


@inlined
def may_swap_twins(form: Form) -> bool:
    """Whether the relaxed game is sound under these rules, and of any use."""
    is_sound = form.take == TAKES_CARDS and form.carry != A_SUITED_RUN and not has_repeats(form)
    return is_sound and has_twins(form)


@helper
def loose_cards(form: Form, table: Tableau) -> CardSet:
    """The cards that lie where a move could have put them: in a cell, a space or on a parent."""
    loose = cards_between(table, start(table, CELLS), end(table, CELLS))
    for column in range(table.columns):
        resting = for_spaces(form)  # the cards that would be loose at the next place
        for place in range(start(table, column), end(table, column)):
            card = card_at(table, place)
            loose |= resting & bit(card)
            resting = children_of(form, card)
    return loose


@inlined
def blurred(form: Form, cards: CardSet, loose: CardSet) -> CardSet:
    """These cards and, for each that is among the `loose`, its loose twins."""
    return cards | twins_of_any(form, cards & loose) & loose if loose else cards


@inlined
def without_doubles(form: Form, cards: CardSet, loose: CardSet) -> CardSet:
    """These cards, less each that is `loose` and has a loose twin, which it may be taken for."""
    unsure = cards & loose
    while unsure:
        card, unsure = bit(lowest(unsure)), without_lowest(unsure)
        cards &= ~card if blurred(form, card, loose) != card else -1
    return cards


@inlined
def offer_going_home_as_a_twin(form: Form, table: Tableau, offers: Offers, gain: int) -> None:
    """Offer each step by which a loose card goes home as a loose twin that is due, with `gain`.

    Its target is `HOME` plus one more than the twin's suit, which `swap_for_a_twin` reads.
    """
    loose = loose_cards(form, table)
    wanted = blurred(form, table.due, loose) & loose
    for pile in range(RESERVE if wanted else 0):  # each column's last card, and all the cells
        first = (
            start(table, pile) if pile == CELLS else max(start(table, pile), end(table, pile) - 1)
        )
        for place in range(first, end(table, pile)):
            card = card_at(table, place)
            if has(wanted, card):
                twins = blurred(form, bit(card), loose) & table.due & ~bit(card)
                while twins:
                    offer(offers, step_of(place, HOME + 1 + SUIT_OF[lowest(twins)]), gain)
                    twins = without_lowest(twins)


@inlined
def swap_for_a_twin(table: Tableau, step: Step) -> Step:
    """If a step sends its card home as a twin, swap the two. Gives the plain step."""
    place, target = parts_of(step)
    if target <= HOME:
        return step
    card, other = card_at(table, place), 0
    twin = RUN_LENGTH * (target - HOME - 1) + rank(card)
    while card_at(table, other) != twin:
        other += 1
    table.cards[place], table.cards[other] = twin, card
    return step_of(place, HOME)


@inlined
def blurred_key(form: Form, table: Tableau, pile: int, salt: int) -> int:
    """A hash of a column that tells no loose card from its twins."""
    key, resting = salt, for_spaces(form)  # the cards that would be loose at the next place
    for place in range(start(table, pile), end(table, pile)):
        card = card_at(table, place)
        key = (key + either(has(resting, card), first_twin(form, card), card) + 1) * _MULTIPLIER
        key, resting = key ^ key >> _FOLD, children_of(form, card)
    return mix(key)
