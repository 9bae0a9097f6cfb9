"""FreeCell on one core, in CPU time, beside fc-solve (Debian's freecell-solver-bin)."""

import argparse
import re
import resource
import shutil
import subprocess
import time
from collections import Counter
from statistics import correlation, mean, median

import numpy as np

from dealpool.deals.levels import Difficulty
from dealpool.families import ladder_for, solver_for
from dealpool.games import GAMES, Game, variants_of
from dealpool.games.shuffles import MICROSOFT, Shuffles, microsoft_deck, uniform_decks
from dealpool.search.outcome import LOST, UNDECIDED, WON, Effort

FREECELL, VARIANTS = GAMES["freecell"], [*variants_of("freecell").values()]
PEER = "freecell-solver-range-parallel-solve"
FAST = ("-l", "lg")  # With fewer cells, this gives up some wins, which are then asked again.
COMPLETE = ("-to", "01ABCDE", "-sp", "r:tf")
PEER_POSITIONS = 2_000_000
BATCH = 8_000
FAMOUSLY_HARD = (617, 1941)


def ours(game: Game, last: int) -> tuple[float, np.ndarray]:
    """Seconds, shuffling included, and the verdicts on Microsoft's numbers from 1."""
    solver, shuffles = solver_for(game), Shuffles.parse(game, MICROSOFT, 1)
    solver.screen(shuffles.decks(0, 1), Effort())
    start = time.process_time()
    verdicts = b"".join(
        solver.screen(shuffles.decks(first, min(first + BATCH, last)), Effort()).verdicts
        for first in range(0, last, BATCH)
    )
    return time.process_time() - start, np.frombuffer(verdicts, np.uint8)


def peers(game: Game, first: int, last: int, *options: str) -> tuple[float, np.ndarray]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    command = [PEER, first, last, last, *options, "--freecells-num", game.rules.cells.count]
    output = subprocess.check_output([*map(str, command), "-mi", str(PEER_POSITIONS)], text=True)
    verdicts = np.full(last + 1 - first, WON, np.uint8)
    for word, number in re.findall(r"(Unsolved|Intractable) Board No\. (\d+)", output):
        verdicts[int(number) - first] = LOST if word == "Unsolved" else UNDECIDED
    return spent() - start, verdicts


def report(name: str, seconds: float, verdicts: np.ndarray) -> None:
    lost = np.flatnonzero(verdicts == LOST) + 1
    print(
        f"  {name:<9} {seconds:6.2f} s, {1e6 * seconds / len(verdicts):7.1f} µs a deal, "
        f"{np.sum(verdicts == UNDECIDED)} undecided, {len(lost)} lost",
        *(lost if len(lost) < 10 else ()),
        flush=True,
    )


def race(game: Game, last: int, with_peer: bool = True) -> None:
    print(f"{game.name}, numbers 1 to {last:,}")
    seconds, verdicts = ours(game, last)
    report("dealpool", seconds, verdicts)
    if with_peer and shutil.which(PEER):
        peer_seconds, theirs = peers(game, 1, last, *FAST)
        report("fc-solve", peer_seconds, theirs)
        for row in np.flatnonzero((verdicts == WON) & (theirs == LOST)):
            (theirs[row],) = peers(game, row + 1, row + 1, *COMPLETE)[1]
        clashes = (verdicts != theirs) & (verdicts != UNDECIDED) & (theirs != UNDECIDED)
        numbers = np.flatnonzero(clashes) + 1
        print(f"  {seconds / peer_seconds:.2f} of its time; contradictions: {numbers}")


def lines_and_grades(game: Game, shuffles: int) -> None:
    solver, ladder = solver_for(game), ladder_for(game)
    decks = uniform_decks(game, "benchmark", 0, shuffles)
    screening = solver.screen(decks, Effort())
    wins = [row for row, verdict in enumerate(screening.verdicts) if verdict == WON]
    screening.line(wins[0]), ladder.grade(game.deck)
    start = time.process_time()
    lengths = [len(screening.line(row)) for row in wins]
    middle = time.process_time()
    grades = [ladder.grade(decks[row].tolist()) for row in wins]
    end = time.process_time()
    levels = Counter(grade.difficulty for grade in grades)
    print(
        f"{game.name}, {len(wins):,} wins: lines of {median(lengths):.0f} moves (median; at most "
        f"{max(lengths)}) in {1e3 * (middle - start) / len(wins):.2f} ms; grades in "
        f"{1e3 * (end - middle) / len(wins):.1f} ms:",
        ", ".join(f"{levels[level] / len(wins):.0%} {level}" for level in Difficulty),
        flush=True,
    )


def check_grades(shuffles: int) -> None:
    """Against two things that the players know nothing of."""
    ladder = ladder_for(FREECELL)
    decks = uniform_decks(FREECELL, "benchmark", 0, shuffles)
    fewest = np.zeros(shuffles, int)
    for game in VARIANTS:
        verdicts = np.frombuffer(solver_for(game).screen(decks, Effort()).verdicts, np.uint8)
        fewest[verdicts == WON] = game.rules.cells.count
    decks, fewest = decks[fewest > 0], fewest[fewest > 0]
    grades = [ladder.grade(cards) for cards in decks.tolist()]
    ratings, levels = np.array([g.rating for g in grades]), np.array([g.difficulty for g in grades])
    print(f"Rating and fewest cells: r = {correlation(ratings.tolist(), fewest.tolist()):.2f}")
    for cells in np.unique(fewest):
        print(f"  {cells} needed: mean rating {mean(ratings[fewest == cells].tolist()):.0f}")
    for level in Difficulty:
        shares = (
            f"{np.mean(fewest[levels == level] == game.rules.cells.count):.0%}"
            for game in VARIANTS[::-1]
        )
        print(f"  {level}: need 1, 2, 3, 4 cells:", *shares)
    for number in FAMOUSLY_HARD:
        grade = ladder.grade(microsoft_deck(number))
        share = np.mean(ratings < grade.rating)
        print(f"Number {number}: {grade.rating}, {grade.difficulty}, harder than {share:.0%}")


def main() -> None:
    parts = ("speed", "million", "cells", "lines", "grades")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=f"of {', '.join(parts)}")
    parser.add_argument("--deals", type=int, default=2_000, help="for the last three parts")
    options = parser.parse_args()
    if "speed" in options.parts:
        race(FREECELL, 32_000)
    if "million" in options.parts:
        race(FREECELL, 1_000_000, with_peer=False)
    for game in VARIANTS[1:] if "cells" in options.parts else ():
        race(game, options.deals)
    for game in VARIANTS if "lines" in options.parts else ():
        lines_and_grades(game, options.deals)
    if "grades" in options.parts:
        check_grades(options.deals)


if __name__ == "__main__":
    main()
