"""The kit's solver: under Node beside native code, and its hints on the page in Chromium."""

import argparse
import gzip
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import dealpool
from dealpool.families import family_of, solver_for
from dealpool.games import BASE_GAMES, Game, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort
from tests.browser.browsing import CHROMIUM_FLAGS, DESKTOP, Player
from tests.service.support import serving

_BUDGET = 0.02  # No search of this size needs the kit's 64 MB, so both do the same work.
_ROUNDS = 3  # The quickest counts, since Node optimises as it goes.

_DECIDE = """
import { readFileSync } from "node:fs";
import { loadEngine } from "./loading.js";
import { readSolver } from "./reading.js";
import { rulesOf } from "./referee/rules.js";
import { Past } from "./tables.js";
const { game, deals, budget, rounds } = JSON.parse(readFileSync(0));
const rules = rulesOf(game);
const engine = await loadEngine(rules, await readSolver(rules));
const tables = deals.map((cards) => new Past(rules, cards, []).tables[0]);
let least = Infinity;
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  for (const table of tables) await engine.decide(table, budget);
  least = Math.min(least, performance.now() - start);
}
console.log(least / 1000);
"""
# The player follows the hints, but makes a random move one time in ten, and takes back one that
# loses. Gives each hint's time, and each time that the page took over a move.
_PLAY = """async ({ name, count, noPeek }) => {
    const [play, { hintFor }, { loadSolver }] = await Promise.all(
        ["./page/play.js", "./page/hints.js", "./kit/solver.js"].map((file) => import(file)));
    const [dealer, hints, moves] = [await loadSolver(name), [], []];
    let dice = 1;
    const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;
    for (let seed = 1; hints.length < count; seed++) {
        const dealt = await dealer.deal({ seed, budget: 0.1 });
        play.open({ ...dealt, id: `${name}-${seed}`, tags: [], rating: null }, { afresh: true });
        while (hint.dataset.solver !== "device") await new Promise((go) => setTimeout(go, 10));
        for (let asked = 0; asked < 50 && !play.game.position.won; asked++) {
            const { line, position: { legal_moves: legal } } = play.game;
            let start = performance.now();
            const { move } = await hintFor(play.game, { noPeek });
            hints.push(performance.now() - start);
            if (!move && (noPeek || !line.length)) break;
            const next = roll(10) ? move : legal[roll(legal.length)];
            start = performance.now();
            play.goTo(move ? [...line, next] : line.slice(0, -1));
            document.body.offsetHeight;
            moves.push(performance.now() - start);
        }
    }
    dealer.close();
    return [hints, moves];
}"""


def native_seconds(game: Game, decks: list[list[int]]) -> float:
    solver, tables, times = solver_for(game), [*map(game.lay_out, decks)], []
    for _ in range(_ROUNDS):
        start = time.perf_counter()
        for table in tables:
            solver.decide(table, Effort("search", _BUDGET))
        times.append(time.perf_counter() - start)
    return min(times)


def beside_native(kit: Path, game: Game, least_seconds: float) -> None:
    count, native = 10, 0.0
    while native < least_seconds:
        count *= 2
        decks = uniform_decks(game, "benchmark", 0, count).tolist()
        native = native_seconds(game, decks)
    deals = [*map(format_cards, decks)]
    asked = json.dumps({"game": game.name, "deals": deals, "budget": _BUDGET, "rounds": _ROUNDS})
    command = ["node", "--input-type=module", "--eval", _DECIDE]
    seconds = float(subprocess.check_output(command, input=asked, cwd=kit, text=True))
    size = len(gzip.compress((kit / f"{family_of(game).name}.wasm").read_bytes()))
    print(
        f"{game.name:<11} native {1000 * native / count:7.3f} ms, "
        f"Node x {seconds / native:.2f}, {size / 1000:.0f} KB gzipped",
        flush=True,
    )


def in_the_browser(folder: Path, games: list[Game], count: int) -> None:
    with dealpool.Pool(folder / "pool.db", create=True) as pool, sync_playwright() as playwright:
        pool.generate(1, jobs=1)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        page = browser.new_context(**DESKTOP, reduced_motion="reduce").new_page()
        with serving(dealpool.create_app(pool)) as address:
            Player(page, address).open()
            for game in games:
                for is_blind in (False, True):
                    asked = {
                        "name": game.name,
                        "count": count // (1 + is_blind),
                        "noPeek": is_blind,
                    }
                    hints, moves = page.evaluate(_PLAY, asked)
                    median, slow = np.percentile(hints, [50, 99])
                    print(
                        f"{game.name:<11} {len(hints)} {'blind' if is_blind else 'plain'} hints: "
                        f"median {median:.0f} ms, 99th percentile {slow:.0f} ms; "
                        f"the slowest move took the page {max(moves):.0f} ms",
                        flush=True,
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=BASE_GAMES)
    parser.add_argument("--seconds", type=float, default=0.3, help="of deciding, in each game")
    parser.add_argument("--hints", type=int, default=300, help="and half as many that do not peek")
    options = parser.parse_args()
    games = [*map(parse_game, options.games)]
    with tempfile.TemporaryDirectory() as name:
        dealpool.kit(kit := Path(name) / "kit")
        for game in games if options.seconds else ():
            beside_native(kit, game, options.seconds)
        if options.hints:
            in_the_browser(Path(name), games, options.hints)


if __name__ == "__main__":
    main()
