"""A game's rules as a value: the tables of a rules file, with every default filled in.

Two files that mean the same game give equal `Rules`. docs/rules.md explains each key.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any, Literal

from dealpool.games.cards import RUN_LENGTH, SUITS

Build = Literal["suit", "colour", "alternate", "other-suit", "any"]
Tables = Mapping[str, Any]
"""Rules as TOML or JSON has them: each table's name, with its keys and values."""

UNLIMITED = "unlimited"


@dataclass(frozen=True)
class Columns:
    """The columns. A game that clears has only their `heights` and `face_down`."""

    heights: tuple[int, ...] = ()
    face_down: tuple[int, ...] = ()
    build: Build | None = None
    up_too: bool = False
    carry: Literal["one", "run", "suited-run", "any", "by-cells"] | None = None
    spaces: Literal["any", "king", "none"] | None = None
    kings_sink: bool = False


@dataclass(frozen=True)
class Foundations:
    take: Literal["cards", "runs", "none"] = "cards"
    start: Literal["empty", "aces", "dealt"] = "empty"
    come_back: bool = False


@dataclass(frozen=True)
class Cells:
    count: int = 0
    dealt: int = 0


@dataclass(frozen=True)
class Reserve:
    size: int = 0
    open: bool = False
    fills_spaces: bool = False


@dataclass(frozen=True)
class Stock:
    to: Literal["waste", "columns"] | None = None
    """None in a game with no stock."""
    draw: int = 1
    passes: int | None = None
    """How many times the player may go through it, where that is limited."""
    when: Literal["always", "no-spaces", "stuck"] = "always"
    size: int | None = None
    """How many cards it has, where some of the deck stays out of play."""


@dataclass(frozen=True)
class Clear:
    by: Literal["chain", "pairs"] | None = None
    """None in a game that builds."""
    kings: Literal["end", "wrap", "dead"] = "end"
    """What follows a king in a chain: only a queen, an ace too, or nothing."""
    all: bool = False
    """Whether pairs must clear the stock and the waste too."""


@dataclass(frozen=True)
class Layout:
    picture: str = ""


@dataclass(frozen=True)
class Rules:
    """Everything that decides which moves are legal, and nothing else: no name, and no title."""

    suits: str = SUITS
    columns: Columns = Columns()
    layout: Layout = Layout()
    clear: Clear = Clear()
    foundations: Foundations = Foundations()
    cells: Cells = Cells()
    reserve: Reserve = Reserve()
    stock: Stock = Stock()

    @classmethod
    def of(cls, tables: Tables) -> "Rules":
        """The rules of a file that has no `like`. Its keys and values are not checked."""
        columns, stock = {**tables.get("columns", {})}, {**tables.get("stock", {})}
        clear = Clear(**{"by": "chain", **tables["clear"]}) if "clear" in tables else Clear()
        heights = columns["heights"] = tuple(columns.get("heights", ()))
        columns["face_down"] = tuple(columns.get("face_down", [0] * len(heights)))
        if "stock" in tables and stock.setdefault("to", "waste") == "columns":
            stock.setdefault("draw", len(heights))
        if clear.by == "chain":
            stock.setdefault("passes", 1)
        if stock.get("passes") == UNLIMITED:
            del stock["passes"]
        rules = cls(
            _deck_by_deck(tables.get("suits", SUITS)),
            Columns(**columns),
            Layout(_trimmed(tables.get("layout", {}).get("picture", ""))),
            clear,
            Foundations(**tables.get("foundations", {})),
            Cells(**tables.get("cells", {})),
            Reserve(**tables.get("reserve", {})),
            Stock(**stock),
        )
        has_every_card = rules.stock.size == rules.cards_left_over
        return replace(rules, stock=replace(rules.stock, size=None)) if has_every_card else rules

    @property
    def cards_in_a_deal(self) -> int:
        return len(self.suits) * (RUN_LENGTH - (self.foundations.start == "aces"))

    @property
    def cards_left_over(self) -> int:
        """How many cards of a deal are left for the stock, when all else is laid out."""
        in_layout = sum(self.columns.heights) + len("".join(self.layout.picture.split()))
        first_cards = (self.foundations.start == "dealt") + (self.clear.by == "chain")
        elsewhere = self.cells.dealt + self.reserve.size + first_cards
        return self.cards_in_a_deal - in_layout - elsewhere

    @property
    def stock_size(self) -> int:
        return self.cards_left_over if self.stock.size is None else self.stock.size

    def tables(self) -> dict[str, Any]:
        """The rules written whole: every key that applies to this game, and no other."""
        tables: dict[str, Any] = {"suits": self.suits}
        for table, values in vars(self).items():
            keys = vars(values).items() if table != "suits" else ()
            applying = {key: _written(key, value) for key, value in keys if self.uses(table, key)}
            tables |= {table: applying} if applying else {}
        return tables

    def uses(self, table: str, key: str) -> bool:
        """Whether a key means anything beside the others, as `passes` does only for a waste."""
        builds, stock = self.clear.by is None, self.stock.to
        of_keys = {
            "columns.heights": not self.layout.picture,
            "columns.face_down": not self.layout.picture,
            "clear.kings": self.clear.by == "chain",
            "clear.all": self.clear.by == "pairs",
            "stock.passes": stock == "waste",
            "stock.when": stock == "columns",
            "stock.size": self.stock.size is not None,
        }
        of_tables = {
            "columns": builds,
            "layout": bool(self.layout.picture),
            "clear": not builds,
            "foundations": builds,
            "cells": bool(self.cells.count),
            "reserve": bool(self.reserve.size),
            "stock": stock is not None,
        }
        return of_keys.get(f"{table}.{key}", of_tables[table])

    def but(self, changes: Tables) -> "Rules":
        """These rules with some keys changed."""
        return Rules.of(changed(self.tables(), changes))

    def differences(self, other: "Rules") -> list[str]:
        """The keys in which two sets of rules differ, such as `columns.spaces`."""
        ours, theirs = flattened(self.tables()), flattened(other.tables())
        return [key for key in ours | theirs if ours.get(key) != theirs.get(key)]


def flattened(tables: Tables) -> dict[str, Any]:
    """Each value under its whole key, such as `stock.draw`."""
    flat: dict[str, Any] = {}
    for name, value in tables.items():
        is_table = isinstance(value, Mapping)
        flat |= {f"{name}.{key}": value[key] for key in value} if is_table else {name: value}
    return flat


def changed(tables: Tables, changes: Tables) -> dict[str, Any]:
    """These tables with some keys replaced, as `like` and a house rule do it."""
    return {**tables} | {
        name: {**tables.get(name, {}), **value} if isinstance(value, Mapping) else value
        for name, value in changes.items()
    }


def _written(key: str, value: object) -> object:
    if key == "passes" and value is None:
        return UNLIMITED
    return list(value) if isinstance(value, tuple) else value


def _deck_by_deck(suits: str) -> str:
    """The letters in one order, whatever order they came in: `HHSS` becomes `HSHS`."""
    return "".join(suit for copy in range(len(suits)) for suit in SUITS if suits.count(suit) > copy)


def _trimmed(picture: str) -> str:
    """A picture without the blank lines and the margin round it."""
    return "\n".join(line.rstrip() for line in dedent(picture).splitlines()).strip("\n")
