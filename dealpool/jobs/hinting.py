"""Hints: whether a game in progress can still be won, and how."""

from collections.abc import Iterator

from dealpool.errors import InputError
from dealpool.families import solver_for
from dealpool.formats.fitting import check_all_seen
from dealpool.games import DEFAULT_GAME
from dealpool.games.moves import Line, parse_line
from dealpool.games.table import Table
from dealpool.jobs.asking import AnyPosition, Question, ask
<<<<<<< HEAD
from dealpool.jobs.proving import parse_effort, prove
from dealpool.search.outcome import Effort, Verdict

Plan = dict[Hashable, Move]
"""The next move in each position of a winning line."""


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
=======
from dealpool.jobs.history import Hint, judge
from dealpool.jobs.proving import parse_effort
>>>>>>> b7cda00 (Give hints and play deals without peeking)


def hint(
    cards: str | None,
    line: str = "",
    game: str = DEFAULT_GAME,
    *,
    solution: str | None = None,
    budget: float = 1.0,
    position: AnyPosition | None = None,
    layout: str | None = None,
    no_peek: bool = False,
) -> Hint:
    """Judge the position after a line. Pass a stored deal's `solution` to save solving it again.

    The line starts from the deal, or from a `position`: a record, text in any form that files may
    have, or a `Path`. Its `cards` may be None; if not, they supply what the position hides.
    Adding each hinted move to the line and asking again reaches the win, with no position twice.
    With `no_peek`, the hint uses only the cards that the player has seen.
    """
    return advise(ask(cards, line, game, position, layout), solution, budget, no_peek)


def advise(question: Question, solution: str | None, budget: float, no_peek: bool = False) -> Hint:
    effort = parse_effort(budget=budget)
    if no_peek:
        from dealpool.jobs.blind_hinting import blind_hint

        return blind_hint(question, effort)
    check_all_seen(question.start)
    question.table()  # which names an illegal move
    return judge(
        question.game, question.start, question.moves, effort, _known_wins(question, solution)
    )


<<<<<<< HEAD
class _History:
    """The positions of a game so far, each solved at most once."""

    def __init__(self, game: Game, tables: Sequence[Table], effort: Effort) -> None:
        self._game, self._tables, self._effort = game, tables, effort
        self._keys = [table.key() for table in tables]
        self._now = len(tables) - 1
        self._plans: dict[Hashable, Plan] = {}
        self._verdicts: dict[Hashable, Verdict] = {}
        self._undecided, self._patience = 0, solver_for(game).patience

    def learn(self, opening: Table, solution: Line) -> None:
        plan = self._plan(opening, solution)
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

    def planned_move(self) -> Move | None:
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
        """Found by bisection, since every position before a winnable one is winnable."""
        wins = [step for step, key in enumerate(self._keys) if key in self._plans]
        low, high = max(wins, default=-1), self._now
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.verdict(middle) is Verdict.WIN else (low, middle)
        return None if low < 0 else low

    def _last_decided_stage(self) -> int:
        """The step at which it began. A plan made there may lead through undecided stages."""
        stages = [self._game.stage(table) for table in self._tables]
        for step in range(self._now, 0, -1):
            if stages[step] != stages[step - 1] and self._is_decided(step):
                return step
        return 0

    def _is_decided(self, step: int) -> bool:
        if self._undecided >= self._patience:
            return self._keys[step] in self._plans
        return self.verdict(step) is not Verdict.UNKNOWN

    def _plan(self, first: Table, line: Line) -> Plan:
        """Where an imported line repeats a position, the later move wins and the loop is cut."""
        tables = _positions(self._game, first, line)
        return {table.key(): move for table, move in zip(tables, line, strict=False)}


def _positions(game: Game, first: Table, line: Line) -> list[Table]:
    tables = [first]
    for move in line:
        tables.append(tables[-1].copy())
        game.play(tables[-1], move)
    return tables
=======
def _known_wins(question: Question, solution: str | None) -> Iterator[tuple[Table, Line]]:
    """A stored line, and then a more natural one, since an older pool's lines may dither."""
    game, deal = question.game, question.deal
    try:
        stored = parse_line(solution or "")
    except InputError:  # A damaged solution is no fault of the player's.
        return
    if deal and game.wins(deal, stored):
        yield (opening := game.lay_out(deal)), stored
        if game.wins(deal, natural := solver_for(game).natural(opening, stored)):
            yield opening, natural
>>>>>>> b7cda00 (Give hints and play deals without peeking)
