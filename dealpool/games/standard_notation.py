"""FreeCell's standard notation, in which a move names two places and no card.

`1` to `8` are the columns, `a` to `d` the cells, and `h` is home: so `6a` moves the last card of
column 6 to cell a. `16v4` moves four cards, counted in hexadecimal, as fc-solve writes it.

Writers differ on what the notation leaves unsaid, so the line is tried under each `_Custom`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product
from typing import NamedTuple

from dealpool.errors import IllegalMoveError, InputError
from dealpool.games.building import parents
from dealpool.games.cards import DECK, RUN_LENGTH, Card, is_red, rank_of
from dealpool.games.moves import CELL, FOUNDATION, Line, Move, format_move, typed_words
from dealpool.games.referee import Referee
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table

_CELLS = "ABCD"
_MOVE = re.compile(r"([1-8A-D])([1-8A-DH])(?:V([1-9A-D]))?")
_TWO = 1  # the rank
_FIRST_MOVE = len("7H-")  # A line in our notation has a dash within so many characters.


class _Custom(NamedTuple):
    """One writer's conventions for what the notation leaves unsaid."""

    cells: tuple[str, ...]
    """The letters of the cells that are full at the start, which a position does not record."""
    moves_runs: bool
    """Whether a move to an empty column with no count takes as many cards as it can, or one."""
    plays_home: bool
    """Whether safe moves home are left unwritten, since Microsoft's game makes them itself."""


def read_standard_line(referee: Referee, start: Table, text: str) -> Line | None:
    """The moves of a line that begins at `start`; None if it is not in this notation.

    A reading that wins is taken. Failing that, the legal readings must agree.
    """
    if "-" in text[:_FIRST_MOVE] and "#" not in text:  # a fast path for our own notation
        return None
    words = typed_words(text)
    if not words or not _MOVE.fullmatch(words[0]):
        return None
    legal: list[Line] = []
    errors: list[IllegalMoveError] = []
    for custom in _customs(referee, start, words):
        try:
            line, table = _translate(referee, start.copy(), words, custom)
        except IllegalMoveError as error:
            errors.append(error)
            continue
        if referee.is_won(table):
            return line
        if not custom.plays_home or not legal:  # Assume unwritten moves only if needed.
            legal.append(line)
    if not legal:
        raise max(errors, key=lambda error: error.position)
    pairs = (pair for line in legal for pair in zip(legal[0], line, strict=False))
    if differing := next((pair for pair in pairs if pair[0] != pair[1]), None):
        choices = " or ".join(map(format_move, differing))
        raise InputError(
            f"The line is ambiguous, since one move may be {choices}; "
            "name the card of every move in that way, or count the cards as in 16v2."
        )
    return legal[0]


def _customs(referee: Referee, start: Table, words: Sequence[str]) -> Iterator[_Custom]:
    """Each custom that the line may be written in, those with no unwritten moves first."""
    counts_cards = any("V" in word for word in words)  # Then a move with no count is of one card.
    letters = permutations(_CELLS[: referee.rules.cells.count], len(start.cells))
    for plays_home, moves_runs, cells in product((False, True), (False, True), letters):
        if not (counts_cards and moves_runs):
            yield _Custom(cells, moves_runs, plays_home)


def _translate(
    referee: Referee, table: Table, words: Sequence[str], custom: _Custom
) -> tuple[Line, Table]:
    """Play the written moves on `table` under one custom. Gives our line, and the table."""
    cells, line = dict(zip(custom.cells, table.cells, strict=True)), []
    for position, word in enumerate(words, start=1):
        if not (parts := _MOVE.fullmatch(word)):
            raise InputError(
                f"Move {position} is not in FreeCell's standard notation, as the first one is."
            )
        try:
            line += _play(referee, table, cells, parts, custom.moves_runs)
        except RuleError as rule:
            raise rule.at(position, word.lower()) from None
        while custom.plays_home and (safe := _safe_card(table)) is not None:
            line.append(Move(safe, FOUNDATION))
            referee.play(table, line[-1])
        cells = {letter: card for letter, card in cells.items() if card in table.cells}
    return tuple(line), table


def _play(
    referee: Referee, table: Table, cells: dict[str, Card], parts: re.Match[str], moves_runs: bool
) -> list[Move]:
    """Make one written move, and give it as ours: none for a move from one cell to another.

    `cells` has the card in each lettered cell, and `parts` is the move as `_MOVE` matched it.
    """
    source, target, count = parts.groups()
    if source in _CELLS:
        pile = [cells.pop(source)] if source in cells else []
    else:
        pile = table.columns[int(source) - 1]
    if len(pile) < int(count or "1", 16):
        raise RuleError("not-there.too-few", place=source.lower())
    if target in _CELLS:
        if target in cells or _CELLS.index(target) >= referee.rules.cells.count:
            raise RuleError("cells-full.lettered", place=target.lower())
        cells[target] = pile[-1]
        if source in _CELLS:
            return []
    place = FOUNDATION if target == "H" else CELL if target in _CELLS else int(target) - 1
    choices = [pile[-int(count or "1", 16)]]  # the cards that may be meant: the first legal one is
    if place >= 0 and not count and table.columns[place]:
        parent = table.columns[place][-1]
        choices = [card for card in pile if parent in parents("alternate")[card]] or choices
    elif place >= 0 and not count and moves_runs:
        choices = pile[-RUN_LENGTH:]
    for card in choices[:-1]:
        with suppress(RuleError):
            referee.play(table, Move(card, place))
            return [Move(card, place)]
    referee.play(table, Move(choices[-1], place))
    return [Move(choices[-1], place)]


def _safe_card(table: Table) -> Card | None:
    """A card that can go home, and on which no card in play could still be built."""
    for card in (*(column[-1] for column in table.columns if column), *table.cells):
        rank = rank_of(card)
        lower = (other for other in DECK if rank_of(other) == rank - 1)
        needed = (
            other
            for other in lower
            if other == card - 1 or (rank > _TWO and is_red(other) != is_red(card))
        )
        if all(other in table.home for other in needed):
            return card
    return None
