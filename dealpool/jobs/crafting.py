"""Crafting: swapping a shuffle's cards, two at a time, until its grade is the one wanted.

The climb goes in *stages*. Each tries a few swaps, and keeps those that the players' quick games
favour. It has dice of its own, so that no deal is fitted to one run of luck. The grade after it,
which has other dice again, says which way to go on.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from dealpool.deals.filters import Filter
from dealpool.deals.levels import ELO_PER_LOGIT, Difficulty, Grade
from dealpool.families import ladder_for
from dealpool.games import Game
from dealpool.games.cards import RUN_LENGTH, Card, rank_of

_SWAPS_PER_STAGE = 24
_GAMES_PER_CARD = 6_000  # of each player, after which a shuffle is given up
_STALL, _MOST_CARE = 12, 4  # After so many stages with no nearer grade, the games grow; so far.
_SAME_RANK = 0.4  # the share of such swaps
_GAMES = (2, 8, 24)  # of each player for a swap, in steps: most swaps are dropped at the first
_DOUBT = 0.12  # of a win: how much worse a swap may look at a step, and still go on to the next
_SECOND_OPINION = 110  # in Elo: how far out of the band another grade may be, by its own luck
_ELO_PER_RATING = 12  # roughly, to weigh a miss on one scale against a miss on the other
_NEIGHBOURS_BY_CHANCE = 2 / RUN_LENGTH  # how often two cards are one rank apart
_TIDIEST = 2.5  # standard deviations above a shuffle's count of such pairs: 1 shuffle in 100


class Candidate(NamedTuple):
    cards: tuple[Card, ...]
    grade: Grade
    miss: int
    """How far the grade is from the band, in Elo: above 0 if the deal is too hard."""


def candidates(
    game: Game, shuffle: Sequence[Card], wanted: Filter, seed: str
) -> Iterator[Candidate]:
    """Deals on the way from a shuffle to the band: each that is in it, or is the nearest so far.

    Asking for more after one that is in the band means that it was no good, such as by being lost.
    The climb then goes on towards easier deals.
    """
    climb, nearest, waited = _Climb(game, shuffle, seed), None, 0
    while climb.games < _GAMES_PER_CARD * len(shuffle):
        grade = climb.ladder.grade(climb.cards)
        miss = _miss(game, grade, wanted)
        # The first grade to enter a band is often a lucky one, so it is checked with other dice.
        doubt = miss or _miss(game, climb.ladder.grade(climb.cards, climb.stage), wanted)
        is_in = not miss and abs(doubt) <= _SECOND_OPINION
        waited += 1
        if is_in or nearest is None or 0 < abs(miss) < nearest:
            nearest, waited = abs(miss) or nearest, 0
            yield Candidate(tuple(climb.cards), grade, miss or doubt * (not is_in))
        way = -1 if doubt < 0 and not is_in else 1
        # Near the band a single change may be enough, and many would overshoot.
        most_gains = 1 if abs(doubt) < ELO_PER_LOGIT or way < 0 else _SWAPS_PER_STAGE
        # Small gains are lost in the luck of a few games, so a climb that stalls plays more.
        climb.run_stage(way, most_gains, min(1 + waited // _STALL, _MOST_CARE))


class _Climb:
    """A deal that is being changed."""

    def __init__(self, game: Game, shuffle: Sequence[Card], seed: str) -> None:
        self.ladder, self.cards = ladder_for(game), list(shuffle)
        self.stage, self.games = 1, 0  # the stage's dice; and the games of each player so far
        self._random = random.Random(seed).random  # Python promises not to change this method.
        self._suits_matter = not game.clears
        self._places = neighbouring_places(game)
        usual = len(self._places) * _NEIGHBOURS_BY_CHANCE
        limit = usual + _TIDIEST * sqrt(usual * (1 - _NEIGHBOURS_BY_CHANCE))
        self._most_pairs = max(limit, tidy_pairs(shuffle, self._places))

    def run_stage(self, way: int, most_gains: int, care: int) -> None:
        """Try swaps, and undo each that moves the deal's ease against the `way`, 1 or -1."""
        cards, steps = self.cards, [games * care for games in _GAMES]
        best = [way * self._ease(games) for games in steps]
        for _ in range(_SWAPS_PER_STAGE):
            one, other = self._two_places()
            cards[one], cards[other] = cards[other], cards[one]
            scores: list[float] = []
            if tidy_pairs(cards, self._places) <= self._most_pairs:
                for games, to_beat in zip(steps, best, strict=True):
                    scores.append(way * self._ease(games))
                    if scores[-1] < to_beat - _DOUBT:
                        break
            if len(scores) < len(best) or scores[-1] < best[-1]:
                cards[one], cards[other] = cards[other], cards[one]
                continue
            most_gains, best = most_gains - (scores[-1] > best[-1]), scores
            if not most_gains:
                break
        self.stage += 1

    def _ease(self, games: int) -> float:
        self.games += games
        return self.ladder.ease(self.cards, self.stage, games)

    def _two_places(self) -> tuple[int, int]:
        """Those of two unlike cards. Often they share a rank, which changes play the least."""
        one = int(self._random() * len(self.cards))
        card = self.cards[one]
        others = [place for place, other in enumerate(self.cards) if other != card]
        if self._suits_matter and self._random() < _SAME_RANK:
            others = [at for at in others if rank_of(self.cards[at]) == rank_of(card)] or others
        return one, others[int(self._random() * len(others))]


def _miss(game: Game, grade: Grade, wanted: Filter) -> int:
    """How far a grade lies above the wanted ones, or below 0 how far below them."""
    bands = [(grade.elo, wanted.elos, 1), (grade.rating, wanted.rating, _ELO_PER_RATING)]
    if wanted.difficulty:
        level = ladder_for(game).players.scale.ratings(Difficulty(wanted.difficulty))
        bands.append((grade.rating, level, _ELO_PER_RATING))
    misses = (
        weight * (value - max(band[0], min(value, band[1])))
        for value, band, weight in bands
        if band
    )
    return max(misses, key=abs, default=0)


def neighbouring_places(game: Game) -> list[tuple[int, int]]:
    """The pairs of places in a deal whose cards lie on each other, or side by side in a row."""
    places = game.lay_out(range(len(game.deck)))
    piles = (
        [[place for column in places.columns for place in column]] if game.shape else places.columns
    )
    return [pair for pile in (*piles, places.reserve, places.stock) for pair in pairwise(pile)]


def tidy_pairs(cards: Sequence[Card], places: Sequence[tuple[int, int]]) -> int:
    """How many of those pairs are one rank apart, which is what makes a deal look stacked."""
    return sum(abs(rank_of(cards[one]) - rank_of(cards[other])) == 1 for one, other in places)
