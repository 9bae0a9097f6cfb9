"""Storing the history of each choice: see `deals.choices`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, select

from dealpool.deals import choices
from dealpool.deals.choices import Change, Choice, History
from dealpool.deals.deal import Deal
from dealpool.store import rows, versions
from dealpool.store.bulk import KEYS, insert_rows
from dealpool.store.schema import histories

BySubject = dict[str, dict[str, History]]
"""For each subject that has any, its histories by aspect."""

_OF_SUBJECTS = select(histories).where(histories.c.subject.in_(KEYS))
_FORGET = delete(histories).where(
    *(histories.c[name] == bindparam(name) for name in Choice._fields)
)


def find(connection: Connection, subjects: Iterable[str]) -> BySubject:
    found: BySubject = defaultdict(dict)
    for page in rows.pages(subjects):
        for subject, aspect, changes in connection.execute(_OF_SUBJECTS, {"keys": page}):
            found[subject][aspect] = tuple(Change(*change) for change in json.loads(changes))
    return dict(found)


def save(connection: Connection, new: Mapping[Choice, History]) -> None:
    if new:
        versions.check_writable(connection, histories.c.changes)
        connection.execute(_FORGET, [choice._asdict() for choice in new])
        texts = [(*choice, json.dumps(new[choice], separators=(",", ":"))) for choice in new]
        insert_rows(connection, histories, texts)


def record(
    connection: Connection, before: Mapping[Choice, str], after: Mapping[Choice, str]
) -> None:
    """Add a change to the history of each choice whose value differs."""
    changed = [choice for choice in {*before, *after} if before.get(choice) != after.get(choice)]
    if not changed or not versions.writable_columns(connection, histories):
        return
    stored, new = find(connection, {choice.subject for choice in changed}), {}
    for choice in changed:
        history = stored.get(choice.subject, {}).get(choice.aspect, ())
        history = choices.up_to(history, before.get(choice, ""))
        new[choice] = choices.changed_to(history, after.get(choice, ""))
    save(connection, new)


def record_edits(connection: Connection, edits: Sequence[tuple[Deal, Deal]]) -> None:
    """Record what was chosen about these deals. Each is given as it was and as it is now."""
    record(connection, _values(old for old, _ in edits), _values(new for _, new in edits))


def _values(deals: Iterable[Deal]) -> dict[Choice, str]:
    return {
        Choice(deal.id, aspect): value
        for deal in deals
        for aspect, value in choices.values_of(deal).items()
    }
