"""Deals with solver-made labels, and tables written by hand."""

import csv
from pathlib import Path
from typing import NamedTuple

from dealpool.games import Game, parse_game
from dealpool.games.cards import parse_cards
from dealpool.games.moves import parse_line
from dealpool.games.table import Table

DEALS = Path(__file__).parent / "deals"


class Labelled(NamedTuple):
    game: Game
    verdict: str
    cards: tuple
    line: tuple


def rows(name):
    with (DEALS / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def labelled(name):
    return [
        Labelled(
            parse_game(row["game"]),
            row["verdict"],
            parse_cards(row["cards"]),
            parse_line(row["line"]),
        )
        for row in rows(name)
    ]


def table_of(*columns, stock="", home="", width=7):
    """Columns are written bottom card first, with the face-down cards before a bar."""
    halves = [text.rpartition("|") for text in (*columns, *[""] * (width - len(columns)))]
    return Table(
        [[*parse_cards(down), *parse_cards(up)] for down, _, up in halves],
        [len(parse_cards(down)) for down, _, _ in halves],
        [*parse_cards(stock)],
        [*parse_cards(home)],
    )
