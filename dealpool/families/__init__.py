"""The registry: which family solves and grades each game.

A family's `__init__.py` only declares what it has, so nothing here loads NumPy, Numba or OR-Tools
until a deal is solved or graded.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from dealpool.errors import InputError, UnsupportedError, quote
from dealpool.families.clearing import GolfFamily, PyramidFamily
from dealpool.families.family import Family
from dealpool.families.freecell import FreeCellFamily
from dealpool.families.general import GeneralFamily
from dealpool.families.klondike import KlondikeFamily
from dealpool.families.scorpion import ScorpionFamily
from dealpool.families.spider import OneSuitSpiderFamily, SpiderFamily
from dealpool.families.yukon import YukonFamily
from dealpool.games import GAMES, Game
from dealpool.games.shuffles import UNIFORM, Numbering
from dealpool.search.outcome import AUTO_ENGINE, SEARCH_ENGINE, Effort

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.door import Door
    from dealpool.search.solver import Solver

FAMILIES: tuple[Family, ...] = (
    ScorpionFamily(),
    YukonFamily(),
    OneSuitSpiderFamily(),
    SpiderFamily(),
    KlondikeFamily(),
    FreeCellFamily(),
    GolfFamily(),
    PyramidFamily(),
    GeneralFamily(),  # It comes last, as it declares the games of the others too.
)


@cache
def family_of(game: Game) -> Family:
    """The family that declares these rules. Other rules are refused, as no proof covers them."""
    for family in FAMILIES:
        if family.declares(game.rules):
            return family
    raise UnsupportedError(f"No solver is declared for the rules of {game.name}.")


def fitted(game: Game) -> Game:
    """The game with its `fit`, which for a user's new rules takes up to a minute to work out.

    Grading needs one, and solving is faster with it. It is the same on every machine.
    """
    return replace(game, fit=fit) if (fit := family_of(game).fit(game)) else game


@cache
def solver_for(game: Game) -> "Solver":
    return family_of(game).solver(game)


@cache
def ladder_for(game: Game) -> "Ladder":
    return family_of(game).ladder(game)


@cache
def blind_player_for(game: Game) -> "BlindPlayer":
    return family_of(game).blind_player(game)


def doors_of(game: Game) -> dict[str, "Door"]:
    """`decide`, and `advise` if the game has a blind player. It compiles nothing."""
    doors = {"decide": solver_for(game).door}
    if family_of(game).has_blind_player:
        doors["advise"] = blind_player_for(game).door
    return doors


@cache
def every_engine() -> Mapping[str, str]:
    """The engines that any game has: each one's name in options, and its name in messages.

    This and the next two read every rules file, so they are not for the path of a plain `solve`.
    """
    own = {name: title for g in GAMES.values() for name, title in family_of(g).engines(g).items()}
    return {AUTO_ENGINE: "solver", SEARCH_ENGINE: "search", **own}


@cache
def every_label() -> tuple[str, ...]:
    """The built-in labels that any game has."""
    return tuple({label: None for g in GAMES.values() for label in family_of(g).labels(g)})


@cache
def every_numbering() -> tuple[str, ...]:
    """The names of the numbered shuffles that any game has."""
    return tuple({each.name: None for g in GAMES.values() for each in family_of(g).shuffles(g)})


def check_request(game: Game, effort: Effort) -> None:
    """Raise `UnsupportedError` if the game lacks the engine that `effort` asks for."""
    family = family_of(game)
    if effort.engine not in (AUTO_ENGINE, SEARCH_ENGINE, *family.engines(game)):
        raise UnsupportedError(
            f"There is no {every_engine()[effort.engine]} of {game.name}; "
            f"use the engine {AUTO_ENGINE} or {SEARCH_ENGINE}."
        )


def parse_numbering(game: Game, name: str) -> Numbering:
    """One of the game's numbered shuffles, by its name."""
    shuffle, family = name.strip().lower(), family_of(game)
    for numbering in family.shuffles(game):
        if numbering.name == shuffle:
            return numbering
    names = every_numbering()
    if shuffle == UNIFORM:
        raise InputError(f"Uniform shuffles have no game numbers; {' or '.join(names)} has them.")
    if shuffle not in names:
        choices = " or ".join((UNIFORM, *names))
        raise InputError(f"There is no shuffle {quote(name)}; choose {choices}.")
    # The variants of this game that do have the shuffle, to suggest in the message.
    cures = [
        other.name
        for other in GAMES.values()
        if other.name.startswith(f"{game.name}-")
        and any(numbering.name == shuffle for numbering in family.shuffles(other))
    ]
    cure = f"; {shuffle} lays it out as {min(cures, key=len)} does, so use that" if cures else ""
    raise UnsupportedError(f"There are no numbered {shuffle} shuffles of {game.name}{cure}.")
