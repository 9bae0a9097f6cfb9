"""Giving a deal its grade."""

from collections.abc import Sequence
from dataclasses import replace

from dealpool.deals.deal import Deal, dealt, game_of
from dealpool.deals.levels import Grade
from dealpool.families import family_of, ladder_for
from dealpool.games import Game
from dealpool.games.cards import Card


def grade(game: Game, cards: Sequence[Card]) -> Grade:
    """How hard a winnable deal is. The same everywhere, and safe to call from several threads."""
    return ladder_for(game).grade(cards)


def grader_version(game: Game) -> int:
    return family_of(game).grader_version


def level_of(game: Game, rating: int) -> str:
    """The level that a rating falls into in this game."""
    return ladder_for(game).players.scale.level(rating).value


def graded(deal: Deal) -> Deal:
    return with_grade(deal, grade(*dealt(deal)))


def with_grade(deal: Deal, new: Grade) -> Deal:
    """The deal with a new grade. It keeps a level set by hand, and what results have taught."""
    keeps_its_level = deal.difficulty_by_hand or deal.difficulty_by_results
    return replace(
        deal,
        difficulty=deal.difficulty if keeps_its_level else new.difficulty.value,
        rating=new.rating,
        grader_version=grader_version(game_of(deal)),
        elo=deal.elo if deal.plays and deal.elo is not None else new.elo,
        simulated_elo=new.elo,
    )


def is_unchanged(before: Deal, after: Deal) -> bool:
    """Whether regrading changed nothing. A first elo, for a deal that had none, is no change."""
    return before in (after, replace(after, elo=before.elo, simulated_elo=None))
