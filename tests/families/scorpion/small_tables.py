"""Shrunken games of Scorpion and Wasp: few columns, and suits that lie in a few long pieces."""

from itertools import pairwise

from dealpool.families.scorpion.rules import STOCK_SIZE
from dealpool.games import GAMES, variants_of
from dealpool.games.cards import DECK, RUN_LENGTH
from dealpool.games.table import Table

FAMILY = [*variants_of("scorpion").values(), *variants_of("wasp").values()]
RULES = [game for game in FAMILY if game.face_down == GAMES["scorpion"].face_down]
"""The layout only says how a game starts, so these are all the rules that a table can meet."""


def small_table(game, random, suits, width, singles):
    """Each suit is cut at random, and around some cards, which may then be undealt or face down."""
    in_play = DECK[: suits * RUN_LENGTH]
    alone = random.sample(in_play, singles)
    stock = alone[:STOCK_SIZE] if width >= STOCK_SIZE and random.random() < 0.7 else []
    cuts = {*range(0, len(in_play) + 1, RUN_LENGTH), *alone, *(card + 1 for card in alone)}
    cuts |= {*random.sample(in_play, 2)}
    pieces = [in_play[low:high][::-1] for low, high in pairwise(sorted(cuts)) if low not in stock]
    random.shuffle(pieces)
    table = Table([[] for _ in range(width)], [0] * width, stock, [*DECK[len(in_play) :]])
    for piece in pieces:
        random.choice(table.columns).extend(piece)
    for column, cards in enumerate(table.columns):
        if cards and cards[0] in alone:
            table.hidden[column] = random.randrange(min(3, len(cards)))
        if game.removes_runs:
            table.remove_runs(column)
    return table
