"""FreeCell's search for a short line."""

from dealpool.families.freecell.judging import Weights
from dealpool.families.freecell.position import Position
from dealpool.families.freecell.search import FreeCellRules
from dealpool.games import Game
from dealpool.kernels.records import NoNotes, dtype_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.shortening import Shortener, Shortening

_POSITIONS = 500_000

# From `python -m benchmarks.fitting par freecell`.
_WEIGHTS = Weights(
    card=19,
    loose=6,
    blocker=2,
    loose_blocker=2,
    suit_blocker=4,
    cover=3,
    cell=3,
    column=3,
    crowding=19,
    frees_for_home=3,
    frees_a_child=2,
    frees_a_parent=1,
    digs=0,
    founds=0,
)


def par_door(game: Game) -> Door:
    """The door of the search that shortens a winning line."""
    shortener = Shortener(FreeCellRules(_WEIGHTS, game.rules.cells.count), _POSITIONS)
    return Door(decide, shortener, dtype_of(Shortening[Position, NoNotes]))
