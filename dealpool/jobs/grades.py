"""Giving a deal its grade."""

from collections.abc import Sequence
from dataclasses import replace

from dealpool.deal import Deal, dealt
from dealpool.families import family_of, ladder_for
from dealpool.games import Game, parse_game
from dealpool.games.cards import Card
from dealpool.levels import Grade


def grade(game: Game, cards: Sequence[Card]) -> Grade:
    """How hard a winnable deal is. The same everywhere, and safe to call from several threads."""
    return ladder_for(game).grade(cards)


def grader_version(game: str) -> int:
    return family_of(parse_game(game)).grader_version


def graded(deal: Deal) -> Deal:
    return with_grade(deal, grade(*dealt(deal)))


def with_grade(deal: Deal, new: Grade) -> Deal:
    """A level that was set by hand is kept."""
    difficulty = deal.difficulty if deal.difficulty_by_hand else new.difficulty.value
    version = grader_version(deal.game)
    return replace(deal, difficulty=difficulty, rating=new.rating, grader_version=version)
