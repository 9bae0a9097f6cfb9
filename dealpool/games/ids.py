"""Deal ids: a hash of the game and the cards alone, so the same in every pool."""

import hashlib
import re

from dealpool.errors import InputError, quote

ID_LENGTH = 13

_CROCKFORD = "0123456789abcdefghjkmnpqrstvwxyz"
_BITS_PER_CHARACTER = 5
_SHIFTS = [256 - _BITS_PER_CHARACTER * (place + 1) for place in range(ID_LENGTH)]
_LOOK_ALIKES = str.maketrans("ilo", "110", "-")
_ID = re.compile(f"[{_CROCKFORD}]{{1,{ID_LENGTH}}}")


def deal_id(game: str, cards: str) -> str:
    """The first 65 bits of the SHA-256 of `game:cards`, in base 32. Spell both as on output."""
    digest = int.from_bytes(hashlib.sha256(f"{game}:{cards}".encode()).digest())
    return "".join([_CROCKFORD[(digest >> shift) % len(_CROCKFORD)] for shift in _SHIFTS])


def parse_id(text: str) -> str:
    """Read an id as Crockford's base 32 is read: in any case, with O for 0 and I or L for 1."""
    spelled = text.strip().lower().translate(_LOOK_ALIKES)
    if not _ID.fullmatch(spelled):
        raise InputError(
            f"{quote(text)} is not a deal id, which has {ID_LENGTH} letters and digits."
        )
    return spelled
