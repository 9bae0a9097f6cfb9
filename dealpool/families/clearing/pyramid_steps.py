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

from dealpool.families.clearing.form import Form
from dealpool.families.clearing.position import (
    ENDLESS_PASSES,
    PLACES,
    UNKNOWN,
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
    Marks,
    Matching,
    can_match,
    marks_of,
    note_mates,
)
from dealpool.families.clearing.sweeps import Node, Sweeps, arrive
from dealpool.games.cards import KING, RUN_LENGTH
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

PASS = 64
"""A time is this much per turn of the waste, plus the place at which the waste ends."""

# For scoring, a pass counts as at least `_ROW_LENGTH` deals. Deals are then scaled down, so that
# all the passes, or `_PASSES_SCORED` of them, come to at most `_DEALS_SCORED`.
_ROW_LENGTH, _PASSES_SCORED, _DEALS_SCORED = 24, 12, 72
_PACE_BITS = 8
_MIDDLE_SCORE = 20  # added to every score, to keep it above 0


class PyramidNode(Node):
    """The cards left in the pyramid and in the *row*, which is the waste and then the stock."""

    time: Int16  # `PASS` for each turn of the waste, plus the place at which the waste ends
    # The places of the pair that was removed on the way from the parent.
    place: Int8  # in the pyramid
    partner: Int8  # in the pyramid or the row
    parent: Int32  # the index of the node before it
    free: Places  # the pyramid's cards that nothing overlaps
    marks: Marks  # the same cards as `left`


class PyramidNotes(Struct):
    """What is worked out once about the root, and room to trace a win.

    Two neighbours in the row that make 13 *cancel*: they are removed as the later one is dealt.
    """

    of_rank: Array[Places] = sized(RUN_LENGTH)  # where each rank's cards lie
    matching: Matching
    cancels: Array[Int8] = sized(PLACES)  # for a place of the row, the one that it last cancelled
    path: Array[Int32] = sized(PLACES)  # the indexes of a win's nodes
    row_length: int  # how many deals a pass counts as
    pace: int  # how much a deal counts, in units of 2**-_PACE_BITS


PyramidSweeps = Sweeps[PyramidNode, PyramidNotes]
WORKSPACE = dtype_of(PyramidSweeps)


class Weights(NamedTuple):
    """What each of these adds to a node's score, in quarters."""

    deal: int
    card: int
    """One that is left in the pyramid."""
    covering_card: int
    free_card: int


