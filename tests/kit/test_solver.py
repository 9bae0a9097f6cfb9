"""solver.js beside Python. `DEALPOOL_KIT_POSITIONS=100` compares that many in each game."""

import gzip
import json
import os
import platform
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import dealpool
from dealpool.games import BASE_GAMES, GAMES, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line
from dealpool.games.shuffles import microsoft_deck, uniform_decks
from dealpool.shipping.kit import families_of
from tests.winnable import won_deal

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

POSITIONS = int(os.environ.get("DEALPOOL_KIT_POSITIONS", 0))
BUDGET = 0.01  # No search of this size needs 64 MB.
HARD, EASY = (
    format_cards(uniform_decks(GAMES["freecell"], "kit", 0, 62)[n].tolist()) for n in (61, 0)
)
"""With two cells, the first is lost, and the proof needs more than that."""


def ask(kit, questions):
    command = ["node", Path(__file__).with_name("asking.js"), kit]
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    ran = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert ran.stderr == ""
    return [json.loads(line) for line in ran.stdout.splitlines()]


def run(kit, script, *flags):
    imports = 'import { Game } from "./dealpool.js"; import { loadSolver } from "./solver.js";'
    command = ["node", *flags, "--input-type=module", "--eval", imports + script]
    ran = subprocess.run(command, cwd=kit, capture_output=True, text=True)
    return ran.stdout.strip() or ran.stderr


def random_games(game, count):
    """Deals, each with part of any win that it has, and then some random moves."""
    chance = random.Random(game.name)
    for deck in uniform_decks(game, "kit", 0, count).tolist():
        cards = format_cards(deck)
        solution = dealpool.solve(cards, game.name, engine="search", budget=BUDGET).solution
        moves = (solution or "").split()
        del moves[chance.randint(0, len(moves)) :]
        for _ in range(chance.randrange(6)):
            legal = dealpool.replay(cards, " ".join(moves), game.name).legal_moves
            moves += chance.sample(legal, min(1, len(legal)))
        yield cards, solution, " ".join(moves)


@pytest.mark.parametrize("base", BASE_GAMES)
def test_verdicts_and_hints_are_those_of_python_under_every_house_rule(kit, base):
    questions, expected = [], []
    for game in (game for game in GAMES.values() if game.base == base):
        for cards, solution, line in random_games(
            game, POSITIONS or (6 if game.name == base else 1)
        ):
            asked = {"game": game.name, "cards": cards, "line": line, "budget": BUDGET}
            decision = dealpool.solve(cards, game.name, engine="search", budget=BUDGET)
            questions.append({"kind": "solve", **asked})
            expected.append({"verdict": decision.verdict, "solution": decision.solution})
            for stored, is_blind in ((None, False), (solution, False), (None, True)):
                options = {"solution": stored, "budget": BUDGET, "no_peek": is_blind}
                questions.append({"kind": "hint", **asked, "solution": stored, "noPeek": is_blind})
                expected.append(dealpool.hint(cards, line, game.name, **options).record())
    assert ask(kit, questions) == expected
    assert any(answer.get("move") for answer in expected)


@pytest.mark.parametrize(("name", "budget"), [("yukon", 1e-5), ("yukon", 1e-4), ("mrsmop", 1e-5)])
def test_hints_that_a_glance_does_not_decide_are_those_of_python(kit, name, budget):
    game, questions, expected = GAMES[name], [], []
    for cards, _, start in random_games(game, 8):
        line = start.split()
        for _ in range(6):
            asked = {"game": game.name, "cards": cards, "line": " ".join(line), "budget": budget}
            questions.append({"kind": "hint", **asked})
            expected.append(dealpool.hint(**asked).record())
            line += filter(None, [expected[-1]["move"] or expected[-1]["suggestion"]])
    assert ask(kit, questions) == expected
    assert any(answer["suggestion"] for answer in expected)


