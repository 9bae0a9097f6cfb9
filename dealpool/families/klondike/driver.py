"""The compiled search, as Python drives it."""

import numpy as np

from dealpool.families.klondike.choices import Scores
from dealpool.families.klondike.lines import moves_of
from dealpool.families.klondike.polish import polish
from dealpool.families.klondike.position import as_records
from dealpool.families.klondike.search import (
    NO_SCOUT,
    SEARCH,
    KlondikeTree,
    begin,
    search_until,
    stuck_at,
)
from dealpool.families.klondike.steps import STEPS, trace
from dealpool.games.cards import DECK, Card
from dealpool.games.klondike import Klondike
from dealpool.games.moves import Line
from dealpool.games.table import Table
from dealpool.kernels.records import Record, Workspaces
from dealpool.search.budget import instalments
from dealpool.search.outcome import UNDECIDED, WON

WHOLE_STOCK = len(DECK)

_SCOUTS_STOCK = 6  # Fewer cards in order refute less, and more make each errand dearer.
_FIRST_TRY = 300  # positions; most deals are decided in so many, and need no scout
_FOR_A_NATURAL_LINE = 20_000
_INSTALMENT = 2**21
_POSITIONS_WORTH_FREEING = 2**18

QUICK = Scores(
    turns_up=100,
    digs=8,
    empties=60,
    is_built=10,
    is_from_stock=40,
    helps_a_head=30,
    goes_home=0,
    is_safe=0,
    deals=0,
    uses_a_pass=0,
    brings_back=-8,
    lowers_reserve=-12,
)
_NATURAL = QUICK._replace(
    turns_up=1_000,
    empties=900,
    is_built=0,
    helps_a_head=10,
    goes_home=1,
    is_safe=30,
    deals=-40,
    is_from_stock=800,
    brings_back=-1_000,
)
WITH_FEW_PASSES = QUICK._replace(deals=-4, uses_a_pass=-200)

WORKSPACES = Workspaces(SEARCH)


class Search:
    """The searches of one position. They share this thread's workspace."""

    def __init__(self, game: Klondike, table: Table) -> None:
        self._game, self._table = game, table
        self._root, self._deal = as_records(game, table)
        self._quick = KlondikeTree(QUICK if table.passes is None else WITH_FEW_PASSES)
        # Drawing one card at a time, pass after pass, brings any card to the top.
        self._is_in_hand = game.draw == 1 and table.passes is None
        self._path: Record = None

    def decide(self, budget: int, *, in_hand: bool = False) -> int:
        """`in_hand` asks about the relaxation in which any card of the stock can be played."""
        if in_hand or self._is_in_hand:
            return self._run(self._quick, 0, NO_SCOUT, budget)
        verdict = self._run(self._quick, WHOLE_STOCK, NO_SCOUT, min(budget, _FIRST_TRY))
        if verdict == UNDECIDED:
            return self._run(self._quick, WHOLE_STOCK, _SCOUTS_STOCK, budget)
        return verdict

    def line(self) -> Line:
        """Once a win is found: the shorter of its line and that of a search that deals less."""
        proof = self._path
        scouts_stock = 0 if self._is_in_hand else _SCOUTS_STOCK
        self._run(KlondikeTree(_NATURAL), WHOLE_STOCK, scouts_stock, _FOR_A_NATURAL_LINE)
        paths = [proof] if self._path is proof else [proof, self._path]
        _, steps = min(map(self._polished, paths))
        return moves_of(self._game, self._table, steps)

    def stuck_cards(self) -> set[Card]:
        stuck = stuck_at(WORKSPACES.get(), self._root, self._deal)
        return {card for card in DECK if stuck >> card & 1}

    def _run(self, tree: KlondikeTree, in_order: int, scouts_stock: int, budget: int) -> int:
        workspace = WORKSPACES.get()
        search = workspace[0]
        begin(workspace, self._root, self._deal, in_order)
        for limit in instalments(budget, _INSTALMENT):
            verdict = search_until(workspace, tree, self._quick, scouts_stock, limit)
            if verdict != UNDECIDED or search["is_over"]:
                break
        if verdict == WON:
            self._path = search["main"]["path"][: search["main"]["depth"] + 1].copy()
        if search["spent"] > _POSITIONS_WORTH_FREEING:
            WORKSPACES.release()
        return verdict

    def _polished(self, path: Record) -> tuple[int, list[int]]:
        lines = np.empty(1, STEPS)
        trace(lines, path, self._root, self._deal)
        moves = polish(lines, self._root, self._deal)
        return moves, lines[0]["steps"][: lines[0]["length"]].tolist()
