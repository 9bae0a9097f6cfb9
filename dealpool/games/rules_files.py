"""Rules files: a game read from one, and written as one."""

import json
import os
import tomllib
from pathlib import Path

from dealpool.errors import InputError
from dealpool.games.checking import checked_game
from dealpool.games.game import Game
from dealpool.limits import MAX_RULES_BYTES


def read_game(file: os.PathLike[str]) -> Game:
    path = Path(file)
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_RULES_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read ({str(error.strerror).lower()}).") from None
    if len(data) > MAX_RULES_BYTES:
        raise InputError(f"{path} is longer than the limit of {MAX_RULES_BYTES // 1024} KiB.")
    try:
        written = tomllib.loads(data.decode(json.detect_encoding(data)))
    except UnicodeError:
        raise InputError(f"{path} is not Unicode text; save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML: {str(error)[:200]}.") from None
    return checked_game(written, f"The rules in {path}")


def format_game(game: Game) -> str:
    """The game's rules whole, as a file that can be edited and used."""
    lines = []
    for name, value in game.record().items():
        if isinstance(value, dict):
            lines += ["", f"[{name}]", *(f"{key} = {_toml(value[key])}" for key in value)]
        else:
            lines.append(f"{name} = {_toml(value)}")
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    is_picture = isinstance(value, str) and "\n" in value
    return f"'''\n{value}\n'''" if is_picture else json.dumps(value, ensure_ascii=False)
