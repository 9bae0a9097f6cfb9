"""Why a position is lost, in a sentence that a player can check against the table."""

from collections import deque
from typing import NamedTuple

from dealpool.families.scorpion.rules import CPSAT_ENGINE, is_wasp
from dealpool.games import Game
from dealpool.games.cards import KING, NAMES, RUN_LENGTH, Card, listed, rank_of, suit_of
from dealpool.games.table import Table
from dealpool.search.outcome import SEARCH_ENGINE

_MOST_CARDS_LISTED = 16

_METHODS = {
    SEARCH_ENGINE: "A complete search of every time to deal and every order of moves found no win.",
    CPSAT_ENGINE: "The CP-SAT engine proved that no order of moves wins.",
}


class Wait(NamedTuple):
    """`card` cannot go onto its parent, the next higher of its suit, until `blocker` has moved."""

    card: Card
    buried: Card
    """What the blocker keeps covered: the card itself, face down, or the one that it needs."""
    blocker: Card


def reason_for_loss(game: Game, table: Table, engine: str) -> str:
    """The simplest reason that holds. The last resort names the `engine` that proved the loss."""
    if not game.legal_moves(table):
        return "No move is left."
    cycle = shortest_cycle(table)
    if cycle and not is_wasp(game):
        return f"{_describe(table, cycle)}."
    movers = movers_without_a_space(game, table)
    if movers is None:
        return _METHODS[engine]
    if len(movers) <= _MOST_CARDS_LISTED:
        only = f"no card but {listed(movers, 'or')}" if movers else "no card"
        return f"No column can be emptied, because {only} can ever move."
    if cycle:
        return f"{_describe(table, cycle)}, and no column can be emptied to get round that."
    bottoms = [cards[0] for cards in table.columns]
    return f"No column can be emptied, because none of {listed(bottoms, 'or')} can ever move."


def shortest_cycle(table: Table) -> list[Wait]:
    """The shortest circle of cards that each wait for the next, or an empty list.

    It ignores spaces, so by itself it proves a loss only where they take nothing but kings.
    """
    waits = {card: _waits_of(table, card) for cards in table.columns for card in cards}
    cycles = (_cycle_through(card, waits) for card in waits)
    return min(filter(None, cycles), key=lambda cycle: _cycle_order(table, cycle), default=[])


def movers_without_a_space(game: Game, table: Table) -> list[Card] | None:
    """All the cards that might ever move, if that proves that no column can be emptied.

    None if a column is empty or might become so, or if a run might be finished.
    """
    if not all(table.columns):
        return None
    uncovered = {cards[-1] for cards in table.columns} | {*table.stock}
    seen = {card for column in range(len(table.columns)) for card in table.face_up(column)}
    beneath = {
        card: cards[row - 1] for cards in table.columns for row, card in enumerate(cards) if row
    }
    movers: list[Card] = []
    while joiners := sorted(
        card
        for card in (seen | uncovered).difference(movers)
        if rank_of(card) != KING and card + 1 in uncovered
    ):
        movers += joiners
        uncovered |= {beneath[card] for card in joiners if card in beneath}
    if any(cards[0] in movers for cards in table.columns):
        return None
    # A finished run could leave a column empty, or be part of a win that needs no space.
    in_order = {*movers} | {card for card in seen if beneath.get(card) == card + 1}
    suits = [suit_of(card) for card in in_order if rank_of(card) != KING]
    return None if any(suits.count(suit) == RUN_LENGTH - 1 for suit in suits) else movers


def _waits_of(table: Table, card: Card) -> list[Wait]:
    """What must move before this card can go onto the next higher one of its suit."""
    if rank_of(card) == KING:  # It may go to a space, or leave with its run.
        return []
    waits = [Wait(card, card + 1, blocker) for blocker in _blockers(table, card + 1)]
    if _is_face_down(table, card):
        waits += [Wait(card, card, blocker) for blocker in _blockers(table, card)]
    elif any(wait.blocker == card for wait in waits) and not _is_face_down(table, card + 1):
        return []  # It is where it belongs.
    return waits


def _blockers(table: Table, card: Card) -> list[Card]:
    """The cards that must each move to uncover this one: those on it, up to the first face up."""
    if (place := table.find(card)) is None:
        return []
    column, row = place
    return table.columns[column][row + 1 : max(row + 1, table.hidden[column]) + 1]


def _is_face_down(table: Table, card: Card) -> bool:
    place = table.find(card)
    return place is not None and place[1] < table.hidden[place[0]]


def _cycle_through(start: Card, waits: dict[Card, list[Wait]]) -> list[Wait]:
    """The shortest chain of waits that leads from a card back to it. Empty if there is none."""
    paths, reached = deque([wait] for wait in waits[start]), set()
    while paths:
        path = paths.popleft()
        blocker = path[-1].blocker
        if blocker == start:
            return path
        if blocker not in reached:
            reached.add(blocker)
            paths += ([*path, wait] for wait in waits[blocker])
    return []


def _cycle_order(table: Table, cycle: list[Wait]) -> tuple[int, bool]:
    """A key that puts short cycles first, and then those that begin with a face-up card."""
    return len(cycle), _is_face_down(table, cycle[0].card)


def _describe(table: Table, cycle: list[Wait]) -> str:
    """A cycle in words: "7H needs 8H, which is under 2S, which needs 3S, which is under 7H"."""
    clauses = []
    for wait in cycle:
        if wait.buried != wait.card:
            clauses.append(f"needs {NAMES[wait.buried]}")
        face = "face down " if _is_face_down(table, wait.buried) else ""
        clauses.append(f"is {face}under {NAMES[wait.blocker]}")
    return f"{NAMES[cycle[0].card]} " + ", which ".join(clauses)
