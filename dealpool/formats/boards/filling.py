"""Checking a position against `opening`, the deal that it is said to come from, laid out."""

from collections.abc import Iterator
from itertools import chain, pairwise

from dealpool.formats.boards.board import agree, is_left_of, named
from dealpool.games import Game
from dealpool.games.building import parents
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
    reserve = opening.reserve[: len(table.reserve)]
    if agree(table.reserve, reserve):
        table.reserve = reserve
    elif not (game.rules.reserve.open and is_left_of(table.reserve, opening.reserve)):
        yield "the reserve is not what the deal leaves there"
    unplayed, left = table.waste + table.stock, _left_in_stock(game, table, opening)
    if agree(unplayed, left):
        table.waste, table.stock = left[: len(table.waste)], left[len(table.waste) :]
    elif game.has_repeats and game.piles.waste and UNSEEN in unplayed:
        yield "with repeated cards, the deal does not show what is left in the stock (write it out)"
    else:
        yield f"the stock {'or the waste ' * game.piles.waste}is not what the deal leaves there"
    if strays := _strays(game, table, opening):
        yield (
            named(strays, "lies where neither", "lie where neither")
            + " the deal nor a move puts a card"
        )


def _left_in_stock(game: Game, table: Table, opening: Table) -> list[Card]:
    """What the deal leaves in the waste and then the stock, or nothing if that cannot be told."""
    undealt = opening.stock[len(opening.stock) - len(table.stock) :]
    if not game.piles.waste:
        return undealt
    if not game.has_repeats:
        played = {*chain(*table.columns, table.home, table.cells)}
        return [card for card in opening.stock if card not in played]
    if len(table.waste + table.stock) == len(opening.stock):
        return opening.stock
    is_first_pass = table.passes is not None and table.passes == opening.passes
    left = table.waste + (undealt if is_first_pass else table.stock)
    return left if is_left_of(left, opening.stock) else []


def _strays(game: Game, table: Table, opening: Table) -> list[Card]:
    """Face-up cards that were neither dealt onto the card beneath them, nor can be played there."""
    dealt = {pair for cards in opening.columns for pair in pairwise(cards)}
    landed = () if game.piles.waste else opening.stock[: len(opening.stock) - len(table.stock)]
    pairs = (
        pair for column in range(len(table.columns)) for pair in pairwise(table.face_up(column))
    )
    columns = game.rules.columns
    assert columns.build is not None
    return [
        card
        for under, card in pairs
        if UNSEEN not in (under, card)
        and (under, card) not in dealt
        and card not in landed
        and under not in parents(columns.build, columns.up_too, table.lowest)[card]
    ]
