"""A player built unlike the ladder's, to check its levels: plain Python, on the referee.

The ladder scores moves and picks one by chance. This player tries every move, scores the
position that results, and goes to the best one that it has not been in. It never undoes.
"""

import random
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, pairwise

from dealpool.games import Game
from dealpool.games.cards import Card, is_red, rank_of
from dealpool.games.moves import CELL, DEAL, FOUNDATION, Move
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table

_PATIENCE = 12  # moves that gain nothing, after which it deals or gives up


def wins(game: Game, cards: Sequence[Card], dice: random.Random) -> bool:
    """Play one game. The dice only break ties."""
    if game.clears:
        return _clears(game, game.lay_out(cards), dice)
    if game.piles.waste:
        return _goes_through_the_stock(game, game.lay_out(cards), dice)
    table: Table | None = game.lay_out(cards)
    while table:
        table = _improve(game, table, dice)
        if not table.stock:
            return game.is_won(table)
        table = _deal(game, table)
    return False


def _goes_through_the_stock(game: Game, table: Table, dice: random.Random) -> bool:
    """Deal whenever nothing improves, and give up after a whole pass that gained nothing."""
    worth_at_last_turn = None
    while not game.is_won(table := _improve(game, table, dice)):
        if not table.stock:
            if _worth(game, table) == worth_at_last_turn:
                return False
            worth_at_last_turn = _worth(game, table)
        if (dealt := _after(game, table, DEAL)) is None:
            return False
        table = dealt
    return True


def _clears(game: Game, table: Table, dice: random.Random) -> bool:
    """Leave the fewest cards in the layout, then the most free. Deal only with no other move."""

    def worth(after: Table) -> tuple[int, int, float]:
        return -sum(map(len, after.columns)), len(game.clearing.free_cards(after)), dice.random()

    while not game.is_won(table) and (moves := game.legal_moves(table)):
        moves = [move for move in moves if move != DEAL] or moves
        table = max((game.play_out(table.copy(), [move]) for move in moves), key=worth)
    return game.is_won(table)


def _improve(game: Game, table: Table, dice: random.Random) -> Table:
    """Move for as long as the position gets better, or for a while gets no worse."""
    visited = set()
    worth, idle = _worth(game, table), 0
    while idle < _PATIENCE:
        visited.add(_look(table))
        fresh = (after for after in _next_tables(game, table) if _look(after) not in visited)
        scored = [(_worth(game, after), dice.random(), after) for after in fresh]
        best, _, after = max(scored, key=lambda entry: entry[:2], default=(worth - 1, 0, table))
        # With free cells, most progress begins with a step back.
        if after is table or (best < worth and not game.piles.cells):
            break
        table, worth, idle = after, max(best, worth), 0 if best > worth else idle + 1
    return table


def _deal(game: Game, table: Table) -> Table | None:
    """Where the rules refuse a deal, filling the spaces may get it allowed."""
    while (dealt := _after(game, table, DEAL)) is None:
        spaces = table.columns.count([])
        fuller = [after for after in _next_tables(game, table) if after.columns.count([]) < spaces]
        if not fuller:
            return None
        table = max(fuller, key=lambda after: _worth(game, after))
    return dealt


def _worth(game: Game, table: Table) -> int:
    """A card that has just turned up lies alone, so which card it is makes no difference."""
    in_order = sum(
        _builds_on(game, card, under)
        for column in range(len(table.columns))
        for under, card in pairwise(table.face_up(column))
    )
    worth = 3 * in_order + 4 * len(table.home) - 2 * sum(table.hidden)
    if game.piles.cells:  # A card over a lower one is in its way.
        pairs = (pair for cards in table.columns for pair in combinations(map(rank_of, cards), 2))
        worth += 3 * table.columns.count([]) - 2 * len(table.cells) - sum(a < b for a, b in pairs)
    return worth


def _builds_on(game: Game, card: Card, under: Card) -> bool:
    if rank_of(under) != rank_of(card) + 1:
        return False
    return is_red(card) != is_red(under) if game.piles.foundations else under == card + 1


def _look(table: Table) -> Hashable:
    """What can be seen, whatever the order of the columns."""
    seen = [(hidden, *table.face_up(column)) for column, hidden in enumerate(table.hidden)]
    return len(table.stock), len(table.waste), len(table.home), *sorted(seen)


def _next_tables(game: Game, table: Table) -> Iterator[Table]:
    return filter(None, (_after(game, table, move) for move in _likely_moves(game, table)))


def _likely_moves(game: Game, table: Table) -> Iterator[Move]:
    """Far fewer than `Game.legal_moves` tries. The referee still judges each one."""
    ends = [(target, cards[-1]) for target, cards in enumerate(table.columns) if cards]
    spaces = [target for target, cards in enumerate(table.columns) if not cards][-1:]
    has_repeats = len(set(game.deck)) < len(game.deck)
    for card in (*table.waste[-1:], *table.cells):
        parents = [target for target, end in ends if _builds_on(game, card, end)]
        yield from (Move(card, target) for target in (FOUNDATION, *parents, *spaces))
    for source, last in ends:
        if game.piles.cells:
            yield Move(last, CELL)
        if game.piles.foundations:
            yield Move(last, FOUNDATION)
        for card in dict.fromkeys(table.face_up(source)):
            parents = [target for target, end in ends if _builds_on(game, card, end)]
            for target in parents + spaces:
                yield Move(card, target, source if has_repeats else None)


def _after(game: Game, table: Table, move: Move) -> Table | None:
    after = table.copy()
    try:
        game.play(after, move)
    except RuleError:
        return None
    return after
