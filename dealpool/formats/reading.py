"""Telling which form a file of deals has, and reading it as a stream of rows."""

from collections.abc import Iterator
from itertools import chain, islice

from dealpool.errors import InputError
from dealpool.formats import documents, numbers, tables
from dealpool.formats.blocks import MOST_BLANKS, Block, Splitter
from dealpool.formats.boards.board import Board, is_card
from dealpool.formats.boards.lines import BoardLine
from dealpool.formats.boards.shapes import FORMS, AmbiguousLayoutError, read_lines
from dealpool.formats.boards.spelling import respelled
from dealpool.formats.boards.stocks import AmbiguousStockError, parse_stock
from dealpool.formats.fields import cards_of, game_of, lacks_suits, text_of
from dealpool.formats.notes import FileNotes
from dealpool.formats.rows import (
    Rejection,
    Row,
    is_blank,
    is_comment,
    note_title,
    suggests_a_deal,
    too_long,
    with_labels,
)
from dealpool.formats.text import Text, TextLine
from dealpool.games import Game
from dealpool.games.cards import DECK, RUN_LENGTH, split_words
from dealpool.games.shuffles import Numbering

_MOST_TITLE_LINES = 200
_MOST_HELD = 200  # unreadable rows that are held back, until a row looks like a deal
_MOST_MISTAKES = 3  # cards that a line may lack or mistype, and still look like a deal


def read_rows(
    text: Text,
    game: Game,
    layout: str | None = None,
    numbering: Numbering | None = None,
    *,
    stock: str | None = None,
    needs_suits: bool = False,
) -> Iterator[Row | Rejection]:
    """The rows of a file. Raises `InputError` at once if the file as a whole cannot be used.

    A deal on several lines is read as one of `game`. `layout` says whether those lines are rows or
    columns, and `stock` which end of an unlabelled stock is dealt first. With a `numbering`, the
    file holds game numbers. If the caller `needs_suits`, a deal in ranks alone is rejected.
    """
    stock = parse_stock(stock)
    if numbering is not None:
        return _started(numbers.read_numbers(text, numbering))
    rows = _read_any_form(text, game, layout, stock)
    return map(_if_it_has_suits, rows) if needs_suits else rows


def _if_it_has_suits(row: Row | Rejection) -> Row | Rejection:
    if isinstance(row, Row) and lacks_suits(row):
        return Rejection(row.line, "Its cards have no suits, and a deal is stored with them.")
    return row


def _read_any_form(
    text: Text, game: Game, layout: str | None, stock: str | None
) -> Iterator[Row | Rejection]:
    preamble: list[TextLine] = []  # the titles and any header, above the first deal
    first_deal = None
    blanks: dict[int, list[TextLine]] = {}  # by their place in the preamble
    notes = FileNotes()
    may_be_json = True
    for line in text:
        if is_blank(line.text) and not line.is_too_long:  # It may part boards, or be a column.
            blanks[len(preamble)] = [*blanks.get(len(preamble), []), line][:MOST_BLANKS]
            continue
        if may_be_json and documents.starts_a_document(line):
            for title in (title for title in preamble if not is_comment(title.text)):
                note_title(notes, title.number, title.text)
            rows = documents.read_document(text, line)
            return _with_one_refusal(_with_forms_noted(rows, notes), game)
        if line.is_too_long or (not is_comment(line.text) and _holds_a_deal(line)):
            first_deal = line
            break
        if not is_comment(line.text):  # Only titles may stand above a JSON document.
            may_be_json &= BoardLine.split(line.text).is_title and not tables.find_header([line])
        # What looks like a comment may turn out to be a table's header or one of its rows.
        if not is_comment(line.text) or suggests_a_deal(line.text) or tables.find_header([line]):
            preamble.append(line)
        if len(preamble) == _MOST_TITLE_LINES:
            break
    if not preamble and not first_deal:
        raise InputError("The input holds no deals.")
    text.put_back(sorted([*preamble, *chain(*blanks.values()), *filter(None, [first_deal])]))
    if header := tables.find_header(preamble):
        return tables.read_table(text, header)
    if not (first_deal and (first_deal.is_too_long or _is_object(first_deal))):
        tables.refuse_other_header(preamble, first_deal)
    rows = _started(_read_plain(text, game, layout, stock, notes))
    return _with_one_refusal(_with_forms_noted(rows, notes), game)


def _with_forms_noted(
    rows: Iterator[Row | Rejection], notes: FileNotes
) -> Iterator[Row | Rejection]:
    for row in rows:
        if isinstance(row, Row) and row.board and (form := row.board.form):
            notes.add(form, f"The cards from line {row.line} on are read as {form}.")
        yield row


