"""Deals as digits: game numbers, and the three digits per card that ShootMe's solver uses."""

import re
from collections.abc import Iterator

from dealpool.errors import InputError, quote
from dealpool.formats.rows import Rejection, Row, is_blank, is_comment, too_long
from dealpool.formats.text import Text
from dealpool.games.cards import DECK, RANKS, RUN_LENGTH, SUITS, Card, format_cards
from dealpool.games.shuffles import Numbering

_GAME_NUMBER = re.compile(r"#?(ms)?[0-9]{1,20}", re.IGNORECASE)  # 617, #617 or ms617
_TRIMMINGS = re.compile(r"[.,]0{1,2}$|[.,'\s](?=[0-9]{3}\b)")  # the , and .00 of 32,000.00
_HEADINGS = ("number", "numbers")
_DIGITS_PER_CARD = 3
_AROUND_DIGITS = " \t\n,;\"'"
_DIGITS = re.compile(f"[0-9]{{{2 * len(DECK)},}}")  # long enough to be meant as a deal


def plain_number(text: str) -> str:
    """A number without the separators and decimals that a spreadsheet may have given it."""
    return _TRIMMINGS.sub("", text)


def is_game_number(text: str) -> bool:
    return bool(_GAME_NUMBER.fullmatch(text.strip()))


def read_numbers(text: Text, numbering: Numbering) -> Iterator[Row | Rejection]:
    for line in text:
        cell = re.split(r"\s#", line.text.strip())[0].strip(" \t,;\"'")
        number = plain_number(cell)
        is_skipped = is_blank(line.text) or is_comment(line.text) or cell.lower() in _HEADINGS
        if line.is_too_long:
            yield too_long(line.number)
        elif is_game_number(number) or not is_skipped:
            try:
                cards, spelled = format_cards(numbering.deck(number)), numbering.spelled(number)
            except InputError as error:
                yield Rejection(line.number, str(error))
            else:
                fields = {"cards": cards, "shuffle": numbering.name, "number": spelled}
                yield Row(line.number, fields)


def is_in_digits(text: str) -> bool:
    return bool(_DIGITS.fullmatch(text.strip(_AROUND_DIGITS)))


def read_digits(text: str) -> list[Card] | None:
    """The cards of ShootMe's form, where 014 is the ace of spades; None for other text."""
    if not is_in_digits(text):
        return None
    digits = text.strip(_AROUND_DIGITS)
    if len(digits) % _DIGITS_PER_CARD:
        raise InputError(f"It has {len(digits)} digits, but each card takes {_DIGITS_PER_CARD}.")
    cards = []
    for word in re.findall("...", digits):
        rank, suit = int(word[:2]) - 1, int(word[2]) - 1
        if rank not in range(len(RANKS)) or suit not in range(len(SUITS)):
            raise InputError(f"{quote(word)} is not a rank of 01 to 13 and a suit of 1 to 4.")
        cards.append(suit * RUN_LENGTH + rank)
    return cards
