"""The steps of Pyramid: remove a free card of the pyramid, with a partner from wherever it lies.

The *row* is the waste and then the stock, as one list. A node of the search holds the cards left
in the pyramid and the row, and a *time*: the pass, and the place in the row, that dealing has
reached. Two things are never choices, which keeps the search small:

- A king is removed as soon as it can be, since that does no harm. Nodes hold no free king, and
  none of the row.
- A pair within the row is removed only to uncover a partner for a card of the pyramid. Two
  neighbours in the waste were once the top cards of the waste and the stock, so the search may
  *cancel* them afterwards, and the line removes them at that earlier moment.

A *place* is where a card lies (see `position`). A card's *mates* are those that it could be paired
with, and *marks* are a set of cards arranged for the dead-end test (see `pyramid_matching`).
"""

from typing import NamedTuple

from dealpool.families.clearing.position import (
    COVERING,
    PLACES,
    SIZES,
    Place,
    Places,
    Position,
    below,
    can_deal,
    card_at,
    deal,
    first_of,
    freed_by,
    place_of,
    rank_at,
    read_position,
    row_tops,
    take,
)
from dealpool.families.clearing.pyramid_matching import (
    SHAPE,
    Marks,
    Matching,
    can_match,
    marks_of,
    note_mates,
)
from dealpool.families.clearing.sweeps import Node, Sweeps, arrive
from dealpool.games.cards import KING, RUN_LENGTH, Card
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import (
    bit,
    has,
    highest,
    lowest,
    popcount,
    unsigned,
    widened,
    without_lowest,
)
from dealpool.kernels.codes import DEAL_CODE, Code, card_of, move_code, pair_code, partner_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Int8,
    Int16,
    Int32,
    Struct,
    dtype_of,
    local_copy,
    sized,
)
from dealpool.search.call import CodedLine, append

_FIRST_OF_ROW = int(SIZES[SHAPE])
_PYRAMID = (1 << _FIRST_OF_ROW) - 1  # the set of its places
_COVERING = int(COVERING[SHAPE])
_PASS = 64  # A time is this much per turn of the waste, plus the place at which the waste ends.
_ROW_LENGTH = 24
_MIDDLE_SCORE = 20  # added to every score, to keep it above 0


class PyramidNode(Node):
    """The cards left in the pyramid and in the *row*, which is the waste and then the stock."""

    time: Int16  # `_PASS` for each turn of the waste, plus the place at which the waste ends
    # The places of the pair that was removed on the way from the parent.
    place: Int8  # in the pyramid
    partner: Int8  # in the pyramid or the row
    free: Int32  # the set of the pyramid's places that nothing overlaps
    parent: Int32  # the index of the node before it
    marks: Marks  # the same cards as `left`


class PyramidNotes(Struct):
    """What is worked out once about the root, and room to trace a win.

    Two neighbours in the row that make 13 *cancel*: they are removed as the later one is dealt.
    """

    of_rank: Array[Places] = sized(RUN_LENGTH)  # where each rank's cards lie
    matching: Matching
    cancels: Array[Int8] = sized(PLACES)  # for a place of the row, the one that it last cancelled
    path: Array[Int32] = sized(_FIRST_OF_ROW)  # the indexes of a win's nodes


PyramidSweeps = Sweeps[PyramidNode, PyramidNotes]
WORKSPACE = dtype_of(PyramidSweeps)


class Weights(NamedTuple):
    """What each of these adds to a node's score, in quarters."""

    deal: int
    card: Card
    """One that is left in the pyramid."""
    covering_card: int
    free_card: int


