"""Positions, writers of each form in which people have them, and readers."""

import io
import json
import random
from dataclasses import asdict
from itertools import zip_longest

from dealpool import InputError, Rejection
from dealpool.formats.fields import cards_of
from dealpool.formats.reading import read_rows
from dealpool.formats.text import opened
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import NAMES, SUITS, format_cards
from dealpool.play.asking import ask
from dealpool.play.replaying import position_of

BUILDING_GAMES = [name for name, game in GAMES.items() if not game.clears]
BUILDING_BASES = [name for name in BASE_GAMES if name in BUILDING_GAMES]
"""The games that have every form here. test_drawings.py has the forms of the others."""


def names(cards):
    return [NAMES[card] for card in cards]


def marked(table):
    return [
        [f"<{name}>" if row < down else name for row, name in enumerate(names(cards))]
        for cards, down in zip(table.columns, table.hidden, strict=True)
    ]


def seen_record(game, table):
    """What `replay` gives, with counts for what is hidden."""
    return json.dumps(asdict(position_of(game, table, 0)))


def full_record(game, table):
    record = json.loads(seen_record(game, table)) | {"stock": names(table.stock)}
    if game.shape:
        record["rows"] = game.shape.in_rows(
            [(names(cards) or [None])[0] for cards in table.columns]
        )
    for column, cards in zip(record["columns"], table.columns, strict=not game.shape):
        column["down"] = names(cards[: column["down"]])
    if reserve := record["reserve"]:
        reserve["down"] = names(table.reserve[: reserve["down"]])
    return json.dumps(record).replace("}, ", "},\n  ")


def other_piles(game, table, stock="Talon"):
    tops = [name[::-1] for name in names(table.foundation_tops())]
    tops += [f"{suit}0" for suit in SUITS if not any(top[0] == suit for top in tops)]
    tops.sort(key=lambda top: "HCDS".index(top[0]))
    cells = [*names(table.cells), *"-" * game.piles.cells][: game.piles.cells]
    lines = {
        "Foundations": game.piles.foundations and [*map("-".join, tops)],
        "Freecells": cells,
        "Reserve": names(table.reserve),
        stock: names(table.stock),
        "Waste": names(table.waste),
        "Passes": table.passes is not None and [str(table.passes)],
    }
    has_stock = bool(game.lay_out(game.deck).stock)
    return [
        f"{label}: {' '.join(words)}"
        for label, words in lines.items()
        if words or (label == stock and has_stock)
    ]


def board(game, table):
    columns = [" ".join([":", *cards]) for cards in marked(table)]
    return "\n".join([*other_piles(game, table), *columns])


def bare_board(game, table):
    """Without colons, but for empty columns, and with short labels after the columns."""
    columns = [" ".join(cards) or ":" for cards in marked(table)]
    text = "\n".join([*columns, *other_piles(game, table)])
    return text.replace("Foundations", "Founds").replace("Freecells", "FC")


def solvitaire(game, table):
    def spelled(cards, down=0):
        return [
            (name.lower() if row < down else name).replace("T", "10").replace("t", "10")
            for row, name in enumerate(names(cards))
        ]

    record = {
        "tableau piles": [*map(spelled, table.columns, table.hidden)],
        "stock": spelled(table.stock[::-1]),
        "waste": spelled(table.waste),
        "cells": [*spelled(table.cells), *[""] * game.piles.cells][: game.piles.cells],
        "reserve": spelled(table.reserve),
        "foundations": spelled(table.home),
        "passes": table.passes,
    }
    return json.dumps(record, indent=2)


def screen(game, table):
    """Rows as on screen, which need a card at the head of each column, and a telling shape."""
    if not all(table.columns) or max(map(len, table.columns)) == len(table.columns):
        return None
    rows = zip_longest(*marked(table), fillvalue="")
    lines = [" ".join(f"{cell:^4}" for cell in row).rstrip() for row in rows]
    return "\n".join([*lines, *other_piles(game, table, "Stock")])


WHOLE_FORMS = (full_record, board, bare_board, solvitaire, screen)


def drawn(game, table, gone="  ", down=None, half_card=2, indent=0):
    """The layout as on screen. A face-down card is written as `down`, if that is given."""
    rows = []
    for row, offsets in enumerate(game.shape.rows if game.shape else [range(0, 14, 2)] * 5):
        text = ""
        for index, offset in enumerate(offsets):
            column = game.shape.places.index((row, offset)) if game.shape else index
            cards = names(table.columns[column])[0 if game.shape else row :]
            word = down if down and table.hidden[column] else cards[0] if cards else gone
            text = text.ljust(indent + half_card * offset) + word
        rows.append(text.rstrip())
    return "\n".join(rows).rstrip()


def piles(game, table):
    """Only what is still in play."""
    waste = table.waste if game.piles.removed else table.waste[-1:]
    passes = "" if table.passes is None else f"\nPasses: {table.passes}"
    return f"Stock: {format_cards(table.stock)}\nWaste: {format_cards(waste)}{passes}"


def random_play(game, cards, chance, moves, opening=()):
    """A line that follows `opening` and goes on at random, and the table after it."""
    line, table = [*opening], game.replay(cards, opening)
    for _ in range(moves):
        if game.is_won(table) or not (legal := game.legal_moves(table)):
            break
        line.append(chance.choice(legal))
        game.play(table, line[-1])
    return line, table


def dealt(name, seed=0):
    game = GAMES[name]
    cards = tuple(random.Random(seed).sample(game.deck, len(game.deck)))
    return game, cards, game.lay_out(cards)


def read(game, text, take=cards_of, **options):
    """What each row holds, or its line number and what is wrong with it."""
    results = []
    with opened(io.BytesIO(text if isinstance(text, bytes) else text.encode())) as stream:
        for row in read_rows(stream, game, **options):
            try:
                if isinstance(row, Rejection):
                    raise InputError(row.problem)
                results.append(take(row, game))
            except InputError as error:
                results.append((row.line, str(error)))
    return results


def start(game, position, cards=None, layout=None):
    return ask(cards and format_cards(cards), "", game.name, position, layout).start


def lines(piles):
    return "\n".join(" ".join(names(cards)) for cards in piles if cards)


def rows_of(table):
    return [[card for card in row if card is not None] for row in zip_longest(*table.columns)]
