"""Deals and positions over many lines, and as other programs write them."""

import io
import json
import random
import re
import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealpool import InputError
from dealpool.formats.boards.board import UNSEEN
from dealpool.formats.fields import table_of
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import format_cards, rank_of, suit_of
from dealpool.games.shuffles import PYSOLFC
from dealpool.games.table import Table
from dealpool.play.asking import ask
from tests.formats import forms
from tests.formats.forms import WHOLE_FORMS, dealt, lines, random_play, read, rows_of, start


def wrapped(cards, width):
    return lines(cards[first : first + width] for first in range(0, len(cards), width))


def has_an_unclear_stock(game, table):
    """With two decks, after the first pass, either copy of a card may be the one that has left."""
    opening = game.lay_out(game.deck)
    is_first_pass = table.passes is not None and table.passes == opening.passes
    has_lost_cards = len(table.waste + table.stock) < len(opening.stock)
    is_known = is_first_pass or not (has_lost_cards and table.stock)
    return game.has_repeats and game.piles.waste and not is_known


@pytest.mark.parametrize("name", forms.BUILDING_GAMES)
def test_positions_from_random_play_come_back_from_every_form(name):
    chance = random.Random(name)
    for moves in (0, 1, 5, 20, 60):
        game, cards, _ = dealt(name, chance.random())
        _, table = random_play(game, cards, chance, moves)
        texts = [text for form in WHOLE_FORMS if (text := form(game, table))]
        for text in texts:
            assert start(game, text).key() == table.key(), text
        for text in texts:
            assert start(game, text, cards).key() == table.key(), text
        if has_an_unclear_stock(game, table):
            with pytest.raises(InputError, match="does not show what is left in the stock"):
                start(game, forms.seen_record(game, table), cards)
        else:
            assert start(game, forms.seen_record(game, table), cards).key() == table.key()
        tables = read(game, "\n\n".join(texts[1:3] * 2), table_of)
        assert [other.key() for other in tables] == [table.key()] * 4


@pytest.mark.parametrize("name", forms.BUILDING_BASES)
def test_a_deal_over_many_lines(name):
    game, cards, table = dealt(name)
    unsunk = Table.dealt(cards, game.rules.columns.heights, table.hidden)  # Kings lie as dealt.
    rows, rest, text = lines(rows_of(unsunk)), lines([unsunk.stock]), format_cards(cards)
    shapes = [
        f"{rows}\n{rest}".rstrip(),
        f"My deal, 3 May\n\n{rows}\n\n{rest}",
        *(wrapped(cards, width) for width in (1, 4, 8, 10, 13, 26)),
        textwrap.fill(text.lower().replace("t", "10").replace(" ", ", "), 72),
    ]
    for shape in shapes:
        for between in ("\n", "\n\n", "\nGame two\n"):
            assert read(game, between.join([shape] * 3), layout="rows") == [cards] * 3, shape
        assert start(game, shape, layout="rows") == table
    columns = lines([*unsunk.columns, table.stock])
    if unsunk.stock != table.stock:  # Beside columns, only a stock may go without its name.
        columns = "\n".join([lines(unsunk.columns), *forms.other_piles(game, table)])
    assert (
        read(game, f"{columns}\n{text}\n{columns}", layout="columns", stock="first") == [cards] * 3
    )
    for encoding, ending in (("utf-16", "\r\n"), ("utf-8-sig", "\r")):
        written = forms.board(game, replace(table, columns=unsunk.columns))
        saved = written.replace("\n", f" {ending}").encode(encoding)
        assert read(game, saved) == [cards]
        assert start(game, io.BytesIO(saved)) == table


def test_only_seven_lines_of_seven_need_a_layout():
    game, cards, table = dealt("scorpion")
    with pytest.raises(InputError, match="--layout rows or --layout columns"):
        read(game, lines([*table.columns, table.stock]))
    assert read(game, forms.bare_board(game, table).replace("Talon:", ""), stock="first") == [cards]
    rows = [*map(" ".join, zip(*forms.marked(table), strict=True)), lines([table.stock])]
    assert read(game, "\n".join(rows)) == [cards]
    for name in ("yukon", "freecell", "klondike3", "spider1"):
        game, cards, table = dealt(name)
        for piles in (table.columns, rows_of(table)):
            assert read(game, lines([*piles, table.stock]), stock="first") == [cards]


def test_cards_in_seven_lines_are_rows_and_say_so(caplog):
    game, cards, table = dealt("scorpion")
    assert ask(wrapped(cards, 7), "", game.name, None, None).deal == cards
    assert "read as rows" in caplog.text
    columns = f"{lines(table.columns)}\nStock: {lines([table.stock])}"
    assert ask(columns, "", game.name, None, "columns").deal == cards
    game, cards, table = dealt("freecell")
    assert ask(lines(table.columns), "", game.name, None, None).deal == cards


def test_a_later_position_is_never_taken_for_a_deal():
    game, _, table = dealt("freecell")
    table.carry(0, 6, 5)
    assert read(game, lines(table.columns), table_of) == [table]
    ((_, problem),) = read(game, lines(table.columns))
    assert "middle of a game" in problem


