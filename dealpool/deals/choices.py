"""What people choose in a pool, and the history of each choice, by which a sync merges pools.

A *choice* is whether a deal is retired, whether it has one label, the level that it was given, or
the deal of one date. Its value is a text, which is empty until somebody makes it. Each change gets
a random id, and travels with copies and syncs. So any two pools can tell which changes they share,
whichever was made from which, and wherever they are kept.
"""

import datetime as dt
import hashlib
import json
import secrets
from typing import NamedTuple

from dealpool.deals.deal import Deal

RETIRED, LEVEL, LABEL = "retired", "level", "label "
"""The aspects of a deal. A label's name follows `LABEL`."""
CALENDARS = "calendars"
"""The subject of every date. Other subjects are deals' ids."""

YES, FAULTY = "yes", "faulty"  # The second is a retirement by an audit.
LEARNED = " from results"  # follows a level that was not set by hand

_ID_BYTES = 8


class Choice(NamedTuple):
    subject: str
    aspect: str


class Change(NamedTuple):
    id: str
    value: str


History = tuple[Change, ...]
"""The changes that a pool has made or been sent, oldest first."""


class Day(NamedTuple):
    """One date of one calendar, with all that is stored about it."""

    game: str
    difficulty: str  # empty in the calendar of any level
    date: dt.date
    deal_id: str
    reserved: bool
    pinned: bool
    filter: str | None  # what its deal was chosen by, if more than game and level

    @property
    def choice(self) -> Choice:
        return Choice(CALENDARS, f"{self.date} {self.game} {self.difficulty}")

    @property
    def value(self) -> str:
        return json.dumps([self.deal_id, self.reserved, self.pinned, self.filter])

    def fits(self, retired: bool, level: str | None) -> bool:
        """Whether it may keep a deal in that state. A pinned deal may be of any level."""
        return not retired and (self.pinned or self.difficulty in ("", level))


def values_of(deal: Deal) -> dict[str, str]:
    """The choices that have been made about a deal, by aspect."""
    values = {LABEL + tag: YES for tag in deal.tags}
    if deal.retired:
        values[RETIRED] = YES if deal.fault is None else FAULTY
    if deal.difficulty_by_hand or deal.difficulty_by_results:
        values[LEVEL] = f"{deal.difficulty}{'' if deal.difficulty_by_hand else LEARNED}"
    return values


def last_value(history: History) -> str:
    return history[-1].value if history else ""


def up_to(history: History, value: str) -> History:
    """The history, ending in the choice's present value.

    A value may have come with no record: with an imported deal, from an older release, or by plain
    SQL. Its id is then worked out, so that it is the same in each pool that has that value.
    """
    if last_value(history) == value:
        return history
    origin = f"{history[-1].id if history else ''} {value}".encode()
    return (*history, Change(hashlib.blake2b(origin, digest_size=_ID_BYTES).hexdigest(), value))


def changed_to(history: History, value: str) -> History:
    """The history with a new change, unless it ends in that value already."""
    if last_value(history) == value:
        return history
    return (*history, Change(secrets.token_hex(_ID_BYTES), value))


def shared_value(source: History, target: History) -> str:
    """The value of the source's latest change that the target has too."""
    known = {change.id for change in target}
    return last_value(tuple(change for change in source if change.id in known))


def joined(source: History, target: History, value: str) -> History:
    """The target's history once it has been sent the source's, and has settled on `value`."""
    known = {change.id for change in target}
    return changed_to((*target, *(change for change in source if change.id not in known)), value)
