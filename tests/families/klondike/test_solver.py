import random
import statistics
from itertools import groupby

import numpy as np
import pytest

import dealpool
from dealpool.families import parse_numbering, solver_for
from dealpool.families.klondike.position import KlondikeDeal, Position, read_table
from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, take_step
from dealpool.games import GAMES
from dealpool.games.cards import DECK, format_cards
from dealpool.games.moves import DEAL
from dealpool.games.shuffles import uniform_decks
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import dtype_of
from dealpool.search.call import packed
from dealpool.search.outcome import VERDICTS, Effort, Verdict
from tests.exhaustive import after, detours, wins_from
from tests.labelled import table_of
from tests.small_games import wander

each_draw = pytest.mark.parametrize(
    "game", [GAMES["klondike1"], GAMES["klondike3"]], ids=lambda game: game.name
)


def deals(game, count):
    return [game.lay_out(deck) for deck in uniform_decks(game, "tests", 0, count).tolist()]


def wins(game, count):
    lines = ((table, solver_for(game).decide(table, Effort()).line) for table in deals(game, count))
    return [(table, line) for table, line in lines if line]


@kernel
def read(root, deal, table, draw, cards_come_back):
    read_table(root, deal, table, draw, cards_come_back)


def as_records(game, table):
    root, deal = np.zeros(1, dtype_of(Position))[0], np.zeros(1, dtype_of(KlondikeDeal))[0]
    read(root, deal, packed(table), game.rules.stock.draw, game.rules.foundations.come_back)
    return root, deal


@kernel
def step(positions, deal, code):
    return take_step(positions[0], deal, code)


def kernel_steps(position, deal):
    for code in (*DECK, *(card + GOES_HOME for card in DECK)):
        following = np.array([position])
        if step(following, deal, code) != ILLEGAL:
            yield following[0]


def referee_steps(game, table):
    """The tables after one card's move, with any deals and crossings before it."""

    def cards(table):
        return (sum(table.hidden), len(table.stock + table.waste), len(table.home), *heads(table))

    def heads(table):
        firsts = (pile[down:][:1] for pile, down in zip(table.columns, table.hidden, strict=True))
        return sorted(card for first in firsts for card in first if card % 13 != 12)

    seen, waiting, found = {table.key()}, [table], {}
    for here in waiting:
        for move in game.legal_moves(here):
            following = after(game, here, move)
            if cards(following) != cards(table):
                found.setdefault((move.card, move.card in following.home), following)
            elif following.key() not in seen and (move == DEAL or move.card % 13 != 12):
                seen.add(following.key())
                waiting.append(following)
    return found.values()


@pytest.mark.parametrize("name", ["klondike1-1pass-noback", "klondike3", "klondike3-2pass"])
def test_the_kernel_counts_as_many_positions_as_the_referee(name):
    game, total = GAMES[name], 0
    for number, first in enumerate(deals(game, 4)):
        table = wander(game, first, 12 * number, random.Random(number))
        (root, deal), tables = as_records(game, table), [table]
        positions = [root]
        for _depth in range(3):
            positions = [new for old in positions for new in kernel_steps(old, deal)]
            tables = [new for old in tables for new in referee_steps(game, old)]
            assert len(positions) == len(tables)
        total += len(tables)
    assert total > 20


@each_draw
def test_lines_are_short_and_have_no_detours(game):
    won = wins(game, 40)
    assert statistics.median(len(line) for _, line in won) <= 150
    for table, line in won[:8]:
        assert wins_from(game, table, line)
        assert detours(game, table, line) == []


@each_draw
def test_no_line_goes_round_the_stock_for_nothing(game):
    for table, line in wins(game, 40):
        for is_deal, moves in groupby(line, DEAL.__eq__):
            tops = [table.waste[-1:]]
            for move in moves:
                game.play(table, move)
                tops.append(table.waste[-1:])
            assert not is_deal or tops.count(tops[-1]) == 1


@each_draw
def test_screening_agrees_with_deciding(game):
    screening = solver_for(game).screen(uniform_decks(game, "tests", 0, 30), Effort())
    for index, table in enumerate(deals(game, 30)):
        outcome = solver_for(game).decide(table, Effort())
        assert VERDICTS[screening.verdicts[index]] is outcome.verdict
        assert outcome.line is None or screening.line(index) == outcome.line


@each_draw
def test_a_spent_budget_is_no_loss(game):
    verdicts = {
        solver_for(game).decide(table, Effort(budget=1e-7)).verdict for table, _ in wins(game, 20)
    }
    assert verdicts == {Verdict.UNKNOWN}


def test_fewer_choices_never_win_more():
    names = ["klondike1", "klondike3", "klondike3-noback", "klondike3-3pass-noback"]
    decks = uniform_decks(GAMES["klondike1"], "tests", 0, 150)
    won = [
        np.frombuffer(solver_for(GAMES[name]).screen(decks, Effort()).verdicts, np.uint8) == 1
        for name in names
    ]
    assert (np.diff(np.array(won, int), axis=0) <= 0).all()
    assert sum(won[0]) > sum(won[1]) > sum(won[3])


def test_face_up_cards_out_of_sequence_get_no_verdict():
    table = GAMES["klondike1"].lay_out(DECK)
    table.hidden = [0] * 7
    assert solver_for(GAMES["klondike1"]).decide(table, Effort()).verdict is Verdict.UNKNOWN


def test_a_card_over_its_parents_and_its_suit_is_named():
    game, table = GAMES["klondike1"], table_of("6C 3H 6S | 5H", stock="AH")
    loss = solver_for(game).decide(table, Effort())
    assert solver_for(game).explain(table, loss) == (
        "5H lies over 6C and 6S, so it cannot be built, and over 3H, so it cannot go home."
    )


def test_every_kind_of_reason_is_given():
    decisions = (
        dealpool.solve(format_cards(deck), "klondike3")
        for deck in uniform_decks(GAMES["klondike3"], "tests", 0, 100).tolist()
    )
    reasons = " ".join(decision.reason for decision in decisions if decision.reason)
    assert [
        kind
        for kind in ("No play can move", "in hand", "positions that play can reach")
        if kind not in reasons
    ] == []


@pytest.mark.parametrize(
    ("name", "number", "start"),
    [
        ("klondike1", "1", "QH 7H 5D JC 9H 2D JD TS 9S KC KD 5H 7C 5C KH QC AD 5S 4C KS 2S 3H"),
        ("klondike3", "32000", "QS 3H 6D 8D JS 4D 7S 5H 2C 3C JC TH 3D 7D 9C AC 9D 5S 6H 6S"),
    ],
)
def test_pysolfc_numbers(name, number, start):
    assert format_cards(parse_numbering(GAMES[name], "pysolfc").deck(number)).startswith(start)
