"""Adding and changing deals, with their tags, shelves, histories and daily dates kept in step."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from sqlalchemy import Connection, bindparam, delete, update

from dealpool.deals.deal import Deal
from dealpool.store import dailies, games, histories, rows, shelves
from dealpool.store.bulk import KEYS, insert_rows
from dealpool.store.schema import deals, tags
from dealpool.store.versions import check_writable, writable_columns

_values = attrgetter(*deals.c.keys())


def add(connection: Connection, new: Sequence[Deal]) -> None:
    """Store deals that are not in the pool yet, and the rules of any that are of a new game."""
    games.keep(connection, (deal.own_game for deal in new))
    insert_rows(connection, deals, [_values(deal) for deal in new])
    _write_tags(connection, [deal for deal in new if deal.tags])
    shelves.shelve(connection, new)


def edit(connection: Connection, ids: Iterable[str], change: Callable[[Deal], Deal]) -> None:
    """Read the deals, apply `change` to each, and store those that differ.

    They are read in this transaction, so that nobody else's edit is undone.
    """
    moved: list[str] = []
    for page in rows.pages(dict.fromkeys(ids)):  # A page at a time, to bound the memory.
        edited = [(old, change(old)) for old in rows.find(connection, page).values()]
        changes = [(old, new) for old, new in edited if new != old]
        store_edits(connection, changes)
        histories.record_edits(connection, changes)
        moved += (new.id for old, new in edited if new.retired or new.difficulty != old.difficulty)
    dailies.replace_unfit(connection, moved)


def store_edits(connection: Connection, changes: Sequence[tuple[Deal, Deal]]) -> None:
    """Store deals, each given as it was and as it is now. Their histories and dates are left."""
    if changes:
        _write_columns(connection, changes)
        _write_tags(connection, [new for old, new in changes if new.tags != old.tags])
        shelves.reshelve(connection, changes)


def check_can_store_par(connection: Connection) -> None:
    """Raise an error if the pool's schema is too old to hold a par."""
    check_writable(connection, deals.c.par)


def _write_columns(connection: Connection, changes: Sequence[tuple[Deal, Deal]]) -> None:
    """Set only the columns that changed, since setting any other rewrites its indexes too."""
    names = [
        name
        for name in writable_columns(connection, deals)
        if any(getattr(old, name) != getattr(new, name) for old, new in changes)
    ]
    if names:
        connection.execute(
            update(deals).where(deals.c.id == bindparam("old_id")),
            [{n: getattr(new, n) for n in names} | {"old_id": old.id} for old, new in changes],
        )


def _write_tags(connection: Connection, tagged: Sequence[Deal]) -> None:
    """Replace the stored labels of these deals."""
    for page in rows.pages(deal.id for deal in tagged):
        connection.execute(delete(tags).where(tags.c.deal_id.in_(KEYS)), {"keys": page})
    insert_rows(connection, tags, [(deal.id, tag) for deal in tagged for tag in deal.tags])
