"""Filling a pool: workers solve batches of shuffles, and one writer stores them in order."""

import logging
import math
import secrets
import time
from concurrent.futures import wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

from dealpool.deals import dates
from dealpool.deals.deal import Deal, merged
from dealpool.deals.filters import Filter
from dealpool.deals.levels import Difficulty
from dealpool.deals.win_rates import CASUAL_SKILL, win_rate
from dealpool.errors import BusyPoolError, InputError, NotFoundError
from dealpool.families import fitted, ladder_for
from dealpool.games import Game, is_own
from dealpool.games.shuffles import CRAFTED
from dealpool.interrupts import unmasking_interrupts
from dealpool.jobs.batch import Settings, Solved, solve_batch
from dealpool.jobs.crafting import Candidate
from dealpool.jobs.grades import grade, grader_version
from dealpool.parallel.batches import in_batches
from dealpool.parallel.executor import Executor
from dealpool.progress import Progress
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.store import Connection, games, rows, runs, shelves, stats, writing
from dealpool.store.backend import Backend, waiting_until
from dealpool.version import __version__

log = logging.getLogger(__name__)

DEFAULT_COUNT = 100
_HARDLY_WON_ONE_IN = 200  # A run that wins fewer of its shuffles than this gets a note.
_RARE_ONE_IN = 200  # So does one that keeps fewer of its wins than this.
_FIRST_MISSES, _MOST_MISSES = 6, 20  # Crafting gives up after so many: at its start, and later.


class _Sample(NamedTuple):
    """Enough shuffles to judge a game by: many, or a few that have taken long."""

    many: int
    few: int
    seconds: float

    def is_taken(self, shuffles: int, seconds: float) -> bool:
        return shuffles >= (self.few if seconds >= self.seconds else self.many)


_FOR_A_NOTE = _Sample(1_000, 20, 30)
_TO_GIVE_UP = _Sample(100_000, 100, 120)  # if not one was won, and no time limit is set


@dataclass(frozen=True)
class Generated:
    """What a run of `generate` did. Wins that were duplicates or not wanted are not added."""

    added: int
    examined: int
    won: int
    lost: int
    undecided: int
    seconds: float
    seed: str
    complete: bool
    """False if the time, or the game numbers, ran out first."""


class GenerateInterrupted(KeyboardInterrupt):
    """Ctrl-C during `generate`, with a summary of what was stored before it."""

    def __init__(self, summary: Generated) -> None:
        super().__init__()
        self.summary = summary


@dataclass(frozen=True)
class Goal:
    """When `generate` stops: once it has enough deals, or after so many seconds."""

    deals: int
    fill: bool
    """Whether `deals` is a total for the pool, rather than how many to add."""
    seconds: float
    start: float = field(default_factory=time.monotonic)
    """When it was asked for. Making the pool and reaching a cluster count towards the time."""

    @classmethod
    def parse(cls, count: int | None, fill: int | None, max_seconds: float | None) -> "Goal":
        if count is not None and fill is not None:
            raise InputError("Give a count to add or a total to fill to, not both.")
        deals = next(number for number in (count, fill, DEFAULT_COUNT) if number is not None)
        if deals < 0 or deals % 1:
            raise InputError(
                f"A count of deals is a whole number and not negative, unlike {deals}."
            )
        if max_seconds is not None and not max_seconds > 0:
            raise InputError(f"A time limit must be above 0 seconds, not {max_seconds:g}.")
        return cls(int(deals), fill is not None, math.inf if max_seconds is None else max_seconds)


def check_possible(game: Game, wanted: Filter) -> None:
    """Refuse filters that no deal can pass together."""
    if (elos := wanted.elos) and elos[0] > elos[1]:
        raise InputError(f"There can be no {wanted}, since no elo gives that win rate.")
    if not (wanted.difficulty and wanted.rating):
        return
    low, high = ladder_for(game).players.scale.ratings(Difficulty(wanted.difficulty))
    if wanted.rating[0] > high or wanted.rating[1] < low:
        raise InputError(
            f"There can be no {wanted}, since {wanted.difficulty} means a rating of {low}-{high}."
        )


def with_fit(game: Game, goal: Goal, executor: Executor) -> Game | None:
    """The game as grading needs it, or None if the time runs out first."""
    if not is_own(game.name):
        return game
    task = executor.submit(partial(fitted, game))
    left = goal.start + goal.seconds - time.monotonic()
    is_done = math.isinf(left) or wait([task], max(0, left)).done
    return executor.result(task) if is_done else None


