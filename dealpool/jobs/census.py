"""The census: what share of uniform shuffles can be won."""

import logging
import math
import os
import zlib
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import NormalDist

from dealpool.errors import InputError
from dealpool.families import check_request, solver_for
from dealpool.games import DEFAULT_GAME, AnyGame, Game, is_own, parse_game
from dealpool.games.shuffles import Shuffles
from dealpool.jobs.checkpoint import Checkpoint, Question, load
from dealpool.parallel import count_jobs, start_executor
from dealpool.parallel.batches import in_batches
from dealpool.play.proving import parse_effort, report_refused_line
from dealpool.progress import Progress, silent
from dealpool.search.outcome import VERDICTS, WON, Effort, Verdict
from dealpool.version import __version__

log = logging.getLogger(__name__)

REPLAY_ALL_OF_FIRST = 10_000
REPLAY_ONE_IN = 100

_Z_95 = NormalDist().inv_cdf(0.975)
_REPLAYED = "replayed"  # counted beside the verdicts: wins that the referee checked


@dataclass(frozen=True)
class Census:
    """The verdicts on uniform shuffles, and the 95% Wilson interval of the winnable share."""

    game: str
    deals: int
    won: int
    lost: int
    undecided: int
    low: float
    """Counts the undecided deals as lost."""
    high: float
    """Counts the undecided deals as won."""
    replayed: int
    """Wins that the referee checked: all in the first 10,000 shuffles, then in every 100th."""
    seed: str


def census(
    deals: int,
    game: AnyGame = DEFAULT_GAME,
    *,
    seed: int | str | None = None,
    engine: str = "auto",
    budget: float = 1.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Census:
    """Decide this many uniform shuffles in constant memory, storing none of them.

    `checkpoint` names a file that keeps the counts so far. A later call goes on from them.
    """
    if deals < 1:
        raise InputError(f"A census needs at least 1 deal, not {deals}.")
    path = None if checkpoint is None else Path(checkpoint)
    saved = load(path) if path else None
    if saved and seed is None:
        seed = saved.question.seed
    shuffles = Shuffles.parse(parse_game(game), None, seed)
    effort = parse_effort(engine, budget)
    check_request(shuffles.game, effort)
    question = Question(
        _name_and_rules(shuffles.game), shuffles.seed, effort.engine, budget, __version__
    )
    counts = _counts_so_far(path, saved, question, deals) if path else Counter()
    uncut = range(_examined(counts), deals)

    def cut(size: int) -> range:
        nonlocal uncut
        batch, uncut = uncut[:size], uncut[size:]
        return batch

    executor = start_executor(count_jobs(jobs), scheduler)
    with closing(in_batches(executor, partial(_tally, shuffles, effort), cut)) as tallies:
        for tally in tallies:
            counts += tally
            if path:
                Checkpoint(question, counts).save(path)
            progress(_examined(counts), deals)
    won, lost, undecided = (counts[verdict] for verdict in Verdict)
    low, high = wilson(won, deals)[0], wilson(won + undecided, deals)[1]
    return Census(
        shuffles.game.name, deals, won, lost, undecided, low, high, counts[_REPLAYED], shuffles.seed
    )


def _name_and_rules(game: Game) -> str:
    """A game as a checkpoint names it. A user's rules may have been edited since."""
    checksum = zlib.crc32(repr(game.rules.tables()).encode())
    return f"{game.name} (rules {checksum:08x})" if is_own(game.name) else game.name


def _counts_so_far(
    path: Path, saved: Checkpoint | None, question: Question, deals: int
) -> Counter[str]:
    """The counts to start from. A new file is written at once, so that a bad path fails early."""
    if saved is None:
        Checkpoint(question, Counter()).save(path)
        return Counter()
    saved.check_answers(question, path)
    if (done := _examined(saved.counts)) > deals:
        raise InputError(f"{path} already counts {done:,} shuffles; ask for at least that many.")
    log.warning("Going on from the %s shuffles that %s counts.", f"{done:,}", path)
    return saved.counts


def _examined(counts: Counter[str]) -> int:
    return sum(counts[verdict] for verdict in Verdict)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    weight = _Z_95**2
    centre = successes + weight / 2
    margin = _Z_95 * math.sqrt(successes * (trials - successes) / trials + weight / 4)
    low = (centre - margin) / (trials + weight) if successes else 0.0
    return low, (centre + margin) / (trials + weight) if successes < trials else 1.0


def _tally(shuffles: Shuffles, effort: Effort, batch: range) -> Counter[str]:
    """Count the verdicts on the shuffles with these indexes, and replay a sample of the wins."""
    decks = shuffles.decks(batch.start, batch.stop)
    screening = solver_for(shuffles.game).screen(decks, effort)
    tally = Counter[str](
        {name: screening.verdicts.count(code) for code, name in enumerate(VERDICTS)}
    )
    for row, index in enumerate(batch):
        is_sampled = index < REPLAY_ALL_OF_FIRST or index % REPLAY_ONE_IN == 0
        if is_sampled and screening.verdicts[row] == WON:
            if shuffles.game.wins(decks[row].tolist(), screening.line(row)):
                tally[_REPLAYED] += 1
            else:
                report_refused_line(shuffles.game)
                tally.update({Verdict.WIN: -1, Verdict.UNKNOWN: 1})
    return tally
