"""What the kit's player has seen, and its reasons for a move, beside Python's under any rules."""

import json
import random
import shutil
import subprocess

import pytest

from dealpool.blind.sight import Sight
from dealpool.blind.why import why
from dealpool.games.cards import NAMES, UNSEEN, format_cards
from dealpool.games.moves import format_move
from tests.invented import INVENTED, invented_games
from tests.kit.scripts import rules_url

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

SCRIPT = """
const load = (name) => import(new URL(name, process.argv[1]));
const [{ rulesOf }, { Past }, { sightsOf, why }] = await Promise.all(
  ["dealpool.js", "tables.js", "sights.js"].map(load));
const asked = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
console.log(JSON.stringify(asked.map(([rules, cards, line, move]) => {
  const past = new Past(rulesOf(rules), cards, line);
  const sight = sightsOf(past).at(-1);
  const { table: { stock, reserve }, unseen, tellsAll } = sight;
  return [stock, reserve, unseen, tellsAll, why(past, sight, [move])];
})));
"""


def test_sights_and_reasons_agree():
    chance, asked, expected = random.Random(1), [], []
    for game in (*INVENTED.values(), *invented_games(60)):
        deal, line = chance.sample(game.deck, len(game.deck)), []
        table = game.lay_out(deal)
        sight = Sight.of(game, table)
        while len(line) < 40 and (legal := game.legal_moves(table)):
            move = chance.choice(legal)
            if len(line) % 3 == 0:
                asked.append([game.record(), format_cards(deal), line[:], format_move(move)])
                piles = (sight.table.stock, sight.table.reserve)
                names = [["??" if card == UNSEEN else NAMES[card] for card in p] for p in piles]
                expected.append([*names, sight.unseen, sight.tells_all, why(sight, move)])
            game.play(table, move)
            sight = sight.followed_by(table)
            line.append(format_move(move))
    command = ["node", "--input-type=module", "--eval", SCRIPT, rules_url()]
    said = subprocess.check_output(command, input=json.dumps(asked), text=True)
    assert json.loads(said) == expected
    assert any("the reserve fill" in reason for *_, reason in expected)