def generate(
    backend: Backend, settings: Settings, goal: Goal, executor: Executor, progress: Progress
) -> Generated:
    """Solve shuffles and store the wanted wins, until the goal is met or the shuffles run out."""
    start = goal.start
    writer = _Writer(backend, settings, goal)
    deadline = start + goal.seconds
    # A crafted shuffle is a batch of its own, so that all runs give up at the same one.
    cut = (lambda _: writer.cut(1)) if settings.crafts else writer.cut
    batches = in_batches(executor, partial(solve_batch, settings), cut, deadline=deadline)
    advised: set[str | None] = {None}
    first_stored = None  # Compiling and fitting come before it, and say nothing of the game.
    try:
        with unmasking_interrupts(), closing(batches):
            progress(0, writer.wanted)
            if writer.wanted and settings.graded and executor.capacity > 1:
                # On a first run, one worker compiles the players while another compiles the solver.
                game = settings.shuffles.game
                executor.submit(partial(grade, game, game.deck))
            while writer.wanted and (batch := next(batches, None)):
                with waiting_until(deadline):
                    writer.store(batch)
                first_stored = first_stored or time.monotonic()
                seconds = time.monotonic() - first_stored
                if settings.crafts and writer.wanted:
                    _give_up_if_out_of_reach(writer, settings.wanted)
                elif math.isinf(deadline) and writer.wanted:
                    _give_up_if_nothing_is_won(writer.run, seconds)
                advice = _advice(writer.run, settings.wanted, seconds)
                if writer.wanted and advice not in advised:
                    log.warning("%s", advice)
                    advised.add(advice)
                progress(writer.run.added, writer.run.added + writer.wanted)
    except KeyboardInterrupt:
        writer.reload()
        raise GenerateInterrupted(writer.summary(time.monotonic() - start)) from None
    except BusyPoolError:
        if time.monotonic() < deadline:
            raise
        log.warning("The time ran out while another program kept the pool busy.")
    else:
        if writer.wanted and not writer.run.examined and time.monotonic() >= deadline:
            log.warning(
                "The time ran out before any shuffle was decided; raise --max-seconds, or run "
                "dealpool compile first if this game is new here."
            )
    return writer.summary(time.monotonic() - start)


def _give_up_if_nothing_is_won(run: runs.Run, seconds: float) -> None:
    if not run.won and _TO_GIVE_UP.is_taken(run.examined, seconds):
        cure = "raise --budget" if run.undecided > run.lost else "ease its rules"
        raise NotFoundError(
            f"Not one of {run.examined:,} shuffles of {run.game} was won ({run.lost:,} lost, "
            f"{run.undecided:,} undecided); {cure}, or set --max-seconds to search for longer."
        )


def _give_up_if_out_of_reach(writer: "_Writer", wanted: Filter) -> None:
    if not writer.is_out_of_reach:
        return
    nearest = min(writer.misses, key=lambda candidate: abs(candidate.miss))
    rate = win_rate(nearest.grade.elo, CASUAL_SKILL if wanted.skill is None else wanted.skill)
    how = (
        f"The nearest had a win rate of {rate} (rating {nearest.grade.rating}, elo "
        f"{nearest.grade.elo}); widen the filter to take that in."
        if nearest.miss
        else f"None of that grade was proven winnable{' and fair' * wanted.fair}; widen the filter."
    )
    raise NotFoundError(
        f"Added {writer.run.added:,}, and then {len(writer.misses)} shuffles in a row could not be "
        f"crafted into a {wanted}. {how}"
    )


def _advice(run: runs.Run, wanted: Filter, seconds: float) -> str | None:
    """What to tell the user if the run is storing next to nothing."""
    if run.shuffle == CRAFTED:
        return None
    if _FOR_A_NOTE.is_taken(run.examined, seconds):
        if run.undecided > run.won + run.lost:
            return f"Most shuffles of {run.game} so far are undecided; raise --budget."
        if _HARDLY_WON_ONE_IN * run.won < run.examined:
            return (
                f"Fewer than 1 in {_HARDLY_WON_ONE_IN} shuffles of {run.game} so far is won, so "
                "this may take very long; ease its rules, or set --max-seconds."
            )
    if run.won > _RARE_ONE_IN * (run.added + 1):
        return (
            f"Fewer than 1 in {_RARE_ONE_IN} of the wins so far is a new {wanted}, so this may "
            "take very long; add --craft, widen the filter, or set --max-seconds."
        )
    return None


