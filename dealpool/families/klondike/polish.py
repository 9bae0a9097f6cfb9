"""Making a winning line of steps short and easy to follow.

A *step* is a card, and whether it goes home or is built. It costs one move, and one more for each
deal that reaching the card takes. So the order of the steps changes the length of the line.
"""

from dealpool.families.klondike.position import KlondikeDeal, Position
from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, take_step
from dealpool.kernels.cards import ALL_CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import local_copy
from dealpool.search.call import CodedLine, move_at
from dealpool.search.detours import delete_moves

_NONE = -1  # in the place of an index into the steps


@helper
def polish(steps: CodedLine, root: Position, deal: KlondikeDeal) -> int:
    """Drop and reorder steps for as long as that saves moves. Gives how many moves are left."""
    # `ILLEGAL` is more moves than any win takes, so a win is polished at least once.
    before, moves = ILLEGAL, _moves_to_win(steps, root, deal, 0, _NONE, _NONE)
    while moves < before:
        before, moves = moves, _polish_once(steps, root, deal, moves)
    return moves


@inlined
def _polish_once(steps: CodedLine, root: Position, deal: KlondikeDeal, total: int) -> int:
    """Try `_drop` and `_bring_forward` at each step. Gives the line's new `total` of moves."""
    here, index, made, left = local_copy(root), 0, 0, total
    while index < steps.length:
        shorter = _drop(steps, here, deal, index, left)
        if shorter < left:
            left = shorter
            continue
        left = _bring_forward(steps, here, deal, index, left)
        moves = take_step(here, deal, move_at(steps, index))
        index, made, left = index + 1, made + moves, left - moves
    return made


@inlined
def _drop(steps: CodedLine, here: Position, deal: KlondikeDeal, index: int, left: int) -> int:
    """Delete the step at `index`, alone or with its card's next one, if that wins sooner.

    `here` is the position before it, and `left` the moves from there on. Gives the new `left`.
    """
    moves = _moves_to_win(steps, here, deal, index + 1, _NONE, _NONE)
    later, card = index + 1, steps.moves[index] % GOES_HOME
    while later < steps.length and steps.moves[later] % GOES_HOME != card:
        later += 1
    if moves >= left and later < steps.length:
        moves = _moves_to_win(steps, here, deal, index + 1, _NONE, later)
        if moves < left:
            delete_moves(steps, later, later + 1)
    if moves >= left:
        return left
    delete_moves(steps, index, index + 1)
    return moves


@inlined
def _bring_forward(
    steps: CodedLine, here: Position, deal: KlondikeDeal, index: int, left: int
) -> int:
    """Move to `index` the step that needs the fewest deals, if the line gets no longer.

    `here` is the position at `index`, and `left` the moves from there on. Gives the new `left`.
    """
    best, soonest, moves = index, take_step(local_copy(here), deal, move_at(steps, index)), left
    for later in range(index + 1, steps.length):
        if soonest == 1:  # It needs no deal, so no step can beat it.
            break
        needed = take_step(local_copy(here), deal, move_at(steps, later))
        if needed < soonest:
            total = _moves_to_win(steps, here, deal, index, later, later)
            if total <= left:
                best, soonest, moves = later, needed, total
    step = steps.moves[best]
    for place in range(best, index, -1):
        steps.moves[place] = steps.moves[place - 1]
    steps.moves[index] = step
    return moves


@helper
def _moves_to_win(
    steps: CodedLine, here: Position, deal: KlondikeDeal, start: int, first: int, skipped: int
) -> int:
    """How many moves the steps from `start` on take, or `ILLEGAL` if they do not win from here.

    The step at `first` is taken before them and the one at `skipped` is left out, unless `_NONE`.
    """
    trial = local_copy(here)
    moves = 0 if first == _NONE else take_step(trial, deal, move_at(steps, first))
    for index in range(start, steps.length):
        if moves < ILLEGAL and index != skipped:
            moves += take_step(trial, deal, move_at(steps, index))
    return moves if moves < ILLEGAL and trial.home == ALL_CARDS else ILLEGAL
