"""dealpool.js beside the referee. `DEALPOOL_KIT_GAMES=1000` plays that many of each base game."""

import json
import os
import random
import re
import shutil
import subprocess
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import pytest

from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import format_cards
from dealpool.games.checking import _KEYS
from dealpool.games.moves import (
    CELL,
    DEAL,
    FOUNDATION,
    RESERVE,
    WASTE,
    Move,
    format_move,
    pair,
    parse_line,
)
from dealpool.games.refusals import RuleError
from dealpool.games.rules import flattened
from dealpool.play.replaying import position_after
from tests.invented import INVENTED, invented_games
from tests.kinds import each_kind
from tests.kit.scripts import rules_url
from tests.winnable import won_deal

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

GAMES_OF_EACH = int(os.environ.get("DEALPOOL_KIT_GAMES", 12))
RANDOM_MOVES = 60
TRIES_AT_EACH_STEP = 6


def any_move(game, table, chance):
    """Mostly illegal, in every way that a move can be."""
    columns = range(len(table.columns) + 1)
    piles = {WASTE: table.waste, CELL: table.cells, RESERVE: table.reserve, FOUNDATION: table.home}
    source = chance.choice([*columns, *piles])
    near = (dict(enumerate(table.columns)) | piles).get(source, [])[-4:]
    card = chance.choice(near if near and chance.random() < 0.8 else game.deck)
    is_named = chance.random() < (0.95 if len(set(game.deck)) < len(game.deck) else 0.05)
    if chance.random() < (0.5 if game.piles.removed else 0.05):
        others = [*chain(*table.columns), *table.waste[-2:], *table.stock[:2], card]
        return pair(card, chance.choice(others))
    usual = [WASTE, FOUNDATION] * len(columns) * game.clears
    target = chance.choice([*columns, FOUNDATION, CELL, WASTE, *usual])
    return Move(card, target, source if is_named else None)


def refusals(game, table, number, chance):
    for move in (DEAL, *(any_move(game, table, chance) for _ in range(TRIES_AT_EACH_STEP))):
        try:
            game.play(table.copy(), move)
        except RuleError as rule:
            error = rule.at(number, format_move(move))
            yield {**vars(error), "message": str(error)}


def played(game, cards, chance, opening=()):
    """A game that follows `opening` and goes on at random, with what the referee said of it."""
    table = game.lay_out(cards)
    positions, steps, line = [position_after(game, cards, ())], [], []
    for number in range(1, len(opening) + RANDOM_MOVES + 1):
        if not (legal := positions[-1].legal_moves):
            break
        refused = list(refusals(game, table, number, chance))
        (move,) = opening[number - 1 : number] or parse_line(chance.choice(legal))
        game.play(table, move)
        line.append(move)
        positions.append(position_after(game, cards, line))
        steps.append(
            {"refusals": refused, "move": format_move(move), "position": asdict(positions[-1])}
        )
    deal = {
        "game": game.name if game.name in GAMES else game.record(),
        "cards": format_cards(cards),
    }
    return deal | {"opening": asdict(positions[0]), "steps": steps}