def test_rows_as_long_as_a_deals_are_read_where_they_stand():
    game, _, table = dealt("spider1")
    table.carry(3, 5, 8)
    assert start(game, forms.screen(game, table)) == table


def test_digits():
    game, cards, _ = dealt("klondike3")
    digits = "".join(f"{rank_of(card) + 1:02}{suit_of(card) + 1}" for card in cards)
    results = read(game, f"{digits}\n{digits[1:]}\n141{digits[3:]}\n'{digits}")
    assert results[::3] == [cards, cards]
    assert ("155 digits" in results[1][1], "'141' is not" in results[2][1]) == (True, True)


def test_game_numbers():
    game = GAMES["scorpion"]
    text = '# mine\nNumber\n#ms5\n 37 # good\n\n"1,234";\n#00100000\nms100000\nfive\n0\n'
    *decks, (five, _), (zero, _) = read(game, text, numbering=PYSOLFC)
    assert decks == [PYSOLFC.deck(number) for number in ("5", "37", "1234", "100000", "ms100000")]
    assert (five, zero) == (9, 10)
    assert "--shuffle" in read(game, "37\n38\n")[0][1]


def test_a_bad_block_costs_no_good_one():
    game, cards, table = dealt("freecell")
    good, record = lines(table.columns), forms.solvitaire(game, table).replace("\n", "")
    for bad, cause in (
        (good[3:], "is missing"),
        (f"XX {good[3:]}", "'XX' is not a card"),
        (record.replace("],", "]", 1), "not valid JSON"),
        (record.replace("[", "[" + " " * 80_000, 1), "64 KiB"),
    ):
        first, (line, problem), *_, last = read(game, f"{record}\n\n{bad}\n\n{good}")
        assert (first, line, last) == (cards, 3, cards)
        assert cause in problem


def test_all_faults_are_told_at_once():
    board = "Foundations: H-Q C-K D-K S-9\nFC: KH\n: KS QS KH\n: <JS> 9S\n:\n:\n:\n:\n:"
    with pytest.raises(InputError) as error:
        start(GAMES["freecell"], board)
    assert str(error.value) == (
        "This cannot be a position of freecell: it has 7 columns, not 8 (write an empty one as a "
        "colon); column 2 has 1 face down, but is dealt none; KH and 9S are there twice; "
        "TS is missing."
    )


def changed(name, change):
    game, _, table = dealt(name)
    record = json.loads(forms.solvitaire(game, table))
    change(record, record["tableau piles"])
    return game, record


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("yukon", lambda r, _: r.update(foundations=["AH", "3H"]), "a foundation skips 2H"),
        ("yukon", lambda r, p: r.update(stock=[p[6].pop()]), "deals none"),
        ("yukon", lambda r, p: r.update(waste=[p[6].pop()]), "it has a waste"),
        ("yukon", lambda _, p: p[6].reverse(), "a face-down card lies on a face-up one"),
        ("wasp", lambda r, p: p[6].append(r["stock"].pop()), "the stock has 2 cards"),
        ("wasp", lambda r, p: r.update(foundations=[p[6].pop()]), "not whole runs"),
        ("spider1", lambda r, p: p[6].append(r["stock"].pop()), "the stock has 49 cards"),
        ("freecell-1cell", lambda r, p: r.update(cells=[p[0].pop(), p[1].pop()]), "fills 2 cells"),
        ("klondike1", lambda r, p: p[0].extend([r["stock"].pop() for _ in "123"]), "sequence"),
        ("klondike1", lambda r, _: r.update(passes=1), "does not limit"),
        ("klondike3-3pass", lambda r, _: r.update(passes=3), "allows 2"),
        ("klondike3-3pass", lambda r, _: r.update(passes=None, waste=[r["stock"].pop()]), "passes"),
    ],
)
def test_what_a_game_cannot_have(name, change, fault):
    with pytest.raises(InputError, match=fault):
        start(*changed(name, change))


def test_a_finished_run_is_buried_only_where_play_can_bury_it():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    with pytest.raises(InputError, match="a finished run lies under other cards in column 1"):
        start(GAMES["spider1"], f": {run} KS\n: {run[3:]}" + "\n:" * 8)
    table = start(GAMES["wasp"], f": {run} KH\n: {run[3:].replace('S', 'H')}" + "\n:" * 5)
    assert len(table.columns[0]) == 14


def test_another_variants_deal_is_refused_by_its_name():
    for name in GAMES:
        game, _, table = dealt(name)
        plain = GAMES[game.base]
        if table.hidden != plain.lay_out(plain.deck).hidden:
            with pytest.raises(InputError, match=f"laid out as in {game.base}-.*{name[-3:]}"):
                start(plain, forms.board(game, table))


@pytest.mark.parametrize("name", BASE_GAMES)
def test_a_position_of_another_deal_does_not_fit(name):
    game, cards, _ = dealt(name)
    _, table = random_play(game, cards, random.Random(1), 6)
    for form in (forms.seen_record, forms.full_record if game.shape else forms.board):
        with pytest.raises(InputError, match="cannot be a position of this deal"):
            start(game, form(game, table), dealt(name, seed=1)[1])


