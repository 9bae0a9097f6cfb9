"""One game that a player has played."""

import hashlib
from typing import NamedTuple

_HASH_BYTES = 10


class Result(NamedTuple):
    key: str
    """The same for all of a player's tries at a deal, and for a row that is sent again."""
    deal_id: str
    player: str | None
    """A hash of the player's name."""
    won: bool
    time: float | None
    """In seconds since 1970."""

    @classmethod
    def of(
        cls, deal_id: str, won: bool, name: str | None, time: float | None, row: str
    ) -> "Result":
        """Make a result. Its key hashes the deal with the player's name or, if none, with `row`."""
        player = None if name is None else hashed(name)
        return cls(
            hashed(f"{deal_id}:{player or ''}:{'' if player else row}"), deal_id, player, won, time
        )

    def is_before(self, other: "Result") -> bool:
        """Whether this was played earlier. False if either time is missing."""
        return self.time is not None and other.time is not None and self.time < other.time


def hashed(text: str) -> str:
    data = text.encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=_HASH_BYTES, person=b"dealpool").hexdigest()
