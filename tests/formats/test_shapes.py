"""Text in a shape that is no form is refused, and the form that was read is named."""

import json
import random
import re
from itertools import pairwise, zip_longest

import pytest

from dealpool import InputError
from dealpool.formats.fields import table_of
from dealpool.games import GAMES
from dealpool.games.cards import UNSEEN, format_cards
from tests.formats import forms
from tests.formats.forms import dealt, lines, names, random_play, read, rows_of, start

FREECELL, KLONDIKE = GAMES["freecell"], GAMES["klondike3"]


def cut_anywhere(game, table, cards, chance):
    cuts = sorted(chance.sample(range(1, len(cards)), chance.randint(1, 14)))
    return [names(cards[low:high]) for low, high in pairwise([0, *cuts, len(cards)])], []


def dealt_to_other_columns(game, table, cards, chance):
    count, tableau = chance.randint(5, 12), cards[: len(cards) - len(table.stock)]
    return [names(tableau[first::count]) for first in range(count)], [names(table.stock)]


def by_columns(game, table, cards, chance):
    empty = chance.choice([[], [[]], [[":"]]])
    columns = [line for cards in forms.marked(table) for line in ([cards] if cards else empty)]
    return columns, other_piles(game, table, chance)


def by_rows(game, table, cards, chance):
    rows = zip_longest(*forms.marked(table), fillvalue="")
    separator, width = chance.choice([(" ", 4), (" ", 6), ("\t", 0), (",", 0)])
    lines = [[separator.join(f"{cell:^{width}}" for cell in row).rstrip()] for row in rows]
    return lines, other_piles(game, table, chance)


def other_piles(game, table, chance):
    if table.home or table.waste or (table.stock and table.reserve) or chance.random() < 0.5:
        return [
            [line] for line in forms.other_piles(game, table, chance.choice(["Talon", "Stock"]))
        ]
    return [names(table.stock or table.cells or table.reserve)]


def is_another_form(game, writer, tableau, piles):
    """Whether the text has another form's exact shape by chance, so that no reader could tell."""
    opening = game.lay_out(game.deck)
    width, unnamed = len(opening.columns), [line for line in piles if line and ":" not in line[0]]
    lengths = [len(line) for line in (*tableau, *unnamed) if line]
    if writer is by_rows:  # Cells pass for a column, or Scorpion's last row for its stock.
        is_last_row_a_stock = len(tableau) == width + 1 == len(rows_of(opening)) + 1
        return (game.piles.cells and unnamed and len(lengths) == width) or is_last_row_a_stock
    if writer is by_columns:  # An unnamed pile takes the place of a column that was left out.
        return unnamed and len(tableau) == width - 1
    is_wrapped = writer is dealt_to_other_columns and len(set(lengths[:-1])) == 1
    return is_wrapped or width <= len(lengths) <= width + bool(opening.stock)


@pytest.mark.parametrize("name", forms.BUILDING_BASES)
def test_a_ragged_shape_is_refused_or_read_as_the_same_table(name):
    chance, fates = random.Random(name), []
    for _ in range(15):
        game, cards, opening = dealt(name, chance.random())
        _, later = random_play(game, cards, chance, chance.choice([1, 3, 10, 30]))
        is_square = len(rows_of(opening)) == len(opening.columns)
        for writer, table in [
            *((writer, opening) for writer in (cut_anywhere, dealt_to_other_columns) * 2),
            *(
                (writer, table)
                for writer in (by_columns, by_rows) * 2
                for table in (opening, later)
            ),
        ]:
            tableau, piles = writer(game, table, cards, chance)
            if is_another_form(game, writer, tableau, piles):
                continue
            between = [[]] * (len(tableau) >= len(table.columns) and chance.random() < 0.3)
            piles = [line for line in piles if line]
            parts = chance.choice([[*tableau, *between, *piles], [*piles, *between, *tableau]])
            text = "".join(" ".join(line) + "\n" for line in parts)
            readers = [
                lambda: [start(game, text)],  # noqa: B023
                lambda: read(game, text, table_of, stock="first"),  # noqa: B023
            ]
            layout = {by_columns: "columns", by_rows: "rows"}.get(writer)
            if layout and is_square and not any(opening.hidden):  # Little else can tell which.
                readers.append(lambda: [start(game, text, layout=layout)])  # noqa: B023
            for reader in readers:
                try:
                    tables = [table for table in reader() if not isinstance(table, tuple)]
                except InputError:
                    tables = []
                assert [other.key() for other in tables] in ([], [table.key()]), text
                fates.append(bool(tables))
    assert 0.4 < sum(fates) / len(fates) < 0.9


def test_free_cells_on_an_unnamed_ninth_line_are_not_dealt_again():
    _, _, table = dealt("freecell")
    cells = [table.columns[column].pop() for column in (3, 4, 6, 7)]
    with pytest.raises(InputError, match="52 cards on 9 lines are in no form"):
        start(FREECELL, lines([*table.columns, cells]))


