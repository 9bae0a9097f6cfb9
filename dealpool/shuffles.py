"""Shuffles: endless sequences of deals, the same on every platform and library version."""

import hashlib
import random
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dealpool.errors import InputError, UnsupportedError, quote
from dealpool.games import Game
from dealpool.games.cards import CLUBS, DIAMONDS, HEARTS, RUN_LENGTH, SPADES, Card
from dealpool.limits import MAX_SEED_CHARACTERS

if TYPE_CHECKING:
    from dealpool.solver.base import Decks

UNIFORM = "uniform"
PYSOLFC = "pysolfc"
LAST_NUMBER = 10**20 - 1

_BLOCK = 64  # shuffles drawn from one hash
_KEY_BYTES = 8
_PLACE_MASK = 0x7F  # room for the places of two decks
_FIRST_PYTHON_NUMBER = 32_000
_NUMBER = re.compile(r"[0-9]{1,20}")


@dataclass(frozen=True)
class Shuffles:
    """The deals of one seed. For a numbered shuffle, the seed is the first game number."""

    game: Game
    name: str
    seed: str

    @classmethod
    def parse(cls, game: Game, name: str | None, seed: int | str | None) -> "Shuffles":
        """Without a seed, uniform shuffles take one from the system and numbers start at 1."""
        if name is not None and name.strip().lower() != UNIFORM:
            first = 1 if seed is None else parse_number(str(seed))
            return cls(game, parse_numbered_shuffle(game, name), str(first))
        text = random.SystemRandom().randbytes(32).hex() if seed is None else str(seed).strip()
        if not 0 < len(text) <= MAX_SEED_CHARACTERS or not text.isprintable():
            raise InputError(
                f"A seed is a number, or text of 1 to {MAX_SEED_CHARACTERS} characters."
            )
        return cls(game, UNIFORM, text)

    @property
    def length(self) -> int | None:
        """How many deals there are, unless they are endless."""
        return None if self.name == UNIFORM else LAST_NUMBER + 1 - int(self.seed)

    def number(self, index: int) -> int | None:
        return None if self.name == UNIFORM else int(self.seed) + index

    def decks(self, start: int, stop: int) -> "Decks":
        import numpy as np

        if self.name == UNIFORM:
            return uniform_decks(self.game, self.seed, start, stop)
        first = int(self.seed)
        return np.array([pysolfc_deck(first + index) for index in range(start, stop)], np.uint8)


def uniform_decks(game: Game, seed: str, start: int, stop: int) -> "Decks":
    """Sort the deck by keys from SHAKE-128. Two keys tie less than once in 10**13 shuffles."""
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


def pysolfc_deck(number: int) -> tuple[Card, ...]:
    """The cards that PySolFC deals for a game number."""
    if number < _FIRST_PYTHON_NUMBER:
        suits = (CLUBS, DIAMONDS, HEARTS, SPADES)
        deck = [suit * RUN_LENGTH + rank for rank in range(RUN_LENGTH) for suit in suits]
        state = number
        for place in range(len(deck) - 1, 0, -1):
            state = (214013 * state + 2531011) % 2**31  # Microsoft's rand(), as in FreeCell
            other = (state >> 16) % (place + 1)
            deck[place], deck[other] = deck[other], deck[place]
    else:
        suits = (CLUBS, SPADES, HEARTS, DIAMONDS)
        deck = [suit * RUN_LENGTH + rank for suit in suits for rank in range(RUN_LENGTH)]
        draw = random.Random(number).random  # the one method that Python promises not to change
        for place in range(len(deck) - 1, 0, -1):
            other = int(draw() * (place + 1))
            deck[place], deck[other] = deck[other], deck[place]
    return tuple(reversed(deck))


def numbered_deck(game: Game, shuffle: str, number: str) -> tuple[Card, ...]:
    parse_numbered_shuffle(game, shuffle)
    return pysolfc_deck(parse_number(number))


def parse_numbered_shuffle(game: Game, name: str) -> str:
    shuffle = name.strip().lower()
    if shuffle == UNIFORM:
        raise InputError(f"Uniform shuffles have no game numbers; {PYSOLFC} has them.")
    if shuffle != PYSOLFC:
        raise InputError(f"There is no shuffle {quote(name)}; choose {UNIFORM} or {PYSOLFC}.")
    if shuffle not in game.numbered_shuffles:
        raise UnsupportedError(f"There are no numbered {shuffle} shuffles of {game.name}.")
    return shuffle


def parse_number(text: str) -> int:
    digits = text.strip().removeprefix("#")
    if not _NUMBER.fullmatch(digits) or not int(digits):
        raise InputError(
            f"{quote(text)} is not a game number, which is 1 or more, up to 20 digits."
        )
    return int(digits)


def parse_numbers(text: str) -> list[range]:
    """Read game numbers and ranges of them, such as `1-100,32000`."""
    ranges = []
    for part in re.sub(r" ?[-\u2013] ?", "-", " ".join(re.split(r"[\s,;]+", text))).split() or [""]:
        first, dash, last = part.partition("-")
        numbers = range(parse_number(first or part), parse_number(last if dash else first) + 1)
        if not numbers:
            raise InputError(f"The range {quote(part)} runs backwards; put the lower number first.")
        ranges.append(numbers)
    return ranges
