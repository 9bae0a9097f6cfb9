"""A user's rules, which are data from a stranger: checked whole, with every fault named at once."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, get_args

from dealpool.errors import InputError, quote
from dealpool.games.built_in import GAMES, parse_built_in, tables_of
from dealpool.games.cards import SUITS
from dealpool.games.game import Game
from dealpool.games.rules import UNLIMITED, Build, Rules, Tables, changed, flattened
from dealpool.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_GAME_NAME_CHARACTERS,
    MAX_PASSES,
    MAX_PICTURE_SIDE,
    MAX_SUITS,
    MAX_TITLE_CHARACTERS,
)

_OWN_NAME = re.compile(r"[a-z0-9]+\.(?!toml$)[a-z0-9]+")  # `--game a.toml` names a file.
_FAULTS_NAMED = 12
_CARDS = range(13 * MAX_SUITS + 1)

# What each key takes: a type, a range of whole numbers, some words, or a list of whole numbers.
_KEYS: dict[str, object] = {
    "name": str,
    "title": str,
    "like": str,
    "suits": str,
    "columns.heights": list,
    "columns.face_down": list,
    "columns.build": get_args(Build),
    "columns.up_too": bool,
    "columns.carry": ("one", "run", "suited-run", "any", "by-cells"),
    "columns.spaces": ("any", "king", "none"),
    "columns.kings_sink": bool,
    "foundations.take": ("cards", "runs", "none"),
    "foundations.start": ("empty", "aces", "dealt"),
    "foundations.come_back": bool,
    "cells.count": range(MAX_CELLS + 1),
    "cells.dealt": range(MAX_CELLS + 1),
    "reserve.size": _CARDS,
    "reserve.open": bool,
    "reserve.fills_spaces": bool,
    "stock.to": ("waste", "columns"),
    "stock.draw": _CARDS[1:],
    "stock.passes": range(1, MAX_PASSES + 1),
    "stock.when": ("always", "no-spaces", "stuck"),
    "stock.size": _CARDS,
    "clear.by": ("chain", "pairs"),
    "clear.kings": ("end", "wrap", "dead"),
    "clear.all": bool,
    "layout.picture": str,
}
_TABLES = {key.partition(".")[0] for key in _KEYS if "." in key}
_REQUIRED_TO_BUILD = ("columns.heights", "columns.build", "columns.carry", "columns.spaces")


def checked_game(written: Tables, subject: str = "The rules") -> Game:
    """The game of a rules file or record. `subject` names that in an error."""
    flat = flattened(written)
    wrong = {key: fault for key in flat if (fault := _fault_of_key(key, flat[key]))}
    sound = {key: value for key, value in flat.items() if key not in wrong}
    faults = list(wrong.values())
    try:
        inherited = tables_of(parse_built_in(sound["like"]).name) if "like" in sound else {}
    except InputError as error:
        wrong["like"], inherited = "", {}
        faults.append(f"like names no built-in game ({str(error).rstrip('.')})")
    rules, unused = _rules_of(inherited, sound)
    if not wrong:  # What follows from a key that could not be read would only mislead.
        faults += [f"{key} means nothing beside the other rules" for key in unused]
    if "like" not in wrong:
        faults += (fault for keys, fault in _contradictions(rules) if not wrong.keys() & {*keys})
    name = sound.get("name", "")
    if "name" not in wrong:
        faults += _faults_of_name(name, None if faults else rules)
    if faults:
        more = f"; and {len(faults) - _FAULTS_NAMED} more" if len(faults) > _FAULTS_NAMED else ""
        raise InputError(f"{subject} cannot be used: {'; '.join(faults[:_FAULTS_NAMED])}{more}.")
    return GAMES.get(name) or Game(name, sound.get("title", name).strip() or name, rules)


def _fault_of_key(key: str, value: Any) -> str | None:
    if key in _TABLES:
        return f"{key} must be a table, written [{key}]"
    if key not in _KEYS:
        near = [known for known in _KEYS if known.endswith("." + key.rpartition(".")[2])]
        near = near or get_close_matches(key[:MAX_TITLE_CHARACTERS], _KEYS, 1, 0.75)
        return f"there is no key {quote(key)}" + (f" (is it {near[0]}?)" if near else "")
    wanted = _wanted(key, _KEYS[key], value)
    return wanted and f"{key} must be {wanted}, not {quote(value)}"


def _wanted(key: str, kind: object, value: Any) -> str | None:
    """What the key takes, in words, if this value is not that."""
    if isinstance(kind, range):
        is_passes = key == "stock.passes"
        is_right = (type(value) is int and value in kind) or (is_passes and value == UNLIMITED)
        wanted = f'"{UNLIMITED}" or ' * is_passes + f"a whole number from {kind[0]} to {kind[-1]}"
    elif isinstance(kind, tuple):
        is_right, wanted = value in kind, " or ".join(f'"{word}"' for word in kind)
    elif kind is list:
        is_right = isinstance(value, list) and 0 < len(value) <= MAX_COLUMNS
        is_right = is_right and all(type(count) is int and count in _CARDS for count in value)
        wanted = f"a list of 1 to {MAX_COLUMNS} counts of cards"
    elif kind is bool:
        is_right, wanted = isinstance(value, bool), "true or false"
    else:
        return _wanted_text(key, value) if isinstance(value, str) else "text in quotes"
    return None if is_right else wanted


def _wanted_text(key: str, text: str) -> str | None:
    if key == "title" and not _is_a_title(text):
        return f"one line of at most {MAX_TITLE_CHARACTERS} characters"
    if key == "suits" and not (0 < len(text) <= MAX_SUITS and {*text} <= {*SUITS}):
        return f"1 to {MAX_SUITS} letters of {SUITS}"
    if key == "layout.picture" and not ({*text} <= {*"O# \r\n"} and text.strip()):
        return "drawn with O, # and spaces"
    return None


def _rules_of(inherited: Tables, own: Mapping[str, Any]) -> tuple[Rules, list[str]]:
    """The rules that a file's keys make of those it is `like`, and its keys that do not apply.

    An inherited key that no longer applies is dropped: a stock dealt to the columns has no passes.
    """
    tables = dict(inherited)
    if "layout.picture" in own:
        tables.pop("columns", None)
    if "columns.heights" in own:
        tables.pop("layout", None)
    tables = changed(tables, _nested(own))
    rules = Rules.of(tables)
    if rules.cards_left_over == 0 and not rules.clear.by and "stock" not in _nested(own):
        tables.pop("stock", None)
        rules = Rules.of(tables)
    flat = {key: value for key, value in flattened(tables).items() if key in _KEYS}
    unused = [key for key in flat if "." in key and not rules.uses(*key.split("."))]
    if rules.clear.by:  # A size that takes every card is dropped, but still makes a stock.
        unused = [key for key in unused if key != "stock.size"]
    used = Rules.of(_nested({key: value for key, value in flat.items() if key not in unused}))
    is_default = {key: used.but(_nested({key: flat[key]})) == used for key in unused}
    return used, [key for key in unused if key in own and not is_default[key]]


def _nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in flat.items():
        table, dot, inner = key.partition(".")
        tables[table] = {**tables.get(table, {}), inner: value} if dot else value
    return tables


_Fault = tuple[tuple[str, ...], str]
"""The keys that a fault is about, and its clause."""


def _contradictions(rules: Rules) -> Iterator[_Fault]:
    columns, left = rules.columns, rules.cards_left_over
    heights = ("columns.heights", "columns.face_down")
    piles = (*heights, "suits", "layout.picture", "cells.dealt", "reserve.size", "stock.to")
    counts = (*piles, "foundations.start", "clear.by")
    dealt = zip(columns.face_down, columns.heights, strict=False)
    if len(columns.face_down) != len(columns.heights):
        yield heights, "columns.face_down must have one count for each of columns.heights"
    elif any(down and down >= height for down, height in dealt):
        yield heights, "columns.face_down must leave each column's last card face up"
    if left < 0:
        yield counts, f"it lays out {rules.cards_in_a_deal - left} cards of {rules.cards_in_a_deal}"
    elif rules.stock_size > left:
        yield counts, f"stock.size is {rules.stock_size}, but only {left} cards are left for it"
    elif rules.stock.to is None and (rules.clear.by or (left and columns.heights)):
        yield counts, f"{left} cards are left over, so it needs a [stock]"
    elif rules.stock.to and not left and not rules.clear.by:
        yield counts, "it has a [stock], but no card is left for it"
    yield from _faults_of_clearing(rules) if rules.clear.by else _faults_of_building(rules)


def _faults_of_building(rules: Rules) -> Iterator[_Fault]:
    columns, foundations = rules.columns, rules.foundations
    if rules.layout.picture:
        yield ("clear.by",), "layout.picture needs clear.by"
        return
    for key in _REQUIRED_TO_BUILD:
        if not getattr(columns, key.partition(".")[2]):
            yield (key, "clear.by"), f"{key} is required"
    if columns.kings_sink and any(columns.face_down):
        yield (), "columns.kings_sink cannot go with face-down cards"
    if foundations.take != "cards" and (foundations.start != "empty" or foundations.come_back):
        yield (), 'foundations.start and come_back need foundations.take = "cards"'
    if foundations.take == "none" and 0 < len(columns.heights) < len(rules.suits):
        yield (), 'foundations.take = "none" needs a column for each letter of suits'
    if rules.cells.dealt > rules.cells.count:
        yield (), "cells.dealt is more than cells.count"
    if rules.stock.to == "columns" and rules.stock.draw > len(columns.heights) > 0:
        yield (), "stock.draw is more than the number of columns"
    if rules.stock.size is not None:
        yield ("clear.by",), "stock.size is only for a game with clear.by"


def _faults_of_clearing(rules: Rules) -> Iterator[_Fault]:
    lines = rules.layout.picture.splitlines()
    if not lines and not any(rules.columns.heights):
        yield ("columns.heights", "layout.picture"), "it needs columns.heights or layout.picture"
    if rules.suits != SUITS:
        yield (), "a game with clear.by has one deck of four suits"
    if rules.stock.to == "columns" or rules.stock.draw != 1:
        yield (), "a game with clear.by draws one card to a waste"
    if rules.clear.by == "chain" and rules.stock.passes != 1:
        yield (), "a chain has one pass through its stock"
    if max(len(lines), *map(len, lines), 0) > MAX_PICTURE_SIDE:
        yield (), f"layout.picture has over {MAX_PICTURE_SIDE} lines, or characters in a line"
    for number, line in enumerate(lines, start=1):
        if not line or re.search(r"\S\S", line):
            fault = "has cards with no space between them" if line else "is empty"
            yield (), f"line {number} of layout.picture {fault}"


def _faults_of_name(name: str, rules: Rules | None) -> Iterator[str]:
    """`rules` is None if they have faults of their own."""
    own_form = 'owner.game in lower-case letters and digits, as in name = "acme.solitaire"'
    if name in GAMES:
        if rules and (keys := rules.differences(GAMES[name].rules)):
            yield f"the built-in {name} has other {', '.join(keys)}, so name these rules {own_form}"
    elif not _OWN_NAME.fullmatch(name):
        yield f"name must be {own_form}" + (f", not {quote(name)}" if name else "")
    elif len(name) > MAX_GAME_NAME_CHARACTERS:
        yield f"name is longer than the limit of {MAX_GAME_NAME_CHARACTERS} characters"


def _is_a_title(text: str) -> bool:
    """Python calls no-break and wide spaces unprintable, and the joiners of emoji and Persian."""
    plain = re.sub("[\u00a0\u202f\u3000\u200c\u200d]", "", text[: MAX_TITLE_CHARACTERS + 1])
    return len(text) <= MAX_TITLE_CHARACTERS and plain.isprintable()
