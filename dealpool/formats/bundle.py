"""The bundle: lists of deals as one compact JSON file. The kit's `Bundle` reads it."""

import json
import string
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from dealpool.deals.deal import Deal, dealt
from dealpool.deals.own_games import rules_text
from dealpool.games import Game, is_own

BUNDLE_VERSION = 1
LEVEL, CAMPAIGN, CALENDAR, RULES = "level", "campaign", "calendar", "rules"
SOLUTIONS = "solutions"

_FORMAT = "dealpool-bundle"
_LETTERS = string.ascii_uppercase + string.ascii_lowercase  # one for each card


class DealList(NamedTuple):
    """One game's level, campaign, calendar or solutions."""

    game: str
    kind: str
    name: str
    rows: list[list[Any]]
    """Each from `bundle_row`. In a calendar, the row's date follows. Solutions have their own."""


def bundle_row(deal: Deal) -> list[Any]:
    letters = "".join(_LETTERS[card] for card in dealt(deal)[1])
    return [deal.id, letters, deal.rating, deal.elo, deal.par, deal.fair]


def bundle_text(lists: list[DealList], games: Iterable[Game]) -> str:
    """The file. Its checksum covers the lists as JavaScript's `JSON.stringify` writes them.

    Each user's game among `games` adds a list with no rows, and its rules in the place of a name.
    """
    lists = lists + [DealList(g.name, RULES, rules_text(g), []) for g in games if is_own(g.name)]
    checked = json.dumps(lists, separators=(",", ":"), ensure_ascii=False).encode()
    head = {"format": _FORMAT, "format_version": BUNDLE_VERSION, "checksum": zlib.crc32(checked)}
    return json.dumps(head | {"lists": lists}, separators=(",", ":")) + "\n"
