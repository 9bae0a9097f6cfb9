"""Hints in the middle of ordinary play: how many stay undecided, and what they cost.

Each is for another winnable deal, with its stored line, so no hint gains from an earlier one.
Times are CPU time in a warm process. With `--kit`, the same hints are also asked under Node.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import dealpool
from dealpool.games import BASE_GAMES, Game, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.moves import DEAL, Move, format_line
from dealpool.games.shuffles import uniform_decks
from dealpool.games.table import Table

_DEALING_BUDGET = 0.05  # Shuffles that take longer to win are passed over.
_MOST_DEALS, _MOST_MOVES_AFTER_THEM, _MOST_MOVES = 3, 8, 40

_ASK = """
import { readFileSync } from "node:fs";
import { Game } from "./dealpool.js";
import { loadSolver } from "./solver.js";
const { name, games } = JSON.parse(readFileSync(0));
const [solver, answers] = [await loadSolver(name), []];
for (const [cards, line, solution] of games) {
  const game = new Game(name, cards);
  for (const move of line.split(" ").filter(Boolean)) game.play(move);
  const start = process.cpuUsage();
  const { verdict } = await solver.hint(game, { solution });
  const { user, system } = process.cpuUsage(start);
  answers.push([verdict, (user + system) / 1e6]);
}
console.log(JSON.stringify(answers));
"""


class InProgress(NamedTuple):
    cards: str
    line: str
    solution: str


def ordinary_moves(game: Game, table: Table, chance: random.Random) -> Iterator[Move]:
    """A player who likes moves that make progress, moves no card twice between deals, and only
    then deals."""
    moved: set[int] = set()
    while not game.is_won(table):
        legal = game.legal_moves(table)
        fresh = [m for m in legal if m != DEAL and m.card not in {*moved, *table.foundation_tops()}]
        stage = game.stage(table)
        useful = [m for m in fresh if game.stage(game.play_out(table.copy(), [m])) != stage]
        if not fresh and DEAL not in legal:
            return
        move = chance.choice(useful or fresh or [DEAL])
        moved = set() if move == DEAL else {*moved, move.card}
        game.play(table, move)
        yield move


def games_in_progress(game: Game, seed: str) -> Iterator[InProgress]:
    """Games just after one to three rows of the stock, or if it deals none, after some moves."""
    chance = random.Random(seed)
    for number in count():
        deck = uniform_decks(game, seed, number, number + 1)[0].tolist()
        solution = dealpool.solve(format_cards(deck), game, budget=_DEALING_BUDGET).solution
        if solution:
            line = [*islice(ordinary_moves(game, game.lay_out(deck), chance), 5 * _MOST_MOVES)]
            deals = [made for made, move in enumerate(line, 1) if move == DEAL][:_MOST_DEALS]
            if deals and game.rules.stock.to == "columns":
                length = chance.choice(deals) + chance.randrange(_MOST_MOVES_AFTER_THEM)
            else:
                length = chance.randint(1, _MOST_MOVES)
            yield InProgress(format_cards(deck), format_line(line[:length]), solution)


def natively(game: Game, games: Sequence[InProgress]) -> Iterator[tuple[str, float]]:
    dealpool.hint(games[0].cards, game=game, no_peek=True)  # Loading kernels is not counted.
    for cards, line, solution in games:
        start = time.process_time()
        verdict = dealpool.hint(cards, line, game, solution=solution).verdict
        yield verdict, time.process_time() - start


def in_the_kit(game: Game, games: Sequence[InProgress]) -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        dealpool.kit(kit := Path(folder) / "kit", [game])
        asked = json.dumps({"name": game.name, "games": games})
        command = ["node", "--input-type=module", "--eval", _ASK]
        return json.loads(subprocess.check_output(command, input=asked, cwd=kit, text=True))


def report(label: str, answers: Sequence[tuple[str, float]]) -> None:
    verdicts, seconds = Counter(verdict for verdict, _ in answers), [each for _, each in answers]
    print(
        f"{label:<20} won {verdicts['win']}, lost {verdicts['loss']}, "
        f"undecided {verdicts['unknown']}; mean {np.mean(seconds):.3f} s, "
        f"median {np.median(seconds):.3f} s, slowest {max(seconds):.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=BASE_GAMES)
    parser.add_argument("--hints", type=int, default=100, help="in each game")
    parser.add_argument("--seed", default="hints")
    parser.add_argument("--kit", action="store_true")
    options = parser.parse_args()
    for game in map(parse_game, options.games):
        games = [*islice(games_in_progress(game, options.seed), options.hints)]
        report(game.name, [*natively(game, games)])
        if options.kit:
            report(f"{game.name}, the kit", in_the_kit(game, games))


if __name__ == "__main__":
    main()
