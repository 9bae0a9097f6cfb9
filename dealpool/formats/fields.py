"""Reading a row's fields, which are typed in JSON and all text in CSV."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from dealpool.deals.labels import parse_tag
from dealpool.deals.own_games import agreed, read_own_game
from dealpool.errors import InputError, quote
from dealpool.formats.boards import fitting
from dealpool.formats.boards.spelling import is_only_ranks, respelled, with_suits
from dealpool.formats.numbers import plain_number, read_digits
from dealpool.formats.rows import Row
from dealpool.games import Game, is_own, parse_game
from dealpool.games.cards import Card, format_cards, split_words
from dealpool.games.table import Table
from dealpool.unicode import normalized

# Words for true and false, including those that spreadsheets save in other languages.
TRUE = {"true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
FALSE = {"false", "no", "n", "f", "0", "falsch", "faux", "falso", "onwaar"}
_MOST_DIGITS = 9
_WHOLE_NUMBER = re.compile(rf"([0-9]{{1,{_MOST_DIGITS}}})([.,]0*)?")  # 7 or 7.0


def text_of(row: Row, name: str) -> str | None:
    """A field as text. A list is joined by spaces, and a spreadsheet's leading `'` is dropped."""
    value = row.fields.get(name)
    if value is None:
        return None
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.strip().removeprefix("'")


def game_of(row: Row, default: Game, known: Mapping[str, Game] | None = None) -> Game:
    """The game that a row names. A user's own is in the row itself, the default, or `known`."""
    if (name := text_of(row, "game")) is None:
        return default
    if not is_own(name := normalized("NFKC", name)):
        return parse_game(name)
    name = name.lower()
    given = default if default.name == name else None
    if rules := text_of(row, "rules"):
        return agreed(given, read_own_game(name, rules, text_of(row, "fit") or ""), "--game")
    return given or (known or {}).get(name) or parse_game(name)


def cards_of(row: Row, game: Game) -> tuple[Card, ...]:
    """The row's cards in dealing order. If it holds a board, no move may have been made."""
    if row.board is not None:
        if cards := fitting.deal_of(game, table_of(row, game), row.board):
            return cards
        raise InputError("It is a position in the middle of a game, but a deal is an opening.")
    text = text_of(row, "cards")
    if text is None:
        raise InputError("It has no cards; each deal needs a field or column of that name.")
    text = respelled(text.partition("#")[0])
    if is_only_ranks(text) and game.clears:
        text = " ".join(with_suits(split_words(text), Counter()))
    digits = read_digits(text)
    return game.parse_deal(text if digits is None else format_cards(digits))


def lacks_suits(row: Row) -> bool:
    """Whether the row gives only the ranks of its cards."""
    if row.board:
        return row.board.lacks_suits
    return is_only_ranks((text_of(row, "cards") or "").partition("#")[0])


def table_of(row: Row, game: Game) -> Table:
    """The row's position: its board, or else its deal laid out. Every card must be known."""
    if row.board is None:
        return game.lay_out(cards_of(row, game))
    table = fitting.fit(game, row.board)
    fitting.check_all_seen(table)
    return table


def flag_of(row: Row, name: str) -> bool:
    word = (text_of(row, name) or "false").lower()
    if word not in TRUE and word not in FALSE:
        raise InputError(f"Its {name} must be true or false, not {quote(word)}.")
    return word in TRUE


def integer_of(row: Row, name: str) -> int | None:
    value = row.fields.get(name)
    if value is None or (type(value) is int and 0 <= value < 10**_MOST_DIGITS):
        return value
    text = str(text_of(row, name))
    if not (number := _WHOLE_NUMBER.fullmatch(text)):
        raise InputError(f"Its {name} must be a whole number, not {quote(text)}.")
    return int(number[1])


def game_number_of(row: Row) -> str | None:
    text = text_of(row, "number")
    return text and plain_number(text)


def tags_of(row: Row) -> list[str]:
    """The row's tags, from a list, a JSON list in a cell, or words between commas or semicolons."""
    value: Any = row.fields.get("tags", [])
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            raise InputError(f"Its tags, {quote(value)}, are not a JSON list.") from None
    elif not isinstance(value, list | dict):
        value = [tag for tag in re.split("[,;]", str(value)) if tag.strip()]
    if not isinstance(value, list) or not all(isinstance(tag, str | int) for tag in value):
        raise InputError("Its tags must be a list of text.")
    return [parse_tag(str(tag)) for tag in value]
