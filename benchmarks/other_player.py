"""A *casual* player, built unlike the ladder's to check its grades: plain Python, on the referee.

The ladder scores moves and picks one by chance. This player tries each move that it notices,
scores the position that results, and goes to the best one that it has not been in. It never undoes.
"""

import random
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise

from dealpool.games import Game
from dealpool.games.building import parents
from dealpool.games.cards import DECK, RUN_LENGTH, Card, next_in_suit
from dealpool.games.moves import CELL, DEAL, FOUNDATION, RESERVE, WASTE, Move
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table

_PATIENCE = 12  # moves that gain nothing, after which it deals or gives up
_OVERLOOKS = 0.03  # the share of moves that it misses while it could deal
_IDLE_PASSES = 2
_PONDERED = 4


def wins(game: Game, cards: Sequence[Card], dice: random.Random) -> bool:
    """Play one game."""
    table = game.lay_out(cards)
    return _clears(game, table, dice) if game.clears else _Builder(game, table, dice).wins()


def _clears(game: Game, table: Table, dice: random.Random) -> bool:
    """Leave the fewest cards in the layout, then the most free. Deal only with no other move."""

    def worth(after: Table) -> tuple[int, int, float]:
        return -sum(map(len, after.columns)), len(game.clearing.free_cards(after)), dice.random()

    seen = set()
    while not game.is_won(table) and (moves := game.legal_moves(table)) and table.key() not in seen:
        seen.add(table.key())
        noticed = [move for move in moves if move != DEAL and dice.random() > _OVERLOOKS]
        tables = (game.play_out(table.copy(), [move]) for move in noticed or moves[-1:])
        table = max(tables, key=worth)
    return game.is_won(table)


