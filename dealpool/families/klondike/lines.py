"""Writing steps out as moves, with their deals and columns."""

from collections.abc import Iterator, Sequence

from dealpool.families.klondike.steps import GOES_HOME
from dealpool.games.building import can_build
from dealpool.games.cards import Card
from dealpool.games.klondike import Klondike
from dealpool.games.moves import DEAL, FOUNDATION, Line, Move
from dealpool.games.table import Table


def moves_of(game: Klondike, table: Table, steps: Sequence[int]) -> Line:
    table, line = table.copy(), []
    for index in range(len(steps)):
        for move in _next_step(table, steps[index:]):
            game.play(table, move)
            line.append(move)
    return tuple(line)


def _next_step(table: Table, steps: Sequence[int]) -> Iterator[Move]:
    """Each move is played before the next is asked for."""
    card = steps[0] % GOES_HOME
    while card in table.stock or card in table.waste[:-1]:
        yield DEAL
    if steps[0] < GOES_HOME:
        yield _build(table, card, steps)
        return
    if place := table.find(card):
        for child in table.columns[place[0]][place[1] + 1 :][:1]:
            yield _build(table, child, steps)  # It crosses to the twin.
    yield Move(card, FOUNDATION)


def _build(table: Table, card: Card, steps: Sequence[int]) -> Move:
    """Of two parents, the one that goes home later is less likely to need uncovering."""
    ends = {cards[-1]: column for column, cards in enumerate(table.columns) if cards}
    if parents := [end for end in ends if can_build(card, end)]:
        order = [*steps, *(parent + GOES_HOME for parent in parents)]
        return Move(card, ends[max(parents, key=lambda parent: order.index(parent + GOES_HOME))])
    return Move(card, table.columns.index([]))


def first_move(table: Table, step: int) -> Move:
    return next(_next_step(table, [step]))