@pytest.mark.parametrize(
    "name", ["scorpion", "yukon", "klondike3", "spiderette", "tripeaks", "pyramid"]
)
def test_blind_hints_win_a_fair_deal_by_the_same_line_as_pythons(kit, name):
    decks = map(format_cards, uniform_decks(GAMES[name], "kit", 0, 100).tolist())
    won = next(d for cards in decks if (d := dealpool.solve(cards, name, no_peek=True)).solution)
    question = {"kind": "follow", "game": name, "cards": won.cards, "line": "", "noPeek": True}
    assert ask(kit, [question]) == [{"won": True, "line": won.solution}]


@pytest.mark.parametrize("seed", [7, "é" * 200])
@pytest.mark.parametrize("name", ["scorpion", "spider1"])
def test_a_seed_gives_the_deal_that_generate_stores_first(kit, tmp_path, name, seed):
    with dealpool.Pool(tmp_path / "pool.db", create=True) as pool:
        pool.generate(1, game=name, seed=seed, jobs=1)
        deal = pool.fetch(game=name)
    (dealt,) = ask(kit, [{"kind": "deal", "game": name, "seed": seed}])
    assert dealt == {"game": name, "cards": deal.cards, "solution": deal.solution}


def test_a_solution_that_does_not_win_is_not_believed(kit):
    cards, line = won_deal("yukon")
    asked = {"kind": "hint", "game": "yukon", "cards": format_cards(cards), "line": ""}
    wrong = [None, "KS-F", "nonsense", format_line(line[:-1])]
    plain, *others = ask(kit, [{**asked, "solution": solution} for solution in wrong])
    assert others == [plain] * 3


def test_a_search_that_needs_over_64_megabytes_is_unknown_unless_the_budget_is_raised(kit):
    said = run(
        kit,
        f"""const solver = await loadSolver("freecell-2cells");
        const before = process.memoryUsage().rss;
        for (const cards of ["{HARD}", "{EASY}"]) console.log((await solver.solve(cards)).verdict);
        console.log(process.memoryUsage().rss - before < 90e6);
        console.log((await solver.solve("{HARD}", {{ budget: 8 }})).verdict);""",
    )
    hard, easy = (dealpool.solve(cards, "freecell-2cells").verdict for cards in (HARD, EASY))
    assert said.split() == ["unknown", easy, "true", hard]
    assert hard == "loss"


def test_a_search_can_be_cancelled_and_a_closed_solver_refuses(kit):
    said = run(
        kit,
        f"""const solver = await loadSolver("freecell-2cells");
        const tell = (error) => console.log(error.name, error.message.includes("closed"));
        await solver.solve("{HARD}", {{ budget: 8, signal: AbortSignal.timeout(1) }}).catch(tell);
        console.log((await solver.solve("{EASY}")).verdict);
        const running = solver.solve("{HARD}", {{ budget: 8 }}).catch(tell);
        solver.close();
        await running;
        await solver.solve("{EASY}").catch(tell);""",
    )
    verdict = dealpool.solve(EASY, "freecell-2cells").verdict
    assert said.splitlines() == ["TimeoutError false", verdict, "Error true", "Error true"]


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ('loadSolver("chess")', 'There is no game "chess"'),
        ('solver.solve("AS 2S")', "These are not the 52 cards of FreeCell"),
        ("solver.solve(CARDS, { budget: 0 })", "above 0 and at most 1000, not 0"),
        ('solver.deal({ seed: " " })', "A seed is a number, or text of 1 to 200"),
        ("solver.hint(CARDS)", "A hint is for a Game"),
        ('solver.hint(new Game("yukon", CARDS))', "This solver is for FreeCell, not Yukon"),
    ],
)
def test_bad_input_is_named(kit, script, error):
    cards = format_cards(microsoft_deck(1))
    start = f'const CARDS = "{cards}", solver = await loadSolver("freecell");'
    assert error in run(kit, f"{start} await {script}")


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda own, _: own.unlink(), "freecell.wasm cannot be read"),
        (lambda own, _: own.write_text("<!doctype html>"), "is not WebAssembly"),
        (lambda own, other: other.replace(own), "solver for freecell. Write the kit again"),
        (
            lambda own, _: own.write_bytes(
                own.read_bytes().replace(f'"{dealpool.__version__}"'.encode(), b'"0.0.1"')
            ),
            f"is not dealpool {dealpool.__version__}'s solver",
        ),
    ],
    ids=["missing", "a web page", "another family's", "another release's"],
)
def test_a_missing_or_mismatched_module_is_named(kit, tmp_path, spoil, error):
    copy = shutil.copytree(kit, tmp_path / "kit")
    (copy / "embedded.js").unlink()
    spoil(copy / "freecell.wasm", copy / "yukon.wasm")
    assert error in run(copy, 'await loadSolver("freecell")')


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only there can V8 turn SIMD off")
def test_a_processor_without_simd_is_named(kit, tmp_path):
    script = 'await loadSolver("freecell")'
    assert "Error: The solver needs WebAssembly SIMD" in run(kit, script, "--no-enable-sse4-1")
    copy = shutil.copytree(kit, tmp_path / "kit")
    (copy / "freecell.wasm").write_bytes((kit / "freecell.wasm").read_bytes()[:1000])
    assert "freecell.wasm is not WebAssembly that can run here" in run(copy, script)


