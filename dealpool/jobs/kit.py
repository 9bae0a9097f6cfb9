"""Writing the kit, the npm package for front ends: scripts, types and WebAssembly solvers."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from dealpool.errors import InputError, WorkerError
from dealpool.families import family_of
from dealpool.formats.atomic import atomic_folder
from dealpool.games import BASE_GAMES, GAMES, parse_game
from dealpool.parallel.worker import Worker, WorkerDiedError
from dealpool.version import __version__

SOURCES = Path(__file__).parents[1] / "service" / "kit"
RULES = "dealpool.js"

_BUNDLE = "bundle.js"
_EXPORT_OF_BUNDLE = f'export {{ Bundle }} from "./{_BUNDLE}";'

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


def kit(output: str | os.PathLike[str], games: Iterable[str] = ()) -> list[str]:
    """Write a folder that npm can install, with solvers for these games, or else for all.

    It replaces an earlier kit, and no other folder. Gives the names of the files.
    """
    folder, families = Path(output), families_of([games] if isinstance(games, str) else games)
    _check_replaceable(folder)
    files = files_of_kit(families)
    try:
        with atomic_folder(folder) as new:
            for name, content in files.items():
                (new / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({str(error.strerror).lower()}).") from None
    return sorted(files)


def families_of(games: Iterable[str]) -> list[str]:
    """The names of these games' families, or of all if there is no game."""
    return sorted({family_of(parse_game(name)).name for name in list(games) or BASE_GAMES})


def files_of_kit(families: list[str]) -> dict[str, bytes]:
    modules = zip(families, build_modules(families), strict=True)
    return scripts(families) | {f"{family}.wasm": module for family, module in modules}


def scripts(families: list[str]) -> dict[str, bytes]:
    """Every file of the kit but the `.wasm` ones."""
    paths = (*SOURCES.glob("*.js"), *SOURCES.glob("types/*.d.ts"))
    return {path.name: path.read_bytes() for path in paths if path.name != _BUNDLE} | {
        RULES: rules_script(),
        "modules.js": _list_of_modules(families).encode(),
        "package.json": json.dumps(_PACKAGE, indent=2).encode(),
    }


def rules_script() -> bytes:
    """dealpool.js with bundle.js inside it, since front ends copy that one file on its own."""
    rules, bundle = ((SOURCES / name).read_text(encoding="utf-8") for name in (RULES, _BUNDLE))
    body = f"{bundle.replace('export class', 'class')}return Bundle;"
    inlined = f"export const Bundle = /* @__PURE__ */ (() => {{\n{body}\n}})();"
    return rules.replace(_EXPORT_OF_BUNDLE, inlined).encode()


def build_modules(families: Iterable[str], *, must_be_cached: bool = False) -> Iterator[bytes]:
    """Each family's WebAssembly, from the cache or built now, by a process of its own."""
    with closing(Worker()) as worker:
        for family in families:
            try:
                yield worker.call(partial(_module_of, family, must_be_cached))
            except WorkerDiedError:
                raise WorkerError(f"The process that builds {family}.wasm was killed.") from None


def _module_of(family: str, must_be_cached: bool) -> bytes:
    from dealpool.jobs.solver_modules import module_of  # Only the worker loads the compiler.
    from dealpool.kernels import cache

    if must_be_cached:
        cache.insist()
    return module_of(family)


def _list_of_modules(families: list[str]) -> str:
    """The script that says which file solves each game. Bundlers follow only such literal URLs."""
    entries = "".join(
        f'  ["{base}", new URL("./{family}.wasm", import.meta.url)],\n'
        for base in BASE_GAMES
        if (family := family_of(GAMES[base]).name) in families
    )
    return (
        f'export const VERSION = "{__version__}";\nexport const MODULES = new Map([\n{entries}]);\n'
    )


def _check_replaceable(folder: Path) -> None:
    if folder.is_file():
        raise InputError(f"{folder} is a file, but the kit is a folder; name a new one.")
    ours = {*scripts([]), ".DS_Store", *(f"{family}.wasm" for family in families_of([]))}
    for path in folder.glob("*"):
        if path.name not in ours or not (folder / "modules.js").exists():
            raise InputError(f"{folder} holds {path.name}, which would be lost; name a new folder.")
