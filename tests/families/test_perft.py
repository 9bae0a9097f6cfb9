"""Each kernel's count of the positions a few moves on, against the referee's."""

import random
from itertools import product

import numpy as np
import pytest

from dealpool.families.scorpion.lines import join_code
from dealpool.families.scorpion.position import (
    Position,
    can_deal,
    can_join,
    can_park,
    house_rules,
    play,
    read_position,
)
from dealpool.families.spider.disorder import WEIGHTS, AssessedPiles
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit import OneSuitRules
from dealpool.families.spider.rules import ONE_SUIT
from dealpool.families.spider.suits import SuitRules
from dealpool.families.yukon.search import YukonRules
from dealpool.games import GAMES
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.shuffles import uniform_decks
from dealpool.kernels.codes import DEAL_CODE, encode_line, move_code
from dealpool.kernels.jit import kernel
from dealpool.kernels.piles import Piles
from dealpool.kernels.records import copy_record, dtype_of
from dealpool.search.call import packed
from tests.exhaustive import after
from tests.searching import piles_of
from tests.small_games import wander

DEPTH = 3
ROOM = 50_000


def perft(game, table, depth):
    moves = game.legal_moves(table)
    if depth == 1:
        return len(moves)
    return sum(perft(game, after(game, table, move), depth - 1) for move in moves)


def positions(game):
    """From the opening to the middle of a game, with spaces where random play makes them."""
    for number, deck in enumerate(uniform_decks(game, "perft", 0, 8).tolist()):
        table = game.lay_out(deck)
        if number % 2:
            table.hidden[0] = 0
            table.columns[-1] += table.columns[0]
            table.columns[0] = []
        yield wander(game, table, number, random.Random(number))


def count(expand, root):
    layer = root
    for _ in range(DEPTH):
        following = np.zeros(ROOM, root.dtype)
        layer = following[: expand(layer, following)]
    return len(layer)


@kernel
def expand_piles(rules, moves, layer, following):
    made = 0
    for parent in range(len(layer)):
        for move in moves:
            copy_record(following[made], layer[parent])
            made += rules.try_move(following[made], np.int64(move))
    return made


@kernel
def read_scorpion(root, table, rules):
    read_position(root[0], table, rules)


@kernel
def expand_scorpion(layer, following):
    made = 0
    for parent in range(len(layer)):
        position = layer[parent]
        for card in range(DEAL_CODE + 1):
            for column in range(7):
                code = DEAL_CODE if card == DEAL_CODE else move_code(card, column)
                is_legal = can_park(position) >> card & position.spaces >> column & 1
                is_legal |= can_join(position) >> card & 1 and code == join_code(position, card)
                if is_legal or (card == DEAL_CODE and column == 0 and can_deal(position)):
                    copy_record(following[made], position)
                    play(following[made], code)
                    made += 1
    return made


@pytest.mark.parametrize("name", ["scorpion", "scorpion-stuck-stay", "wasp", "wasp-stuck"])
def test_scorpion(name):
    game, counts = GAMES[name], []
    for table in positions(game):
        root = np.zeros(1, dtype_of(Position))
        read_scorpion(root, packed(table), house_rules(game))
        counts.append((count(expand_scorpion, root), perft(game, table, DEPTH)))
    assert [ours for ours, _ in counts] == [theirs for _, theirs in counts]
    assert max(counts)[0] > 20


def check_on_piles(game, rules, moves, piles=Piles):
    codes, counts = encode_line(moves), []
    for table in positions(game):
        root = piles_of(table, piles)
        ours = count(lambda layer, room: expand_piles(rules, codes, layer, room), root)
        counts.append((ours, perft(game, table, DEPTH)))
    assert [ours for ours, _ in counts] == [theirs for _, theirs in counts]
    assert max(counts)[0] > 20


def test_yukon():
    moves = [Move(*move) for move in product(range(52), [*range(7), FOUNDATION])]
    check_on_piles(GAMES["yukon"], YukonRules(7), moves)


@pytest.mark.parametrize(
    "name",
    ["spider1", "spider1-gaps", "spider2", "spider4-gaps-apart", "spiderette", "spiderette-gaps"],
)
def test_spider(name):
    game = GAMES[name]
    columns = range(len(game.rules.columns.heights))
    sources = columns if game.has_repeats else [None]
    moves = [DEAL, *(Move(*move) for move in product({*game.deck}, columns, sources))]
    if game.rules.suits == ONE_SUIT:
        check_on_piles(game, OneSuitRules(form_of(game)), moves)
    else:
        check_on_piles(game, SuitRules(form_of(game), WEIGHTS), moves, AssessedPiles)
