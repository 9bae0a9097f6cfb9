"""Shuffles: endless sequences of deals, the same on every platform and library version."""

import hashlib
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from dealpool.errors import InputError, quote
from dealpool.games.cards import CLUBS, DECK, DIAMONDS, HEARTS, RUN_LENGTH, SPADES, Card, rank_of
from dealpool.games.game import Game
from dealpool.limits import MAX_SEED_CHARACTERS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Decks: TypeAlias = "NDArray[np.uint8]"
"""An array with one deal per row."""

UNIFORM = "uniform"
CRAFTED = "crafted"
"""The `shuffle` of a deal whose cards were swapped to get it a grade."""
LAST_NUMBER = 10**20 - 1

_BLOCK = 64  # shuffles drawn from one hash
_SORTED_AT_ONCE = 16 * _BLOCK  # few enough for their keys to fit the processor's cache
_KEY_BYTES = 8
_PLACE_MASK = 0x7F  # room for the places of two decks
_FIRST_PYTHON_NUMBER = 32_000
_NUMBER = re.compile(r"#?(ms)?([0-9]{1,20})", re.IGNORECASE)
_MS = LAST_NUMBER + 1
"""Added to a number that is written with `ms`, to keep it apart from the plain number: in PySolFC,
ms100000 is Microsoft's deal 100000, and 100000 is a deal of its own."""
_LAST_MS = 2**33 - 1
_BY_RANK = tuple(sorted(DECK, key=rank_of))


@dataclass(frozen=True)
class Numbering:
    """Another program's way to deal a game from a game number."""

    name: str
    deal: Callable[[int], Sequence[Card]]
    """Gives a number's cards. It is pickled for workers, so it cannot be a lambda."""
    last: int = LAST_NUMBER
    first_own: int | None = None
    """The first number that it deals differently from Microsoft, and so needs `ms` to match."""

    def parse(self, text: str) -> int:
        """Read a game number. An `ms` that would not change the deal is dropped."""
        number = parse_number(text)
        if number > _MS and (self.first_own is None or number - _MS < self.first_own):
            number -= _MS
        if number > (last := self.last_like(number)):
            ends = f"{format_number(last)}, not {format_number(number)}"
            raise InputError(f"The {self.name} game numbers end at {ends}.")
        return number

    def last_like(self, number: int) -> int:
        """The last game number with `ms` if this one has it, and else the last without."""
        return _MS + _LAST_MS if number > _MS else self.last

    def spelled(self, text: str) -> str:
        """The one way in which a game number is stored and shown."""
        return format_number(self.parse(text))

    def deck(self, number: str) -> tuple[Card, ...]:
        return tuple(self.deal(self.parse(number)))


@dataclass(frozen=True)
class Shuffles:
    """The deals of one seed. For a numbered shuffle, the seed is the first game number."""

    game: Game
    numbering: Numbering | None
    seed: str

    @classmethod
    def parse(cls, game: Game, numbering: Numbering | None, seed: int | str | None) -> "Shuffles":
        """Without a seed, uniform shuffles take one from the system and numbers start at 1."""
        if numbering is not None:
            return cls(game, numbering, numbering.spelled(str(1 if seed is None else seed)))
        text = random.SystemRandom().randbytes(32).hex() if seed is None else str(seed).strip()
        if not 0 < len(text) <= MAX_SEED_CHARACTERS or not text.isprintable():
            raise InputError(
                f"A seed is a number, or text of 1 to {MAX_SEED_CHARACTERS} characters."
            )
        return cls(game, None, text)

    @property
    def name(self) -> str:
        return self.numbering.name if self.numbering else UNIFORM

    @property
    def length(self) -> int | None:
        """How many deals there are, unless they are endless."""
        if self.numbering is None:
            return None
        first = parse_number(self.seed)
        return self.numbering.last_like(first) + 1 - first

    def number(self, index: int) -> str | None:
        """The game number of the shuffle at this index, if they are numbered."""
        return format_number(parse_number(self.seed) + index) if self.numbering else None

    def decks(self, start: int, stop: int) -> Decks:
        """The shuffles from index `start` up to but not including `stop`."""
        import numpy as np

        if self.numbering is None:
            return uniform_decks(self.game, self.seed, start, stop)
        first, deal = parse_number(self.seed), self.numbering.deal
        return np.array([deal(first + index) for index in range(start, stop)], np.uint8)


