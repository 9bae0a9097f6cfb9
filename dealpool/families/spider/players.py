"""Each Spider's ladder."""

from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit_players import OneSuitPlayers
from dealpool.families.spider.rules import COLUMNS, FOUR_SUITS, ONE_SUIT, SPIDERETTE, TWO_SUITS
from dealpool.families.spider.runs import Runs
from dealpool.families.spider.suit_players import SuitPlayers
from dealpool.games import Game
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.records import dtype_of

_SCALES = {
    ONE_SUIT: Scale(medium=16, hard=22, expert=33, win_length=120, most_rounds=24),
    TWO_SUITS: Scale(medium=59, hard=70, expert=83, win_length=150, most_rounds=16),
    FOUR_SUITS: Scale(medium=51, hard=69, expert=86, win_length=150, most_rounds=16),
    SPIDERETTE: Scale(medium=16, hard=41, expert=78, win_length=80, most_rounds=24),
}
_NEAR_WINS = {TWO_SUITS: 0, FOUR_SUITS: 23, SPIDERETTE: 13}  # See `SuitPlayers.near_win`.

_FIVE_EACH = (COLUMNS, 5)  # In one suit, only the five deals can cover a run.
_ONE_SUIT_TABLE = dtype_of(Runs, covered_high=_FIVE_EACH, covered_low=_FIVE_EACH)


def ladder(game: Game) -> Ladder:
    scale, form = _SCALES[game.rules.suits], form_of(game)
    if game.rules.suits == ONE_SUIT:
        return Ladder(game, OneSuitPlayers(scale, form), _ONE_SUIT_TABLE)
    return Ladder(game, SuitPlayers(scale, form, _NEAR_WINS[game.rules.suits]), dtype_of(Runs))
