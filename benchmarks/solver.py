"""Deals per second on one core, beside a peer on the same deals, and the time for labelled deals.

A peer reads one deal per line and prints a line for each that starts with win, loss or unknown.
"""

import argparse
import csv
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import peak_megabytes
from dealpool.families import solver_for
from dealpool.games import GAMES, Game, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import Decks, uniform_decks
from dealpool.search.outcome import VERDICTS, WON, Effort, Verdict

BATCH = 5_000
REPLAYED_PER_BATCH = 50


def batches(game: Game, seed: str, deals: int) -> Iterator[Decks]:
    for start in range(0, deals, BATCH):
        yield uniform_decks(game, seed, start, min(start + BATCH, deals))


def run_ours(game: Game, seed: str, deals: int) -> tuple[list[str], float]:
    """The time covers `Solver.screen`, but not shuffling or the referee."""
    solver, verdicts, seconds = solver_for(game), [], 0.0
    solver.screen(uniform_decks(game, "warm-up", 0, 1), Effort())
    for decks in batches(game, seed, deals):
        start = time.process_time()
        screening = solver.screen(decks, Effort())
        seconds += time.process_time() - start
        verdicts += [VERDICTS[verdict].value for verdict in screening.verdicts]
        wins = [index for index, verdict in enumerate(screening.verdicts) if verdict == WON]
        for index in wins[:REPLAYED_PER_BATCH]:
            if not game.wins(decks[index].tolist(), screening.line(index)):
                sys.exit(f"The line for {format_cards(decks[index])} does not win.")
    return verdicts, seconds


def run_peer(command: str, game: Game, seed: str, deals: int) -> tuple[list[str], float]:
    with tempfile.TemporaryFile("w+") as text, tempfile.TemporaryFile("w+") as answers:
        for decks in batches(game, seed, deals):
            text.writelines(f"{format_cards(deck)}\n" for deck in decks.tolist())
        text.seek(0)
        start = seconds_of_children()
        subprocess.run(shlex.split(command), stdin=text, stdout=answers, check=True)
        answers.seek(0)
        return [sys.intern(line.split()[0]) for line in answers], seconds_of_children() - start


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(who: str, verdicts: list[str], seconds: float) -> None:
    counts = Counter(verdicts)
    print(
        f"  {who:<9}{1e6 * seconds / len(verdicts):>12,.1f} µs a deal"
        f"{len(verdicts) / seconds:>12,.0f} deals a second   {counts['win']:,} won, "
        f"{counts['loss']:,} lost, {counts['unknown']:,} undecided"
    )


def contradict(one: str, other: str) -> bool:
    return {one, other} == {"win", "loss"}


def compare(game: Game, seed: str, deals: int, peer: str | None) -> int:
    print(f"{game.name}, {deals:,} shuffles of seed {seed}", flush=True)
    ours, our_seconds = run_ours(game, seed, deals)
    report("dealpool", ours, our_seconds)
    if peer is None:
        return 0
    theirs, their_seconds = run_peer(peer, game, seed, deals)
    report("peer", theirs, their_seconds)
    contradictions = sum(contradict(*pair) for pair in zip(ours, theirs, strict=True))
    print(f"  {their_seconds / our_seconds:,.1f} times the peer; {contradictions} contradictions")
    return contradictions


def time_rows(path: Path) -> int:
    """A row contradicts us if its verdict does, or if our line for it does not win."""
    times, undecided, contradictions = defaultdict(list), Counter(), 0
    with path.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game = parse_game(row["game"])
            cards = game.parse_deal(row["cards"])
            if game not in times:
                solver_for(game).decide(game.lay_out(game.deck), Effort())  # the warm-up
            start = time.process_time()
            outcome = solver_for(game).decide(game.lay_out(cards), Effort())
            times[game].append(1e3 * (time.process_time() - start))
            undecided[game] += outcome.verdict is Verdict.UNKNOWN
            is_false_win = outcome.line is not None and not game.wins(cards, outcome.line)
            contradictions += is_false_win or contradict(outcome.verdict.value, row["verdict"])
    print(f"{path.name}: {contradictions} contradictions")
    for game, spent in times.items():
        print(
            f"  {game.name:<20}{len(spent):>6,} rows, {undecided[game]} undecided, "
            f"mean {sum(spent) / len(spent):.2f} ms, slowest {max(spent):.1f} ms"
        )
    return contradictions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--scorpion", type=int, default=1_000_000, metavar="DEALS")
    parser.add_argument("--wasp", type=int, default=10_000, metavar="DEALS")
    parser.add_argument("--scorpion-peer", metavar="COMMAND")
    parser.add_argument("--wasp-peer", metavar="COMMAND")
    parser.add_argument(
        "--house-rules", type=int, default=0, metavar="DEALS", help="of every other rule set"
    )
    parser.add_argument(
        "--labelled", type=Path, nargs="+", default=[], metavar="TSV", help="time each row"
    )
    options = parser.parse_args()
    runs = dict.fromkeys(GAMES.values(), (options.house_rules, None))
    runs[GAMES["scorpion"]] = options.scorpion, options.scorpion_peer
    runs[GAMES["wasp"]] = options.wasp, options.wasp_peer
    contradictions = sum(
        compare(game, options.seed, deals, peer)
        for game, (deals, peer) in runs.items()
        if deals and game.base in ("scorpion", "wasp")
    )
    contradictions += sum(map(time_rows, options.labelled))
    peak = peak_megabytes()
    print(f"peak memory {peak:.0f} MB")
    sys.exit(bool(contradictions))


if __name__ == "__main__":
    main()
