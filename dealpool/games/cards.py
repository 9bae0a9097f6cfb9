"""Cards, and how they are written."""

import re
from collections.abc import Iterable

from dealpool.errors import InputError, quote
from dealpool.unicode import normalized

Card = int
"""A card is `13 * suit + rank`, so the next higher card of its suit is `card + 1`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 0, 12
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
RUN_LENGTH = len(RANKS)
RANK_WORDS = (
    "an ace", "a 2", "a 3", "a 4", "a 5", "a 6", "a 7", "an 8", "a 9", "a 10",
    "a jack", "a queen", "a king",
)  # fmt: skip

UNSEEN: Card = 255
"""Stands for a card that the player has not seen. No solver may be given it."""

NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
DECK = tuple(range(len(NAMES)))

_SUIT_SIGNS = ("C♣♧", "D♦♢", "H♥♡", "S♠♤")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")


def rank_of(card: Card) -> int:
    return card % RUN_LENGTH


def suit_of(card: Card) -> int:
    return card // RUN_LENGTH


def next_in_suit(card: Card, steps: int = 1) -> Card:
    """The card so many ranks higher in the same suit, where an ace follows a king."""
    return card - rank_of(card) + (card + steps) % RUN_LENGTH


def is_red(card: Card) -> bool:
    return suit_of(card) in (DIAMONDS, HEARTS)


def _spellings(card: Card) -> Iterable[str]:
    """Each way to write a card: T or 10, a suit's letter or sign, and either of them first."""
    letter = RANKS[rank_of(card)]
    for rank in (letter, "10") if letter == "T" else (letter,):
        for suit in _SUIT_SIGNS[suit_of(card)]:
            yield from (rank + suit, suit + rank)


_BY_SPELLING = {spelling: card for card in DECK for spelling in _spellings(card)}


def split_words(text: str) -> list[str]:
    """Split a list of cards or moves, however it was separated, into upper-case words."""
    return _WORD.findall(normalized("NFKC", text).translate(_INVISIBLE).upper())


def parse_card(word: str) -> Card:
    """Read one upper-case word, such as `TH`, `10H`, `H10` or `10♥`."""
    if word in _BY_SPELLING:
        return _BY_SPELLING[word]
    if word.isdigit():
        raise InputError(
            f"{quote(word)} is a bare number, and at least four numberings of cards are in use; "
            "write a rank and a suit, as in TH."
        )
    raise InputError(
        f"{quote(word)} is not a card; write a rank of {RANKS} and a suit of {SUITS}, as in TH."
    )


def parse_cards(text: str) -> tuple[Card, ...]:
    try:  # A fast path for our own spelling, since an audit reads millions of deals.
        return tuple([_BY_SPELLING[word] for word in text.split()])
    except KeyError:
        return tuple(parse_card(word) for word in split_words(text))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([NAMES[card] for card in cards])


def listed(cards: Iterable[Card], conjunction: str) -> str:
    """The cards as a phrase, such as "7H, 8S or KD"."""
    *others, last = [NAMES[card] for card in cards]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
