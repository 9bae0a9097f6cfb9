"""Each Spider's search for a short line."""

from dealpool.families.spider.dead_ends import NOTES
from dealpool.families.spider.disorder import ASSESSED_PILES, WEIGHTS
from dealpool.families.spider.driver import driver
from dealpool.games.spider import Spider
from dealpool.search.door import Door
from dealpool.search.shortening import Shortener, shortening_door

_POSITIONS = 400_000
_COST_OF_A_MOVE = 3


def par_door(game: Spider) -> Door:
    rules, pace, *_ = driver(game)
    thrifty = rules._replace(weights=WEIGHTS._replace(move=_COST_OF_A_MOVE))
    return shortening_door(Shortener(thrifty, _POSITIONS, pace), ASSESSED_PILES, NOTES)
