"""Which deals a job covers: those named, or else the whole pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.store import rows
from dealpool.store.backend import Backend


@dataclass(frozen=True)
class Selection:
    backend: Backend
    ids: Sequence[str] | None  # None for the whole pool
    wanted: Filter
    conditions: tuple[rows.Condition, ...] = ()

    def where(self, condition: rows.Condition) -> "Selection":
        return replace(self, conditions=(*self.conditions, condition))

    def open(self) -> tuple[int, Iterator[Deal]]:
        """How many deals there are, and the deals. Those set aside come only if they are named."""
        common = [*rows.matching(self.wanted), *self.conditions]
        with self.backend.reading() as connection:
            if self.ids is None:
                parts = [[*common, rows.NOT_SET_ASIDE]]
            else:
                self.wanted.check_game(named := rows.get_all(connection, self.ids))
                parts = [[*common, rows.has_id_in(ids)] for ids in rows.pages(d.id for d in named)]
            total = sum(rows.count(connection, part) for part in parts)
        return total, chain.from_iterable(rows.scan(self.backend, part) for part in parts)
