"""The static export: small JSON files that a site with no server can choose from."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from dealpool.deals.deal import Deal, is_of_an_unknown_game, of_known_games
from dealpool.errors import InputError
from dealpool.formats import FORMAT_VERSION
from dealpool.shipping import folders, kit
from dealpool.store.stats import UNGRADED

SHARD_SIZE = 50  # deals per *shard*, a file of one game and level

_INDEX = "index.json"
_ANY_LEVEL = "any"


def check_replaceable(folder: Path) -> None:
    """Refuse a folder that holds anything but an earlier export, since it is replaced whole."""
    folders.check_replaceable(folder, "a static export", _files_of_an_export(folder))


def write_static(
    folder: Path,
    deals: Iterable[Deal],
    calendar: Iterable[tuple[str | None, dt.date, Deal]],
    secret: Container[str],
) -> int:
    """Write the shards, a file per daily deal, and the index. Returns how many `deals` went in.

    A daily deal whose id is in `secret` goes without its lines.
    """
    games: dict[str, Any] = defaultdict(lambda: {"levels": {}, "daily": {}})
    unwritten: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)

    def write_shard(game: str, level: str) -> None:
        records = unwritten.pop((game, level))
        entry = games[game]["levels"].setdefault(level, {"count": 0, "shards": []})
        entry["count"] += len(records)
        entry["shards"].append(
            _write(folder, f"{game}/{level}/{len(entry['shards'])}.json", records)
        )

    def note_rules(deal: Deal) -> None:
        if deal.own_game and "rules" not in games[deal.game]:
            games[deal.game]["rules"] = deal.own_game.record()

    for deal in of_known_games(deals):
        note_rules(deal)
        shard = (deal.game, deal.difficulty or UNGRADED)
        unwritten[shard].append(deal.record(solution=True))
        if len(unwritten[shard]) == SHARD_SIZE:
            write_shard(*shard)
    for shard in list(unwritten):
        write_shard(*shard)

    for difficulty, date, deal in calendar:
        if is_of_an_unknown_game(deal):
            continue
        note_rules(deal)
        level = difficulty or _ANY_LEVEL
        record = deal.record(solution=deal.id not in secret)
        path = _write(folder, f"{deal.game}/daily/{level}/{date}.json", record)
        games[deal.game]["daily"].setdefault(level, {})[str(date)] = path

    index = {"format_version": FORMAT_VERSION, "shard_size": SHARD_SIZE, "games": games}
    _write(folder, _INDEX, index)
    folders.write_files(folder, kit.rules_scripts())
    return sum(level["count"] for game in games.values() for level in game["levels"].values())


def _write(folder: Path, name: str, content: Any) -> str:
    path = folder / name
    if not path.resolve().is_relative_to(folder) or ".." in path.parts:
        raise InputError("A deal's level was altered by SQL; run dealpool verify --deep --repair.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, separators=(",", ":")), encoding="utf-8")
    return name


def _files_of_an_export(folder: Path) -> set[str]:
    try:
        games = json.loads((folder / _INDEX).read_bytes())["games"].values()
        shards = [level["shards"] for game in games for level in game["levels"].values()]
        days = [level.values() for game in games for level in game["daily"].values()]
        return {_INDEX, *kit.rules_scripts(), *(name for names in shards + days for name in names)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return set()
