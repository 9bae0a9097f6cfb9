"""FreeCell's standard notation."""

import json

import pytest

import dealpool
from dealpool import IllegalMoveError, InputError
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import CELL, FOUNDATION, format_line
from dealpool.play.asking import ask
from tests.winnable import won_deal

GAME = GAMES["freecell"]
ENDING = (
    "Foundations: H-8 C-8 D-8 S-8\nFreecells: - - - 9C\n"
    ": KS KH KD KC\n: QS QH QD QC\n: JC JD TC TD 9D\n: TS TH 9H JS\n: 9S JH\n:\n:\n:"
)
RUN = ENDING.replace("TS TH 9H JS", "9H TS JS TH")


def standard(cards, line):
    """The line as fc-solve would write it."""
    table, cells, words = GAME.lay_out(cards), {}, []
    for move in line:
        found, count = table.find(move.card), 1
        source = found[0] + 1 if found else cells.pop(move.card)
        if move.target == CELL:
            target = cells[move.card] = min({*"abcd"} - {*cells.values()})
        else:
            target = "h" if move.target == FOUNDATION else move.target + 1
        if found and move.target >= 0 and not table.columns[move.target]:
            count = len(table.columns[found[0]]) - found[1]
        words.append(f"{source}{target}" + f"v{count:x}" * (count > 1))
        GAME.play(table, move)
    return " ".join(words)


def moves(position, line):
    return format_line(ask(None, line, "freecell", position, None).moves)


def test_the_commands_read_it(cli):
    cards, line = won_deal("freecell")
    text = standard(cards, line)
    row = {"game": "freecell", "cards": format_cards(cards), "solution": text}
    imported = cli("import", "-", "--no-grade", "--json", "--jobs", 1, stdin=json.dumps(row))
    assert (imported.record["added"], imported.record["bad_lines"]) == (1, 0)
    deal = cli("fetch", "--game", "freecell", "--solution", "--json").record
    assert deal["solution"] == format_line(line)
    assert cli("verify", deal["id"], "--line", text.upper()).out == "The line wins.\n"
    hint = cli("hint", deal["id"], "--line", " ".join(text.split()[:4]), "--json").record
    assert (hint["verdict"], hint["last_winnable"]) == ("win", 4)


def test_safe_moves_home_may_be_left_out():
    ending = "Foundations: H-Q C-J D-Q S-Q\n: QC KH\n: KS\n: KD\n: KC" + "\n:" * 4
    assert moves(ending.replace("QC KH", "KH QC"), "1h") == "QC-F KH-F KS-F KD-F KC-F"


def test_cells_keep_their_letters():
    assert moves(ENDING, "3a ab 1a bh dh") == "9D-C KC-C 9D-F 9C-F"
    with pytest.raises(IllegalMoveError, match=r"Move 2 \(2a\).*no free cell a"):
        dealpool.replay(format_cards(GAME.deck), "1a 2a", "freecell")


def test_a_move_to_an_empty_column_that_could_take_more_cards_is_not_guessed():
    assert (moves(RUN, "46v2"), moves(RUN, "46v1")) == ("JS-6", "TH-6")
    with pytest.raises(InputError, match="ambiguous.*TH-6 or JS-6"):  # noqa: RUF043
        moves(RUN, "46")
