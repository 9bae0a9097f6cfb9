"""The general solver on one core, beside Solvitaire (Charlie Blake and Ian Gent) on the same deals.

Given that program, the deals are its own, and it runs in its fastest mode. Its time includes
starting, about 3 ms. `--peer` is any other solver: it is given `{game}` in its command, reads one
deal per line, and prints a line for each that starts with win, loss or unknown.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from benchmarks.processes import peak_megabytes
from benchmarks.solver import contradict, seconds_of_children
from dealpool.families import solver_for
from dealpool.families.general.fits import built_in_fit
from dealpool.games import GAMES, Game
from dealpool.games.cards import Card, format_cards
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort

# Those that Solvitaire can be told the rules of, and whose moves it then keeps to.
COMPARED = (
    "bakersgame eightoff seahaven forecell beleaguered streetsandalleys fan flowergarden "
    "kingalbert easthaven canfield westcliff doubleklondike fortythieves"
)
_MILLISECONDS = 2_000

Deals = list[tuple[Card, ...]]
Timed = tuple[list[str], float]


def solvitaire_rules(game: Game, shows_all: bool = False) -> dict[str, object]:
    rules, columns = game.rules, game.rules.columns
    spaces = "auto-reserve-then-any" if rules.reserve.fills_spaces else columns.spaces
    groups = "yes" if rules.stock.to == "columns" else "partial-if-card-above-buildable"
    first = {"empty": "none", "aces": "all", "dealt": "one"}[rules.foundations.start]
    return {
        "tableau piles": {
            "count": len(columns.heights),
            "build policy": {"suit": "same-suit", "alternate": "red-black"}.get(
                columns.build, "any-suit"
            ),
            "spaces policy": {"king": "kings"}.get(spaces, spaces),
            "diagonal deal": columns.heights[:2] == (1, 2),
            "move built group": groups if columns.carry == "run" else "no",
            "face up cards": "top" if any(columns.face_down) and not shows_all else "all",
        },
        "foundations": {
            "initial cards": first,
            "base card": "random" if first == "one" else "A",
            "removable": rules.foundations.come_back,
        },
        "cells": {"count": rules.cells.count, "pre-filled": rules.cells.dealt},
        "reserve": {
            "size": rules.reserve.size,
            "stacked": bool(rules.reserve.size) and not rules.reserve.open,
        },
        "stock": {
            "size": rules.stock_size,
            "deal type": "tableau piles" if rules.stock.to == "columns" else "waste",
            "deal count": rules.stock.draw if rules.stock.to == "waste" else 1,
            "redeal": rules.stock.to == "waste" and rules.stock.passes is None,
        },
        "two decks": game.has_repeats,
    }


def _ask(program: str, rules: dict[str, object], *options: object) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "rules.json").write_text(json.dumps(rules))
        command = [program, "--custom-rules", file, *map(str, options)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _piles_of(program: str, game: Game, seed: int) -> dict[str, list[Any]]:
    rules = solvitaire_rules(game, shows_all=True)
    return json.loads(_ask(program, rules, "--random", seed, "--deal-only"))


def as_solvitaire_lays_it_out(program: str, game: Game) -> Game:
    """It deals Fan's last cards as two columns of two, and not as one of three and one of one."""
    heights = [*map(len, _piles_of(program, game, 1)["tableau piles"])]
    if sorted(heights) == sorted(game.rules.columns.heights):
        return game
    return replace(game.but(columns={"heights": heights}), fit=built_in_fit(game.rules).as_text())


def solvitaire_deal(program: str, game: Game, seed: int) -> tuple[Card, ...]:
    """Its deal of a seed, in our dealing order."""
    piles = _piles_of(program, game, seed)
    columns = piles["tableau piles"]
    if [*map(len, columns)] != [*game.rules.columns.heights]:
        columns.reverse()
    others = [*piles.get("cells", ()), *piles.get("reserve", ())]
    others += piles["foundations"] * (game.rules.foundations.start == "dealt")
    text = json.dumps(
        [[*zip_longest(*columns, fillvalue="")], others, piles.get("stock", "")[::-1]]
    )
    return game.parse_deal(text)


def run_solvitaire(program: str, game: Game, seeds: range) -> Timed:
    mode = ("--classify", "--streamliners", "smart-solvability", "--timeout", _MILLISECONDS)
    start = seconds_of_children()
    answers = [_ask(program, solvitaire_rules(game), "--random", seed, *mode) for seed in seeds]
    words = {"solved": "win", "unsolvable": "loss"}
    return [
        words.get(text.split()[-1], "unknown") for text in answers
    ], seconds_of_children() - start


def run_peer(command: str, game: Game, deals: Deals) -> Timed:
    text, start = "".join(f"{format_cards(cards)}\n" for cards in deals), seconds_of_children()
    words = shlex.split(command.format(game=game.name))
    ran = subprocess.run(words, input=text, capture_output=True, text=True, check=True)
    return [line.split()[0] for line in ran.stdout.splitlines()], seconds_of_children() - start


def run_ours(game: Game, deals: Deals, budget: float) -> Timed:
    """The time includes each win's trimmed line, but not the referee."""
    (solver := solver_for(game)).door.compile()
    start = time.process_time()
    outcomes = [solver.decide(game.lay_out(cards), Effort(budget=budget)) for cards in deals]
    seconds = time.process_time() - start
    for cards, outcome in zip(deals, outcomes, strict=True):
        if outcome.line is not None and not game.wins(cards, outcome.line):
            sys.exit(f"The line for {format_cards(cards)} does not win.")
    return [outcome.verdict.value for outcome in outcomes], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=COMPARED.split())
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--first", type=int, default=1_000, help="the first deal's seed or index")
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--solvitaire", metavar="PROGRAM")
    parser.add_argument("--peer", metavar="COMMAND")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.deals)
    ratios: dict[str, list[float]] = {}
    contradictions = 0
    for game in (GAMES[name] for name in options.games):
        deals = [*map(tuple, uniform_decks(game, "benchmark", seeds.start, seeds.stop).tolist())]
        runs = {}
        if options.solvitaire:
            game = as_solvitaire_lays_it_out(options.solvitaire, game)
            deals = [solvitaire_deal(options.solvitaire, game, seed) for seed in seeds]
            runs["Solvitaire"] = run_solvitaire(options.solvitaire, game, seeds)
        if options.peer:
            runs["peer"] = run_peer(options.peer, game, deals)
        ours = run_ours(game, deals, options.budget)
        for who, (verdicts, seconds) in runs.items():
            ratios.setdefault(who, []).append(seconds / ours[1])
            contradictions += sum(map(contradict, ours[0], verdicts))
        cells = (
            f"{who} {1e3 * seconds / len(deals):,.1f} ms, {Counter(verdicts)['unknown']} undecided"
            for who, (verdicts, seconds) in ({"dealpool": ours} | runs).items()
        )
        print(f"{game.name:<17}{'; '.join(cells)}", flush=True)
    for who, each in ratios.items():
        mean = statistics.geometric_mean(each)
        print(
            f"{mean:.1f} times as fast as {who} by the geometric mean, and {min(each):.1f} at least"
        )
    print(f"{contradictions} contradictions; peak memory {peak_megabytes():.0f} MB")
    sys.exit(bool(contradictions))


if __name__ == "__main__":
    main()