class _Builder:
    """One game of columns."""

    def __init__(self, game: Game, table: Table, dice: random.Random) -> None:
        self.game, self.table, self.dice = game, table, dice
        rules = game.rules
        self.parents = parents(rules.columns.build, rules.columns.up_too, table.lowest)
        self.sends_home = rules.foundations.take == "cards"
        # With nothing hidden, what matters most is which cards are in the way.
        self.is_open = self.sends_home and not (any(table.hidden) or table.stock)
        self.column_worth = cache(self._column_worth)

    def wins(self) -> bool:
        """Deal whenever nothing improves, and give up after passes that gained nothing."""
        at_last_turn, idle = None, 0
        while True:
            self._improve(steps_back=bool(self.game.piles.cells) or not self._has_a_deal())
            if self.game.is_won(self.table):
                return True
            if not self.table.stock:
                worth = self._worth(self.table)
                at_last_turn, idle = worth, idle + 1 if worth == at_last_turn else 0
            if idle == _IDLE_PASSES or not self._deal():
                return False

    def _has_a_deal(self) -> bool:
        return bool(self.table.stock or (self.table.waste and self.table.passes != 0))

    def _improve(self, steps_back: bool) -> None:
        """Move for as long as the position gets better, or for a while gets no worse."""
        visited = set()
        worth, idle = self._worth(self.table), 0
        while idle < _PATIENCE * (1 if self._has_a_deal() else 3):
            visited.add(_look(self.table))
            misses = _OVERLOOKS * self._has_a_deal()
            scored = [
                (self._worth(after), self.dice.random(), after)
                for after in self._next_tables(self.table)
                if _look(after) not in visited and self.dice.random() >= misses
            ]
            if not scored:
                return
            best, _, after = max(scored, key=lambda entry: entry[:2])
            if best < worth and not steps_back:
                return
            if best < worth and self.is_open:  # Before a step back, it looks one move further.
                ranked = sorted(scored, key=lambda entry: entry[:2], reverse=True)
                best, _, after = max(ranked[:_PONDERED], key=lambda entry: self._best_after(*entry))
            self.table, worth, idle = after, max(best, worth), 0 if best > worth else idle + 1

    def _best_after(self, worth: int, _: float, table: Table) -> int:
        others = (after for after in self._next_tables(table) if after != self.table)
        return worth + max(map(self._worth, others), default=worth - _PATIENCE)

    def _deal(self) -> bool:
        """Where the rules refuse a deal, filling the spaces may get it allowed."""
        while (dealt := self._after(self.table, DEAL)) is None:
            spaces = self.table.columns.count([])
            fuller = [
                after for after in self._next_tables(self.table) if after.columns.count([]) < spaces
            ]
            if not (fuller and self.table.stock):
                return False
            self.table = max(fuller, key=self._worth)
        self.table = dealt
        return True

    def _worth(self, table: Table) -> int:
        """A card that has just turned up lies alone, so which card it is makes no difference."""
        columns = sum(map(self.column_worth, map(bytes, table.columns), table.hidden))
        left = 3 * len(table.cells) + 4 * len(table.reserve) + len(table.waste + table.stock)
        if self.is_open:  # So is one over a card that is due home.
            due = _due(bytes(table.home), table.lowest)
            left += sum(_covering(bytes(cards), due) for cards in table.columns)
        return columns + (4 if self.sends_home else 9) * len(table.home) - left

    def _column_worth(self, cards: bytes, hidden: int) -> int:
        pairs = [*pairwise(cards[hidden:])]
        worth = 3 * sum(under in self.parents[card] for under, card in pairs) - 2 * hidden
        if not self.sends_home:
            worth += 2 * sum(under == card + 1 for under, card in pairs) - hidden - len(pairs)
        if self.is_open:  # A card over a lower one is in its way.
            ranks = ((card - self.table.lowest) % RUN_LENGTH for card in cards)
            worth += 3 * (not cards) - sum(a < b for a, b in combinations(ranks, 2))
        return worth

    def _next_tables(self, table: Table) -> Iterator[Table]:
        return filter(None, (self._after(table, move) for move in self._likely_moves(table)))

    def _likely_moves(self, table: Table) -> Iterator[Move]:
        """Far fewer than `Game.legal_moves` tries. The referee still judges each one."""
        rules = self.game.rules
        ends = [(target, cards[-1]) for target, cards in enumerate(table.columns) if cards]
        spaces = [target for target, cards in enumerate(table.columns) if not cards][-1:]
        reserve = table.reserve if rules.reserve.open else table.reserve[-1:]
        piles = {WASTE: table.waste[-1:], CELL: table.cells, RESERVE: reserve}
        piles |= {source: table.face_up(source) for source, _ in ends}
        for source, cards in piles.items():
            is_column = 0 <= source < len(table.columns)
            for card in dict.fromkeys(
                cards[-1:] if is_column and rules.columns.carry == "one" else cards
            ):
                targets = [target for target, end in ends if end in self.parents[card]] + spaces
                if card == cards[-1] or not is_column:
                    targets += [FOUNDATION] * self.sends_home
                    targets += [CELL] * (is_column and bool(rules.cells.count))
                named = source if self.game.has_repeats else None
                yield from (Move(card, target, named) for target in targets)

    def _after(self, table: Table, move: Move) -> Table | None:
        after = table.copy()
        try:
            self.game.play(after, move)
        except RuleError:
            return None
        return after


@lru_cache
def _due(home: bytes, lowest: int) -> frozenset[Card]:
    return frozenset({*DECK[lowest::RUN_LENGTH], *(next_in_suit(card) for card in home)})


@lru_cache(10_000)
def _covering(cards: bytes, due: frozenset[Card]) -> int:
    return sum(depth for depth, card in enumerate(reversed(cards)) if card in due)


def _look(table: Table) -> Hashable:
    """What can be seen, whatever the order of the columns."""
    seen = sorted(zip(table.hidden, map(bytes, table.columns), strict=True))
    return len(table.stock), len(table.waste), len(table.home), len(table.reserve), *seen