class PyramidSteps(NamedTuple):
    """Pyramid, for the sweeps and the advisor. A *step* deals to a pair and removes it."""

    clears_all: bool
    """Whether the waste and the stock must be cleared too."""
    weights: Weights

    def read_root(self, position: Position, table: PlainTable) -> None:
        read_position(position, SHAPE, table, table.waste)

    def plant_root(self, work: PyramidSweeps) -> None:
        """Note the root's ranks and mates, and make the first node, less the kings in reach."""
        root, notes, node = work.root, work.notes, work.nodes[0]
        for rank in range(RUN_LENGTH):
            notes.of_rank[rank] = 0
        places = cards = root.layout | root.row
        while places:
            notes.of_rank[rank_at(root, lowest(places))] |= first_of(places)
            places = without_lowest(places)
        note_mates(notes.matching, root, notes.of_rank, cards if self.clears_all else root.layout)
        kings = notes.of_rank[KING]
        node.left, node.free = _remove(cards & ~(kings & root.row), root.free, 0, kings)
        node.marks, node.time = marks_of(notes.matching, node.left), root.turned
        if not can_match(notes.matching, node.marks, node.marks):
            node.free = 0  # so that it has no children

    def add_children(self, work: PyramidSweeps, index: int) -> None:
        """Pair each free card of the pyramid with each mate that is free or in the row."""
        node, matching = local_copy(work.nodes[index]), work.notes.matching
        time, free = widened(node.time), widened(node.free)
        waste = _waste_of(node.left, time)
        places = free
        while places:
            place = lowest(places)
            places = without_lowest(places)
            untried_or_in_row = places | ~_PYRAMID
            mates = matching.mates[unsigned(place)] & node.left & untried_or_in_row
            while mates:
                mate = lowest(mates)
                mates = without_lowest(mates)
                if has(waste, mate) and waste >> mate > 1:  # A later card of the waste covers it.
                    _step_into_waste(work, node, index, place, mate)
                else:
                    _step(work, node, index, place, mate, 0, time)

    def score_node(self, node: PyramidNode, work: PyramidSweeps) -> int:
        """A weighted sum of features, by which a sweep chooses the nodes to keep."""
        weights, time = self.weights, widened(node.time)
        deals = time // _PASS * _ROW_LENGTH + time % _PASS - _FIRST_OF_ROW  # roughly
        quarters = (
            weights.deal * deals
            + weights.card * popcount(node.left & _PYRAMID)
            + weights.covering_card * popcount(node.left & _COVERING)
            + weights.free_card * popcount(node.free)
        )
        return _MIDDLE_SCORE + quarters // 4

    def is_goal(self, node: PyramidNode, work: PyramidSweeps) -> bool:
        """Whether the pyramid is gone and, if all must be cleared, the rest of the row cancels."""
        if node.left & _PYRAMID:
            return False
        return not self.clears_all or _cancel(work, node.left, _last_floor(work, node), 0) >= 0

    def write_win(self, work: PyramidSweeps, line: CodedLine) -> None:
        """Append the win's moves: each step's pair, after the deals and removals that reach it."""
        cancelled, position = _trace_path(self.clears_all, work), local_copy(work.root)
        for step in range(work.depth):
            node = work.nodes[work.notes.path[step]]
            pair = bit(widened(node.place)) | bit(widened(node.partner))
            while kings_in_reach(position) & position.layout or pair & ~usable(position):
                _write_routine_move(work, position, cancelled, line)
            _write_removal(position, pair, line)
        while position.layout or (self.clears_all and position.row):
            _write_routine_move(work, position, cancelled, line)

    def list_choices(self, position: Position, moves: CodedLine) -> None:
        """Append one king's removal if there is one, or else each pair in reach and a deal."""
        kings = kings_in_reach(position)
        if kings:
            append(moves, removal_code(position, first_of(kings)))
            return
        places = usable(position)
        while places:
            place = lowest(places)
            places = without_lowest(places)
            mates = mates_among(position, place, places)
            while mates:
                append(moves, removal_code(position, bit(place) | first_of(mates)))
                mates = without_lowest(mates)
        if can_deal(position):
            append(moves, DEAL_CODE)

    def make_choice(self, position: Position, move: Code) -> None:
        make_move(position, move)


# Single moves, on a `Position`


@inlined
def usable(position: Position) -> Places:
    """The places in reach: the free ones, and the tops of the waste and the stock."""
    return position.free | row_tops(position)


@helper
def _of_rank(position: Position, rank: int, places: Places) -> Places:
    """Those of the set `places` whose cards have this rank."""
    found = 0
    while places:
        found |= (rank_at(position, lowest(places)) == rank) << lowest(places)
        places = without_lowest(places)
    return found


@inlined
def kings_in_reach(position: Position) -> Places:
    """The kings that can be removed now."""
    return _of_rank(position, KING, usable(position))


@inlined
def mates_among(position: Position, place: Place, places: Places) -> Places:
    """Those of `places` whose cards make 13 with the card at `place`."""
    return _of_rank(position, KING - 1 - rank_at(position, place), places)


@inlined
def removal_code(position: Position, places: Places) -> Code:
    """The move that removes a set of one king, or of two cards."""
    card, other = card_at(position, lowest(places)), card_at(position, highest(places))
    return move_code(card, FOUNDATION) if card == other else pair_code(card, other)


@helper
def make_move(position: Position, move: Code) -> None:
    """Deal, or remove a king or a pair. The move must be legal."""
    if move == DEAL_CODE:
        deal(position)
        return
    places = usable(position)
    take(position, place_of(position, card_of(move), places))
    take(position, place_of(position, partner_of(move), places))


# Steps, on nodes


@inlined
def _waste_of(cards: Places, time: int) -> Places:
    """Those of the cards that are on the waste at this time."""
    return cards & ~_PYRAMID & below(time % _PASS)


@inlined
def _remove(left: Places, free: Places, places: Places, kings: Places) -> tuple[Places, Places]:
    """The sets `left` and `free` after removing `places`, and each king that is or becomes free."""
    places |= free & kings
    while places:
        place = lowest(places)
        left &= ~bit(place)
        free = free & ~bit(place) | freed_by(SHAPE, left, place)
        places = without_lowest(places) | free & kings
    return left, free


@inlined
def _step_into_waste(
    work: PyramidSweeps, node: PyramidNode, index: int, place: Place, mate: Place
) -> None:
    """Add the children that pair the card at `place` with a mate that is buried in the waste.

    The mate is reached by cancelling all that lies on it, or else on the next pass.
    """
    time = widened(node.time)
    later = node.left & ~below(mate + 1)  # the row's cards after the mate
    last = _cancel(work, later, _floor(work, time), highest(_waste_of(later, time)))
    if last > 0:
        _step(work, node, index, place, mate, later & below(last + 1), time)
    if time // _PASS < work.root.passes:
        _step(work, node, index, place, mate, 0, time + _PASS)


