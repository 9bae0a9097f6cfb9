"""`python -m tests.grading.pinning` records each game's scale and a few grades.

It refuses to change what a grader version has already recorded.
"""

import json
from dataclasses import astuple
from pathlib import Path

from dealpool.families import family_of, ladder_for
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.shuffles import uniform_decks
from tests.grading.watching import WINS

FILE = Path(__file__).with_name("pinned_grades.json")
GRADED = [*dict.fromkeys([*map(GAMES.get, BASE_GAMES), *(row.game for row in WINS)])]


def pin(game):
    ladder = ladder_for(game)
    deals = [row.cards for row in WINS if row.game == game]
    deals = deals or uniform_decks(game, "pinned", 0, 2).tolist()
    grades = [[*astuple(ladder.grade(cards))] for cards in deals]
    return [family_of(game).grader_version, [*ladder.players.scale], grades]


if __name__ == "__main__":
    old, new = json.loads(FILE.read_text()), {game.name: pin(game) for game in GRADED}
    if stale := [n for n in old.keys() & new if old[n] != new[n] and old[n][0] == new[n][0]]:
        raise SystemExit(f"Raise the grader version of {', '.join(stale)}.")
    rows = (f'  "{name}": {json.dumps(entry)}' for name, entry in new.items())
    FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n")
