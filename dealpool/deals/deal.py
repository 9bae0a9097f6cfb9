"""A stored deal."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dealpool.deals.win_rates import win_rate
from dealpool.errors import InputError, PoolError, quote
from dealpool.games import GAMES, Game, is_own, parse_game
from dealpool.games.cards import NAMES, Card, format_cards
from dealpool.games.ids import deal_id
from dealpool.games.moves import Line, format_line

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Deal:
    """A deal that is proven winnable."""

    id: str
    game: str
    cards: str
    """In dealing order, separated by spaces."""
    solution: str
    """A line that the referee has replayed to a win."""
    moves: int
    """The length of the solution."""
    difficulty: str | None = None
    """`easy`, `medium`, `hard` or `expert`; None until the deal is graded."""
    rating: int | None = None
    """From 0 to 100; higher is harder."""
    grader_version: int | None = None
    difficulty_by_hand: bool = False
    shuffle: str | None = None
    """Whose game `number` it has, or `crafted`."""
    number: str | None = None
    """The game number under which `shuffle` deals these cards."""
    retired: bool = False
    fault: str | None = None
    """What is wrong with a deal that an audit could not mend, and so set aside."""
    tags: tuple[str, ...] = ()
    fair: bool | None = None
    """Whether hints that do not peek win it; None until that is worked out."""
    fair_version: int | None = None
    elo: int | None = None
    """A player of this Elo wins it half of the time. Simulated, until results are fitted."""
    simulated_elo: int | None = None
    plays: int = 0
    wins: int = 0
    """`plays` and `wins` count only each player's first try."""
    difficulty_by_results: bool = False
    par: int | None = None
    """The length of `par_solution`; None until that is worked out."""
    par_solution: str | None = None
    """The shortest line that was found, which the referee has replayed too."""
    own_game: Game | None = field(default=None, repr=False, compare=False)
    """The rules of a game that is not built in. They go wherever the deal goes."""

    @property
    def win_rate(self) -> int | None:
        """The percent of first tries, with no undo, that a casual player wins. It follows `elo`."""
        return win_rate(self.elo) if isinstance(self.elo, int) else None

    def record(self, *, solution: bool = False) -> dict[str, Any]:
        """The deal as `fetch --json` prints it, with its cards laid out as on the table."""
        game, cards = dealt(self)
        table = game.lay_out(cards)
        names = [[NAMES[card] for card in column] for column in table.columns]
        reserve = [NAMES[card] for card in table.reserve]
        down = 0 if game.rules.reserve.open else -1
        layout = {
            "columns": [
                {"down": column[:hidden], "up": column[hidden:]}
                for column, hidden in zip(names, table.hidden, strict=True)
                if not game.shape
            ],
            "rows": game.shape.in_rows([name for (name,) in names]) if game.shape else [],
            "stock": [NAMES[card] for card in table.stock],
            "waste": [NAMES[card] for card in table.waste],
            "cells": [NAMES[card] for card in table.cells],
            "reserve": {"down": reserve[:down], "up": reserve[down:]} if reserve else None,
            "foundation_tops": [NAMES[card] for card in table.home if game.piles.foundations],
        }
        return record_with(self, layout, solution=solution)


def record_with(deal: Deal, layout: dict[str, Any], *, solution: bool) -> dict[str, Any]:
    """A deal's record, with the fields of `layout` after its cards."""
    record = {
        "id": deal.id,
        "game": deal.game,
        "cards": deal.cards,
        **layout,
        "difficulty": deal.difficulty,
        "rating": deal.rating,
        "moves": deal.moves,
        "tags": list(deal.tags),
        "shuffle": deal.shuffle,
        "number": deal.number,
        "retired": deal.retired,
        "fair": deal.fair,
        "elo": deal.elo,
        "win_rate": deal.win_rate,
        "plays": deal.plays,
        "wins": deal.wins,
        "par": deal.par,
    }
    lines = {"solution": deal.solution, "par_solution": deal.par_solution}
    return record | lines if solution else record


def refereed(game: Game, cards: Sequence[Card], line: Line) -> Deal | None:
    """A new `Deal`, or None unless the line wins. It is the only way to make one from a line."""
    if not game.wins(cards, line):
        return None
    name, text = game.name, format_cards(cards)
    own_game = game if is_own(name) else None
    return Deal(deal_id(name, text), name, text, format_line(line), len(line), own_game=own_game)