class PyramidSteps(NamedTuple):
    """Pyramid, for the sweeps and the advisor. A *step* deals to a pair and removes it."""

    clears_all: bool
    """Whether the waste and the stock must be cleared too."""
    weights: Weights

    def read_root(self, position: Position, form: Form, table: PlainTable) -> None:
        read_position(position, form, table, table.waste)

    def plant_root(self, work: PyramidSweeps) -> None:
        """Note the root's ranks and mates, and make the first node, less the kings in reach."""
        root, notes, node = work.root, work.notes, work.nodes[0]
        note_root(work, self.clears_all)
        notes.row_length = max(_ROW_LENGTH, popcount(root.row))
        deals = notes.row_length * min(root.passes + 1, _PASSES_SCORED)
        notes.pace = (_DEALS_SCORED << _PACE_BITS) // max(deals, _DEALS_SCORED)
        kings = notes.of_rank[KING]
        node.left, node.free = remove(root, root.layout | root.row & ~kings, root.free, 0, kings)
        node.marks, node.time = marks_of(notes.matching, node.left), root.turned
        if not can_match(notes.matching, node.marks, node.marks):
            node.free = 0  # so that it has no children

    def add_children(self, work: PyramidSweeps, index: int) -> None:
        """Pair each free card of the pyramid with each mate that is free or in the row."""
        node, matching = local_copy(work.nodes[index]), work.notes.matching
        time, places = widened(node.time), node.free
        waste = _waste_of(work, node.left, time)
        while places:
            place = lowest(places)
            places = without_lowest(places)
            untried_or_in_row = places | work.root.row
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
        weights, root, time = self.weights, work.root, widened(node.time)
        deals = time // PASS * work.notes.row_length + time % PASS - root.size  # roughly
        quarters = (
            (weights.deal * deals * work.notes.pace >> _PACE_BITS)
            + weights.card * popcount(node.left & root.layout)
            + weights.covering_card * popcount(node.left & root.covering)
            + weights.free_card * popcount(node.free)
        )
        return _MIDDLE_SCORE + quarters // 4

    def is_goal(self, node: PyramidNode, work: PyramidSweeps) -> bool:
        """Whether the pyramid is gone and, if all must be cleared, the rest of the row cancels."""
        if node.left & work.root.layout:
            return False
        return not self.clears_all or cancel(work, node.left, _last_floor(work, node), 0) >= 0

    def write_win(self, work: PyramidSweeps, line: CodedLine) -> None:
        """Append the win's moves: its whole path, with every king removed as it comes in reach."""
        write_path(work, 0, _trace_path(self.clears_all, work), 0, self.clears_all, line)

    def list_choices(self, position: Position, moves: CodedLine) -> None:
        """Append one king's removal if there is one, or else each pair in reach and a deal.

        Where dealing shows no new card and uses nothing up, it is no choice of its own: the moves
        are all that it can reach, wherever it stands. So the advice cannot go round the stock.
        """
        deals_freely = _deals_freely(position)
        kings = kings_in_reach(position)
        if deals_freely and self.clears_all and not kings:
            kings = _of_rank(position, KING, position.row)
        if kings:
            append(moves, removal_code(position, first_of(kings)))
            return
        places = position.free | position.row if deals_freely else usable(position)
        while places:
            place = lowest(places)
            places = without_lowest(places)
            mates = mates_among(position, place, places)
            if deals_freely and has(position.row, place):
                # Two cards of the row pair only as neighbours, and only if the row must be cleared.
                mates &= first_of(places) * self.clears_all
            while mates:
                append(moves, removal_code(position, bit(place) | first_of(mates)))
                mates = without_lowest(mates)
        if can_deal(position) and not deals_freely:
            append(moves, DEAL_CODE)

    def make_choice(self, position: Position, move: Code) -> None:
        """Make a move. With endless passes, a removal also turns the waste back into the stock."""
        resets_stock = position.passes == ENDLESS_PASSES and move != DEAL_CODE
        make_move(position, move)
        if resets_stock:  # The sweep must be the same wherever dealing stands.
            position.turned = position.size

    def is_in_reach(self, position: Position, move: Code) -> bool:
        """Whether the move is a deal, or its cards can be removed with no deal first."""
        if move == DEAL_CODE:
            return True
        cards = position.free | position.row
        card, other = (
            place_of(position, card_of(move), cards),
            place_of(position, partner_of(move), cards),
        )
        return (bit(card) | bit(other)) & ~usable(position) == 0


# Single moves, on a `Position`


@inlined
def usable(position: Position) -> Places:
    """The places in reach: the free ones, and the tops of the waste and the stock."""
    return position.free | row_tops(position)


@inlined
def _deals_freely(position: Position) -> bool:
    """Whether passes have no limit, and every card of the row has been seen."""
    places = position.row
    while places and card_at(position, lowest(places)) != UNKNOWN:
        places = without_lowest(places)
    return position.passes == ENDLESS_PASSES and not places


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
    """Deal, or remove a king or a pair, whose cards must be free or in the row.

    With endless passes a card may come from anywhere in the row, as dealing would reach it.
    """
    if move == DEAL_CODE:
        deal(position)
        return
    places = position.free | (
        row_tops(position) if position.passes < ENDLESS_PASSES else position.row
    )
    take(position, place_of(position, card_of(move), places))
    take(position, place_of(position, partner_of(move), places))


# Steps, on nodes


@inlined
def note_root(work: PyramidSweeps, clears_all: bool) -> None:
    """Fill in the root's ranks and mates."""
    root, notes = work.root, work.notes
    for rank in range(RUN_LENGTH):
        notes.of_rank[rank] = 0
    places = cards = root.layout | root.row
    while places:
        notes.of_rank[rank_at(root, lowest(places))] |= first_of(places)
        places = without_lowest(places)
    note_mates(notes.matching, root, notes.of_rank, cards if clears_all else root.layout)


