"""The steps by which sweeps find the fewest moves that win a game of pairs.

They are those of `pyramid_steps`, but a node's `time` is the number of moves so far. How far the
stock has been dealt is its *clock*, and only ways with the same cards and the same clock merge.

Each card that leaves the stock costs one move, whether it is dealt, removed as a king, paired with
a card of the layout, or *cancelled* against the waste's top card. So:

- A king or a mate is never dealt, when it could be removed instead.
- Two neighbours in the waste can be cancelled afterwards at no cost. That is done to uncover a
  mate, and otherwise only as the waste is turned over, when each choice of them is tried.
"""

from typing import NamedTuple

from dealpool.families.clearing.form import Form
from dealpool.families.clearing.position import Place, Places, Position, below, read_position
from dealpool.families.clearing.pyramid_matching import can_match, fewest_pairs, marks_of
from dealpool.families.clearing.pyramid_steps import (
    PASS,
    PyramidNode,
    PyramidSweeps,
    cancel,
    floor_of,
    note_root,
    remove,
    write_path,
)
from dealpool.families.clearing.sweeps import arrive, make_room
from dealpool.games.cards import KING
from dealpool.kernels.bits import bit, has, highest, lowest, popcount, widened, without_lowest
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Struct, local_copy, local_record, sized
from dealpool.search.call import CodedLine

_CARDS = (1 << CARDS) - 1  # the bits of `Node.left` that are cards; the clock is above them
_NO_PLACE = -1  # as the `place` and the `partner` of a step that takes no card of the layout


