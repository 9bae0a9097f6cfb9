"""A hint from a game's history, with every card known.

Solving each position afresh could lead in circles, since one line may undo what the last began.
So a hint works out which plan the player has been following, and changes plan only where the
player left it. A plan has no position twice. Only the present *stage* needs looking at: once the
game's measure of progress has changed, no earlier position can come again.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from dealpool.families import solver_for
from dealpool.games import Game
from dealpool.games.moves import Line, format_move
from dealpool.games.table import Table
from dealpool.play.proving import prove
from dealpool.search.outcome import Effort, Verdict

Plan = dict[Hashable, Line]
"""A winning line, as a map from each of its positions to the moves that are left there."""


@dataclass(frozen=True)
class Hint:
    """What the solver makes of a game in progress."""

    verdict: str
    """`win`, `loss`, or `unknown` if the budget ended first."""
    move: str | None
    """A move that keeps the win, unless the game is over."""
    last_winnable: int | None
    """How many of the moves are proven safe to keep; None if not even the deal is."""
    losing_move: str | None = None
    """The move after those, if it is proven to have lost the game."""
    chance: float | None = None
    """Without peeking: an estimate, from 0 to 1, that such hints go on to win."""
    why: str | None = None
    """Without peeking: one sentence on what the move does."""

    def record(self) -> dict[str, Any]:
        """The hint as `hint --json` prints it."""
        absent = ("chance", "why") if self.why is None else ()
        return {name: value for name, value in asdict(self).items() if name not in absent}


def judge(
    game: Game, start: Table, moves: Line, effort: Effort, wins: Iterable[tuple[Table, Line]]
) -> tuple[Hint, Line]:
    """The hint after these moves, and the rest of its plan after the hinted move.

    `wins` are lines that are known to win from their tables. The last is preferred.
    """
    tables = _positions(game, start, moves)
    if game.is_won(tables[-1]):
        return Hint(Verdict.WIN.value, None, len(moves)), ()
    history = _History(game, tables, effort)
    for table, line in wins:
        history.learn(table, line)
    if plan := history.planned_moves():
        return Hint(Verdict.WIN.value, format_move(plan[0]), len(moves)), plan[1:]
    verdict, kept = history.verdict(len(moves)), history.last_winnable()
    is_proven = kept is not None and history.verdict(kept + 1) is Verdict.LOSS
    losing_move = format_move(moves[kept]) if kept is not None and is_proven else None
    return Hint(verdict.value, None, kept, losing_move), ()


class _History:
    """The positions of a game so far, each solved at most once. *Step* n is after n moves."""

    def __init__(self, game: Game, tables: Sequence[Table], effort: Effort) -> None:
        self._game, self._tables, self._effort = game, tables, effort
        self._keys = [table.key() for table in tables]
        self._now = len(tables) - 1
        self._plans: dict[Hashable, Plan] = {}
        self._verdicts: dict[Hashable, Verdict] = {}
        self._undecided, self._patience = 0, solver_for(game).patience

    def learn(self, start: Table, solution: Line) -> None:
        plan = self._plan(start, solution)
        self._plans |= dict.fromkeys(plan, plan)
        self._verdicts |= dict.fromkeys(plan, Verdict.WIN)

    def verdict(self, step: int) -> Verdict:
        key = self._keys[step]
        if key not in self._verdicts:
            outcome = prove(self._game, self._tables[step], self._effort)
            self._verdicts[key] = outcome.verdict
            self._undecided += outcome.verdict is Verdict.UNKNOWN
            if outcome.line is not None:
                self._plans[key] = self._plan(self._tables[step], outcome.line)
        return self._verdicts[key]

    def planned_moves(self) -> Line | None:
        """The rest of the plan that the player is on, or None if no win is known from here."""
        plan: Plan = {}
        for step in range(self._last_decided_stage(), self._now + 1):
            key = self._keys[step]
            if key in plan or (step < self._now and self._undecided >= self._patience):
                continue
            if self.verdict(step) is Verdict.LOSS:
                self._verdicts |= dict.fromkeys(self._keys[step:], Verdict.LOSS)
                return None
            plan = self._plans.get(key, {})
        return plan.get(self._keys[self._now])

    def last_winnable(self) -> int | None:
        """The last step proven winnable. Bisection finds it, as all before it are winnable."""
        wins = [step for step, key in enumerate(self._keys) if key in self._plans]
        low, high = max(wins, default=-1), self._now
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.verdict(middle) is Verdict.WIN else (low, middle)
        return None if low < 0 else low

    def _last_decided_stage(self) -> int:
        """The first step of the latest stage whose first position is decided, or else 0."""
        stages = [self._game.stage(table) for table in self._tables]
        for step in range(self._now, 0, -1):
            if stages[step] != stages[step - 1] and self._is_decided(step):
                return step
        return 0

    def _is_decided(self, step: int) -> bool:
        """Whether a step is won or lost. After too many undecided searches, none is begun."""
        if self._undecided >= self._patience:
            return self._keys[step] in self._plans
        return self.verdict(step) is not Verdict.UNKNOWN

    def _plan(self, first: Table, line: Line) -> Plan:
        """A line as a plan. Where a position repeats, its later move is kept, cutting the loop."""
        tables = _positions(self._game, first, line)
        return {table.key(): line[step:] for step, table in enumerate(tables[:-1])}


def _positions(game: Game, first: Table, line: Line) -> list[Table]:
    tables = [first]
    for move in line:
        tables.append(tables[-1].copy())
        game.play(tables[-1], move)
    return tables