class _Writer:
    """Hands out batches of shuffles, and stores their results.

    A batch's deals and counts are stored together, so that they agree whenever the run is killed.
    `wanted` is how many more deals the goal needs.
    """

    def __init__(self, backend: Backend, settings: Settings, goal: Goal) -> None:
        self._backend, self._shuffles, self._goal = backend, settings.shuffles, goal
        self._filter = settings.wanted._replace(game=settings.shuffles.game.name)
        self.run = _new_run(settings)
        self.misses: list[Candidate] = []  # of the shuffles since the last that could be crafted
        with backend.snapshot() as connection:
            self._next_shuffle = self._reached(connection)
            # A shelf's size is quick to read, but misses edits by plain SQL. So the deals are
            # counted once, and later sizes are corrected by the difference.
            offered = stats.offered(connection, self._filter) if goal.fill else 0
            self._shelf_error = offered - shelves.size(connection, self._filter)
            self.wanted = self._still_wanted(connection)

    @property
    def is_out_of_reach(self) -> bool:
        return len(self.misses) >= (_MOST_MISSES if self.run.won else _FIRST_MISSES)

    def cut(self, size: int) -> range:
        """The indexes of the next `size` shuffles, or of fewer where the game numbers end."""
        start = max(self._next_shuffle, self.run.reached)
        self._next_shuffle = min(start + size, self._shuffles.length or start + size)
        return range(start, self._next_shuffle)

    def store(self, solved: Solved) -> None:
        """Add as many of a batch's deals as are wanted, and save the run's counts with them."""
        with self._backend.writing() as connection:
            # Another generator may have filled the pool, or taken shuffles of the same seed.
            wanted = self._still_wanted(connection)
            start = max(solved.batch.start, self._reached(connection))
            stop, new = self._take(connection, solved, start, wanted) if wanted else (start, [])
            writing.add(connection, new)
            offset = solved.batch.start
            run = _counted(self.run, solved.verdicts[start - offset : stop - offset], len(new))
            run = replace(run, reached=stop)
            # Until its first deal, a user's game may still get other rules under this name.
            if not is_own(run.game) or self._has_its_rules(connection):
                runs.save(connection, run)
        self.run, self.wanted = run, wanted - len(new)
        for index in range(start, stop) if solved.nearest or self.misses else ():
            self.misses = [*self.misses, solved.nearest[index]] if index in solved.nearest else []

    def reload(self) -> None:
        """Read the run's counts back, since Ctrl-C may fall between a commit and their update."""
        with self._backend.reading() as connection:
            self.run = runs.find(connection, self.run.id) or self.run

    def summary(self, seconds: float) -> Generated:
        run = self.run
        counts = (run.added, run.examined, run.won, run.lost, run.undecided)
        return Generated(*counts, round(seconds, 3), run.seed, complete=not self.wanted)

    def _has_its_rules(self, connection: Connection) -> bool:
        if is_kept := games.find(connection, self.run.game) is not None:
            games.keep(connection, [self._shuffles.game])
        return is_kept

    def _reached(self, connection: Connection) -> int:
        """The index of the seed's first shuffle that no comparable run has examined."""
        return runs.reached(connection, self.run)

    def _still_wanted(self, connection: Connection) -> int:
        if not self._goal.fill:
            return self._goal.deals - self.run.added
        if self._filter.is_narrowed:
            return max(0, self._goal.deals - stats.offered(connection, self._filter))
        return max(0, self._goal.deals - self._shelf_error - shelves.size(connection, self._filter))

    @staticmethod
    def _take(
        connection: Connection, solved: Solved, start: int, wanted: int
    ) -> tuple[int, list[Deal]]:
        """Pick up to `wanted` new deals from a batch, from the shuffle of index `start` on.

        Returns the index after the last shuffle looked at, and the deals. A deal that the pool
        already has is merged into the stored one instead.
        """
        found = {index: deal for index, deal in solved.deals.items() if index >= start}
        by_id = {deal.id: deal for deal in found.values()}
        stored = rows.find(connection, by_id)
        writing.edit(connection, stored, lambda deal: merged(deal, by_id[deal.id]))
        new: dict[str, Deal] = {}
        for index, deal in found.items():
            if deal.id not in stored:
                new.setdefault(deal.id, deal)
            if len(new) == wanted:
                return index + 1, list(new.values())
        return max(start, solved.batch.stop), list(new.values())


def _new_run(settings: Settings) -> runs.Run:
    """The record of a run that has examined nothing yet."""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "ortools"))
    grader = grader_version(settings.shuffles.game)
    narrowing = settings.wanted._replace(game=None, difficulty=None)
    return runs.Run(
        id=secrets.token_hex(8),
        started=dates.now().isoformat(timespec="milliseconds"),
        game=settings.shuffles.game.name,
        difficulty=settings.wanted.difficulty,
        filter=str(narrowing) if narrowing.is_narrowed else None,
        shuffle=CRAFTED if settings.crafts else settings.shuffles.name,
        seed=settings.shuffles.seed,
        engine=settings.effort.engine,
        budget=settings.effort.budget,
        versions=f"dealpool {__version__}, grader {grader}, {libraries}",
    )


def _counted(run: runs.Run, verdicts: bytes, added: int) -> runs.Run:
    """The run with these verdicts, and `added` more deals, in its counts."""
    return replace(
        run,
        added=run.added + added,
        examined=run.examined + len(verdicts),
        won=run.won + verdicts.count(WON),
        lost=run.lost + verdicts.count(LOST),
        undecided=run.undecided + verdicts.count(UNDECIDED),
    )
