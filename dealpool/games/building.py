"""The rules shared by games that build down in alternating colours, and up on foundations."""

from dealpool.games.cards import ACE, KING, NAMES, Card, is_red, rank_of
from dealpool.games.game import RuleError, find_face_up, target_column
from dealpool.games.moves import FOUNDATION, Move
from dealpool.games.table import Table


def can_build(card: Card, parent: Card) -> bool:
    return rank_of(parent) == rank_of(card) + 1 and is_red(parent) != is_red(card)


def check_build(card: Card, column: list[Card], *, any_card_to_space: bool = False) -> None:
    """Raise `RuleError` unless the card may go onto the end of this column."""
    if not column:
        if rank_of(card) != KING and not any_card_to_space:
            raise RuleError("an empty column takes only a king")
    elif not can_build(card, column[-1]):
        raise RuleError(
            f"{NAMES[card]} goes only onto a card one rank higher and of the other colour, "
            f"not onto {NAMES[column[-1]]}"
        )


def check_last(column: list[Card], card: Card, place: str) -> None:
    """Raise `RuleError` unless the card ends its column. `place` is its target, in words."""
    if column[-1] != card:
        raise RuleError(f"only a column's last card goes to {place}")


def check_foundation(table: Table, card: Card) -> None:
    """Raise `RuleError` unless the card is the next that its foundation takes."""
    if rank_of(card) != ACE and card - 1 not in table.home:
        raise RuleError(f"a foundation is built up from the ace, and lacks {NAMES[card - 1]}")


def play_from_column(table: Table, move: Move) -> None:
    """Send a column's last card home, or build any face-up card with all that lies on it."""
    source, row = find_face_up(table, move)
    if move.target == FOUNDATION:
        check_last(table.columns[source], move.card, "a foundation")
        check_foundation(table, move.card)
        table.home += table.take(source, 1)
    else:
        check_build(move.card, target_column(table, source, move.target))
        table.carry(source, row, move.target)