def uniform_decks(game: Game, seed: str, start: int, stop: int) -> Decks:
    """A seed's random shuffles, from index `start` up to but not including `stop`."""
    import numpy as np

    decks = np.empty((stop - start, len(game.deck)), np.uint8)
    for first in range(start, stop, _SORTED_AT_ONCE):
        last = min(stop, first + _SORTED_AT_ONCE)
        decks[first - start : last - start] = _sorted_by_keys(game, seed, first, last)
    return decks


def _sorted_by_keys(game: Game, seed: str, start: int, stop: int) -> Decks:
    """Shuffle by giving each card a random key from SHAKE-128, and sorting on the keys.

    Two keys tie less than once in 10**13 shuffles.
    """
    import numpy as np

    size = len(game.deck)
    stream = b"".join(
        hashlib.shake_128(f"{seed}:{block}".encode()).digest(_BLOCK * size * _KEY_BYTES)
        for block in range(start // _BLOCK, -(-stop // _BLOCK))
    )
    keys = np.frombuffer(stream, "<u8").reshape(-1, size)[start % _BLOCK :][: stop - start]
    # With its card's place in its low bits, no key equals another, so any sort gives one order.
    mask = np.uint64(_PLACE_MASK)
    places = np.sort(keys & ~mask | np.arange(size, dtype=np.uint64)) & mask
    decks: Decks = np.array(game.deck, np.uint8)[places.astype(np.intp)]
    return decks


def microsoft_deck(number: int, cards: Sequence[Card] = _BY_RANK) -> tuple[Card, ...]:
    """The cards that Microsoft's FreeCell deals for a game number; from 2**31 on, FreeCell Pro."""
    if number >= 2**32:
        mask, offset = 0xFFFF, 1
    else:
        mask, offset = 0x7FFF, 0x8000 if number >= 2**31 else 0
    deck, state = list(cards), number
    for place in range(len(deck) - 1, 0, -1):
        state = (214013 * state + 2531011) & 0xFFFFFFFF  # Microsoft's rand()
        other = ((state >> 16 & mask) + offset) % (place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(reversed(deck))


def pysolfc_deck(number: int, decks: int = 1) -> tuple[Card, ...]:
    """The cards that PySolFC deals for a game number."""
    suits = (CLUBS, SPADES, HEARTS, DIAMONDS)
    deck = [suit * RUN_LENGTH + rank for suit in suits for rank in range(RUN_LENGTH)] * decks
    if number < _FIRST_PYTHON_NUMBER or number > _MS:
        return microsoft_deck(number % _MS, _BY_RANK if decks == 1 else deck)
    draw = random.Random(number).random  # the one method that Python promises not to change
    for place in range(len(deck) - 1, 0, -1):
        other = int(draw() * (place + 1))
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(reversed(deck))


MICROSOFT = Numbering("microsoft", microsoft_deck, last=_LAST_MS)
PYSOLFC = Numbering("pysolfc", pysolfc_deck, first_own=_FIRST_PYTHON_NUMBER)
"""PySolFC's numbers, for a game of one deck that it deals in our order."""


def parse_number(text: str) -> int:
    """Read a game number, such as `617`, `#617` or `ms617`. The last has `_MS` added."""
    parts = _NUMBER.fullmatch(text.strip())
    if not parts or not int(parts[2]):
        raise InputError(
            f"{quote(text)} is not a game number, which is 1 or more, up to 20 digits."
        )
    return int(parts[2]) + (_MS if parts[1] else 0)


def format_number(number: int) -> str:
    return f"ms{number - _MS}" if number > _MS else str(number)


def parse_numbers(text: str) -> list[range]:
    """Read game numbers and ranges of them, such as `1-100,32000`."""
    ranges = []
    for part in re.sub(r" ?[-\u2013] ?", "-", " ".join(re.split(r"[\s,;]+", text))).split() or [""]:
        first, dash, last = part.partition("-")
        low, high = parse_number(first or part), parse_number(last if dash else first)
        series = _MS if max(low, high) > _MS else 0  # `ms` on either end applies to both.
        numbers = range(series + low % _MS, series + high % _MS + 1)
        if not numbers:
            raise InputError(f"The range {quote(part)} runs backwards; put the lower number first.")
        ranges.append(numbers)
    return ranges


def in_our_order(cards: Sequence[Card], columns: Sequence[int]) -> list[Card]:
    """Reorder another program's deal so that ours, which goes row by row, lays it out the same.

    `columns` has the column that the other program puts each card on. The cards left are the stock.
    """
    rows = [columns[:place].count(column) for place, column in enumerate(columns)]
    dealt = sorted(zip(rows, columns, cards, strict=False))
    return [*(card for _, _, card in dealt), *cards[len(columns) :]]
