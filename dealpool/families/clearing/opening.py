"""How the grading players are dealt a game of any shape, and shown its cards as they turn up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.families.clearing.form import Form, form_of
from dealpool.families.clearing.position import (
    PLACES,
    UNKNOWN,
    Places,
    Position,
    below,
    read_form,
    uncovered,
)
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.players import Dealer
from dealpool.kernels.bits import lowest, without_lowest
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Int8, Struct, dtype_of, sized


class Deck(Struct):
    """A deal's cards, hidden ones included. The order of dealing is that of the places."""

    cards: Array[Int8] = sized(CARDS)


class DeckDealer(Dealer):
    """Hands the players a `Deck`, since the type of a `FullDeal` differs from shape to shape."""

    def __init__(self, game: Game) -> None:
        """Skip `Dealer.__init__`: its other fields serve only the `record_of` that is replaced."""
        self.game, self._deck = game, sorted(game.deck)

    def record_of(self, cards: Sequence[Card]) -> NDArray[np.void]:
        return np.frombuffer(bytes([*cards]), dtype_of(Deck))


class Opening(NamedTuple):
    """What all of a game's deals have in common."""

    form: Form
    face_down: Places
    waste: int
    stock: int
    """How many cards those two have."""


def opening_of(game: Game) -> Opening:
    places = game.lay_out(range(CARDS))  # a table with each card's place standing for the card
    columns = zip(places.columns, places.hidden, strict=True)
    face_down = sum(1 << place for column, hidden in columns for place in column[:hidden])
    return Opening(form_of(game.rules), face_down, len(places.waste), len(places.stock))


@helper
def lay_out_deal(position: Position, opening: Opening, deck: Deck) -> None:
    """Set up the opening, with every card `UNKNOWN` but the waste and the layout's face-up ones."""
    read_form(position, opening.form)
    position.layout, position.turned = below(position.size), position.size + opening.waste
    position.row = below(opening.waste + opening.stock) << position.size
    position.free = uncovered(position, position.layout, position.layout)
    for place in range(PLACES):
        position.cards[place] = UNKNOWN
    show(position, deck, below(position.turned) & ~opening.face_down)


@inlined
def show(position: Position, deck: Deck, places: Places) -> None:
    """Let the player see the cards at these places."""
    while places:
        position.cards[lowest(places)] = deck.cards[lowest(places)]
        places = without_lowest(places)
