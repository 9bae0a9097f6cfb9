import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool import InputError, Rejection
from dealpool.formats.fields import cards_of, game_of
from dealpool.formats.reading import read_rows
from dealpool.formats.text import opened
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from tests.support import sample

A, B = sample("wasp", "win", 0)[0], sample("wasp", "win", 1)[0]
FANCY_B = B.replace("T", "10").replace("H", "♥\ufe0f").lower()
OBJECTS = [{"cards": A, "other": {"x": 1}}, {"Cards": B.split(), "GAME": "Wasp"}]

FORMS = {
    "plain": f"{A}\n{B}",
    "typed": f"# cards, mine\n\n {A.replace(' ', ', ')} # good\n{FANCY_B.replace(' ', ';')}\n",
    "a card a cell": f"{A.replace(' ', chr(9))}\n\t\t\n{B.replace(' ', chr(9))}\n",
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "pasted": f"```json\n// mine\n{json.dumps(OBJECTS)}\n```\n",
    "json lists": f"{json.dumps(A.split())}\n{json.dumps(B.split())}",
    "json array": json.dumps(OBJECTS),
    "indented array": "# note\n" + json.dumps(OBJECTS, indent=2),
    "array of text": json.dumps([A, B]),
    "array of lists": json.dumps([A.split(), B.split()], indent=1),
    "indented objects": "\n".join(json.dumps(value, indent=2) for value in OBJECTS),
    "titled objects": "My deals\n" + "\n".join(json.dumps(value, indent=2) for value in OBJECTS),
    "csv": f"game,cards\nwasp,{A}\n,{B}\n",
    "quoted csv": f'"#", "cards"\n1, "{A.replace(" ", ",")}"\n2, "{B}"\n',
    "numbered rows": f'number,cards\n#1,{A}\n# 2,{A}\n"#3 pick",{B} # good\n',
    "one column": f"Cards\n{A.replace(' ', ',')}\n{B}\n",
    "tsv": f'Cards \tnote\n{A}\t5" tall\n{FANCY_B}\n',
    "spreadsheet": f'sep=;\nCards;;\nA, B;;\n;;\n;CARDS;Note\n;{A};"two\nlines"\n;;\n;{B};\n',
    "joined files": f"cards,game\n{A},wasp\n\ufeffcards,game\n{B},wasp\n",
}


def read(data):
    """Each row's cards, or its line number and what is wrong with it."""
    results = []
    with opened(io.BytesIO(data.encode() if isinstance(data, str) else data)) as text:
        for row in read_rows(text, GAMES["wasp"]):
            try:
                if isinstance(row, Rejection):
                    raise InputError(row.problem)
                results.append(format_cards(cards_of(row, game_of(row, GAMES["wasp"]))))
            except InputError as error:
                results.append((row.line, str(error)))
    return results


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same_however_it_is_saved(form):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        for ending in ("\n", "\r\n", "\r"):
            assert read(FORMS[form].replace("\n", ending).encode(encoding)) == [A, B]


def test_a_label_in_another_encoding_is_not_guessed_at():
    saved = f"cards;tags\n{A};лёгкий\n"
    with opened(io.BytesIO(saved.encode("utf-16"))) as text:
        assert next(read_rows(text, GAMES["wasp"])).fields["tags"] == "лёгкий"
    with pytest.raises(InputError, match="CSV UTF-8"):
        read(saved.encode("cp1251"))


def test_a_callers_file_stays_open():
    file = io.BytesIO(A.encode())
    with opened(file) as text:
        assert next(text).text == A
    del text
    assert not file.closed


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{A}\n\n{A[3:]}\n{B}", 3, "has 51"),
        (f"{A}\n{'x' * 200_000}\n{B}", 2, "64 KiB"),
        (f'{{"cards": "{A}"}}\n{{"cards": \n{{"cards": "{B}"}}', 2, "not valid JSON"),
        (f'{{"cards": "{A}"}}\n{{"deal": 1}}\n{{"cards": "{B}"}}', 2, "no cards"),
        (f'{A}\n{{"cards": {"[" * 30_000}\n{B}', 2, "not valid JSON"),
        (f'{A}\n{{"cards": {list(range(52))}}}\n{B}', 2, "numberings"),
        (f'{A}\n{{"cards": {"[" * 600}{"]" * 600}}}\n{{"cards": "{B}"}} # ok', 2, "not a card"),
        (f'["{A}",\n\nnull, "{B}"]', 3, "no cards"),
        (f'game,cards\nwasp,{A}\nwasp,"{A}\nwasp,"{B}"', 3, "never closed"),
        (f"title\ngame,cards\nwasp,{A}\nchess,{A}\nwasp,{B}", 4, "no game 'chess'"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_row_costs_no_good_one(text, line, cause):
    first, (bad_line, problem), last = read(text)
    assert (first, bad_line, last) == (A, line, B)
    assert cause in problem


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('{"cards": oops}', "not valid JSON (expecting value)"),
        (f'"{A},', "not valid JSON"),
        (json.dumps({"note": "x" * 70_000}), "64 KiB"),
        (json.dumps([None] * 20_000), "64 KiB"),
    ],
    ids=range(4),
)
def test_an_array_is_read_up_to_what_is_not_json(broken, cause):
    first, (line, problem) = read(f'[\n"{A}",\n{broken},\n"{B}"\n]')
    assert (first, line) == (A, 3)
    assert cause in problem
    assert problem.endswith("Nothing after it is read.")


def test_a_stray_quotation_mark_names_the_lines_that_it_takes():
    assert read(f'cards,note\n{A},"one\ntwo\nthree\n{B},four') == [
        (2, "A quotation mark is never closed, so nothing is read up to line 4."),
        B,
    ]


def test_each_of_several_bad_lines_is_named():
    results = read(f"{A}\nhello\nworld\n{A[:90]}\n{A[:120]}\nagain\n{B}\nbye")
    assert [row if isinstance(row, str) else row[0] for row in results] == [A, 2, 3, 4, 5, 6, B, 8]


def test_an_array_on_one_line_may_pass_the_limit_on_lines():
    assert read(json.dumps([{"cards": A, "tags": ["a", "b"]}] * 1000)) == [A] * 1000


def test_a_long_list_of_labels_is_never_dropped_in_silence():
    labels = json.dumps(["label"] * 20_000).replace('"', '""')
    first, *_ = read(f'cards,note,tags\n{A},"two\nlines","{labels}"\n')
    assert first[0] == 2  # rejected, by its line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00\x06\x00\xdf\x24", "CSV UTF-8"),
        (b"\x1f\x8b\x08", "not text"),
        (b"\n# nothing\n", "no deals"),
        (f"game,deck\nwasp,{A}\n".encode(), "line 1 has no column named cards"),
        (b"title\ngame;line\nwasp;deal\n", "line 2 has no column named cards"),
        (b"[" + b" " * 2**25 + b"]", "32 MiB"),
    ],
    ids=range(6),
)
def test_files_that_cannot_be_used_at_all(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


PIECES = [A, "cards", "\n", "\r", '"', ",", ";", "[", "]", "{", "}", ":", "#", "\0", "\udcff", " "]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_file_gives_rows_or_an_input_error(pieces):
    try:
        results = read("".join(pieces).encode(errors="surrogateescape"))
    except InputError:
        return
    assert all(result == A or result[0] >= 1 for result in results)
