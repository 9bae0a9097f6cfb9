"""Why a position is lost, in a sentence that a player can check against the table."""

from collections.abc import Collection

from dealpool.games.building import parents as parents_of
from dealpool.games.cards import NAMES, Card, listed, suit_of
from dealpool.games.table import Table

_PARENTS = 2  # how many cards each can be built on


def reason_for_loss(table: Table, stuck: Collection[Card]) -> str:
    """Name a card that blocks itself, or else those that the dead-end test found `stuck`."""
    for cards, hidden in zip(table.columns, table.hidden, strict=True):
        for row, card in enumerate(cards[: hidden + 1]):
            parents = [under for under in cards[:row] if under in parents_of("alternate")[card]]
            lower = [u for u in cards[:row] if suit_of(u) == suit_of(card) and u < card]
            if len(parents) == _PARENTS and lower:
                return (
                    f"{NAMES[card]} lies over {listed(parents, 'and')}, so it cannot be built, "
                    f"and over {NAMES[lower[0]]}, so it cannot go home."
                )
    in_columns = [card for cards in table.columns for card in cards if card in stuck]
    blocked = in_columns or [card for card in table.waste + table.stock if card in stuck]
    return (
        f"No play can move {listed(blocked, 'or')} from where it lies, "
        "even if every card that can be built on stayed free for good."
    )
