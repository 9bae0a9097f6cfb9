"""Games such as a user might write: a few by name, and any number drawn at random."""

import random
from contextlib import suppress
from functools import cache

from dealpool import InputError
from dealpool.games import parse_game


def _columns(heights, build="alternate", carry="run", spaces="any", **more):
    return {"heights": heights, "build": build, "carry": carry, "spaces": spaces, **more}


_RECORDS = {
    "every.pile": {
        "title": "<b>Every</b> pile & more",
        "columns": _columns([1, 2, 3, 0], face_down=[0, 1, 2, 0]),
        "foundations": {"start": "dealt", "come_back": True},
        "cells": {"count": 2, "dealt": 1},
        "reserve": {"size": 13, "fills_spaces": True},
        "stock": {"draw": 3},
    },
    "two.decks": {
        "suits": "CDHSCDHS",
        "columns": _columns([4] * 10, "any", "by-cells"),
        "foundations": {"come_back": True},
        "cells": {"count": 8, "dealt": 4},
        "reserve": {"size": 20, "open": True},
        "stock": {"passes": 3},
    },
    "many.columns": {
        "columns": _columns([3] * 12 + [2] * 6, "other-suit", "one", "king", kings_sink=True),
        "foundations": {"start": "aces"},
    },
    "short.stock": {
        "layout": {"picture": "  #\n # #\nO # O\n O O\n"},
        "clear": {"by": "pairs"},
        "stock": {"size": 14},
    },
}
INVENTED = {name: parse_game({"name": name, **record}) for name, record in _RECORDS.items()}


@cache
def invented_games(count, decks=("CDHS", "CDHS", "CDHSCDHS", "HS", "HSHS", "SSS")):
    """The same games each time. Rules that contradict themselves are passed over."""
    chance, games = random.Random("invented"), []
    while len(games) < count:
        clears = "CDHS" in decks and chance.random() < 0.2
        record = _clearing(chance) if clears else _building(chance, chance.choice(decks))
        with suppress(InputError):
            games.append(parse_game({"name": f"drawn.no{len(games)}", **record}))
    return games


def _building(chance, suits):
    pick, is_open = chance.choice, chance.random() < 0.5
    width = pick([2, 3, 4, 7, 10, 18][: 2 + len(suits)])
    heights = [chance.randint(0, 1 + 13 * len(suits) // width) for _ in range(width)]
    columns = _columns(
        heights,
        pick(("suit", "colour", "alternate", "other-suit", "any")),
        pick(("one", "run", "suited-run", "any", "by-cells")),
        pick(("any", "any", "king", "none")),
        face_down=[0 if is_open else chance.randrange(height or 1) for height in heights],
        up_too=chance.random() < 0.25,
        kings_sink=is_open and chance.random() < 0.3,
    )
    foundations = {"take": pick(("runs", "none"))}
    if chance.random() < 0.75:
        foundations = {"start": pick(("empty", "aces", "dealt")), "come_back": pick((True, False))}
    record = {"suits": suits, "columns": columns, "foundations": foundations}
    if count := pick((0, 0, 1, 2, 8)):
        record["cells"] = {"count": count, "dealt": chance.randint(0, count)}
    if size := pick((0, 0, 3, 6, 13)):
        flags = {key: pick((True, False)) for key in ("open", "fills_spaces")}
        record["reserve"] = {"size": size, **flags}
    when = pick(("always", "no-spaces", "stuck"))
    onto_columns = {"to": "columns", "draw": chance.randint(1, width), "when": when}
    onto_waste = {"draw": pick((1, 2, 3)), "passes": pick((1, 2, "unlimited"))}
    return record | pick(({"stock": onto_columns}, {"stock": onto_waste}, {}))


def _clearing(chance):
    pick = chance.choice
    lines = [
        " " * chance.randrange(3) + " ".join(chance.choices("O#", k=chance.randint(1, 6)))
        for _ in range(chance.randint(1, 5))
    ]
    heights = [chance.randint(1, 5) for _ in range(chance.randint(2, 8))]
    columns = {"heights": heights, "face_down": [*map(chance.randrange, heights)]}
    layout = pick(({"layout": {"picture": "\n".join(lines)}}, {"columns": columns}))
    stock = pick(({}, {"size": chance.randrange(12)}))
    if pick((True, False)):
        return layout | {"clear": {"kings": pick(("end", "wrap", "dead"))}, "stock": stock}
    stock |= {"passes": pick((1, 2, "unlimited"))}
    return layout | {"clear": {"by": "pairs", "all": pick((True, False))}, "stock": stock}
