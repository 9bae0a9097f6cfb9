"""One line of text of a board: its cards, and any *label*, such as `Stock:` or a column's colon."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import GONE, Board, built_up_to, is_card, read_card, unseen
from dealpool.formats.boards.spelling import BARE_RANKS, respelled
from dealpool.games.cards import Card, split_words

COLUMN = ":"
"""The label of a line that begins with a bare colon."""

_PILES = {  # each label as it is written, and the `Board` field that it names
    **dict.fromkeys(("foundations", "foundation", "founds"), "home"),
    **dict.fromkeys(("freecells", "free cells", "cells", "fc"), "cells"),
    **dict.fromkeys(("talon", "stock"), "stock"),
    "waste": "waste",
    "reserve": "reserve",
    "removed": "removed",
    "passes": "passes",
    "": COLUMN,
}
_LABEL = re.compile(r'[\s"]*+([a-z]++(?: [a-z]++)?|) *+:', re.IGNORECASE)  # Free cells: or a colon
_NO_CARD = re.compile(r"[-*_]+|[CDHS]-0")  # an empty cell or foundation: - or H-0
_TOP = re.compile(r"([CDHS])-(\w{1,2})")  # a foundation's top card: H-5
_COUNT = re.compile(r"([0-9]{1,4})( CARDS?)?")  # 24 or 24 CARDS


class Placed(NamedTuple):
    card: Card
    is_marked: bool
    """Whether it is marked as face down, as in `<7H>`."""


class BoardLine(NamedTuple):
    text: str
    label: str | None
    """The `Board` field that it names, or `COLUMN`."""
    words: list[str]

    @classmethod
    def split(cls, text: str) -> "BoardLine":
        text = respelled(text.partition("#")[0]).rstrip()
        found = _LABEL.match(text)
        if found and found[1].lower() in _PILES:
            return cls(text, _PILES[found[1].lower()], split_words(text[found.end() :]))
        return cls(text, None, split_words(text))

    @property
    def is_blank(self) -> bool:
        return not (self.label or self.words)

    @property
    def names_a_pile(self) -> bool:
        return self.label not in (None, COLUMN)

    @property
    def is_only_ranks(self) -> bool:
        """Whether it has cards, and none has a suit."""
        known = {word.strip("<>") for word in self.words} - {GONE, "?", "??"}
        return bool(self.words) and known <= BARE_RANKS

    @property
    def is_title(self) -> bool:
        """Whether it is a title: it has no label, and fewer than half of its words are cards."""
        cards = sum(is_card(word.strip("<>")) for word in self.words)
        cards += self.words.count(GONE) * (len(self.words) > 1)
        has_ranks = self.is_only_ranks and self.words != [GONE]
        return self.label is None and not has_ranks and 2 * cards < len(self.words) + (not cards)

    @property
    def size(self) -> int:
        """How many cards it accounts for."""
        try:
            return 0 if self.label == "passes" else len(self.cards())
        except InputError:
            return len(self.words) - self.words.count(GONE)

    def cards(self) -> list[Card]:
        """Its pile's cards. `Stock: 24` is 24 unknown ones, and a foundation's 3H is AH to 3H."""
        if self.label == "home":
            return built_up_to(self.tops())
        words = [word.strip("<>") for word in self.words]
        if self.label in ("stock", "waste", "reserve") and (
            count := _COUNT.fullmatch(" ".join(words))
        ):
            return unseen(int(count[1]))
        if self.label:
            words = [word for word in words if not _NO_CARD.fullmatch(word)]
        return [*map(read_card, words)]

    def tops(self) -> list[Card]:
        """The foundations' top cards."""
        words = (word.strip("<>") for word in self.words)
        return [read_card(_TOP.sub(r"\2\1", w)) for w in words if not _NO_CARD.fullmatch(w)]

    def placed(self) -> list[Placed]:
        """The cards of a column or a row, each with its face-down mark."""
        words = [word for word in self.words if not (self.label and _NO_CARD.fullmatch(word))]
        return [Placed(read_card(word.strip("<>")), word[0] == "<") for word in words]

    def count_of_passes(self) -> int:
        if not (count := _COUNT.fullmatch(" ".join(self.words))):
            raise InputError("Passes: takes a number, the turns of the waste that are left.")
        return int(count[1])


def named_piles(lines: Iterable[BoardLine]) -> dict[str, BoardLine]:
    """The lines that name a pile, by the `Board` field that each names."""
    piles: dict[str, BoardLine] = {}
    for line in lines:
        if line.names_a_pile and piles.setdefault(str(line.label), line) is not line:
            raise InputError(f"It has two lines like {quote(line.text.strip())}.")
    return piles


def add_piles(board: Board, piles: dict[str, BoardLine]) -> None:
    for name, line in piles.items():
        setattr(board, name, line.count_of_passes() if name == "passes" else line.cards())
    if "home" in piles:
        board.tops = piles["home"].tops()
