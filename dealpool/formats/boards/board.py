"""A table as someone wrote it down. Each form's reader makes one, and `fitting` checks it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dealpool.errors import InputError
from dealpool.games.cards import (
    ACE,
    NAMES,
    RUN_LENGTH,
    UNSEEN,
    Card,
    listed,
    next_in_suit,
    parse_card,
)

MOST_CARDS = 104
MOST_WORDS = 2 * MOST_CARDS
"""More than any board has, with its labels and empty places. It bounds the work of reading one."""
_MOST_NAMED = 12  # cards in one message
_UNSEEN_WORDS = ("?", "??")
GONE = "--"
"""Marks a place of a row whose card is gone."""


@dataclass
class Board:
    """The piles as they were written, before any check against a game."""

    columns: list[list[Card]]
    """Bottom card first, as are the waste and the cells."""
    hidden: list[int] | None = None
    """How many cards of each column are face down; None if the writer marked none."""
    stock: list[Card] = field(default_factory=list)
    """First card first."""
    waste: list[Card] = field(default_factory=list)
    cells: list[Card] = field(default_factory=list)
    home: list[Card] = field(default_factory=list)  # every card on the foundations
    tops: list[Card] | None = None
    """The foundations' top cards, if only those were written. `home` then assumes aces first."""
    reserve: list[Card] = field(default_factory=list)
    lowest: int | None = None
    """The rank that the foundations start with, if the writer gave it."""
    history: tuple[list[Card], str] | None = None
    """In a record of ours: the deal as far as it was seen, and the line that was played."""
    removed: list[Card] = field(default_factory=list)
    """The cards that are gone, in a game that removes them to a heap."""
    rows: list[int] | None = None
    """If it was written as overlapping rows: how many places each has. Each place is a column."""
    finished: list[int] = field(default_factory=list)
    """The suits of finished runs, whether they have left the table or stay on it."""
    passes: int | None = None  # turns of the waste that are left
    faults: list[str] = field(default_factory=list)
    """What is wrong with its face-down marks."""
    is_marked_by_case: bool = False
    """Whether lower case marked its face-down cards. A game that hides none ignores the marks."""
    is_a_list: bool = False
    """Whether it was written as a list of cards in dealing order, so that no king has sunk."""
    lacks_suits: bool = False
    """Whether it was written in ranks alone, so that its suits are made up."""
    form: str = ""
    """What it was read as, such as "a column per line", for a note to the user."""

    def mark(self, face_down: Sequence[Sequence[bool]]) -> None:
        """Record which cards are face down, given a flag for each card of each column."""
        if any(map(any, face_down)):
            self.hidden = [*map(sum, face_down)]
        for number, flags in enumerate(face_down, start=1):
            if any(flags[sum(flags) :]):
                self.faults.append(f"in column {number} a face-down card lies on a face-up one")

    def counts(self) -> Counter[Card]:
        piles = (*self.columns, self.stock, self.waste, self.cells, self.home, self.removed)
        return Counter(card for pile in (*piles, self.reserve) for card in pile)


def read_card(word: str) -> Card:
    """The card that an upper-case word names, or `UNSEEN`."""
    return UNSEEN if word in _UNSEEN_WORDS else parse_card(word)


def is_card(word: str) -> bool:
    try:
        read_card(word)
    except InputError:
        return False
    return True


def unseen(count: int) -> list[Card]:
    """A list of `count` unknown cards, for a pile that is given only as a count."""
    if not 0 <= count <= MOST_CARDS:
        raise InputError(f"A count of cards must be from 0 to {MOST_CARDS}.")
    return [UNSEEN] * count


def agree(written: Sequence[Card], dealt: Sequence[Card]) -> bool:
    """Whether two piles are the same wherever the written card is known."""
    pairs = zip(written, dealt, strict=False)
    return len(written) == len(dealt) and all(card in (UNSEEN, other) for card, other in pairs)


def is_left_of(kept: Iterable[Card], dealt: Iterable[Card]) -> bool:
    """Whether a pile is what remains of the dealt one, after any cards were taken out of it."""
    rest = iter(dealt)
    return all(card in rest for card in kept)


def built_up_to(tops: Iterable[Card], lowest: int = ACE) -> list[Card]:
    """All the cards of the foundations that have these on top."""
    tops = list(tops)
    if UNSEEN in tops:
        raise InputError("A foundation's top card cannot be unknown.")
    return [
        next_in_suit(top, steps)
        for top in tops
        for steps in range(-((top - lowest) % RUN_LENGTH), 1)
    ]


def named(cards: Sequence[Card], one: str, many: str) -> str:
    """A phrase such as "7H is missing", ending in `one`, or "7H and 8S are missing", in `many`."""
    if len(cards) > _MOST_NAMED:
        others = f"{len(cards) - _MOST_NAMED} more"
        return f"{', '.join(NAMES[card] for card in cards[:_MOST_NAMED])} and {others} {many}"
    return f"{listed(cards, 'and')} {one if len(cards) == 1 else many}"
