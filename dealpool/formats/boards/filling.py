"""Checking a position against `opening`, the deal that it is said to come from, laid out."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

from dealpool.formats.boards.board import agree, named
from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table


def fill_from_deal(game: Game, table: Table, opening: Table) -> Iterator[str]:
    """Fill in the table's unknown cards, and yield each way in which it does not fit the deal."""
    for number, (cards, down) in enumerate(zip(table.columns, table.hidden, strict=True), start=1):
        dealt = opening.columns[number - 1]
        # The first card that is face up cannot have moved without turning up the one beneath.
        unmoved = min(down + (down > 0), len(dealt))
        if not agree(cards[:unmoved], dealt[:unmoved]):
            yield f"column {number} was dealt other cards"
        else:
            cards[:unmoved] = dealt[:unmoved]
    unplayed = table.waste + table.stock
    if game.piles.waste:
        played = {*chain(*table.columns, table.home)}
        left = [card for card in opening.stock if card not in played]
    else:
        left = opening.stock[len(opening.stock) - len(unplayed) :]
    if agree(unplayed, left):
        table.waste, table.stock = left[: len(table.waste)], left[len(table.waste) :]
    else:
        yield f"the stock {'or the waste ' * game.piles.waste}is not what the deal leaves there"
    if strays := _strays(game, table, opening):
        yield (
            named(strays, "lies where neither", "lie where neither")
            + " the deal nor a move puts a card"
        )


def _strays(game: Game, table: Table, opening: Table) -> list[Card]:
    """Face-up cards that were neither dealt onto the card beneath them, nor can be played there."""
    dealt = {pair for cards in opening.columns for pair in pairwise(cards)}
    landed = () if game.piles.waste else opening.stock[: len(opening.stock) - len(table.stock)]
    pairs = (
        pair for column in range(len(table.columns)) for pair in pairwise(table.face_up(column))
    )
    return [
        card
        for under, card in pairs
        if UNSEEN not in (under, card)
        and (under, card) not in dealt
        and card not in landed
        and not _is_child(game, card, under)
    ]


@cache
def _is_child(game: Game, card: Card, parent: Card) -> bool:
    moves = game.legal_moves(Table([[parent], [card]], [0, 0], []))
    return any((move.card, move.target) == (card, 0) for move in moves)
