"""FreeCell's solver against the referee, on whole deals and on shrunken games."""

import random
from collections import Counter
from itertools import product
from statistics import median

import numpy as np
import pytest

from dealpool.families import solver_for
from dealpool.families.freecell import FreeCellFamily
from dealpool.families.freecell.position import Position, make_move, read_position
from dealpool.families.freecell.relaxation import RelaxedRules, RelaxedTable, begin_relaxed
from dealpool.games import GAMES, variants_of
from dealpool.games.cards import DECK, rank_of, suit_of
from dealpool.games.moves import CELL, FOUNDATION, Move
from dealpool.games.shuffles import microsoft_deck, uniform_decks
from dealpool.games.table import Table
from dealpool.kernels.codes import encode_line
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import copy_record, dtype_of
from dealpool.kernels.workspace import Workspace
from dealpool.search.best_first import BestFirst, go_on_with_attempt
from dealpool.search.call import ENDLESS, packed, words_of
from dealpool.search.door import ask
from dealpool.search.outcome import LOST, VERDICTS, Effort, Verdict
from tests.exhaustive import after, detours, wins_from
from tests.labelled import labelled, table_of

FREECELL = GAMES["freecell"]
EVERY_MOVE = encode_line(Move(*move) for move in product(DECK, [*range(8), FOUNDATION, CELL]))


@kernel
def search_relaxed(call, work, cells, limit):
    call.slice = ENDLESS
    begin_relaxed(work, call.table, limit)
    return go_on_with_attempt(RelaxedRules(call.table.columns, cells), work, call)


def is_lost_even_relaxed(game, table, limit):
    work = Workspace(dtype_of(BestFirst[RelaxedTable]))
    return search_relaxed(ask(words_of(table)), work, game.rules.cells.count, limit) == LOST


@kernel
def read(positions, table, cells):
    read_position(positions[0], table, cells)


def position_of(game, table):
    positions = np.zeros(1, dtype_of(Position))
    read(positions, packed(table), game.rules.cells.count)
    return positions


def shrunken(chance, columns, cells):
    """The top ranks, strewn anyhow: no deal need lead here. Some builds are made at random."""
    game, base = GAMES["freecell"].but(cells={"count": cells}), chance.randrange(7, 11)
    heights = [base + chance.randrange(-1, 2) for _ in range(4)]
    home = [card for card in DECK if rank_of(card) < heights[suit_of(card)]]
    cards = chance.sample([card for card in DECK if card not in home], len(DECK) - len(home))
    held = [cards.pop() for _ in range(chance.randint(0, cells))]
    table = Table([[] for _ in range(columns)], [0] * columns, [], home, cells=held)
    for card in cards:
        chance.choice(table.columns).append(card)
    for _ in range(chance.randrange(4)):
        if builds := [move for move in game.legal_moves(table) if move.target >= 0]:
            game.play(table, chance.choice(builds))
    return game, table


def literal_verdict(game, table, limit=1_500):
    """By the referee's moves alone. It only takes columns in any order as the same."""

    def key(position):
        return frozenset(map(tuple, position.columns)), frozenset(position.cells)

    seen, waiting = {key(table)}, [table]
    while waiting and len(seen) < limit:
        position = waiting.pop()
        if game.is_won(position):
            return Verdict.WIN
        for move in sorted(game.legal_moves(position), key=lambda move: move.target == FOUNDATION):
            if key(following := after(game, position, move)) not in seen:
                seen.add(key(following))
                waiting.append(following)
    return Verdict.UNKNOWN if waiting else Verdict.LOSS


@pytest.mark.parametrize(("columns", "cells"), [(4, 0), (5, 0), (3, 1), (4, 1), (3, 2), (2, 4)])
def test_no_pruning_changes_a_verdict(columns, cells):
    chance, counts = random.Random(f"{columns} {cells}"), Counter()
    for _ in range(120):
        game, table = shrunken(chance, columns, cells)
        outcome = FreeCellFamily().solver(game).decide(table, Effort())
        if outcome.verdict is Verdict.WIN:
            assert wins_from(game, table, outcome.line)
            assert not is_lost_even_relaxed(game, table, 100_000)
            counts[Verdict.WIN] += 1
        else:
            literal = literal_verdict(game, table)
            assert (outcome.verdict, literal is Verdict.WIN) == (Verdict.LOSS, False)
            counts[literal] += 1
    assert min(counts[Verdict.WIN], counts[Verdict.LOSS]) >= 10


