"""Each Spider's ladder and blind player."""

from dealpool.blind.advisor import Calibration
from dealpool.blind.player import BlindPlayer
from dealpool.blind.rollouts import CarefulFinisher, Rollouts, Style, rollouts_type
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.one_suit_players import OneSuitPlayers
from dealpool.families.spider.runs import runs_type
from dealpool.families.spider.suit_players import SuitPlayers
from dealpool.games.spider import COLUMNS, Spider
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale, deal_type
from dealpool.search.call import MOST_CARDS

_SCALES = {
    "spider1": Scale(medium=16, hard=22, expert=33, win_length=120, most_rounds=24),
    "spider2": Scale(medium=59, hard=70, expert=83, win_length=150, most_rounds=16),
    "spider4": Scale(medium=51, hard=69, expert=86, win_length=150, most_rounds=16),
    "spiderette": Scale(medium=16, hard=41, expert=78, win_length=80, most_rounds=24),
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
_ANY_TABLE = runs_type(MOST_CARDS)
_ROLLOUTS = rollouts_type(_ANY_TABLE, deal_type(COLUMNS, MOST_CARDS, MOST_CARDS))


def ladder(game: Spider) -> Ladder:
    scale, form = _SCALES[game.base], form_of(game)
    if game.suits == 1:
        return Ladder(game, OneSuitPlayers(scale, form), _ONE_SUIT_TABLE)
    return Ladder(game, SuitPlayers(scale, form, _NEAR_WINS[game.base]), _ANY_TABLE)


def blind_player(game: Spider) -> BlindPlayer:
    """The rollouts of the ladder's careful player, who here plays for the whole win."""
    players = ladder(game).players
    if isinstance(players, SuitPlayers):
        players = players._replace(near_win=0)
    style, calibration = _STYLES[game.base], _CALIBRATIONS[game.base]
    return BlindPlayer(Rollouts(players, CarefulFinisher(players), style, calibration), _ROLLOUTS)