@inlined
def _step(
    work: PyramidSweeps,
    node: PyramidNode,
    index: int,
    place: Place,
    mate: Place,
    cancelled: Places,
    time: int,
) -> None:
    """Add the child of `node` that lacks the cards at `place` and `mate`, and the set `cancelled`.

    `index` is the node's own. A mate from the row is taken on the pass of `time`. A child is
    dropped if its cards cannot all find partners, if it is past the deadline, or if it has
    already been reached as early.
    """
    matching, removed = work.notes.matching, bit(place) | bit(mate)
    changed = matching.marks[unsigned(place)] | matching.marks[unsigned(mate)]
    changed |= marks_of(matching, cancelled)
    if not can_match(matching, node.marks ^ changed, changed):
        return
    left = node.left & ~cancelled & ~removed
    left, free = _remove(left, widened(node.free), removed & _PYRAMID, work.notes.of_rank[KING])
    if mate >= _FIRST_OF_ROW:  # The waste now ends at the last card before it.
        end_of_waste = highest((left | _PYRAMID) & below(mate)) + 1
        time += end_of_waste - time % _PASS
    if time >= work.deadline:
        return
    found, is_new = arrive(work, left)
    child = work.nodes[found]
    if is_new or time < child.time:
        child.marks, child.free, child.time = node.marks ^ changed, free, time
        child.parent, child.place, child.partner = index, place, mate


@inlined
def _floor(work: PyramidSweeps, time: int) -> Place:
    """The first place whose card may cancel the one before it, on the pass of `time`.

    Cards that were in the waste at the root were dealt before the search began, so it is too late
    to remove them as they were dealt. On a later pass any card may cancel.
    """
    return work.root.turned if time < _PASS else 0


@inlined
def _last_floor(work: PyramidSweeps, node: PyramidNode) -> Place:
    """The `_floor` for clearing the row once the pyramid is gone, which may take a new pass."""
    # If the root had a pass left, the node is on a later pass or can still start one.
    return 0 if work.root.passes else _floor(work, widened(node.time))


@helper
def _cancel(work: PyramidSweeps, cards: Places, floor: Place, dealt: Place) -> Place:
    """Deal the set `cards` onto an empty waste in thought, cancelling each pair that shows.

    For example, 4 6 7 9 all cancel: 7 with 6, and then 9 with 4. The pairs go in `notes.cancels`. A
    card before the place `floor` cannot cancel the one under it.

    The cards up to the place `dealt` must cancel, if need be with later ones; 0 stands for all.
    Gives the place of the last card that this takes, 0 if `cards` is empty, or -1 if it fails.
    """
    waste, until = 0, dealt if dealt else highest(cards)
    while cards:
        place = lowest(cards)
        cards = without_lowest(cards)
        top = highest(waste | 1)  # 0 if the waste is empty
        if waste and place >= floor and has(work.notes.matching.mates[unsigned(place)], top):
            work.notes.cancels[unsigned(place)] = top
            waste ^= bit(top)
            if not waste and place >= until:
                return place
        else:
            work.notes.cancels[unsigned(place)] = 0
            waste |= bit(place)
            if popcount(waste) > popcount(cards):
                break
    return -1 if waste else 0


# Writing the line


@inlined
def _trace_path(clears_all: bool, work: PyramidSweeps) -> Places:
    """Fill `notes.path` and `notes.cancels` for the win. Gives the set of cancelled places."""
    index, cancelled = work.goal, 0
    if clears_all:
        cancelled = work.nodes[index].left
        _cancel(work, cancelled, _last_floor(work, work.nodes[index]), 0)
    for step in range(work.depth - 1, -1, -1):
        node = work.nodes[index]
        work.notes.path[step], index = index, widened(node.parent)
        removed = work.nodes[index].left ^ node.left
        cards = removed & ~_PYRAMID & ~bit(widened(node.partner))
        _cancel(work, cards, _floor(work, widened(node.time)), 0)
        cancelled |= cards
    return cancelled


@helper
def _write_routine_move(
    work: PyramidSweeps, position: Position, cancelled: Places, line: CodedLine
) -> None:
    """Make and append a move between steps: remove a king or a `cancelled` pair, or else deal."""
    kings, tops = kings_in_reach(position), row_tops(position)
    if kings:
        _write_removal(position, first_of(kings), line)
    elif tops & cancelled == tops and work.notes.cancels[highest(tops)] == lowest(tops):
        _write_removal(position, tops, line)
    else:
        deal(position)
        append(line, DEAL_CODE)


@helper
def _write_removal(position: Position, places: Places, line: CodedLine) -> None:
    """Remove the king or the pair at the set `places`, and append that move."""
    append(line, removal_code(position, places))
    take(position, lowest(places))
    take(position, highest(places))