def test_the_relaxation_refutes_many_losses_and_no_win():
    game, counts = GAMES["freecell"].but(cells={"count": 1}), Counter()
    decks = uniform_decks(game, "relaxed", 0, 300)
    verdicts = solver_for(game).screen(decks, Effort(budget=0.01)).verdicts
    for cards, code in zip(decks.tolist(), verdicts, strict=True):
        counts[VERDICTS[code], is_lost_even_relaxed(game, game.lay_out(cards), 20_000)] += 1
    assert counts[Verdict.WIN, True] == 0 < counts[Verdict.WIN, False]
    assert counts[Verdict.LOSS, True] > counts[Verdict.LOSS, False]


@kernel
def expand(moves, layer, following):
    made = 0
    for parent in range(len(layer)):
        for move in moves:
            copy_record(following[made], layer[parent])
            made += make_move(following[made], np.int64(move))
    return made


def perft(game, table, depth):
    moves = game.legal_moves(table)
    if depth == 1:
        return len(moves)
    return sum(perft(game, after(game, table, move), depth - 1) for move in moves)


@pytest.mark.parametrize("game", variants_of("freecell").values(), ids=lambda game: game.name)
def test_perft_along_a_win(game):
    cards = next(row.cards for row in labelled("freecell.tsv") if row[:2] == (game, "win"))
    line = solver_for(game).decide(game.lay_out(cards), Effort()).line
    for played in range(0, len(line) - 20, 20):
        table = game.replay(cards, line[:played])
        layer = position_of(game, table)
        for _ in range(3):
            following = np.zeros(200_000, layer.dtype)
            layer = following[: expand(EVERY_MOVE, layer, following)]
        assert len(layer) == perft(game, table, 3) > 0


def test_verdicts_agree_with_fc_solve():
    for game, verdict, cards, _ in labelled("freecell.tsv"):
        outcome = solver_for(game).decide(game.lay_out(cards), Effort())
        assert outcome.verdict == verdict
        assert verdict == "loss" or game.wins(cards, outcome.line)


def test_number_11982_is_lost_and_a_small_budget_does_not_say_so():
    table, solver = FREECELL.lay_out(microsoft_deck(11982)), solver_for(FREECELL)
    assert solver.decide(table, Effort()).verdict is Verdict.LOSS
    assert solver.decide(table, Effort(budget=0.001)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("budget", [1e-9, 1e-4, 0.002, 0.05])
def test_screening_gives_the_answers_of_deciding(budget):
    game, effort = GAMES["freecell"].but(cells={"count": 2}), Effort(budget=budget)
    decks, solver = uniform_decks(game, "screening", 0, 60), solver_for(game)
    outcomes = [solver.decide(game.lay_out(cards), effort) for cards in decks.tolist()]
    screening = solver.screen(decks, effort)
    assert [VERDICTS[code] for code in screening.verdicts] == [each.verdict for each in outcomes]
    assert all(screening.line(row) == each.line for row, each in enumerate(outcomes) if each.line)


def test_lines_are_short_and_have_no_detours():
    tables = [FREECELL.lay_out(microsoft_deck(number)) for number in range(1, 101)]
    lines = [solver_for(FREECELL).decide(table, Effort()).line for table in tables]
    assert median(map(len, lines)) <= 110
    for table, line in zip(tables[:10], lines, strict=False):
        assert wins_from(FREECELL, table, line)
        assert detours(FREECELL, table, line) == []


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [(DECK[::-1], Verdict.WIN), (DECK, Verdict.LOSS)],
    ids=["aces last", "aces first"],
)
def test_a_column_may_hold_the_whole_deck(cards, verdict):
    table = table_of(width=8)
    table.columns[3] = list(cards)
    assert (
        solver_for(GAMES["freecell"].but(cells={"count": 1})).decide(table, Effort()).verdict
        is verdict
    )


def test_a_won_position_needs_no_move():
    table = table_of(width=8)
    table.home = list(DECK)
    outcome = solver_for(FREECELL).decide(table, Effort())
    assert (outcome.verdict, outcome.line) == (Verdict.WIN, ())
