"""Writing the kit, the npm package for front ends: scripts, types and WebAssembly solvers."""

import base64
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from dealpool import browser
from dealpool.errors import InputError, WorkerError
from dealpool.families import family_of
from dealpool.formats.atomic import atomic_folder
from dealpool.games import BASE_GAMES, GAMES, AnyGame, parse_games
from dealpool.games.cards import RANK_WORDS
from dealpool.games.refusals import sentences
from dealpool.parallel.worker import Worker, WorkerDiedError
from dealpool.shipping import folders
from dealpool.version import __version__

SOURCES = browser.FOLDER / "kit"

_REFEREE = "referee"
_DATA = f"{_REFEREE}/data.js"

_PACKAGE = {
    "name": "dealpool",
    "version": __version__,
    "description": "The rules of solitaire games, and a solver that needs no server.",
    "type": "module",
    "sideEffects": ["./worker.js"],
    "exports": {
        ".": "./dealpool.js",
        "./dealpool.js": "./dealpool.js",
        "./solver": "./solver.js",
        "./solver.js": "./solver.js",
    },
}


def kit(output: str | os.PathLike[str], games: AnyGame | Iterable[AnyGame] = ()) -> list[str]:
    """Write a folder that npm can install, with solvers for these games, or else for all.

    It replaces an earlier kit, and no other folder. Gives the names of the files.
    """
    folder, families = Path(output), families_of(games)
    folders.check_replaceable(folder, "the kit", _files_of_a_kit(folder))
    files = files_of_kit(families)
    copies = {family: base64.b64encode(files[f"{family}.wasm"]).decode() for family in families}
    files["embedded.js"] = f"export const BASE64 = {json.dumps(copies)};\n".encode()
    try:
        with atomic_folder(folder) as new:
            folders.write_files(new, files)
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({str(error.strerror).lower()}).") from None
    return sorted(files)


def families_of(games: AnyGame | Iterable[AnyGame]) -> list[str]:
    """The names of these games' families, or of all if there is no game."""
    return sorted({family_of(game).name for game in parse_games(games) or parse_games(BASE_GAMES)})


def files_of_kit(families: list[str]) -> dict[str, bytes]:
    modules = zip(families, build_modules(families), strict=True)
    return scripts(families) | {f"{family}.wasm": module for family, module in modules}


def scripts(families: list[str]) -> dict[str, bytes]:
    """Every file of the kit but the `.wasm` ones."""
    types = _read(SOURCES / "types", "**/*.d.ts")
    written = {
        "modules.js": _list_of_modules(families).encode(),
        "package.json": json.dumps(_PACKAGE, indent=2).encode(),
    }
    return _read(SOURCES, "*.js") | types | rules_scripts() | written


def rules_scripts() -> dict[str, bytes]:
    """dealpool.js and all that it imports, with the package.json that Node.js needs for them."""
    files = _read(SOURCES, "dealpool.js", "bundle.js", "package.json", f"{_REFEREE}/*.js")
    games = [{**game.record(), "houseRules": game.house_rules} for game in GAMES.values()]
    data = {"GAMES": games, "REFUSALS": sentences(), "RANK_WORDS": RANK_WORDS}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in data.items())
    return files | {_DATA: "".join(lines).encode()}


def _read(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def build_modules(families: Iterable[str], *, must_be_cached: bool = False) -> Iterator[bytes]:
    """Each family's WebAssembly, from the cache or built now, by a process of its own."""
    with closing(Worker()) as worker:
        for family in families:
            try:
                yield worker.call(partial(_module_of, family, must_be_cached))
            except WorkerDiedError:
                raise WorkerError(f"The process that builds {family}.wasm was killed.") from None


def _module_of(family: str, must_be_cached: bool) -> bytes:
    from dealpool.kernels import cache
    from dealpool.shipping.solver_modules import module_of  # Only the worker loads the compiler.

    if must_be_cached:
        cache.insist()
    return module_of(family)


def _list_of_modules(families: list[str]) -> str:
    """The script that says which file solves each game. Bundlers follow only such literal URLs."""
    of_games = {base: family_of(GAMES[base]).name for base in BASE_GAMES}
    entries = "".join(
        f'  MODULES.set("{name}", new URL("./{name}.wasm", import.meta.url));\n'
        for name in families
    )
    return (
        f'export const VERSION = "{__version__}";\n'
        f"export const FAMILIES = {json.dumps(of_games)};\n"
        f"export const MODULES = new Map({json.dumps([[name] for name in families])});\n"
        f"try {{\n{entries}}} catch {{}} // A bundle may have no import.meta.\n"
    )


def _files_of_a_kit(folder: Path) -> set[str]:
    """The names that a kit's files may have, if `folder` is one."""
    if not (folder / "modules.js").exists():
        return set()
    return {*scripts([]), *(f"{family}.wasm" for family in families_of([]))}