@pytest.mark.parametrize("count", [7, 9, 10])
@pytest.mark.parametrize("piles", ["", "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n"])
def test_the_wrong_number_of_columns_is_refused(count, piles):
    _, cards, _ = dealt("freecell")
    [(_, problem)] = read(
        FREECELL, piles + lines(cards[first::count] for first in range(count)), table_of
    )
    assert re.search(f"{count} columns, not 8|{count} lines.*has 8 columns", problem)


def test_rows_that_could_be_columns_are_read_once_the_layout_says_so():
    _, _, table = dealt("freecell")
    table.carry(7, 5, 4)
    assert start(FREECELL, lines(rows_of(table)), layout="rows") == table


@pytest.mark.parametrize("name", ["klondike3", "wasp-4x4", "spider2"])
def test_a_stock_may_stand_above_the_tableau(name, caplog):
    game, cards, table = dealt(name)
    assert read(game, lines([table.stock, *rows_of(table)]), layout="rows", stock="first") == [
        cards
    ]
    assert (
        "the rows of a deal, and its unnamed stock with the first card dealt first" in caplog.text
    )
    assert read(game, lines([table.stock, *table.columns]), layout="columns", stock="first") == [
        cards
    ]


@pytest.mark.parametrize("empty", [0, 2, 7])
def test_a_blank_line_is_an_empty_column(empty, caplog):
    _, cards, table = dealt("freecell")
    table.columns = [[*cards[first::7]] for first in range(7)]
    table.columns.insert(empty, [])
    text = re.sub("(?m)^: ?", "", forms.board(FREECELL, table)) + "\n"
    layout = None if empty == 2 else "columns"  # At an end, it may only set seven rows apart.
    assert read(FREECELL, text * 2, table_of, layout=layout) == [table] * 2
    assert start(FREECELL, text, layout=layout) == table
    assert "with a blank line as an empty column" in caplog.text


def test_each_form_is_named_once_and_a_deal_per_line_is_not(caplog):
    _, cards, table = dealt("freecell")
    assert read(FREECELL, f"{format_cards(cards)}\n" * 2) == [cards] * 2
    assert caplog.messages == []
    texts = [
        lines(table.columns),
        lines([cards[:26], cards[26:]]),
        forms.solvitaire(FREECELL, table).replace("\n", ""),
    ]
    assert read(FREECELL, "\n".join(texts * 2)) == [cards] * 6
    assert [message.partition(" as ")[2] for message in caplog.messages] == [
        "a column per line.",
        "a wrapped list of cards in dealing order.",
        "Solvitaire's JSON.",
    ]


def test_titles_that_look_like_data_are_named(caplog):
    _, cards, table = dealt("klondike3")
    text = f"Game: 90210\nGame: 4711\nMy favourite\n{forms.board(KLONDIKE, table)}"
    assert (read(KLONDIKE, text), start(KLONDIKE, text)) == ([cards], table)
    assert [message[:24] for message in caplog.messages if "title" in message] == [
        "Line 1, 'Game: 90210', i",
        "Line 2, 'Game: 4711', is",
    ] * 2


def test_a_file_in_an_unknown_form_gets_one_message():
    _, cards, table = dealt("klondike3")
    piles = [[], *table.columns, table.stock, [], [], [], []]
    for text in (
        "\n".join(f"{n:2}: {'-'.join(names(pile))}" for n, pile in enumerate(piles)),
        f"{' '.join(map(str, cards))}\n" * 500,
        f"Deal: {format_cards(cards)}\n" * 3,
        f'{{"deck": "{format_cards(cards)}"}}\n' * 3,
    ):
        [(_, problem)] = read(KLONDIKE, text)
        assert "Nothing in the file" in problem
        assert "a column per line" in problem
    *refused, deal = read(KLONDIKE, "junk\n" * 500 + format_cards(cards))
    assert (len(refused), deal) == (200, cards)
    assert "the next 300" in refused[-1][1]


def test_solvitaires_other_spellings():
    _, cards, table = dealt("freecell")
    text = forms.solvitaire(FREECELL, table)
    numbered = re.sub('"([AJQK])', lambda rank: f'"{"_A_________JQK".index(rank[1])}', text)
    for written in (text.lower(), numbered, numbered.lower(), text.replace("S", "s")):
        assert read(FREECELL, written) == [cards]
    _, cards, table = dealt("klondike3")
    record = json.loads(forms.solvitaire(KLONDIKE, table))
    record["tableau piles"] = [["##"] * (len(p) - 1) + p[-1:] for p in record["tableau piles"]]
    assert start(KLONDIKE, record).columns[6] == [UNSEEN] * 6 + table.face_up(6)
    assert start(KLONDIKE, record, cards) == table


def test_a_short_row_on_top_gets_a_message_that_is_true():
    game, cards, _ = dealt("spider4")
    tens = [cards[first : first + 10] for first in range(4, 104, 10)]
    [(_, problem)] = read(game, f"{lines([cards[:4], *tens[:5]])}\n\n{lines(tens[5:])}")
    assert problem.startswith("Its 104 cards on 11 lines are in no form")
