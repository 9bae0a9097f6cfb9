"""Labels on deals."""

import unicodedata

from dealpool.errors import InputError, quote
from dealpool.limits import MAX_TAG_CHARACTERS
from dealpool.unicode import normalized

BUILT_IN_LABELS = ("early-stock",)
"""Those that a family sets by proof, and no person does."""

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def parse_tag(text: str) -> str:
    """Check a label, and give it trimmed and in the Unicode form that is stored."""
    tag = normalized("NFC", text.strip())
    if not tag:
        raise InputError("A tag cannot be empty.")
    if len(tag) > MAX_TAG_CHARACTERS:
        raise InputError(f"The tag has {len(tag):,} characters; the limit is {MAX_TAG_CHARACTERS}.")
    if any(unicodedata.category(character) in _UNPRINTABLE for character in tag):
        raise InputError(f"The tag {quote(tag)} has a line break or another control character.")
    return tag


def tag_command(label: str) -> str:
    """For advice: the command that gives deals this label."""
    if label in BUILT_IN_LABELS:
        return f"dealpool tag --detect {label}"
    return "dealpool tag ID --add LABEL"
