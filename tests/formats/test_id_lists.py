import io

import pytest

from dealpool import InputError
from dealpool.formats.id_lists import read_ids
from dealpool.formats.text import opened

ONE, TWO = "sztxza2rr92ed", "0123456789abc"


def read(text):
    with opened(io.BytesIO(text.encode("utf-8-sig"))) as lines:
        return read_ids(lines)


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}\n",
        f"# Spring\r\n{ONE.upper()}, {TWO}\r\n\r\n",
        f'["{ONE}", "{TWO}"]',
        f"id\n{ONE}\nid\n{TWO}",
        f'Spring\nNote;Deal ID\n"a; b";{ONE}\n;\n;{TWO}\n',
        f'{{"id": "{ONE}", "game": "wasp"}}\n{{"id": "{TWO}"}}\n',
    ],
)
def test_each_form_gives_the_same_ids(text):
    assert read(text) == [ONE, TWO]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id\n", "no ids"),
        (f"{ONE}\n{TWO[1:]}", "Line 2: '123456789abc' is not a deal id"),
        (f"id,note\n{ONE},a\n,b", "Line 3: '' is not"),
        ('{"game": "wasp"}', "Line 1"),
        ("x" * 70_000, "64 KiB"),
    ],
    ids=range(5),
)
def test_a_line_without_its_id_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_an_empty_list_never_means_the_whole_pool(cli, file_pool):
    ran = cli("tag", "--regrade", "--ids", "-", "--db", file_pool, stdin="\n")
    assert ran.is_one_sentence(2, "no ids")
