"""The general solver against a literal search, under invented rules."""

import os
import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from dealpool.families.general.attempts import Tuning
from dealpool.families.general.disorder import Weights
from dealpool.families.general.driver import WORKSPACE, GeneralDriver
from dealpool.families.general.form import form_of
from dealpool.families.general.moves import Manner, may_deal, offer_steps
from dealpool.families.general.position import Tableau, read_tableau
from dealpool.families.general.written import code_of, legal_step
from dealpool.games import parse_game
from dealpool.games.moves import DEAL
from dealpool.games.table import Table
from dealpool.kernels.codes import DEAL_CODE, decode_line
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import dtype_of, local_record
from dealpool.search.call import packed
from dealpool.search.outcome import Effort
from dealpool.search.rules import Offers, offer
from dealpool.search.solver import Solver
from tests.exhaustive import after, exhaustive_verdict, wins_from
from tests.families.general.invented import invented_game, small_table

POSITIONS = int(os.environ.get("DEALPOOL_INVENTED", "150"))


def verdict_of(game, table, first_positions, jumps):
    """With one position for the first attempts, it is those that prove losses which decide."""
    tuning = Tuning(jumps=jumps)
    driver = GeneralDriver(form_of(game.rules), tuning, tuning, 200_000, first_positions)
    outcome = Solver(game, driver, WORKSPACE).decide(table, Effort())
    assert outcome.line is None or wins_from(game, table, outcome.line), (game.record(), table)
    return outcome.verdict.value


@pytest.mark.parametrize("seed", range(2))
def test_every_verdict_is_that_of_a_literal_search(seed):
    """Wins are replayed, so only claims of a loss need that search."""
    chance, counts = random.Random(seed), Counter()
    for _ in range(POSITIONS):
        game = invented_game(chance)
        table = small_table(game, chance)
        verdicts = {verdict_of(game, table, n, jumps) for n in (1, 1000) for jumps in (False, True)}
        if "loss" in verdicts:
            verdicts.add(literal := exhaustive_verdict(game, table, limit=400))
            counts["proven"] += literal == "loss"
        assert not {"win", "loss"} <= verdicts, (game.record(), table)
        counts.update(verdicts)
    assert min(counts["win"], counts["proven"]) > POSITIONS / 6


def test_a_move_from_a_reserve_that_fills_spaces_takes_the_last_of_equal_cards():
    rules = {"name": "test.fills", "suits": "SSS", "cells": {"count": 1}}
    rules["columns"] = {"heights": [1] * 3, "build": "other-suit", "carry": "any", "spaces": "king"}
    rules["reserve"] = {"size": 4, "open": True, "fills_spaces": True}
    game = parse_game(rules | {"stock": {"to": "waste", "draw": 3}})
    nine, ten, jack, queen, king = range(47, 52)
    stock, home = [king, ten, jack, queen, king, jack], [*range(39, nine)] * 3
    for reserve in sorted({*permutations([nine, nine, nine, queen])}):
        table = Table([[king, queen, jack], [ten], [ten]], [0] * 3, stock, home, reserve=[*reserve])
        assert verdict_of(game, table, 1, False) == exhaustive_verdict(game, table, limit=20_000)


@kernel
def written_moves(form, weights, plain, offers):
    """Fill `offers` with the moves as they are written. Gives how many `legal_step` refuses."""
    table, refused = local_record(Tableau), 0
    read_tableau(form, table, plain)
    offer_steps(form, weights, table, offers, Manner(False, False, False))
    for index in range(offers.count):
        offers.moves[index] = code_of(table, np.int64(offers.moves[index]))
        refused += not legal_step(form, table, np.int64(offers.moves[index]))
    if may_deal(form, table):
        offer(offers, DEAL_CODE, 0)
    return refused


def test_the_moves_lead_where_the_referees_do():
    def outcomes(game, table, moves):
        """The positions that they lead to, whatever the order of the columns."""
        tables = [table, *(after(game, table, move) for move in moves)]
        columns = [sorted(zip(each.columns, each.hidden, strict=True)) for each in tables]
        return {
            repr((own, each.key()[len(own) + 1 :]))
            for own, each in zip(columns, tables, strict=True)
        }

    chance, deals = random.Random(0), 0
    for _ in range(10 * POSITIONS):
        game = invented_game(chance)
        table, offers = small_table(game, chance), np.zeros(1, dtype_of(Offers))[0]
        assert written_moves(form_of(game.rules), Weights(), packed(table), offers) == 0
        moves = decode_line(offers["moves"][: offers["count"]], game.has_repeats)
        assert outcomes(game, table, moves) == outcomes(game, table, game.legal_moves(table))
        deals += DEAL in moves
    assert deals > POSITIONS
