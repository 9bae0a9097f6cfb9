"""Which moves of one-suit Spider look promising, and which positions are lost.

A *run* is face-up cards in sequence. Its *lower part* is its end: 8S 7S or 7S, of 9S 8S 7S.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.spider.moves import (
    Form,
    can_deal,
    can_never_deal,
    first_space,
    make_move,
    run_start,
)
from dealpool.families.spider.rules import COLUMNS
from dealpool.games.cards import RUN_LENGTH
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move
from dealpool.kernels.jit import helper
from dealpool.kernels.piles import (
    STOCK,
    Piles,
    Place,
    card_at,
    end,
    face_down,
    first_face_up,
    height,
    is_cleared,
    last_card,
    position_key,
    read_piles,
    start,
    unseen_key,
)
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import NoNotes, dtype_of
from dealpool.search.beam import WIDTHS, Beam, begin_sweeps, run_sweeps
from dealpool.search.call import Call, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.rules import DOUBTFUL, Offers, offer

# What each of these adds to the disorder.
_FACE_DOWN = 4
_BREAK = 4  # a card that lies on one which is face down or not a rank higher
_COLUMN_IN_USE = 2
_STOCK_CARD = 3  # less than the break that it will make, so that deals are put off

# The gain of sending a run home, taken at its least: it empties a column, or else removes a break.
_FINISHED_RUN = _COLUMN_IN_USE

_USUAL_POSITIONS = 1_000_000
_WIDTHS = np.maximum(WIDTHS, 8)  # A narrower beam wins most deals too, but by longer lines.

OneSuitBeam = Beam[Piles, NoNotes]
WORKSPACE = dtype_of(OneSuitBeam)


class OneSuitRules(NamedTuple):
    """One-suit Spider's `Rules` for the beam search, and also its `Driver`."""

    form: Form

    def read_root(self, root: Piles, table: PlainTable) -> None:
        read_piles(root, table)

    def set_out(self, call: Call, work: OneSuitBeam) -> None:
        self.read_root(work.root, call.table)
        begin_sweeps(work, positions_allowed(call, _USUAL_POSITIONS), _WIDTHS)

    def search(self, call: Call, work: OneSuitBeam) -> int:
        """Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first."""
        return run_sweeps(self, work, call, _WIDTHS)

    def finish(self, call: Call, work: OneSuitBeam) -> None:
        remove_detours(self, work.root, call.line)

    def offer_moves(self, table: Piles, offers: Offers) -> None:
        """Offer the deal, and each column's last run or its lower part to each parent and space."""
        if can_deal(self.form, table):
            offer(offers, DEAL_CODE, _gain_of_deal(table))
        is_waiting = height(table, STOCK) > 0 and not self.form.gaps and _is_tidy(table)
        space = first_space(self.form, table)
        for source in range(COLUMNS):
            run = run_start(table, source)
            _offer_builds(table, source, run, is_waiting, offers)
            _offer_spaces(table, source, run, space, is_waiting, offers)

    def try_move(self, table: Piles, move: Code) -> bool:
        return make_move(self.form, table, move)

    def has_won(self, table: Piles) -> bool:
        return is_cleared(table)

    def table_key(self, table: Piles, is_exact: bool) -> int:
        """A hash of the position. Unless `is_exact`, column order counts only with a stock."""
        return position_key(table, COLUMNS, not is_exact and not height(table, STOCK))

    def group(self, table: Piles) -> int:
        """A hash that similar positions share: the counts of stock and face-down cards."""
        return unseen_key(table)

    def disorder(self, table: Piles) -> int:
        """Points for each card in the stock, face down or out of order, and each column in use."""
        total = _STOCK_CARD * height(table, STOCK)
        for column in range(COLUMNS):
            total += (_FACE_DOWN + _BREAK) * face_down(table, column)
            total += _COLUMN_IN_USE * (height(table, column) > 0)
            for place in range(first_face_up(table, column) + 1, end(table, column)):
                total += _BREAK * (card_at(table, place - 1) != card_at(table, place) + 1)
        return total

    def is_dead_end(self, table: Piles, notes: NoNotes) -> bool:
        return can_never_deal(self.form, table)


@helper
def _is_tidy(table: Piles) -> bool:
    """Whether each column is one run or empty, so that no progress can be made before a deal."""
    column = 0
    while column < COLUMNS and run_start(table, column) == start(table, column):
        column += 1
    return column == COLUMNS


@helper
def _offer_builds(table: Piles, source: int, run: Place, is_waiting: bool, offers: Offers) -> None:
    """Offer the run that starts at the place `run`, or its lower part, to each parent.

    `is_waiting` means that only filling the spaces for a deal is left, so any build is doubtful.
    """
    if not height(table, source):
        return
    for target in range(COLUMNS):
        if target == source or not height(table, target):
            continue
        card = last_card(table, target) - 1  # the one that the target takes
        if not last_card(table, source) <= card <= card_at(table, run):
            continue
        if is_waiting:
            gain = DOUBTFUL
        elif card == card_at(table, run):
            gain = _gain_of_leaving(table, source, run)
        else:  # Parting a run is worth it to finish another.
            moved = card - last_card(table, source) + 1
            joined_length = end(table, target) - run_start(table, target) + moved
            gain = _FINISHED_RUN if joined_length == RUN_LENGTH else DOUBTFUL
        offer(offers, pack_move(card, source, target), gain)


@helper
def _offer_spaces(
    table: Piles, source: int, run: Place, space: int, is_waiting: bool, offers: Offers
) -> None:
    """Offer the run that starts at the place `run`, and each lower part of it, to the spaces.

    `space` is the first space. `is_waiting` means that only filling the spaces for a deal is left.
    """
    for target in range(COLUMNS):
        # Only the stock tells one space from another.
        if height(table, target) or (target != space and not height(table, STOCK)):
            continue
        for place in range(run, end(table, source)):
            if target != space or place == start(table, source):
                gain = DOUBTFUL
            elif place == run:
                gain = _gain_of_leaving(table, source, run) - _COLUMN_IN_USE
            else:  # A run is split only to fill a space, so that the stock can be dealt.
                is_filler = is_waiting and place == end(table, source) - 1
                gain = -_COLUMN_IN_USE if is_filler else DOUBTFUL
            offer(offers, pack_move(card_at(table, place), source, target), gain)


@helper
def _gain_of_leaving(table: Piles, source: int, run: Place) -> int:
    """By how much the disorder falls when the last run, which starts at the place `run`, leaves."""
    if run == start(table, source):
        return _COLUMN_IN_USE
    return _BREAK + _FACE_DOWN * (run == first_face_up(table, source))


@helper
def _gain_of_deal(table: Piles) -> int:
    """By how much a deal lowers the disorder, given where each of its cards lands."""
    gain = _STOCK_CARD * COLUMNS
    for column in range(COLUMNS):
        landing = card_at(table, end(table, STOCK) - 1 - column)
        if not height(table, column):
            gain -= _COLUMN_IN_USE
        elif last_card(table, column) != landing + 1:
            gain -= _BREAK
    return gain
