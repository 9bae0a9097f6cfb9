"""The layout of a clearing game as numbers, so that one compiled program serves every shape.

The numbers are the rules file's own, or nearly, so that the kit can write them too.
"""

from typing import NamedTuple

from dealpool.games.rules import Rules
from dealpool.games.shape import CARD_WIDTH
from dealpool.kernels.jit import inlined
from dealpool.limits import MAX_PICTURE_SIDE


class Form(NamedTuple):
    """A layout. It leads the words of each door's driver, and the game's one house rule follows."""

    is_picture: bool
    hides_cards: bool
    """Whether the picture has a `#`, or some column a face-down card."""
    lines: tuple[int, ...]
    """`MAX_PICTURE_SIDE` numbers, padded with zeros: each column's height or, for each line of a
    picture, a word with a bit for each character that is no space. Bit 0 is the leftmost."""


def form_of(rules: Rules) -> Form:
    picture, columns = rules.layout.picture, rules.columns
    lines = [
        sum(1 << at for at, mark in enumerate(line) if mark != " ") for line in picture.splitlines()
    ] or [*columns.heights]
    padding = [0] * (MAX_PICTURE_SIDE - len(lines))
    return Form(bool(picture), "#" in picture or any(columns.face_down), (*lines, *padding))


@inlined
def line_of(form: Form, number: int) -> int:
    """A line of the layout as a picture has it, even if it is of columns. Past the last it is 0."""
    if form.is_picture:
        return form.lines[number] if number < MAX_PICTURE_SIDE else 0
    line = offset = 0
    for height in form.lines:
        if height > number:
            line |= 1 << offset
        offset += CARD_WIDTH
    return line
