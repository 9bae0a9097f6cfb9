"""Boards in JSON: our own records, and those of the solver Solvitaire."""

import re
from collections.abc import Mapping
from typing import Any

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import GONE, MOST_WORDS, Board, built_up_to, read_card, unseen
from dealpool.formats.boards.spelling import respelled
from dealpool.games.cards import RANKS, SUITS, UNSEEN, Card, split_words, suit_of

Record = Mapping[str, Any]

_NUMBERED_RANK = re.compile(r"^\s*(1|1[123])(?=[A-Za-z]\s*$)")  # the 1 of 1H, or 13 of 13S
_HIDDEN = "##"


def read_board(record: Record) -> Board | None:
    """The board in a JSON object, or None. Its keys must have been through `field_name`."""
    if record.get("rows"):
        return _own_rows(record)
    if "columns" in record:
        return _own_columns(record)
    return _solvitaire(record) if "tableau_piles" in record else None


def _own_columns(record: Record) -> Board:
    """A board with `columns`, each a list of cards or such as `{"down": 2, "up": ["7H"]}`."""
    halves = [_halves(column) for column in _list(record["columns"], "columns")]
    board = _with_other_piles([[*(down or ()), *up] for down, up in halves], record)
    if any(down is not None for down, _ in halves):
        board.hidden = [len(down or ()) for down, _ in halves]
    suits = _words(record.get("completed"), "completed")
    if not set(suits) <= set(SUITS):
        raise InputError(f"Its completed must be a list of suits, each one of {SUITS}.")
    board.finished = [*map(SUITS.index, suits)]
    return board


def _halves(pile: Any) -> tuple[list[Card] | None, list[Card]]:
    """A column's or the reserve's face-down cards, if it says which they are, and its others."""
    halves = pile if isinstance(pile, dict) else {"up": pile}
    if others := [name for name in halves if name not in ("down", "up")]:
        raise InputError(f"A column has only down and up, not {quote(others[0])}.")
    down = _cards_or_count(halves["down"], "down") if "down" in halves else None
    return down, _cards(halves.get("up"), "up")


def _own_rows(record: Record) -> Board:
    rows = [_list(row, "rows") for row in _list(record["rows"], "rows")]
    places = [place for row in rows for place in row]
    columns = [[] if place == GONE else _cards(place, "rows") for place in places]
    if any(len(cards) > 1 for cards in columns):
        raise InputError("Each item of a row must be one card, or null.")
    board = _with_other_piles(columns, record)
    board.rows = [*map(len, rows)]
    return board


def _solvitaire(record: Record) -> Board:
    record = {name: _in_our_ranks(value) for name, value in record.items()}
    piles = [
        _list(pile, "tableau piles") for pile in _list(record["tableau_piles"], "tableau piles")
    ]
    columns = [_cards(pile, "tableau piles") for pile in piles]
    if [*map(len, columns)] != [*map(len, piles)]:
        raise InputError("Each item of a tableau pile must be one card.")
    board = _with_other_piles(columns, record)
    board.waste += _cards(record.get("hole"), "hole")
    board.stock.reverse()
    board.is_marked_by_case = True
    order = ", whose stock has the last card dealt first" if board.stock else ""
    board.form = f"Solvitaire's JSON{order}"
    flags = [[card == "?" or str(card).strip()[-1].islower() for card in pile] for pile in piles]
    if any(map(any, flags)):  # Among marked cards, one that is unknown is face down too.
        flags = [
            [is_down or card == UNSEEN for is_down, card in zip(marks, cards, strict=True)]
            for marks, cards in zip(flags, columns, strict=True)
        ]
    board.mark(flags)
    return board


def _in_our_ranks(value: Any, depth: int = 2) -> Any:
    """Respell Solvitaire's ranks of 1 to 13 and hidden cards (`##`), down to `depth` lists."""
    if isinstance(value, list) and depth:
        return [_in_our_ranks(item, depth - 1) for item in value]
    if not isinstance(value, str):
        return value
    if value.strip() == _HIDDEN:
        return "?"
    return _NUMBERED_RANK.sub(lambda rank: RANKS[int(rank[1]) - 1], value)


def _with_other_piles(columns: list[list[Card]], record: Record) -> Board:
    passes = record.get("passes")
    if passes is not None and type(passes) is not int:
        raise InputError("Its passes must be a whole number, or null.")
    stock, top = (_cards_or_count(record.get(name), name) for name in ("stock", "stock_top"))
    if top and (len(top) > 1 or not stock or stock[0] not in (UNSEEN, *top)):
        raise InputError("Its stock_top must be the first card of its stock, or null.")
    tops, (down, up) = _tops(record), _halves(record.get("reserve"))
    return Board(
        columns,
        stock=top + stock[len(top) :],
        removed=_cards(record.get("removed"), "removed"),
        waste=_cards_or_count(record.get("waste"), "waste"),
        cells=_cards(record.get("cells"), "cells"),
        home=_home(record.get("foundations")) if tops is None else built_up_to(tops),
        tops=tops,
        reserve=[*(down or ()), *up],
        lowest=_first_rank(record.get("first_rank")),
        history=_history(record.get("history")),
        passes=passes,
    )


def _first_rank(rank: Any) -> int | None:
    if rank is not None and rank not in [*RANKS]:
        raise InputError(f"Its first_rank must be one of {RANKS}, or null.")
    return None if rank is None else RANKS.index(rank)


def _tops(record: Record) -> list[Card] | None:
    """The foundations' top cards, which our records name. `foundations` has one for each suit."""
    every = _cards(record.get("foundation_tops"), "foundation_tops")
    if not isinstance(highest := record.get("foundations"), dict):
        return every or None
    has_repeats = len(every) > len({*map(suit_of, every)})
    return every if has_repeats else _cards([*highest.values()], "foundations")


def _home(foundations: Any) -> list[Card]:
    """The cards on the foundations, where all of them are listed, as Solvitaire does it."""
    piles = [] if foundations is None else _list(foundations, "foundations")
    return [card for pile in piles for card in _cards(pile, "foundations")]


def _history(history: Any) -> tuple[list[Card], str] | None:
    if history is None:
        return None
    if not (isinstance(history, dict) and isinstance(history.get("line"), str)):
        raise InputError("Its history must be as replay gives it, with cards and a line.")
    return _cards(history.get("cards"), "history"), history["line"]


def _list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"Its {name} must be a list.")
    if len(value) > MOST_WORDS:
        raise InputError(f"Its {name} has far more items than any game has cards.")
    return value


def _words(value: Any, name: str) -> list[str]:
    items = value if isinstance(value, list) else [value]
    if not all(item is None or isinstance(item, str) for item in items):
        raise InputError(f'Its {name} must be a list of text, such as ["7H", "TS"].')
    return _list(split_words(respelled(" ".join(filter(None, items)))), name)


def _cards(value: Any, name: str) -> list[Card]:
    return [*map(read_card, _words(value, name))]


def _cards_or_count(value: Any, name: str) -> list[Card]:
    return unseen(value) if type(value) is int else _cards(value, name)