def test_a_seeds_characters_are_counted_as_python_counts_them(kit):
    script = """const solver = await loadSolver("freecell");
        const deal = (length) => solver.deal({ seed: "\\u{1F0A1}".repeat(length) });
        console.log((await deal(200)).cards, await deal(201).catch(({ name }) => name));"""
    (deck,) = uniform_decks(GAMES["freecell"], "\U0001f0a1" * 200, 0, 1).tolist()
    assert run(kit, script) == f"{format_cards(deck)} RangeError"


def test_the_command_writes_only_the_solvers_asked_for_and_replaces_only_a_kit(kit, cli, tmp_path):
    for game, module in (("wasp-stuck", "scorpion.wasm"), ("freecell", "freecell.wasm")):
        assert cli("kit", "--output", "out", "--game", game).code == 0
        assert [path.name for path in tmp_path.glob("out/*.wasm")] == [module]
    assert "add --game yukon" in run(tmp_path / "out", 'await loadSolver("yukon")')
    (tmp_path / "out" / "mine.js").write_text("mine")
    assert "holds mine.js, which would be lost" in cli("kit", "--output", "out").err
    assert "There is no game" in cli("kit", "--output", "new", "--game", "chess").err
    assert {path.stem for path in kit.glob("*.wasm")} == set(families_of([]))


def test_each_module_is_under_100_kilobytes_gzipped(kit):
    assert max(len(gzip.compress(path.read_bytes())) for path in kit.glob("*.wasm")) < 100_000


@pytest.mark.parametrize(
    "changes",
    [
        {"like": "klondike3", "columns": {"spaces": "any"}},
        {"like": "klondike1", "stock": {"draw": 3}},
        {"like": "canfield", "suits": "HHSS", "cells": {"count": 1}, "stock": {"passes": 2}},
        {"like": "scorpion", "columns": {"build": "colour"}},
    ],
    ids=lambda changes: changes["like"],
)
def test_a_users_rules_get_the_verdicts_and_hints_of_python(kit, changes):
    game, questions, expected = parse_game({"name": "acme.mine", **changes}), [], []
    for cards in map(format_cards, uniform_decks(game, "kit", 0, 4).tolist()):
        asked = {"game": game.record(), "cards": cards, "line": "", "budget": BUDGET}
        decision = dealpool.solve(cards, game, budget=BUDGET)
        questions += [{"kind": "solve", **asked}, {"kind": "hint", **asked, "noPeek": True}]
        expected.append({"verdict": decision.verdict, "solution": decision.solution})
        expected.append(dealpool.hint(cards, "", game, budget=BUDGET, no_peek=True).record())
    assert ask(kit, questions) == expected
    assert any(answer.get("move") for answer in expected)
