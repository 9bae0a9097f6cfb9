"""What the games that share the beam search have in common."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from dealpool.errors import UnsupportedError
from dealpool.families import solver_for
from dealpool.families.scorpion.rules import CPSAT_ENGINE
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit import OneSuitRules
from dealpool.families.yukon.search import YukonRules
from dealpool.games import GAMES
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.refusals import RuleError
from dealpool.games.shuffles import uniform_decks
from dealpool.kernels.codes import decode_line, encode_line
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import dtype_of
from dealpool.play.proving import prove
from dealpool.search.call import CodedLine
from dealpool.search.detours import remove_detours
from dealpool.search.outcome import Effort, Verdict
from tests.exhaustive import after, detours, wins_from
from tests.labelled import labelled, table_of
from tests.searching import piles_of
from tests.small_games import wander

YUKON, SPIDER = GAMES["yukon"], GAMES["spider1"]
RULES = {YUKON: YukonRules(7), SPIDER: OneSuitRules(form_of(SPIDER))}
QUICK = Effort(budget=0.02)


@pytest.fixture(params=RULES, ids=lambda game: game.name)
def game(request):
    return request.param


def deals(game, count):
    return [game.lay_out(deck) for deck in uniform_decks(game, "beam", 0, count).tolist()]


@kernel
def try_move(rules, piles, move):
    return rules.try_move(piles[0], move)


@kernel
def shorten(rules, piles, line):
    remove_detours(rules, piles[0], line[0])


def shortened(game, table, moves):
    line = np.zeros(1, dtype_of(CodedLine))
    line[0]["length"], line[0]["moves"][: len(moves)] = len(moves), encode_line(moves)
    shorten(RULES[game], piles_of(table), line)
    return decode_line(line[0]["moves"][: line[0]["length"]])


def conceivable_moves(game):
    if game is YUKON:
        return [Move(*parts) for parts in product(game.deck, [*range(7), FOUNDATION])]
    return [DEAL, *(Move(*parts) for parts in product(set(game.deck), range(10), range(10)))]


def test_labelled_wins_are_won(game):
    rows = [row for row in labelled("samples.tsv") if row.game == game]
    assert rows
    for row in rows:
        assert game.wins(row.cards, solver_for(game).decide(game.lay_out(row.cards), QUICK).line)


def test_lines_win_without_detours_from_any_position(game):
    chance = random.Random(1)
    tables = [wander(game, table, 3 * step, chance) for step, table in enumerate(deals(game, 16))]
    lines = [(table, solver_for(game).decide(table, QUICK).line) for table in tables]
    wins = [(table, line) for table, line in lines if line]
    assert len(wins) >= 8
    for table, line in wins:
        assert wins_from(game, table, line)
        assert detours(game, table, line) == []


@pytest.mark.parametrize("number", range(4))
def test_compiled_moves_are_the_referees(game, number):
    table = [table for table in deals(game, 8) if solver_for(game).decide(table, QUICK).line][
        number
    ]
    moves = conceivable_moves(game)
    for step, played in enumerate(solver_for(game).decide(table, QUICK).line):
        for move in moves if step % 16 == 4 * number else [played]:
            piles = piles_of(table)
            try:
                expected = True, piles_of(after(game, table, move)).tobytes()
            except RuleError:
                expected = False, piles.tobytes()
            was_made = try_move(RULES[game], piles, int(encode_line([move])[0]))
            assert (was_made, piles.tobytes()) == expected
        game.play(table, played)


def test_a_line_that_wanders_loses_its_detours(game):
    chance = random.Random(2)
    saved = 0
    for root in deals(game, 4):
        table, moves = root, []
        while line := solver_for(game).decide(table, QUICK).line:
            move = chance.choice(game.legal_moves(table)) if chance.random() < 0.2 else line[0]
            if solver_for(game).decide(after(game, table, move), QUICK).line is None:
                move = line[0]
            table, moves = after(game, table, move), [*moves, move]
        if moves:
            line = shortened(game, root, moves)
            assert wins_from(game, root, line)
            assert detours(game, root, line) == []
            saved += len(moves) - len(line)
    assert saved


def test_two_steps_of_one_card_become_one():
    table = table_of("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS", width=10)
    table.home = [*SPIDER.deck][13:]
    ace = table.columns[1][0]
    assert shortened(SPIDER, table, [Move(ace, 5, 1), Move(ace, 0, 5)]) == (Move(ace, 0, 1),)


def test_a_won_position_needs_no_move(game):
    table = table_of(width=len(game.lay_out(game.deck).columns))
    table.home = [*game.deck]
    assert solver_for(game).decide(table, QUICK).line == ()


def test_a_spent_budget_is_no_loss(game):
    solver = solver_for(game)
    wins = [table for table in deals(game, 20) if solver.decide(table, QUICK).line]
    assert {solver.decide(table, Effort(budget=1e-5)).verdict for table in wins} == {
        Verdict.UNKNOWN
    }


def test_answers_depend_on_nothing_but_the_position(game):
    solver, tables = solver_for(game), deals(game, 30)
    outcomes = [solver.decide(table, QUICK) for table in tables]
    with ThreadPoolExecutor(2) as threads:
        again = list(threads.map(lambda table: solver.decide(table, QUICK), tables[::-1]))
    assert again[::-1] == outcomes
    assert tables == deals(game, 30)


def test_there_is_no_cpsat_model(game):
    with pytest.raises(UnsupportedError, match="no CP-SAT model"):
        prove(game, deals(game, 1)[0], Effort(CPSAT_ENGINE))


def test_a_second_process_compiles_nothing(game):
    solver_for(game).decide(deals(game, 1)[0], QUICK)
    script = f"""
from dealpool.search.decide import decide
from dealpool.families import solver_for
from dealpool.games import GAMES
from dealpool.search.outcome import Effort
game = GAMES["{game.name}"]
solver_for(game).decide(game.lay_out(game.deck), Effort(budget=1e-5))
print(sum(decide.stats.cache_hits.values()), len(decide.stats.cache_misses))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 0\n"
