"""Options that several commands share."""

import inspect
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from dealpool import Deal, InputError
from dealpool.errors import quote
from dealpool.games import AnyGame, parse_game
from dealpool.limits import MAX_LINE_MOVES
from dealpool_cli import output

_MOST_LINE_BYTES = 256 * 1024


def _text(name: str, metavar: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, metavar=metavar, help=help)
    return option


def named_game(text: str) -> str | Path:
    """A game as the library takes it: the path of a rules file, or else a name."""
    is_a_file = text.lower().endswith(".toml") or Path(text).name != text
    return Path(text) if is_a_file else text


def game_option(name: str, help: str, envvar: str | None = None) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        name, metavar="GAME", help=help, envvar=envvar, parser=named_game
    )
    return option


Db = Annotated[
    str | None,
    _text(
        "--db",
        "PATH_OR_URL",
        "A SQLite file or a postgresql:// URL. Default: DEALPOOL_DB, else dealpool.db.",
    ),
]
Game = Annotated[
    Any,
    game_option(
        "--game",
        "One that dealpool games lists, with any house rules, as in scorpion-stay; or FILE.toml.",
        envvar="DEALPOOL_GAME",
    ),
]
PoolGame = Annotated[
    Any,
    game_option(
        "--game",
        "One of dealpool games, or FILE.toml. Default: the pool's only game, else scorpion.",
        envvar="DEALPOOL_GAME",
    ),
]
Games = Annotated[
    list[Any] | None, game_option("--game", "Only this game; may be repeated. Default: all.")
]
OnlyGame = Annotated[Any, game_option("--game", "Only this game. Default: all.")]
Difficulty = Annotated[
    str | None, _text("--difficulty", "LEVEL", "Only this level: easy, medium, hard or expert.")
]
Tag = Annotated[str | None, _text("--tag", "LABEL", "Only deals with this label.")]
Rating = Annotated[str | None, _text("--rating", "A-B", "Only these ratings, as in 20-40.")]
Elo = Annotated[str | None, _text("--elo", "A-B", "Only this range of elo, as in 1200-1500.")]
WinRate = Annotated[
    str | None,
    _text("--win-rate", "A-B", "How often a casual player wins, as in 60-80 or 95-."),
]
Skill = Annotated[str | None, _text("--skill", "ELO", "Whose win rate is meant. Default: 1500.")]
Par = Annotated[str | None, _text("--par", "A-B", "Only this range of par, as in 90-110.")]
Fair = Annotated[bool, typer.Option("--fair", help="Only deals that are won without peeking.")]
WithoutTag = Annotated[
    list[str] | None, _text("--without-tag", "LABEL", "No deals with this label; may be repeated.")
]
Ramp = Annotated[bool, typer.Option("--ramp", help="Even steps from the easiest to the hardest.")]
Seed = Annotated[
    str | None, _text("--seed", "SEED", "Any number or text. Default: the system's randomness.")
]
Engine = Annotated[str, _text("--engine", "ENGINE", "auto, search or cpsat.")]
Scheduler = Annotated[
    str | None, _text("--scheduler", "ADDRESS", "Solve on the Dask cluster at this address.")
]
Line = Annotated[
    str | None, _text("--line", "LINE", "Moves such as '7H-3 deal', or - for standard input.")
]
Layout = Annotated[
    str | None, _text("--layout", "LAYOUT", "rows or columns, where the lines could be either.")
]
Stock = Annotated[
    str | None,
    _text("--stock", "END", "first or last: the card of an unlabelled stock that is dealt first."),
]
Budget = Annotated[
    float,
    typer.Option("--budget", metavar="X", help="A multiple of the usual effort for each deal."),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", help="Processes. Default: one for each core.")
]
NoPeek = Annotated[bool, typer.Option("--no-peek", help="Use only the cards that have been seen.")]
NoGrade = Annotated[bool, typer.Option("--no-grade", help="Store the deals ungraded.")]
Ids = Annotated[
    list[str] | None, typer.Argument(metavar="[ID]...", help="Default: the whole pool.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Quiet = Annotated[
    bool, typer.Option("--quiet", "-q", callback=output.set_quiet, help="No progress or notes.")
]


_FILTERS = {
    "difficulty": (Difficulty, None),
    "tag": (Tag, None),
    "win_rate": (WinRate, None),
    "skill": (Skill, None),
    "rating": (Rating, None),
    "elo": (Elo, None),
    "par": (Par, None),
    "fair": (Fair, False),
    "without_tag": (WithoutTag, None),
}


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that choose among deals, in the place of its `filters`.

    That parameter gets those that were given, as keyword arguments for the library.
    """

    @wraps(command)
    def run(**arguments: Any) -> None:
        values = {name: arguments.pop(name) for name in _FILTERS}
        given = {name: value for name, value in values.items() if value not in (None, False, [])}
        command(**arguments, filters=given)

    kind = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        each.replace(kind=kind) for each in inspect.signature(command).parameters.values()
    ]
    place = [each.name for each in parameters].index("filters")
    parameters[place : place + 1] = (
        inspect.Parameter(name, kind, default=default, annotation=option)
        for name, (option, default) in _FILTERS.items()
    )
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def as_flags(arguments: Mapping[str, object]) -> dict[str, object]:
    """The same arguments under their options' names: `--without-tag` for `without_tag`."""
    return {f"--{name.replace('_', '-')}": value for name, value in arguments.items()}


def source_of(file: str) -> str | IO[bytes]:
    """A file argument as the library takes it: its path, or standard input for `-`."""
    return sys.stdin.buffer if file == "-" else file


def read_line(line: str) -> str:
    """The moves of `--line`, which `-` takes from standard input."""
    if line != "-":
        return line
    from dealpool.formats.text import opened

    with opened(sys.stdin.buffer) as text:
        moves = text.rest(_MOST_LINE_BYTES + 1)
    if len(moves) > _MOST_LINE_BYTES:
        raise InputError(f"The line is far longer than the limit of {MAX_LINE_MOVES:,} moves.")
    return moves


def refuse_together(option: str, others: Mapping[str, object]) -> None:
    """Raise `InputError` if any of `others`, by name and value, was given along with `option`."""
    for other, value in others.items():
        if value is not None and value is not False:
            raise InputError(f"{other} cannot go with {option}; leave one of them out.")


def was_typed(context: typer.Context, name: str) -> bool:
    """Whether an option was on the command line, and not a default or from the environment."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def note_other_game(context: typer.Context, game: AnyGame | None, deal: Deal) -> None:
    """Tell the user that `--game` is ignored, if it was typed and is not this deal's game."""
    if game is None or not was_typed(context, "game"):
        return
    with suppress(InputError):
        game = parse_game(game).name
    if game != deal.game:
        output.note(f"--game {quote(game)} is ignored, since {deal.id} is a {deal.game} deal.")
