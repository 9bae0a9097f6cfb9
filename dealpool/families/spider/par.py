"""Each Spider's search for a short line."""

from dealpool.families.spider.disorder import WEIGHTS, AssessedPiles
from dealpool.families.spider.driver import PACE
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.rules import ONE_SUIT, SPIDERETTE
from dealpool.families.spider.suits import SuitRules
from dealpool.games import Game
from dealpool.kernels.records import NoNotes, dtype_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.shortening import Shortener, Shortening

_POSITIONS = 60_000
_WORKSPACE = dtype_of(Shortening[AssessedPiles, NoNotes])

# A cost per move makes lines short. With one suit it can be nearly that of the break that it mends.
_ONE_SUIT = WEIGHTS._replace(move=9, in_use=8, king_at_foot=0)
_SEVERAL_SUITS = WEIGHTS._replace(move=4)
# Spiderette leaves so few choices that the best-looking ones often fail, and variety pays.
_ONE_DECK_PACE = PACE._replace(stale_layers=14, shares=1024, ending_shares=1024, endings=4)


def par_door(game: Game) -> Door:
    """The door of the search that shortens a game's winning lines."""
    rules = SuitRules(form_of(game), _ONE_SUIT if game.rules.suits == ONE_SUIT else _SEVERAL_SUITS)
    pace = _ONE_DECK_PACE if game.rules.suits == SPIDERETTE else PACE
    return Door(decide, Shortener(rules, _POSITIONS, pace), _WORKSPACE)
