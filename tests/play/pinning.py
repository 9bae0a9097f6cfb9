"""The blind hints of each game, pinned to its family's `advisor_version`.

A pool's `fair` flags hold only for the hints that judged them, so hints may change only with the
version. After raising it, `python -m tests.play.pinning` pins the new ones, of any base games that
are named, or of all. It refuses, and writes nothing, if hints have changed under the same version.
"""

import json
import sys
from pathlib import Path

from dealpool import hint
from dealpool.families import family_of
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import uniform_decks

PINS = Path(__file__).with_name("pinned_hints.json")
HINTS_PER_BASE_GAME = 60
HINTS_PER_HOUSE_RULE = 5


def _hides_cards(game):
    table = game.lay_out(game.deck)
    return any(table.hidden) or bool(table.stock)


BLIND_GAMES = [name for name, game in GAMES.items() if _hides_cards(game)]


def _estimates(name, cards):
    """The hints of one game that follows them, until the solver takes over or they run out."""
    line = []
    while (given := hint(cards, " ".join(line), name, no_peek=True)).verdict == "unknown":
        if given.move is None:
            return
        yield f"{given.move} {given.chance}"
        line.append(given.move)


def pin_of(name):
    """A game's version, and its first hints over fixed shuffles, each with its chance."""
    game = GAMES[name]
    count = HINTS_PER_BASE_GAME if name == game.base else HINTS_PER_HOUSE_RULE
    decks = uniform_decks(game, "pinned hints", 0, count).tolist()
    hints = (text for cards in decks for text in _estimates(name, format_cards(cards)))
    return {
        "advisor_version": family_of(game).advisor_version,
        "hints": ", ".join(next(hints) for _ in range(count)),
    }


def changed_in_silence(old, new):
    """The games whose pin has changed although their version is no higher."""
    return [
        name
        for name in new
        if name in old
        and new[name] != old[name]
        and new[name]["advisor_version"] <= old[name]["advisor_version"]
    ]


def main():
    old = json.loads(PINS.read_text())
    asked = [name for name in BLIND_GAMES if GAMES[name].base in sys.argv[1:]] or BLIND_GAMES
    new = {name: pin_of(name) for name in asked}
    if names := changed_in_silence(old, new):
        sys.exit(f"The hints of {', '.join(names)} have changed; raise advisor_version first.")
    pins = {name: pin for name in BLIND_GAMES if (pin := new.get(name) or old.get(name))}
    PINS.write_text(json.dumps(pins, indent=1) + "\n")


if __name__ == "__main__":
    main()
