"""Moves and lines, and how they are written."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from dealpool.errors import InputError, quote
from dealpool.games.cards import NAMES, Card, parse_card, rank_of, split_words
from dealpool.limits import MAX_LINE_MOVES

FOUNDATION, CELL, WASTE, PAIR = -1, -2, -3, -4
"""The targets that are not columns: a card's foundation, any free cell, the waste, and removal
together with another card."""
RESERVE = -5
"""A card's source may be this, or one of the first three above."""

_LETTERS = {FOUNDATION: "F", CELL: "C", WASTE: "W", RESERVE: "R"}
_PILES = {letter: pile for pile, letter in _LETTERS.items()}


class Move(NamedTuple):
    """A card and where it goes. Columns count from 0 here, and from 1 when written."""

    card: Card
    target: int
    source: int | None = None
    """The column or pile that the card leaves. Named only in games with repeated cards."""
    partner: Card | None = None
    """The other card of a `pair`."""


DEAL = Move(card=-1, target=0)
"""Dealing from the stock."""

Line = tuple[Move, ...]

_MOVE = re.compile(
    r"(?P<card>[^@>-]+)(@(?P<source>[0-9]{1,2}|[FCWR]))?(->|-|>)(?P<target>[0-9]{1,2}|[FCW])"
)
_PAIR = re.compile(r"([^+]+)\+([^+]+)")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2014\u2212\u2192"), "-")
_SPACED_ARROW = re.compile(r" ?(->|-|>) ?")
_SPACED_PLUS = re.compile(r" ?\+ ?")
_CACHED_MOVES = 4096


def pair(card: Card, other: Card) -> Move:
    """The move that removes two cards. The higher comes first, so that it has one spelling."""
    if (rank_of(card), card) < (rank_of(other), other):
        card, other = other, card
    return Move(card, PAIR, None, other)


@lru_cache(_CACHED_MOVES)
def format_move(move: Move) -> str:
    if move == DEAL:
        return "deal"
    if move.partner is not None:
        return f"{NAMES[move.card]}+{NAMES[move.partner]}"
    source = "" if move.source is None else f"@{_LETTERS.get(move.source, move.source + 1)}"
    target = _LETTERS.get(move.target, move.target + 1)
    return f"{NAMES[move.card]}{source}-{target}"


def format_line(line: Iterable[Move]) -> str:
    return " ".join(map(format_move, line))


@lru_cache(_CACHED_MOVES)
def _parse_move(word: str) -> Move:
    """Read one move, such as `7H-3`, `7S@2-10`, `7H+6S` or `deal`."""
    if word.upper() == "DEAL":
        return DEAL
    if cards := _PAIR.fullmatch(word):
        return pair(*map(parse_card, cards.groups()))
    parts = _MOVE.fullmatch(word)
    if parts is None:
        raise InputError(f"{quote(word)} is not a move; write one as 7H-3, or as deal.")
    source, target = parts["source"], parts["target"]
    if any(column and not column.strip("0") for column in (source, target)):
        raise InputError(f"{quote(word)} names column 0, but columns count from 1.")
    origin = None if source is None else _parse_place(source)
    return Move(parse_card(parts["card"]), _parse_place(target), origin)


def _parse_place(word: str) -> int:
    return _PILES[word] if word in _PILES else int(word) - 1


def parse_line(text: str) -> Line:
    """Read a line of moves. Whether they are legal is for `Game.replay` to say."""
    words = text.split(maxsplit=MAX_LINE_MOVES)
    if len(words) <= MAX_LINE_MOVES:
        try:  # A fast path for our own spelling, since an audit reads millions of lines.
            return tuple(map(_parse_move, words))
        except InputError:
            pass
    return _parse_typed_line(text)


def typed_words(text: str) -> list[str]:
    """The moves of a line as upper-case words, without comments or spaces within a move."""
    uncommented = " ".join(row.partition("#")[0] for row in text.splitlines())
    spaced = " ".join(split_words(uncommented.translate(_DASHES)))
    words = _SPACED_PLUS.sub("+", _SPACED_ARROW.sub("-", spaced)).split()
    if len(words) > MAX_LINE_MOVES:
        raise InputError(f"The line has {len(words):,} moves; the limit is {MAX_LINE_MOVES:,}.")
    return words


def _parse_typed_line(text: str) -> Line:
    """Read a line as a person may type it. An error says which move could not be read."""
    line = []
    for position, word in enumerate(typed_words(text), start=1):
        try:
            line.append(_parse_move(word))
        except InputError as error:
            raise InputError(f"Move {position} cannot be read: {error}") from None
    return tuple(line)
