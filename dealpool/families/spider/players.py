"""Each Spider's ladder and blind player."""

from dataclasses import replace

from dealpool.blind.advisor import Calibration
from dealpool.blind.rollouts import CarefulFinisher, Rollouts, Style
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit_players import OneSuitPlayers
from dealpool.families.spider.runs import runs_type
from dealpool.families.spider.suit_players import SuitPlayers
from dealpool.games.spider import Spider
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Players, Scale
from dealpool.grading.rounds import Records, rate
from dealpool.kernels.jit import kernel

_SCALES = {
    "spider1": Scale(medium=16, hard=22, expert=33, par=120, most_rounds=24),
    "spider2": Scale(medium=59, hard=70, expert=83, par=150, most_rounds=16),
    "spider4": Scale(medium=51, hard=69, expert=86, par=150, most_rounds=16),
    "spiderette": Scale(medium=16, hard=41, expert=78, par=80, most_rounds=24),
}
_NEAR_WINS = {"spider2": 0, "spider4": 23, "spiderette": 13}

_STYLES = {
    "spider1": Style(moves=200_000, win=100),
    "spider2": Style(moves=50_000, win=300, move=1),
    "spider4": Style(moves=50_000, win=400, move=1),
    "spiderette": Style(moves=50_000, win=200, move=1),
}
_CALIBRATIONS = {
    "spider1": Calibration(factor=4.0),
    "spider2": Calibration(factor=4.0),
    "spider4": Calibration(),  # Wins of these two are too rare to fit one.
    "spiderette": Calibration(),
}

_ONE_SUIT_TABLE = runs_type(5)  # From an opening, only a deal covers a run.
_ANY_TABLE = runs_type(104)


def ladder(game: Spider) -> Ladder:
    scale, form = _SCALES[game.base], form_of(game)
    if game.suits == 1:
        return Ladder(game, OneSuitPlayers(scale, form), _ONE_SUIT_TABLE, _rate)
    return Ladder(game, SuitPlayers(scale, form, _NEAR_WINS[game.base]), _ANY_TABLE, _rate)


def advisor(game: Spider) -> Rollouts:
    """It plays for the whole win, from any position that someone writes down."""
    graders = ladder(game)
    players = graders.players
    if isinstance(players, SuitPlayers):
        players = players._replace(near_win=0)
    return Rollouts(
        replace(graders, players=players, table=_ANY_TABLE),
        CarefulFinisher(players),
        _STYLES[game.base],
        _CALIBRATIONS[game.base],
    )


@kernel
def _rate(
    players: Players, deals: Records, tables: Records, tallies: Records, journal: Records
) -> int:
    return rate(players, deals[0], tables, tallies[0], journal)