@inlined
def _waste_of(work: PyramidSweeps, cards: Places, time: int) -> Places:
    """Those of the cards that are on the waste at this time."""
    return cards & work.root.row & below(time % PASS)


@inlined
def remove(
    root: Position, left: Places, free: Places, places: Places, kings: Places
) -> tuple[Places, Places]:
    """The sets `left` and `free` after removing `places`, and each king that is or becomes free."""
    places |= free & kings
    while places:
        place = lowest(places)
        left &= ~bit(place)
        free = free & ~bit(place) | freed_by(root, left, place)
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
    last = cancel(work, later, floor_of(work, time), highest(_waste_of(work, later, time)))
    if last > 0:
        _step(work, node, index, place, mate, later & below(last + 1), time)
    if time // PASS < work.root.passes:
        _step(work, node, index, place, mate, 0, time + PASS)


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
    root, kings = work.root, work.notes.of_rank[KING]
    left, free = remove(root, left, node.free, removed & root.layout, kings)
    if mate >= root.size:  # The waste now ends at the last card before it.
        end_of_waste = highest((left | below(root.size)) & below(mate)) + 1
        time += end_of_waste - time % PASS
    if time >= work.deadline:
        return
    found, is_new = arrive(work, left)
    child = work.nodes[found]
    if is_new or time < child.time:
        child.marks, child.free, child.time = node.marks ^ changed, free, time
        child.parent, child.place, child.partner = index, place, mate


@inlined
def floor_of(work: PyramidSweeps, time: int) -> Place:
    """The first place whose card may cancel the one before it, on the pass of `time`.

    Cards that were in the waste at the root were dealt before the search began, so it is too late
    to remove them as they were dealt. On a later pass any card may cancel.
    """
    return work.root.turned if time < PASS else 0


@inlined
def _last_floor(work: PyramidSweeps, node: PyramidNode) -> Place:
    """The `floor_of` for clearing the row once the pyramid is gone, which may take a new pass."""
    # If the root had a pass left, the node is on a later pass or can still start one.
    return 0 if work.root.passes else floor_of(work, widened(node.time))


@helper
def cancel(work: PyramidSweeps, cards: Places, floor: Place, dealt: Place) -> Place:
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
        cancel(work, cancelled, _last_floor(work, work.nodes[index]), 0)
    for step in range(work.depth - 1, -1, -1):
        node = work.nodes[index]
        work.notes.path[step], index = index, widened(node.parent)
        removed = work.nodes[index].left ^ node.left
        cards = removed & work.root.row & ~bit(widened(node.partner))
        cancel(work, cards, floor_of(work, widened(node.time)), 0)
        cancelled |= cards
    return cancelled


@inlined
def write_path(
    work: PyramidSweeps,
    first: int,
    cancelled: Places,
    kept: Places,
    clears_all: bool,
    line: CodedLine,
) -> None:
    """Append each pair of `notes.path` from the index `first`, after the moves that reach it.

    Those are deals, and removals of the `cancelled` pairs and of any king that is not to be `kept`.
    """
    position = local_copy(work.root)
    for step in range(first, work.depth):
        node = work.nodes[work.notes.path[step]]
        pair = bit(widened(node.place)) | bit(widened(node.partner))
        while kings_in_reach(position) & position.layout or pair & ~usable(position):
            _write_routine_move(work, position, cancelled, kept, line)
        _write_removal(position, pair, line)
    while position.layout or (clears_all and position.row):
        _write_routine_move(work, position, cancelled, kept, line)


@helper
def _write_routine_move(
    work: PyramidSweeps, position: Position, cancelled: Places, kept: Places, line: CodedLine
) -> None:
    """Make and append a move between steps: remove a king or a `cancelled` pair, or else deal."""
    kings, tops = kings_in_reach(position) & ~kept, row_tops(position)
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
