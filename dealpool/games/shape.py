"""The shape of a layout whose cards overlap: where each place is, and so what overlaps what."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

CARD_WIDTH = 2
"""A card's width in the unit of offsets, which is half a card."""


@dataclass(frozen=True)
class Shape:
    """Rows of *places*, each of which is dealt one card. They count row by row, from 0.

    A place is overlapped by those of the next row that are less than a card's width to its side.
    """

    rows: tuple[tuple[int, ...], ...]
    """Top row first: how far from the left each place is."""

    @classmethod
    def of(cls, *rows: Iterable[int]) -> "Shape":
        return cls(tuple(map(tuple, rows)))

    @classmethod
    def drawn(cls, picture: str) -> "Shape":
        """The shape of a rules file's picture, in which each character but a space is a place."""
        lines = picture.splitlines()
        return cls.of(*([at for at, mark in enumerate(line) if mark != " "] for line in lines))

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Each place's row and offset."""
        return [(row, offset) for row, offsets in enumerate(self.rows) for offset in offsets]

    @cached_property
    def over(self) -> list[list[int]]:
        """For each place, the places that overlap it."""
        return [
            [
                other
                for other, (other_row, other_offset) in enumerate(self.places)
                if other_row == row + 1 and abs(other_offset - offset) < CARD_WIDTH
            ]
            for row, offset in self.places
        ]

    @cached_property
    def under(self) -> list[list[int]]:
        """For each place, the places that it overlaps."""
        places = range(len(self.places))
        return [[other for other in places if place in self.over[other]] for place in places]

    def in_rows(self, items: Sequence[Item]) -> list[list[Item]]:
        """Split a list with one item per place into rows."""
        rest = iter(items)
        return [[*islice(rest, len(offsets))] for offsets in self.rows]
