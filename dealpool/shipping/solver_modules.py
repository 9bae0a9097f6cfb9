"""A family's solver as a WebAssembly module, whose *manifest* tells the kit how to call it."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np

from dealpool.families import FAMILIES, blind_player_for, doors_of, family_of, solver_for
from dealpool.games import GAMES, Game
from dealpool.games.moves import RESERVE, WASTE, Move, format_move
from dealpool.kernels import codes, wasm
from dealpool.kernels.cache import Entry, cache_folders
from dealpool.kernels.fingerprint import fingerprint
from dealpool.kernels.jit import tools
from dealpool.kernels.methods import find_method
from dealpool.limits import MAX_COLUMNS
from dealpool.search.call import CALL, SLICE
from dealpool.version import __version__

log = logging.getLogger(__name__)

_SECTION = "dealpool"  # the name of the module's section that holds the manifest


def module_of(family: str) -> bytes:
    """Read the family's module from the cache, or build it. Call it in a worker of its own."""
    exports: dict[wasm.Export, str] = {}
    games = {g.name: _describe(g, exports) for g in GAMES.values() if family_of(g).name == family}
    about = {"version": __version__, "slice": SLICE, "call": _offsets(CALL), "games": games}
    about |= {"callBytes": CALL.itemsize, "codes": _layout_of_codes()}
    if others := next(each for each in FAMILIES if each.name == family).others():
        about["others"] = {"example": _describe(others.example, exports), "keys": others.keys}
    manifest = json.dumps(about, separators=(",", ":")).encode()
    sources = (tuple(exports), manifest, tools(), Path(wasm.__file__).read_bytes())
    entry = Entry(cache_folders(), f"wasm.{family}", fingerprint(sources, find_method))
    if code := entry.read():
        return code
    with entry.locked():
        if not (code := entry.read()):
            log.warning("Building %s.wasm. That is done once, and takes a while.", family)
            code = wasm.emit({name: each for each, name in exports.items()}, _SECTION, manifest)
            entry.write(code)
    return code


def _describe(game: Game, exports: dict[wasm.Export, str]) -> dict[str, Any]:
    """A game's entry in the manifest: how to call each of its doors (compiled entry points).

    Games share an export where kernel and signature are the same. A new one is added to `exports`.
    """
    solver = solver_for(game)
    described: dict[str, Any] = {"reworksLines": solver.reworks_lines}
    if "advise" in doors_of(game):
        described["longestPlan"] = blind_player_for(game).longest_plan
    for task, door in doors_of(game).items():
        described[task] = {
            "name": exports.setdefault((door.kernel, door.signature), f"{task}{len(exports)}"),
            "driver": " ".join(map(str, wasm.words_of_driver(door.driver))),
            "workspaceBytes": door.workspace.itemsize,
        }
    return described


def _layout_of_codes() -> dict[str, Any]:
    """How a move is packed, and how each target and source in it is written."""

    def written(source: int) -> str:
        return format_move(Move(0, 0, source)).partition("@")[2].partition("-")[0]

    return {
        "deal": codes.DEAL_CODE,
        "firstPair": codes._FIRST_PAIR,
        "cardMask": codes._CARD_MASK,
        "placeMask": codes._COLUMN_MASK,
        "targetShift": codes._TARGET_SHIFT,
        "sourceShift": codes._SOURCE_SHIFT,
        "targets": [*map(written, range(WASTE, MAX_COLUMNS))],
        "sources": [""] * (RESERVE - codes.NO_SOURCE)
        + [*map(written, range(RESERVE, MAX_COLUMNS))],
    }


def _offsets(record: np.dtype[Any], prefix: str = "", start: int = 0) -> dict[str, int]:
    """Where each field starts, in bytes, by names such as `table.cards`."""
    offsets = {}
    for name, (field, offset, *_) in (record.fields or {}).items():
        offsets[prefix + name] = start + offset
        offsets |= _offsets(field, f"{prefix}{name}.", start + offset)
    return offsets
