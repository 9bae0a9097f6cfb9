"""Learning each deal's Elo from players' results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from dealpool.deals.deal import Deal, game_of
from dealpool.deals.levels import (
    ELO_PER_LOGIT,
    HIGHEST_ELO,
    HIGHEST_RATING,
    Difficulty,
    elo_of_rating,
)
from dealpool.games import GAMES, Game
from dealpool.jobs.grades import level_of
from dealpool.store import Connection, games, results, rows, writing
from dealpool.store.backend import Backend

if TYPE_CHECKING:
    from dealpool.jobs.rasch import Games

PLAYS_TO_RELEVEL = 30  # results that a deal needs before they may change its level

_UNGRADED = HIGHEST_RATING // 2  # the rating assumed for a deal that has none
_DEALS_PER_WRITE = 5_000


@dataclass(frozen=True)
class Fitted:
    """What `results fit` learned of one game."""

    game: str
    results: int
    players: int
    deals: int
    """How many deals have results, and so a new `elo`."""
    relevelled: int
    concordance: float | None
    """How well the simulated rating predicts results; None without both wins and losses.

    It is the chance that a random loss was on a higher-rated deal than a random win, so 0.5 is no
    better than a coin.
    """
    won_by_level: dict[str, float]
    """The share of results that were wins, by the level that the simulation gives."""


class _Prior(NamedTuple):
    id: str
    game: str
    rating: int | None
    elo: int  # from the simulated players, before any result


def fit(backend: Backend, relevel: bool) -> list[Fitted]:
    """Fit and store the elo of each deal that has results. With `relevel`, levels follow it."""
    import numpy as np

    from dealpool.jobs.rasch import NO_PLAYER, Games

    with backend.snapshot() as connection:
        priors, everything = _read(connection)
        known_games = {**GAMES, **games.every(connection)}
    of_game = defaultdict(list)
    for index, prior in enumerate(priors):
        of_game[prior.game].append(index)
    fitted = []
    for game in sorted(of_game.keys() & known_games):  # Skill at one says little of another.
        chosen = np.isin(everything.deals, of_game[game])
        deals = np.searchsorted(of_game[game], everything.deals[chosen])
        known, players = np.unique(everything.players[chosen], return_inverse=True)
        # Deals and players are numbered anew from 0, but `NO_PLAYER` stays -1.
        plays = Games(deals, players - (known[0] == NO_PLAYER), everything.won[chosen])
        its_priors = [priors[index] for index in of_game[game]]
        fitted.append(_fit_game(backend, known_games[game], its_priors, plays, relevel))
    return fitted


def _read(connection: Connection) -> tuple[list[_Prior], "Games"]:
    """A prior for each deal that has results, and the results, whose `deals` index that list."""
    import numpy as np

    from dealpool.jobs.rasch import NO_PLAYER, Games

    deals: dict[str, int] = {}
    players: dict[str | None, int] = {None: NO_PLAYER}
    parts = [np.empty((0, 3), np.intp)]
    for page in results.of_every_deal(connection):
        numbered = [
            (deals.setdefault(deal, len(deals)), players.setdefault(player, len(players)), won)
            for deal, player, won in page
        ]
        parts.append(np.array(numbered, np.intp))
    priors = []
    for ids in rows.pages(deals):
        found = rows.find(connection, ids)
        priors += [_prior(deal_id, found.get(deal_id)) for deal_id in ids]
    deal, player, won = np.concatenate(parts).T
    return priors, Games(deal, player, won.astype(float))


def _prior(deal_id: str, deal: Deal | None) -> _Prior:
    if deal is None:  # It was deleted by plain SQL.
        return _Prior(deal_id, "", None, 0)
    rating = deal.rating if deal.rating in range(HIGHEST_RATING + 1) else None
    elo = deal.simulated_elo or elo_of_rating(_UNGRADED if rating is None else rating)
    return _Prior(deal_id, deal.game, rating, elo)


def _fit_game(
    backend: Backend, game: Game, priors: Sequence[_Prior], plays: "Games", relevel: bool
) -> Fitted:
    """Fit the elo of one game's deals to their results, store it, and return a summary.

    `priors` has the deals, each with the simulated elo that the fit starts from. `plays` has the
    results, whose `deals` index `priors`. With `relevel`, a deal's level may follow its new elo.
    """
    import numpy as np

    from dealpool.jobs.rasch import fit_difficulties

    logits = fit_difficulties(plays, np.array([prior.elo for prior in priors]) / ELO_PER_LOGIT)
    elos = (logits * ELO_PER_LOGIT).round().clip(0, HIGHEST_ELO).astype(int).tolist()
    learned = dict(zip((prior.id for prior in priors), elos, strict=True))
    moved: list[str] = []
    ids = sorted(learned)  # in the order of the indexes
    for start in range(0, len(ids), _DEALS_PER_WRITE):
        with backend.writing() as connection:
            change = partial(_with_elo, learned, relevel, moved)
            writing.edit(connection, ids[start : start + _DEALS_PER_WRITE], change)
    # The summary tests the simulated ratings against the results, so ungraded deals are left out.
    ratings = np.array([-1 if prior.rating is None else prior.rating for prior in priors])
    graded = ratings[plays.deals] >= 0
    wins, losses = (  # counted by rating
        np.bincount(ratings[plays.deals][graded], weights[graded], HIGHEST_RATING + 1).tolist()
        for weights in (plays.won, 1 - plays.won)
    )
    counts = (len(plays.won), int(plays.players.max()) + 1, len(priors), len(moved))
    return Fitted(game.name, *counts, _concordance(wins, losses), _won_by_level(game, wins, losses))


def _with_elo(learned: dict[str, int], relevel: bool, moved: list[str], deal: Deal) -> Deal:
    """The deal with its learned elo and any new level. If that moves, its id joins `moved`."""
    deal = replace(deal, elo=learned[deal.id])
    if not relevel or deal.difficulty_by_hand or deal.plays < PLAYS_TO_RELEVEL:
        return deal
    # The rating moves as far as the results have moved the elo.
    prior = _prior(deal.id, deal)
    elo = elo_of_rating(_UNGRADED if prior.rating is None else prior.rating)
    elo += learned[deal.id] - prior.elo
    rating = sum(elo_of_rating(rating) <= elo for rating in range(1, HIGHEST_RATING + 1))
    if (level := level_of(game_of(deal), rating)) != deal.difficulty:
        moved.append(deal.id)
        return replace(deal, difficulty=level, difficulty_by_results=True)
    return deal


def _concordance(wins: Sequence[float], losses: Sequence[float]) -> float | None:
    """Work out `Fitted.concordance` from counts by rating. Equal ratings count a half."""
    in_order = sum(
        lost * (sum(wins[:rating]) + wins[rating] / 2) for rating, lost in enumerate(losses)
    )
    pairs = sum(wins) * sum(losses)
    return round(in_order / pairs, 3) if pairs else None


def _won_by_level(game: Game, wins: Sequence[float], losses: Sequence[float]) -> dict[str, float]:
    shares: dict[str, float] = {}
    if not any((*wins, *losses)):  # No deal is graded, so the game may have no fit yet.
        return shares
    for level in Difficulty:
        ratings = [rating for rating in range(len(wins)) if level_of(game, rating) == level]
        won, lost = (sum(counts[rating] for rating in ratings) for counts in (wins, losses))
        if won + lost:
            shares[level.value] = round(won / (won + lost), 3)
    return shares