def _with_one_refusal(rows: Iterator[Row | Rejection], game: Game) -> Iterator[Row | Rejection]:
    """The rows; but a file in which none looks like a deal gets one rejection, not one per line."""
    held: list[Row | Rejection] = []
    count = 0
    for row in rows:
        if _looks_like_a_deal(row, game):
            if count > len(held):
                held[-1] = _refusal(
                    held[-1], game, f"Neither this row nor the next {count - len(held):,}"
                )
            yield from chain(held, [row], rows)
            return
        count += 1
        if count <= _MOST_HELD:
            held.append(row)
    yield from [_refusal(held[0], game, "Nothing in the file")] if count > 1 else held


def _looks_like_a_deal(row: Row | Rejection, game: Game) -> bool:
    if isinstance(row, Rejection) or row.board:
        return isinstance(row, Row) or row == too_long(row.line)  # A long row may be a deal.
    text = (text_of(row, "cards") or "").partition("#")[0]
    words = split_words(respelled(text))
    may_be_ranks = lacks_suits(row) and (game.clears or "game" in row.fields)
    cards = len(words) if may_be_ranks else sum(map(is_card, words))
    has_other_words = cards % len(DECK) == 0 and cards < len(words)  # as in "Deal 1: 7H 2S ..."
    fewest = RUN_LENGTH if "game" in row.fields else min(len(DECK), len(game.deck))
    return numbers.is_in_digits(text) or (cards >= fewest - _MOST_MISTAKES and not has_other_words)


def _refusal(first: Row | Rejection, game: Game, subject: str) -> Rejection:
    """One rejection for many rows, with the cause of the first. `subject` names those rows."""
    cause = first.problem if isinstance(first, Rejection) else ""
    if isinstance(first, Row):
        try:
            cards_of(first, game_of(first, game))
        except InputError as error:
            cause = str(error)
    forms = "" if FORMS in cause else f" Write JSON or CSV with a field named cards, or {FORMS}."
    return Rejection(
        first.line, f"{cause} {subject} is in a form that dealpool reads.{forms}".strip()
    )


def _holds_a_deal(line: TextLine) -> bool:
    return _is_object(line) or suggests_a_deal(line.text)


def _is_object(line: TextLine) -> bool:
    return line.text.lstrip().startswith("{")


def _started(rows: Iterator[Row | Rejection]) -> Iterator[Row | Rejection]:
    """The same rows, with the first already read, so that an unusable file is refused now."""
    first = list(islice(rows, 1))
    if not first:
        raise InputError("The input holds no deals.")
    return chain(first, rows)


def _read_plain(
    text: Text, game: Game, layout: str | None, stock: str | None, notes: FileNotes
) -> Iterator[Row | Rejection]:
    """The rows of a file with no header: a deal per line, block of lines or JSON object."""
    items = Splitter(game, notes).split(map(_read_line, text))
    for place, item in enumerate(items):
        if isinstance(item, Row | Rejection):
            yield item
            continue
        try:
            yield _read_text(item, game, layout, stock)
        except InputError as error:
            if isinstance(error, AmbiguousLayoutError | AmbiguousStockError) and not place:
                raise  # The whole file needs an option.
            yield Rejection(item.number, str(error))


def _read_line(line: TextLine) -> Row | Rejection | TextLine:
    """The row of a line of JSON, or of one that is too long. Other lines are left as they are."""
    if line.is_too_long:
        return too_long(line.number)
    if _is_object(line):
        return documents.read_object(line)
    return with_labels(Row(line.number, {"cards": line.text}), line.labels) if line.labels else line


def _read_text(item: Block | TextLine, game: Game, layout: str | None, stock: str | None) -> Row:
    if isinstance(item, Block):
        lines, is_whole = item.lines, item.size >= len(game.deck)
        is_number = not is_whole and all(numbers.is_game_number(n.text) for n in item.filled())
    else:
        is_number = numbers.is_game_number(item.text)
        if not (is_number or "?" in item.text or "<" in item.text):  # Such marks make it a board.
            return Row(item.number, {"cards": item.text})
        lines = [BoardLine.split(item.text)]
    if is_number:
        raise InputError("It looks like a game number; name its shuffle with --shuffle.")
    read = read_lines(lines, game, layout, stock)
    if isinstance(read, Board):
        return Row(item.number, {}, read)
    return Row(item.number, {"cards": read})
