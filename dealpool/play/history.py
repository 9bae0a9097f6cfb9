"""A hint from a game's history, with every card known.

Solving each position afresh could lead in circles, since one line may undo what the last began.
So a hint works out which plan the player has been following, and changes plan only where the
player left it. A plan has no position twice. Only the present *stage* needs looking at: once the
game's measure of progress has changed, no earlier position can come again.

For that, each position gets a *glance*: a small share of the effort, which decides most. If no
glance wins, the whole effort goes to the player's position, and only then to earlier ones.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from threading import Lock
from typing import Any

from dealpool.games import Game
from dealpool.games.moves import Line, format_move
from dealpool.games.table import Table
from dealpool.play.proving import prove
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Outcome, Verdict

_GLANCE = 1 / 16  # of the budget
_MOST_UNDECIDED_GLANCES = 3  # while looking for the plan; the player's position gets one anyway
_MOST_UNDECIDED_SEARCHES = 2  # of the whole effort
_OUTCOMES_KEPT = 256  # The next hint asks about many of the same positions as this one.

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
    suggestion: str | None = None
    """Where the verdict is `unknown`: the blind player's move, which is not proven to win."""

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
    history = _History(game, tables, moves, effort)
    for table, line in wins:
        history.learn(table, line)
    if plan := history.planned_moves():
        return Hint(Verdict.WIN.value, format_move(plan[0]), len(moves)), plan[1:]
    verdict, kept = history.verdict(len(moves)), history.last_winnable()
    is_proven = kept is not None and history.verdict(kept + 1) is Verdict.LOSS
    losing_move = format_move(moves[kept]) if kept is not None and is_proven else None
    return Hint(verdict.value, None, kept, losing_move), ()


class _Outcomes:
    """The latest outcomes of this process's hints, oldest first."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Outcome] = {}
        self._lock = Lock()

    def recall(self, game: Game, table: Table, effort: Effort) -> Outcome | None:
        return self._kept.get((game, table.key(), effort))

    def prove(self, game: Game, table: Table, effort: Effort) -> Outcome:
        outcome = self.recall(game, table, effort) or prove(game, table, effort)
        if not outcome.is_out_of_memory:
            with self._lock:
                self._kept.pop(key := (game, table.key(), effort), None)
                self._kept[key] = outcome
                if len(self._kept) > _OUTCOMES_KEPT:
                    del self._kept[next(iter(self._kept))]
        return outcome


_outcomes = _Outcomes()


class _History:
    """The positions of a game so far. *Step* n is after n moves."""

    def __init__(self, game: Game, tables: Sequence[Table], moves: Line, effort: Effort) -> None:
        self._game, self._tables, self._moves, self._effort = game, tables, moves, effort
        self._glance = Effort(SEARCH_ENGINE, effort.budget * _GLANCE)
        self._keys = [table.key() for table in tables]
        self._now = len(moves)
        self._plans: dict[Hashable, Plan] = {}
        self._verdicts: dict[Hashable, Verdict] = {}  # of the positions that are decided
        self._undecided: set[Hashable] = set()  # the positions that had the whole effort in vain

    def learn(self, start: Table, solution: Line) -> None:
        plan = self._plan(start, solution)
        self._plans |= dict.fromkeys(plan, plan)
        self._verdicts |= dict.fromkeys(plan, Verdict.WIN)

    def verdict(self, step: int) -> Verdict:
        """A step's verdict. It gets the whole effort, unless too much of that has been in vain."""
        key, verdict = self._keys[step], self._decide(step, self._glance)
        is_worth_it = key not in self._undecided and len(self._undecided) < _MOST_UNDECIDED_SEARCHES
        if verdict is Verdict.UNKNOWN and is_worth_it:
            verdict = self._decide(step, self._effort)
            if verdict is Verdict.UNKNOWN:
                self._undecided.add(key)
        return verdict

    def planned_moves(self) -> Line | None:
        """The rest of the plan that the player is on, or None if no win is known from here."""
        if line := self._plan_at_a_glance():
            return line
        if self._verdicts.get(self._keys[self._now]) is Verdict.LOSS:
            return None
        return self._recalled_plan() or self._searched_plan()

    def last_winnable(self) -> int | None:
        """The last step proven winnable. Bisection finds it, as all before it are winnable."""
        wins = [step for step, key in enumerate(self._keys) if key in self._plans]
        low, high = max(wins, default=-1), self._now
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.verdict(middle) is Verdict.WIN else (low, middle)
        return None if low < 0 else low

    def _plan_at_a_glance(self) -> Line | None:
        """Go through this stage, with a new plan wherever the player left the last one."""
        plan: Plan = {}
        undecided = 0
        for step in range(self._start_of_stage(), self._now + 1):
            key = self._keys[step]
            if key in plan or (step < self._now and undecided >= _MOST_UNDECIDED_GLANCES):
                continue
            verdict = self._decide(step, self._glance)
            if verdict is Verdict.LOSS:
                self._verdicts |= dict.fromkeys(self._keys[step:], Verdict.LOSS)
                return None
            undecided += verdict is Verdict.UNKNOWN
            plan = self._plans.get(key, {})
        return plan.get(self._keys[self._now])

    def _recalled_plan(self) -> Line | None:
        """The rest of a line that an earlier hint found, if the player has followed it since."""
        for made, step in enumerate(reversed(range(self._now)), start=1):
            for effort in (self._effort, self._glance):
                outcome = _outcomes.recall(self._game, self._tables[step], effort)
                if outcome and outcome.line and outcome.line[:made] == self._moves[step:]:
                    return outcome.line[made:]
        return None

    def _searched_plan(self) -> Line | None:
        """A line from the player's position, by the whole effort.

        If there is none, or it goes back over the player's steps, the last hint's line may serve.
        So this goes back for as long as the lines lead here.
        """
        here, behind = self._keys[self._now], set(self._keys) - {self._keys[self._now]}
        lines = []
        for step in range(self._now, -1, -1):
            verdict, plan = self.verdict(step), self._plans.get(self._keys[step], {})
            if here in plan:
                lines.append(plan[here])
                if not any(len(plan.get(key, plan[here])) < len(plan[here]) for key in behind):
                    return plan[here]
            elif step < self._now or verdict is Verdict.LOSS:
                break
        return lines[0] if lines else None

    def _decide(self, step: int, effort: Effort) -> Verdict:
        key = self._keys[step]
        if key not in self._verdicts:
            outcome = _outcomes.prove(self._game, self._tables[step], effort)
            if outcome.verdict is not Verdict.UNKNOWN:
                self._verdicts[key] = outcome.verdict
            if outcome.line is not None:
                self._plans[key] = self._plan(self._tables[step], outcome.line)
        return self._verdicts.get(key, Verdict.UNKNOWN)

    def _start_of_stage(self) -> int:
        step, stage = self._now, self._game.stage(self._tables[self._now])
        while step and self._game.stage(self._tables[step - 1]) == stage:
            step -= 1
        return step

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
