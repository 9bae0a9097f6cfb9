"""Each Spider's ladder."""

from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit_players import OneSuitPlayers
from dealpool.families.spider.rules import COLUMNS, FOUR_SUITS, ONE_SUIT, SPIDERETTE, TWO_SUITS
from dealpool.families.spider.runs import Runs
from dealpool.families.spider.suit_players import SuitPlayers
from dealpool.games import Game
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.records import dtype_of

_SCALES = {
    ONE_SUIT: Scale(medium=16, hard=22, expert=33, win_length=120, most_rounds=24),
    TWO_SUITS: Scale(medium=60, hard=75, expert=89, win_length=150, most_rounds=16),
    FOUR_SUITS: Scale(medium=50, hard=60, expert=69, win_length=150, most_rounds=16, spare=59),
    SPIDERETTE: Scale(medium=48, hard=59, expert=72, win_length=80, most_rounds=24, spare=29),
}
_OF_SUITS = Casual(careless=0, careful=0, reckless=1)  # The others plan more than it does.

_FIVE_EACH = (COLUMNS, 5)  # In one suit, only the five deals can cover a run.
_ONE_SUIT_TABLE = dtype_of(Runs, covered_high=_FIVE_EACH, covered_low=_FIVE_EACH)


def ladder(game: Game) -> Ladder:
    scale, form = _SCALES[game.rules.suits], form_of(game)
    if game.rules.suits == ONE_SUIT:
        return Ladder(game, OneSuitPlayers(scale, form), _ONE_SUIT_TABLE)
    return Ladder(game, SuitPlayers(scale, form), dtype_of(Runs), casual=_OF_SUITS)
