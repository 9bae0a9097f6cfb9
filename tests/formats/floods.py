"""Gives the readers valid input with one scrap repeated up to the limit, under caps on resources.

test_floods.py runs it as a process of its own: `python -m tests.formats.floods GROUP`. A reader
whose cost is quadratic overruns a cap many times over, and the process is killed.
"""

import io
import json
import logging
import random
import resource
import sys

from dealpool import InputError, Rejection
from dealpool.deals.labels import parse_tag
from dealpool.errors import without_passwords
from dealpool.formats.fields import table_of
from dealpool.formats.id_lists import read_ids
from dealpool.formats.results import read_results
from dealpool.formats.text import opened
from dealpool.games.cards import format_cards
from dealpool.limits import MAX_ARRAY_BYTES
from dealpool.play.asking import ask
from dealpool.store.location import locate
from tests.formats import forms

CPU_SECONDS, MEMORY = 40, 2**30
FLOOD = 60_000  # bytes
LONGEST_MESSAGE = 1_000
ID = "sztxza2rr92ed"
SCRAPS = [
    *' \t\n,;:"[]{}<?-#0a\\',
    *("\u200b ", "AS ", "AS\n", "?? ", "-- ", "7 ", "7\n", ": AS\n", "a b\n", 'a","b\n', "[],"),
    *('["AS"],', '["AS","2s"],', '{"a":[\n', '"tags":["', "3 of ", "password=", "a:", "10:00\n"),
]


def messages(read, *arguments):
    """What a reader says about its input."""
    try:
        return [str(item) for item in read(*arguments) if isinstance(item, Rejection | str)]
    except InputError as error:
        return [str(error)]


def as_file(game, text):
    return [row[1] for row in forms.read(game, text, table_of) if isinstance(row, tuple)]


def as_position(game, text):
    return [ask(None, "", game.name, text, None)]


def as_deal(game, text):
    return [ask(text, "", game.name, None, None)]


def as_moves(game, text):
    return [ask(format_cards(game.deck), text, game.name, None, None)]


def as_results(_, text):
    with opened(io.BytesIO(text.encode())) as lines:
        return [*read_results(lines)]


def as_ids(_, text):
    with opened(io.BytesIO(text.encode())) as lines:
        return read_ids(lines)


def as_tag(_, text):
    return [parse_tag(text)]


def as_address(_, text):
    return [locate(text)]  # This never connects.


def as_message(_, text):
    without_passwords(text)
    return []


def samples():
    """A game, valid input, and the readers that take it."""
    boards = (as_file, as_position, as_deal)
    for name in ("klondike3", "freecell", "golf"):
        game, _, table = forms.dealt(name)
        for form in (forms.board, forms.solvitaire, forms.full_record):
            yield game, form(game, table), boards
        yield game, forms.lines([*forms.rows_of(table), table.waste + table.stock]), boards
    game, cards, table = forms.dealt("tripeaks")
    rows, deal = forms.lines(game.shape.in_rows(cards)), format_cards(cards)
    yield game, f"{rows}\nWaste: {forms.lines([table.waste])}\nStock:\n{deal[87:]}", boards
    yield game, forms.full_record(game, table), boards
    yield game, f'Mine\ncards,tags\n{deal},"[""a""]"\n{deal},b\n', [as_file]
    yield game, json.dumps([{"cards": deal}] * 2), [as_file]
    yield game, "7H-W deal # so\n8S+5D", [as_moves]
    yield game, f'id,won,time\n{ID},yes,"23 Jan 2027 10:00"\n', [as_results]
    yield game, f"Spring\nid,note\n{ID},a\n", [as_ids]
    yield game, "postgresql://me:secret@127.0.0.1/pool?password='a'", [as_message]


def flooded(text, place, scrap):
    return text[:place] + scrap * (FLOOD // len(scrap.encode())) + text[place:]


def at_random(count=120, seed=0):
    chance, every = random.Random(seed), [*samples()]
    for _ in range(count):
        game, text, readers = chance.choice(every)
        ends = [place for place, sign in enumerate(text) if sign in ' \n["']
        place = chance.choice([0, *ends[:3], chance.choice(ends or [0]), len(text)])
        yield chance.choice(readers), game, flooded(text, place, chance.choice(SCRAPS))


def with_spaces():
    for game, text, readers in samples():
        for place in (0, text.find(" "), text.rfind(" ")):
            yield from ((read, game, flooded(text, place, " ")) for read in readers)


def with_lines():
    game, _, _ = forms.dealt("tripeaks")
    yield as_position, game, flooded("7H\nStock:\n", 10, "?\n")
    yield as_position, game, flooded("", 0, "AS\n") + "AS 2S"
    yield as_position, game, flooded('{"rows": [[]]}', 10, "[],")
    yield as_file, game, flooded("cards,note\n", 11, 'a","b\n') * 3
    yield as_file, game, flooded("", 0, '{"a":[\n') * 10
    yield (
        as_position,
        forms.dealt("yukon")[0],
        flooded('{"tableau piles": [[]]}', 19, '["AS","2s"],'),
    )


def in_an_array():
    game, cards, _ = forms.dealt("wasp")
    for scrap in (" ", "\n", ",", "#\n"):
        yield as_file, game, f'[\n{scrap * (MAX_ARRAY_BYTES // 2 - 99)}"{format_cards(cards)}"]'
    yield as_file, game, f"[[{'{},' * (MAX_ARRAY_BYTES // 3 - 9)}{{}}]]"


def in_arguments():
    game, _, _ = forms.dealt("wasp")
    for read in (as_position, as_moves, as_tag):
        yield read, game, "a" + "\u0301\u0316" * (FLOOD // 5)
    yield as_tag, game, "a" + "\u0301\u0316" * 5 * FLOOD
    for scrap in (",", "?"):
        yield as_address, game, f"postgresql://{scrap * 5 * FLOOD}x@"


GROUPS = {
    group.__name__: group
    for group in (in_arguments, at_random, with_spaces, with_lines, in_an_array)
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    logging.disable()
    for read, game, text in GROUPS[sys.argv[1]]():
        print(read.__name__, game.name, ascii(text[:60]), ascii(text[-60:]), flush=True)
        for message in messages(read, game, text):
            assert len(message) <= LONGEST_MESSAGE, message[:LONGEST_MESSAGE]
            assert "\n" not in message, message
