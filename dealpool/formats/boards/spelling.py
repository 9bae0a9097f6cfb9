"""Cards as people write them outside our notation: `0H`, `Queen of Hearts`, or a rank alone."""

import re
from collections import Counter

from dealpool.errors import InputError
from dealpool.games.cards import RANKS, SUITS

BARE_RANKS = frozenset({*RANKS, "10"})

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANK_OF_WORD = dict(zip(_RANK_NAMES.upper().split(), RANKS, strict=True)) | {"0": "T"}
_OTHER_SPELLING = re.compile(
    rf"""\b (?: (10|[{RANKS}]|{_RANK_NAMES.replace(" ", "|")}) \ of\ (club|diamond|heart|spade)s?
              | (0) ([{SUITS}]) ) \b""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_ONLY_RANKS = re.compile(rf"(?:\W*+(?:10|[{RANKS}])\b)++[\s,;\"'\]]*+", re.IGNORECASE | re.ASCII)


def respelled(text: str) -> str:
    """The text with its cards in our notation. Each keeps its width, so a drawing stays aligned."""

    def ours(card: re.Match[str]) -> str:
        rank, suit = filter(None, card.groups())
        return (_RANK_OF_WORD.get(rank.upper(), rank) + suit[0]).ljust(len(card[0]))

    return _OTHER_SPELLING.sub(ours, text)


def is_only_ranks(text: str) -> bool:
    return bool(_ONLY_RANKS.fullmatch(text))


def with_suits(words: list[str], seen: Counter[str]) -> list[str]:
    """Give each bare rank the next suit of CDHS. `seen` counts the ranks of the deal so far."""
    cards = []
    for word in words:
        if (rank := word.strip("<>").replace("10", "T")) in BARE_RANKS:
            if seen[rank] == len(SUITS):
                raise InputError(f"It has more than {len(SUITS)} cards of the rank {rank}.")
            cards.append(word.replace(word.strip("<>"), rank + SUITS[seen[rank]]))
            seen[rank] += 1
        else:
            cards.append(word)
    return cards
