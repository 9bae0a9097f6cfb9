"""The games of data/games/, each with its house rules. A file is read when it is first needed."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from functools import cache, reduce
from itertools import combinations
from typing import Any

from dealpool.bundled import bundled
from dealpool.errors import InputError, quote
from dealpool.games.game import Game
from dealpool.games.rules import Rules, Tables, changed, flattened
from dealpool.limits import MAX_GAME_NAME_CHARACTERS

_FOLDER = bundled("data") / "games"

BASE_GAMES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def file_of(base: str) -> dict[str, Any]:
    """A game's file, with all that its `like` brings, house rules included."""
    own = tomllib.loads((_FOLDER / f"{base}.toml").read_text("utf-8"))
    return changed(file_of(own.pop("like")), own) if "like" in own else own


def tables_of(name: str) -> Tables:
    """What the file says of a game, after the changes that the house rules in its name make."""
    base, *suffixes = name.split("-")
    return reduce(changed, (house_rules_of(base)[suffix] for suffix in suffixes), file_of(base))


@cache
def variants_of(base: str) -> dict[str, Game]:
    """A game under each combination of its house rules in which no two set the same key."""
    house = house_rules_of(base)
    variants = {}
    for count in range(len(house) + 1):
        for suffixes in combinations(house, count):
            keys = [key for suffix in suffixes for key in flattened(house[suffix]) if "." in key]
            if len(keys) == len({*keys}):
                name = "-".join((base, *suffixes))
                titles = ", ".join(house[suffix]["title"] for suffix in suffixes)
                title = file_of(base)["title"] + (titles and f" ({titles})")
                sentences = tuple(house[suffix]["says"] for suffix in suffixes)
                variants[name] = Game(name, title, Rules.of(tables_of(name)), sentences)
    return variants


def house_rules_of(base: str) -> dict[str, Tables]:
    house: dict[str, Tables] = file_of(base).get("house", {})
    return house


class _BuiltIn(Mapping[str, Game]):
    def __getitem__(self, name: str) -> Game:
        if (base := str(name).partition("-")[0]) not in BASE_GAMES:
            raise KeyError(name)
        return variants_of(base)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for base in BASE_GAMES for name in variants_of(base))

    def __len__(self) -> int:
        return sum(len(variants_of(base)) for base in BASE_GAMES)


GAMES: Mapping[str, Game] = _BuiltIn()
"""Every built-in game, by its name as it is spelled on output."""


def is_own(name: str) -> bool:
    """Whether a name is that of a user's own game, `owner.game`, as no built-in one can be."""
    return "." in name


def parse_built_in(name: str) -> Game:
    """Find a game by its name, in any letter case and with its house rules in any order."""
    if name in GAMES:
        return GAMES[name]
    base, *rules = re.split(r"[-_\s]+", name.strip().lower())
    games = variants_of(base).values() if base in BASE_GAMES else ()
    variants = {frozenset(game.name.split("-")[1:]): game for game in games}
    if frozenset(rules) in variants:
        return variants[frozenset(rules)]
    known_rules = sorted(frozenset().union(*variants))
    if not variants:
        cure = _cure(name.strip().lower(), base)
    elif not known_rules:
        cure = f"{base} has no house rules"
    elif set(rules) <= set(known_rules):
        cure = " and ".join(f"-{rule}" for rule in _clash(rules, variants)) + " do not combine"
    else:
        cure = f"the house rules of {base} are " + ", ".join(f"-{rule}" for rule in known_rules)
    raise InputError(f"There is no game {quote(name)}; {cure}.")


def _cure(name: str, base: str) -> str:
    """What to suggest for a name whose first word, `base`, is that of no game."""
    from difflib import get_close_matches

    if name.endswith(".toml"):
        return "a rules file is named by --game, or in Python by a Path"
    if is_own(name):
        return "name its rules file, or a pool that has deals of it"
    letters = re.sub(r"[^a-z0-9]", "", name[:MAX_GAME_NAME_CHARACTERS])
    near = [game for game in BASE_GAMES if game.rstrip("0123456789") == base]
    near = near or get_close_matches(letters, BASE_GAMES, cutoff=0.7)
    return f"try {' or '.join(near)}, or see dealpool games" if near else "see dealpool games"


def _clash(rules: list[str], variants: Collection[frozenset[str]]) -> Collection[str]:
    """Two house rules that no variant has together, for an error to name; else all of `rules`."""
    pairs = combinations(sorted(set(rules)), 2)
    return next((pair for pair in pairs if not any(v.issuperset(pair) for v in variants)), rules)