def test_unknown_cards_survive_reading_and_get_no_verdict():
    game, cards, table = dealt("yukon")
    screen = re.sub("<..>", " ?? ", forms.screen(game, table).partition("\nFound")[0])
    for text in (screen, forms.seen_record(game, table)):
        read_back = start(game, text)
        assert read_back.hidden == table.hidden
        assert read_back.columns[6] == [UNSEEN] * 6 + table.face_up(6)
        assert read(game, text, table_of) == [
            (1, "21 cards are unknown, and a verdict needs them all.")
        ]
        assert start(game, text, cards) == table


def test_a_position_has_a_limit():
    for position in (":\n" * 40_000, {"columns": [{"down": 10**9}]}, {"columns": [[]] * 30_000}):
        with pytest.raises(InputError, match=r"64 KiB|from 0 to 104"):
            start(GAMES["yukon"], position)


SCRAPS = [
    *':<>?-#,"{}[]\n\t 0',
    *("??", "AS", "KH ", "\n:\n", "\n\n", "H-5", "S-0", "null", "-1", "1e9", "true", "[[]]", "\0"),
    *("Talon:", "\nFC: ", "\nFounds: ", "\nPasses: ", "\nWaste: 9", "\nStock: 999", "\N{SNOWMAN}"),
]
EDITS = st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 3, 6, 40]), st.sampled_from(SCRAPS))
JSON = st.recursive(
    st.sampled_from([None, True, -1, 3, 1.5, "", "AS", "as", "??", "S", "AS 2S"]),
    lambda inner: (
        st.lists(inner, max_size=8) | st.dictionaries(st.sampled_from(["down", "up", "H"]), inner)
    ),
    max_leaves=12,
)


def cards_on(table):
    piles = (*table.columns, table.stock, table.waste, table.cells, table.reserve, table.home)
    return sorted(card for pile in piles for card in pile)


def attempts(game, cards, text, layout=None):
    """The tables that each reader makes of the text: none, if it gives a clear error.

    Whatever is read must hold exactly the game's cards.
    """
    results = []
    for attempt in (
        lambda: [start(game, text, cards, layout)],
        lambda: [start(game, text, None, layout)],
        lambda: [ask(text, "", game.name, None, layout).start],
        lambda: read(game, text, table_of, layout=layout),
    ):
        try:
            tables = [table for table in attempt() if not isinstance(table, tuple)]
        except InputError as error:
            assert re.fullmatch(r"[^\n]{9,1000}\.", str(error))  # noqa: PT017
            tables = []
        for table in tables:
            held, whole = cards_on(table), cards_on(game.lay_out(game.deck))
            assert held == whole or (UNSEEN in held and len(held) == len(whole))
        results.append([table.key() for table in tables])
    return results


def written_as(game, table):
    """The position in each form that its game has."""
    whole = WHOLE_FORMS if game.name in forms.BUILDING_GAMES else [forms.full_record]
    seen = [] if has_an_unclear_stock(game, table) else [forms.seen_record]
    texts = [form(game, table) for form in (*whole, *seen)]
    if game.shape:
        texts.append(f"{forms.drawn(game, table, '--')}\n{forms.piles(game, table)}")
    return [*filter(None, texts)]


@settings(max_examples=300)
@given(
    st.sampled_from([*BASE_GAMES, "klondike3-3pass", "wasp-stay"]),
    st.lists(EDITS, min_size=1, max_size=4),
    st.sampled_from([None, "rows", "columns"]),
    st.integers(0, 3),
    st.data(),
)
def test_a_damaged_position_is_read_whole_or_refused_clearly(name, edits, layout, seed, data):
    game, cards, _ = dealt(name, seed)
    _, table = random_play(game, cards, random.Random(seed), 3 * seed)
    text = data.draw(st.sampled_from(written_as(game, table)))
    assert start(game, text, cards).columns == table.columns
    for share, cut, scrap in edits:
        place = int(share * len(text))
        text = text[:place] + scrap + text[place + cut :]
    attempts(game, cards, text, layout)


@settings(max_examples=200)
@given(
    st.sampled_from(BASE_GAMES), st.sampled_from([forms.full_record, forms.solvitaire]), st.data()
)
def test_any_json_is_ignored_in_an_unknown_field_and_does_no_harm_in_another(name, form, data):
    game, cards, table = dealt(name)
    record, value = json.loads(form(game, table)), data.draw(JSON)
    with_deal, alone, _, as_file = attempts(game, cards, json.dumps(record | {"mine": value}))
    assert with_deal == alone == as_file == [table.key()]
    field = data.draw(st.sampled_from([*record, "game", "position"]))
    attempts(game, cards, json.dumps(record | {field: value}))


@settings(max_examples=200)
@given(st.sampled_from(BASE_GAMES), st.lists(st.sampled_from(SCRAPS), max_size=12))
def test_scraps_are_no_deal_and_cost_no_deal_above_them(name, scraps):
    game, cards, _ = dealt(name)
    text = "".join(scraps)
    assert attempts(game, cards, text)[2] == []
    assert read(game, f"{format_cards(cards)}\n{text}")[0] == cards
