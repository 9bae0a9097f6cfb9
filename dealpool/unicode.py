"""Unicode's normal forms, for text of any length that a user may send."""

import unicodedata
from typing import Literal

from dealpool.errors import InputError, quote

_MOST_ACCENTS = 30  # on one letter, as in Unicode's Stream-Safe Text Format


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Refuses a long run of accents, since `unicodedata` sorts one in quadratic time."""
    run = 0
    for character in "" if text.isascii() else text:
        run = run + 1 if unicodedata.combining(unicodedata.normalize("NFKD", character)[0]) else 0
        if run > _MOST_ACCENTS:
            raise InputError(f"{quote(text)} has more than {_MOST_ACCENTS} accents on one letter.")
    return unicodedata.normalize(form, text)