def follow(games):
    """How many of the games the kit agrees with, and its complaint about the first other one."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = ["node", Path(__file__).with_name("follow.js"), rules_url()]
    with subprocess.Popen(command, **pipes) as node:
        for game in games:
            try:
                node.stdin.write(json.dumps(game).encode() + b"\n")
            except BrokenPipeError:
                break
        count, complaint = node.communicate()
    return int(count or 0), complaint.decode()


def shuffled(game, count):
    chance = random.Random(game.name)
    return (played(game, chance.sample(game.deck, len(game.deck)), chance) for _ in range(count))


@pytest.mark.parametrize("base", each_kind())
def test_random_games_agree(base):
    assert follow(shuffled(GAMES[base], GAMES_OF_EACH)) == (GAMES_OF_EACH, "")


@pytest.mark.parametrize("name", [name for name in GAMES if name not in BASE_GAMES])
def test_random_games_agree_under_every_house_rule(name):
    count = max(2, GAMES_OF_EACH // 20)
    assert follow(shuffled(GAMES[name], count)) == (count, "")


@pytest.mark.parametrize("game", INVENTED.values(), ids=INVENTED)
def test_random_games_agree_under_a_users_rules(game):
    assert follow(shuffled(game, GAMES_OF_EACH // 3)) == (GAMES_OF_EACH // 3, "")


def test_random_games_agree_under_rules_drawn_at_random():
    games = invented_games(10 * GAMES_OF_EACH)
    assert follow(chain(*(shuffled(game, 1) for game in games))) == (len(games), "")


def test_the_rules_drawn_at_random_use_every_value_of_every_key():
    used = {
        (key, str(value))
        for game in invented_games(120)
        for key, value in flattened(game.rules.tables()).items()
    }
    for key, kind in _KEYS.items():
        values = kind if isinstance(kind, tuple) else (True, False) * (kind is bool)
        assert {(key, str(value)) for value in values} <= used
        assert "." not in key or len({value for each, value in used if each == key}) > 1


@pytest.mark.parametrize("name", [*each_kind(), "scorpion-stuck-stay", "wasp-stuck-stay"])
def test_late_positions_and_wins_agree(name):
    """Random play seldom gets this far, so it sets out from points along a winning line."""
    game, chance = GAMES[name], random.Random(name)
    cards, line = won_deal(name)
    games = [played(game, cards, chance, line[: len(line) * part // 8]) for part in (5, 7, 8)]
    assert games[-1]["steps"][-1]["position"]["won"]
    assert follow(games) == (len(games), "")


@pytest.mark.parametrize("field", ["position", "refusals"])
def test_a_difference_is_noticed(field):
    (game,) = shuffled(GAMES["yukon"], 1)
    step = game["steps"][0]
    step["position"]["legal_moves"] += ["deal"] * (field == "position")
    step["refusals"][0]["rule"] += "!" * (field == "refusals")
    count, complaint = follow([game])
    assert (count, complaint[:12]) == (0, "yukon, dealt")


def run_script(script):
    source = (
        f"import {{ Bundle, Game, nextSkill, rulesOf }} from {json.dumps(rules_url())}; {script}"
    )
    command = ["node", "--input-type=module", "--eval", source]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_new_move_forgets_the_undone_ones_but_a_refused_move_does_not():
    ran = run_script(f"""
        const game = new Game("klondike1", "{format_cards(GAMES["klondike1"].deck)}");
        for (const step of [() => game.play("deal"), () => game.undo()]) [1, 2].forEach(step);
        try {{ game.play("KS-F"); }} catch {{}}
        const kept = game.redo();
        game.play("deal");
        console.log(kept, game.redo(), game.line);
    """)
    assert ran.stdout == "deal null deal deal\n"


def test_every_game_and_house_rule_is_put_into_words():
    ran = run_script(f"console.log(JSON.stringify({json.dumps(list(GAMES))}.map(rulesOf)))")
    described = dict(zip(GAMES, json.loads(ran.stdout), strict=True))
    assert len({rules["title"] for rules in described.values()}) == len(GAMES)
    for name, rules in described.items():
        assert len(rules["houseRules"]) == name.count("-")
        assert len(rules["summary"]) >= 4


def test_rules_that_play_differently_are_put_into_different_words():
    game = INVENTED["every.pile"]
    changes = [
        {table: {key: value}}
        for table, key, values in [
            ("columns", "build", ("suit", "colour", "other-suit", "any")),
            ("columns", "carry", ("one", "suited-run", "any", "by-cells")),
            ("columns", "spaces", ("king", "none")),
            ("columns", "up_too", (True,)),
            ("foundations", "start", ("empty", "aces")),
            ("foundations", "come_back", (False,)),
            ("reserve", "open", (True,)),
            ("reserve", "fills_spaces", (False,)),
            ("stock", "draw", (1, 2)),
            ("stock", "passes", (1, 2, 3, 7)),
        ]
        for value in values
    ]
    records = [game.record(), *(game.but(**change).record() for change in changes)]
    records += [game.record() for game in invented_games(120)]
    ran = run_script(f"console.log(JSON.stringify({json.dumps(records)}.map(rulesOf)))")
    summaries = [" ".join(rules["summary"]) for rules in json.loads(ran.stdout)]
    assert len({*summaries[: len(changes) + 1]}) == len(changes) + 1
    assert [text for text in summaries if re.search("undefined|null|NaN|false", text)] == []


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ('rulesOf("klondike")', 'RangeError: There is no game "klondike".'),
        ('rulesOf("yukon-stuck")', "There is no game"),
        ('rulesOf("wasp-3x3-4x4")', "There is no game"),
        ('rulesOf("constructor")', "There is no game"),
        ('rulesOf({ name: "a.b", like: "yukon" })', "RangeError: The rules cannot be used"),
        ('rulesOf({ ...rulesOf("yukon"), name: "wasp" })', "the built-in wasp has other rules"),
        ('rulesOf({ name: "a.b", columns: { build: "color" } })', "columns.build is unknown, or"),
        ('rulesOf({ ...rulesOf("yukon"), name: "a.b", suits: "S" })', "do not take the 13 cards"),
        ('new Game("yukon", "AS 2S")', "These are not the 52 cards of Yukon."),
        ('new Game("yukon", CARDS.replace("AS", "2S"))', "These are not the 52 cards"),
        ('new Game("yukon", CARDS).play("7H-0")', 'SyntaxError: "7H-0" is not a move'),
    ],
)
def test_bad_input_is_named(script, error):
    ran = run_script(f'const CARDS = "{format_cards(GAMES["yukon"].deck)}"; {script}')
    assert error in ran.stderr
