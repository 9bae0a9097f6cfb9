"""The shapes of requests and answers, for OpenAPI. The library's dataclasses supply the rest."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from dealpool.deals.levels import Difficulty
from dealpool.errors import quote
from dealpool.formats.notes import note
from dealpool.games.listing import ListedGame
from dealpool.search.outcome import Verdict


class Record(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Body(Record):
    @model_validator(mode="before")
    @classmethod
    def _note_unknown_fields(cls, body: Any) -> Any:
        """A request's unknown fields have always been accepted, so they only get a warning."""
        for name in body if isinstance(body, dict) else ():
            if name not in cls.model_fields:
                note(f"{quote(name)} is ignored; the body takes {', '.join(cls.model_fields)}.")
        return body


class DealtColumn(Record):
    """Cards are listed bottom card first."""

    down: list[str]
    up: list[str]


class Deal(Record):
    """A deal that is proven winnable."""

    id: str
    game: str
    cards: str
    """In dealing order, separated by spaces."""
    columns: list[DealtColumn]
    rows: list[list[str]]
    """In the place of `columns`, in a game whose cards overlap in rows. Top row first."""
    stock: list[str]
    """In the order in which the cards land."""
    waste: list[str]
    """Any card that starts on the waste."""
    cells: list[str]
    """Any cards that start in free cells."""
    reserve: DealtColumn | None
    foundation_tops: list[str]
    """Any cards that start on foundations."""
    difficulty: Difficulty | None
    rating: int | None = Field(ge=0, le=100)
    """Higher is harder."""
    moves: int
    """The length of the stored solution."""
    tags: list[str]
    shuffle: str | None
    number: str | None
    """The game number under which `shuffle` deals these cards."""
    retired: bool
    fair: bool | None
    """Whether hints that do not peek win it; null until that is worked out."""
    elo: int | None
    """A player of this rating wins it half of the time."""
    win_rate: int | None = Field(ge=0, le=100)
    """The percent that a casual player wins, who is simulated until results are fitted."""
    plays: int
    wins: int
    """Of players' first tries."""
    par: int | None
    """The length of the shortest line that was found; null until that is worked out."""


class Listing(Record):
    """A page of deals."""

    deals: list[Deal]
    next: str | None
    """The `after` of the next page; null on the last."""


class Result(Body):
    """One game that a player has played. Only a player's first try at a deal counts."""

    won: bool | str
    player: str | int | None = None
    """Only a hash of it is kept."""
    time: str | float | None = None
    key: str | int | None = None
    """Without a player, makes a result that is sent twice count once."""


class Solution(Record):
    solution: str
    """A winning line."""
    par_solution: str | None
    """The line that makes the deal's par, if it has one."""


class Moves(Body):
    line: str = Field(examples=["", "deal"])
    """The moves since the start of the deal, separated by spaces."""


class Asked(Body):
    line: str = Field("", examples=["", "deal"])
    """The moves since the position, or else since the start of the deal."""
    position: dict[str, Any] | str | None = None
    """A position's record, or text in any form that a file may have."""
    layout: str | None = None
    """`rows` or `columns`, for text whose shape could be either."""
    stock: str | None = None
    """`first` or `last`: the card of an unlabelled stock that is dealt first."""
    no_peek: bool = False
    """Use only the cards that the player has seen."""


class AskedWithoutId(Asked):
    position: dict[str, Any] | str
    game: str | None = None
    """By default the pool's only game, or else Scorpion."""


class Hint(Record):
    verdict: Verdict
    move: str | None
    """A move that keeps the win, unless the game is over."""
    last_winnable: int | None
    """How many of the moves are proven safe to keep."""
    losing_move: str | None
    """The move after those, if it is proven to have lost the game."""
    suggestion: str | None
    """Where the verdict is `unknown`: the blind player's move, which is not proven to win."""
    chance: float | None = None
    """With `no_peek`: an estimate, from 0 to 1, that such hints go on to win."""
    why: str | None = None
    """With `no_peek`: one sentence on what the move does."""


class About(Record):
    version: str
    games: list[str]
    """Every game that the server knows, whether or not the pool has deals of it."""
    levels: list[Difficulty]
    hides_solutions: bool
    """Whether solutions and hints need the token."""
    spoilers: list[str]
    """The built-in labels. Each tells how a deal is won, so the page hides them with solutions."""


class Games(Record):
    games: list[ListedGame]


class Health(Record):
    status: Literal["ok"]


class Problem(Record):
    """Every error."""

    error: str
    """A code for programs, such as `not_found` or `illegal_move`."""
    message: str
    """One sentence for people."""
    position: int | None = None
    """Where an illegal move stands in its line, counting from 1."""
    move: str | None = None
    """The illegal move."""
    rule: str | None = None
    """The rule that it breaks."""
    code: str | None = None
    """A stable word for that rule, such as `build` or `face-down`."""