def game_of(deal: Deal) -> Game:
    return deal.own_game or parse_game(deal.game)


def has_rules(deal: Deal) -> bool:
    """Whether the deal's game is built in, or came with it."""
    return deal.own_game is not None or deal.game in GAMES


def dealt(deal: Deal) -> tuple[Game, tuple[Card, ...]]:
    """A stored deal's game and cards. Raises `PoolError` if they cannot be read."""
    texts = (deal.id, deal.game, deal.cards, deal.solution, deal.difficulty or "")
    if all(isinstance(text, str) for text in texts):  # SQLite lets any column hold anything.
        with suppress(InputError):
            game = game_of(deal)
            return game, game.parse_deal(deal.cards)
    if is_of_an_unknown_game(deal):
        raise PoolError(f"Deal {deal.id} is of {unknown_game(deal)}.")
    cure = "run dealpool verify --repair" if deal.fault is None else "import it from an export"
    raise PoolError(f"Deal {deal.id} is damaged; {cure}.")


def is_of_an_unknown_game(deal: Deal) -> bool:
    """Whether the deal is of a game that only a newer release knows, or whose rules are lost.

    Its id must match its game and cards. If not, the game's name is simply damaged.
    """
    return not has_rules(deal) and deal.id == deal_id(str(deal.game), str(deal.cards))


def of_known_games(deals: Iterable[Deal]) -> Iterator[Deal]:
    """The deals that this release can lay out. A note names each game that is left out."""
    unknown: dict[str, Deal] = {}
    for deal in deals:
        if is_of_an_unknown_game(deal):
            unknown[deal.game] = deal
        else:
            yield deal
    for deal in unknown.values():
        log.warning("The export leaves out %s.", unknown_game(deal))


def unknown_game(deal: Deal) -> str:
    """The end of a message about a deal that `is_of_an_unknown_game`."""
    if is_own(deal.game):
        return f"{quote(deal.game)}, whose rules are damaged or too new; restore them, or upgrade"
    return f"a game that this release does not know, {quote(deal.game)}; upgrade dealpool"


def with_tags(deal: Deal, add: Sequence[str] = (), remove: Sequence[str] = ()) -> Deal:
    return replace(deal, tags=tuple(sorted({*deal.tags, *add} - {*remove})))


def with_par(deal: Deal, line: Line) -> Deal:
    """The deal with this as its par line, unless it has one as short. The line must win."""
    game, cards = dealt(deal)
    if not game.wins(cards, line):
        raise InputError(f"The line does not win deal {deal.id}, so it cannot set its par.")
    return with_lower_par(deal, replace(deal, par=len(line), par_solution=format_line(line)))


def with_lower_par(deal: Deal, duplicate: Deal) -> Deal:
    """The deal with its duplicate's par and par line, if that par is lower or it has none."""
    if duplicate.par is None or (isinstance(deal.par, int) and deal.par <= duplicate.par):
        return deal
    return replace(deal, par=duplicate.par, par_solution=duplicate.par_solution)


def merged(stored: Deal, duplicate: Deal) -> Deal:
    """A stored deal, after the same deal has been imported or generated again.

    It keeps its line and grade. It gains the duplicate's tags, retirement and lower par, and any
    number, fairness, results or level by hand that it lacks. One that was set aside is replaced.
    """
    if stored.fault is not None:  # The duplicate has the cards that this one's id stands for.
        stored = replace(duplicate, tags=stored.tags, plays=stored.plays, wins=stored.wins)
    if stored.fair is None:
        stored = replace(stored, fair=duplicate.fair, fair_version=duplicate.fair_version)
    if duplicate.plays and not stored.plays:
        stored = replace(stored, elo=duplicate.elo, plays=duplicate.plays, wins=duplicate.wins)
    stored = with_lower_par(stored, duplicate)
    if stored.number is None and duplicate.shuffle:
        stored = replace(stored, shuffle=duplicate.shuffle, number=duplicate.number)
    if duplicate.difficulty_by_hand and not stored.difficulty_by_hand:
        stored = replace(
            stored,
            difficulty=duplicate.difficulty,
            difficulty_by_hand=True,
            difficulty_by_results=False,
        )
    return with_tags(replace(stored, retired=stored.retired or duplicate.retired), duplicate.tags)