class _Cancellings(Struct):
    """The stack of the search in `_turn_over`, with an entry for each pair that is cancelled."""

    left: Array[Places] = sized(CARDS // 2)
    untried: Array[Places] = sized(CARDS // 2)  # the cards that may yet cancel the one before them


class ParSteps(NamedTuple):
    """A *step* removes a pair, turns the waste over, or clears the row once the layout is gone."""

    clears_all: bool

    def read_root(self, position: Position, form: Form, table: PlainTable) -> None:
        read_position(position, form, table, table.waste)

    def plant_root(self, work: PyramidSweeps) -> None:
        """Make the first node. Its time is a move for each king of the layout, free or not."""
        root, node = work.root, work.nodes[0]
        note_root(work, self.clears_all)
        kings = work.notes.of_rank[KING]
        left, node.free = remove(root, root.layout | root.row, root.free, 0, kings)
        node.left, node.time = left | root.turned << CARDS, popcount(kings & root.layout)
        node.marks = marks_of(work.notes.matching, left)

    def add_children(self, work: PyramidSweeps, index: int) -> None:
        """Pair each free card with each mate: in the waste, in the layout, or still in the stock.

        Then clear the row, if the layout is gone and the row's cards all cancel. Failing that, turn
        the waste over. A clock is `PASS` per turn of the waste, plus the place at which it ends.
        """
        node, matching = local_copy(work.nodes[index]), work.notes.matching
        left, clock, layout = node.left & _CARDS, node.left >> CARDS, below(work.root.size)
        waste, places = left & ~layout & below(clock % PASS), node.free
        while places:
            place = lowest(places)
            places = without_lowest(places)
            mates = matching.mates[place] & left & (places | ~layout)
            while mates:
                mate = lowest(mates)
                mates = without_lowest(mates)
                if has(waste, mate):
                    _step_into_waste(work, node, index, place, mate, waste)
                elif has(layout, mate):
                    _step(work, node, index, place, mate, 0, clock, 1)
                else:
                    # Deal to the mate. Its leaving the stock pays for the pair's move.
                    _step(work, node, index, place, mate, 0, clock - clock % PASS + mate + 1, 0)
        cards = left & ~work.notes.of_rank[KING]
        # `cancel` gives -1 unless all of these cards pair off as the rest of the pass is dealt.
        if not left & layout and cancel(work, cards, floor_of(work, clock), 0) >= 0:
            # Deal to the end of this pass: no card's place is as high as `CARDS`.
            _step(work, node, index, _NO_PLACE, _NO_PLACE, left, clock - clock % PASS + CARDS, 0)
        elif clock // PASS < work.root.passes and (waste or clock < PASS):
            _turn_over(work, node, index)

    def score_node(self, node: PyramidNode, work: PyramidSweeps) -> int:
        """A guess at the win's length, by which a sweep chooses the nodes to keep.

        To the moves so far it adds two per card of the layout, and half a move per covered one.
        """
        layout = node.left & below(work.root.size)
        return widened(node.time) + 2 * popcount(layout) + popcount(layout & ~node.free) // 2

    def is_goal(self, node: PyramidNode, work: PyramidSweeps) -> bool:
        """Whether the layout is gone and, if all must be cleared, the row too."""
        return node.left & below(CARDS if self.clears_all else work.root.size) == 0

    def write_win(self, work: PyramidSweeps, line: CodedLine) -> None:
        """Append the win's moves. It removes no king that the search has left in the row."""
        # Walk back to the root, node 0, filling `notes.path` from its end with the pairs' steps.
        notes, index, cancelled, first = work.notes, work.goal, 0, work.depth
        while index:
            node = work.nodes[index]
            parent = work.nodes[node.parent]
            cards = parent.left & ~node.left & work.root.row & ~notes.of_rank[KING]
            if node.place != _NO_PLACE:
                first -= 1
                notes.path[first], cards = index, cards & ~bit(widened(node.partner))
            cancel(work, cards, floor_of(work, parent.left >> CARDS), 0)
            index, cancelled = widened(node.parent), cancelled | cards
        write_path(work, first, cancelled, work.nodes[work.goal].left, self.clears_all, line)


@inlined
def _step_into_waste(
    work: PyramidSweeps, node: PyramidNode, index: int, place: Place, mate: Place, waste: Places
) -> None:
    """Add the child that takes a mate from the waste, if all that lies on it cancels."""
    clock, later = node.left >> CARDS, node.left & _CARDS & ~below(mate + 1)
    # `last` is the last card that must be dealt to uncover the mate; below 0 if none will do it.
    kings, last = work.notes.of_rank[KING], highest(waste)
    if waste & later & ~kings:
        floor, dealt = floor_of(work, clock), highest(waste & ~kings)
        last = cancel(work, later & ~kings, floor, dealt)
        if last < 0:
            return
        last = max(last, highest(waste))
    clock += max(last + 1 - clock % PASS, 0)
    _step(work, node, index, place, mate, later & below(last + 1), clock, 1)


@helper
def _turn_over(work: PyramidSweeps, node: PyramidNode, index: int) -> None:
    """Add a child for each choice of pairs to cancel before the waste is turned over.

    A row can allow millions of choices, so each counts against the budget.
    """
    clock, stack = node.left >> CARDS, local_record(_Cancellings)
    row, kings = node.left & work.root.row, work.notes.of_rank[KING]
    next_pass, cards = (clock // PASS + 1) * PASS + work.root.size, row & ~kings
    if not _step(work, node, index, _NO_PLACE, _NO_PLACE, 0, next_pass, 1):
        return
    stack.left[0], stack.untried[0], depth = row, cards & ~below(floor_of(work, clock)), 0
    while depth >= 0 and work.budget:
        if not stack.untried[depth]:
            depth -= 1
            continue
        place, left = lowest(stack.untried[depth]), stack.left[depth]
        stack.untried[depth] = without_lowest(stack.untried[depth])
        # The card before it in the row, kings aside; or else place 0, which is not in the row.
        before = highest(left & cards & below(place) | 1)
        if has(work.notes.matching.mates[place] & row, before):
            left &= below(before) | ~below(place + 1)
            work.budget -= 1
            make_room(work)
            if _step(work, node, index, _NO_PLACE, _NO_PLACE, row & ~left, next_pass, 1):
                depth += 1
                stack.left[depth], stack.untried[depth] = left, stack.untried[depth - 1]
    work.was_narrowed |= depth >= 0


@inlined
def _step(
    work: PyramidSweeps,
    node: PyramidNode,
    index: int,
    place: Place,
    mate: Place,
    cancelled: Places,
    clock: int,
    moves: int,
) -> bool:
    """Add the child of `node` that lacks the cards at `place` and `mate`, and the set `cancelled`.

    The step deals on to `clock`. It costs `moves`, and one more for each card that leaves the stock
    and each king that leaves the waste. False if the child is lost, or cannot meet the deadline.
    """
    root, matching, kings = work.root, work.notes.matching, work.notes.of_rank[KING]
    layout, left, old_clock = below(root.size), node.left & _CARDS, node.left >> CARDS
    stock = left & ~below(old_clock % PASS)
    passed = stock if clock // PASS > old_clock // PASS else stock & below(clock % PASS)
    pair = 0 if place == _NO_PLACE else bit(place) | bit(mate)
    changed = marks_of(matching, pair | cancelled)
    marks = node.marks ^ changed
    if not can_match(matching, marks, changed):
        return False
    time = node.time + moves + popcount(passed | cancelled & kings)
    left &= ~(pair | cancelled | passed & kings)
    if time + _fewest_moves(work, left, marks, clock) >= work.deadline:
        # Cancelling more may yet shorten a whole pass that is still to come.
        return place == _NO_PLACE and time < work.deadline
    left, free = remove(root, left, node.free, pair & layout, kings)
    # Set the clock back to just after the waste's top card, so that equal positions merge.
    clock += highest((left | layout) & below(clock % PASS)) + 1 - clock % PASS
    found, is_new = arrive(work, left | clock << CARDS)
    child = work.nodes[found]
    if is_new or time < child.time:
        child.marks, child.free, child.time = marks, free, time
        child.parent, child.place, child.partner = index, place, mate
    return True


@inlined
def _fewest_moves(work: PyramidSweeps, left: Places, marks: int, clock: int) -> int:
    """A number of moves that a win must still take, besides those for the layout's kings."""
    matching = work.notes.matching
    moves = fewest_pairs(marks & matching.in_layout)
    # If the row must be cleared too, each card of the stock takes a move.
    if matching.owed != matching.in_layout:
        moves = max(moves, popcount(left & ~below(clock % PASS)))
    return moves
