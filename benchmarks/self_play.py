"""Whole games of Spider by the planner, in compiled code, so that fitting can play many."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from dealpool.blind.planner import Planner, Plans, make_plan
from dealpool.families.spider.moves import make_move
from dealpool.families.spider.planning import WORKSPACE
from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.piles import STOCK, Piles, face_down, height, read_piles, start
from dealpool.kernels.records import copy_record, local_copy
from dealpool.kernels.workspace import Workspace
from dealpool.search.call import Call, move_at, words_of
from dealpool.search.door import ask

_workspace = cache(Workspace)


def cards_left_unseen(planner: Planner[Any], game: Game, cards: Sequence[Card]) -> int:
    """Play a deal until there is no plan. Once every card is seen, the solver would take over."""
    return _play(planner, ask(words_of(game.lay_out(cards))), _workspace(WORKSPACE))


@kernel
def _play(planner: Planner[Any], call: Call, work: Plans[Any]) -> int:
    read_piles(work.root, call.table)
    table = local_copy(work.root)
    while True:
        _blank_out(table, call, work.root)
        call.line.length = 0
        if call.unseen_count:
            make_plan(planner, call, work, call.unseen_count)
        if not call.line.length:
            return int(call.unseen_count)
        for index in range(call.line.length):
            make_move(planner.rules.form, table, move_at(call.line, index))


@inlined
def _blank_out(table: Piles, call: Call, sight: Piles) -> None:
    """Copy the table with its unseen cards blanked out, and list those in the call."""
    copy_record(sight, table)
    call.unseen_count = 0
    for pile in range(STOCK + 1):
        hidden = height(table, pile) if pile == STOCK else face_down(table, pile)
        for place in range(start(table, pile), start(table, pile) + hidden):
            call.unseen[call.unseen_count], sight.cards[place] = table.cards[place], UNSEEN
            call.unseen_count += 1
