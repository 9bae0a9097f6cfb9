"""Which cards the kit calls safe to send home: each reason to stay, beside a near miss."""

import json
import shutil
import subprocess

import pytest

from dealpool.games import GAMES
from dealpool.games.cards import RANKS
from tests.kit.scripts import rules_url

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

SCRIPT = """
const load = (name) => import(new URL(name, process.argv[1]));
const [{ rulesOf }, { safeMoves }] = await Promise.all(
  ["dealpool.js", "referee/safety.js"].map(load));
const [rules, table] = JSON.parse(process.argv[2]);
console.log(safeMoves(rulesOf(rules), table).map(({ card }) => card).join(" "));
"""
TWO_DECKS = {"suits": "CDHSCDHS"}
ONTO_COLUMNS = {"stock": {"to": "columns"}}
NO_SPACES = {"stock": {"to": "columns", "when": "no-spaces"}}


@pytest.mark.parametrize(
    ("name", "changes", "columns", "tops", "piles", "safe"),
    [
        ("yukon", {}, ["2H", "AS 9D"], "AH", {}, ""),
        ("yukon", {}, ["2H", "AD 9D"], "AH", {}, "2H"),
        ("freecell", {}, ["2H", "AS 9D"], "AH", {}, "2H"),
        ("klondike1", {}, ["5H"], "4H 4C 4S 2D", {}, ""),
        ("klondike1", {}, ["5H"], "4H 4C 4S 3D", {}, "5H"),
        ("klondike1-noback", {}, ["5H"], "4H 4C 4S", {}, "5H"),
        ("freecell", {"columns": {"build": "suit"}}, ["9H"], "8H", {}, "9H"),
        ("freecell", {"columns": {"build": "any"}}, ["5H"], "4H 4C 4S 3D", {}, ""),
        ("freecell", {"columns": {"up_too": True}}, ["AH"], "", {}, ""),
        ("klondike3", {}, [], "", {"waste": ["AH"]}, ""),
        ("klondike1", {}, [], "", {"waste": ["AH"]}, "AH"),
        ("klondike3-1pass", {}, [], "", {"waste": ["AH"], "passes": 0}, "AH"),
        ("klondike1", TWO_DECKS, ["2H"], "AH", {}, ""),
        ("klondike1", TWO_DECKS, ["2H"], "AH AH", {}, "2H"),
        ("klondike1", ONTO_COLUMNS, ["AH"], "", {"stock": ["9D"]}, "AH"),
        ("klondike1", NO_SPACES, ["AH"], "", {"stock": ["9D"]}, ""),
        ("klondike1", NO_SPACES, ["AH"], "", {}, "AH"),
    ],
)
def test_a_card_is_safe_only_if_nothing_may_need_it(name, changes, columns, tops, piles, safe):
    rules = GAMES[name].but(**changes).record() | {"name": "changed.game"}
    home = [rank + suit for top, suit in tops.split() for rank in RANKS[: RANKS.index(top) + 1]]
    table = {"columns": [*map(str.split, columns)], "hidden": [0] * len(columns), "home": home}
    table |= {"stock": [], "waste": [], "cells": [], "reserve": [], "passes": None, "lowest": 0}
    asked = json.dumps([rules, table | piles])
    command = ["node", "--input-type=module", "--eval", SCRIPT, rules_url(), asked]
    assert subprocess.check_output(command, text=True).strip() == safe
