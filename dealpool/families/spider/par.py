"""Each Spider's search for a short line."""

from dealpool.families.spider.dead_ends import NOTES
from dealpool.families.spider.disorder import ASSESSED_PILES, WEIGHTS
from dealpool.families.spider.driver import driver
from dealpool.games.spider import Spider
from dealpool.search.door import Door
from dealpool.search.shortening import Shortener, shortening_door

_POSITIONS = 60_000

# One suit can afford a move that costs nearly as much as the break that it mends.
_ONE_SUIT = WEIGHTS._replace(move=9, in_use=8, king_at_foot=0)
_SEVERAL_SUITS = WEIGHTS._replace(move=4)


def par_door(game: Spider) -> Door:
    rules, pace, *_ = driver(game)
    thrifty = rules._replace(weights=_ONE_SUIT if game.suits == 1 else _SEVERAL_SUITS)
    return shortening_door(Shortener(thrifty, _POSITIONS, pace), ASSESSED_PILES, NOTES)
