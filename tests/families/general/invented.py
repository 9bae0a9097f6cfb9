"""Invented rules, and positions of them that are small enough for a literal search."""

from itertools import pairwise

from dealpool.games import Game
from dealpool.games.cards import RUN_LENGTH, SUITS, next_in_suit
from dealpool.games.rules import Rules
from dealpool.games.table import Table
from tests.small_games import wander


def invented_game(chance):
    """Rules with every key at random, though the kinds that most games have come most often."""
    pick, one_in = chance.choice, lambda count: chance.randrange(count) == 0
    take = pick(["cards"] * 8 + ["runs", "none"])
    to = pick([None, "waste", "waste", "columns"])
    width = chance.randint(2, 4)
    tables = {
        "suits": pick(
            ["CDHS", "CDHS", "CDHS", "HSHS", "CHS", "SSS"] if take == "cards" else ["S", "HS"]
        ),
        "columns": {
            "heights": [1] * width,
            "build": pick(
                ["suit", "suit", "colour", "alternate", "alternate", "other-suit", "any"]
            ),
            "up_too": one_in(8),
            "carry": pick(["one", "run", "suited-run", "any", "by-cells"]),
            "spaces": pick(["any", "king", "none"]),
        },
        "foundations": {"take": take},
        "cells": {"count": pick([0, 0, 0, 1, 2])},
        "reserve": {"size": pick([0, 0, 2, 4])},
    }
    if take == "cards":
        tables["foundations"] |= {"come_back": one_in(4), "start": pick(["empty", "dealt"])}
    if tables["reserve"]["size"]:
        tables["reserve"] |= {"open": one_in(2), "fills_spaces": one_in(3)}
    if to == "waste":
        tables["stock"] = {
            "to": to,
            "draw": pick([1, 1, 2, 3]),
            "passes": pick(["unlimited", 1, 2]),
        }
    elif to:
        when = pick(["always", "no-spaces", "stuck"])
        tables["stock"] = {"to": to, "draw": chance.randint(1, width), "when": when}
    return Game("test.invented", "Invented", Rules.of(tables))


def small_table(game, chance):
    """The highest cards, strewn anyhow, and then a few random moves. Runs come in long pieces."""
    rules, width = game.rules, len(game.rules.columns.heights)
    table = Table([[] for _ in range(width)], [0] * width, [])
    table.lowest = chance.randrange(RUN_LENGTH) if rules.foundations.start == "dealt" else 0
    pieces = []
    for suit in rules.suits:
        ace = SUITS.index(suit) * RUN_LENGTH + table.lowest
        cards = [next_in_suit(ace, rank) for rank in range(RUN_LENGTH)]
        if rules.foundations.take == "cards":
            at_home = RUN_LENGTH - chance.randint(3, 5)
            table.home += cards[:at_home]
            pieces += [[card] for card in cards[at_home:]]
        else:
            cuts = [0, *sorted(chance.sample(range(1, RUN_LENGTH), 5)), RUN_LENGTH]
            pieces += [cards[low:high][::-1] for low, high in pairwise(cuts)]
    chance.shuffle(pieces)
    pieces.sort(key=len, reverse=True)
    undealt = [(table.reserve, rules.reserve.size), (table.stock, 6 * bool(rules.stock.to))]
    for pile, most in undealt:
        while len(pile) < most and len(pieces) > width and len(pieces[-1]) == 1:
            pile += pieces.pop()
    chance.shuffle(pieces)
    for index, piece in enumerate(pieces):
        table.columns[index if index < width else chance.randrange(width)] += piece
    table.hidden = [chance.randrange(len(cards)) * chance.randrange(2) for cards in table.columns]
    table.passes = rules.stock.passes and rules.stock.passes - 1
    for column in range(width):
        game.referee.settle(table, column)
    return wander(game, table, chance.randrange(4), chance)
