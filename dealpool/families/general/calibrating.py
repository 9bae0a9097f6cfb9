"""Fitting a game whole: its weights, and then its levels, from a sample of a fixed seed."""

import json
import logging
from statistics import median_low

from dealpool.bundled import bundled
from dealpool.families.general.attempts import Tuning
from dealpool.families.general.fits import Fit
from dealpool.families.general.fitting import USUAL_EFFORT, fit_tunings
from dealpool.families.general.form import form_of
from dealpool.families.general.players import GeneralPlayers, Played, TableDealer
from dealpool.families.general.solver import GeneralSolver
from dealpool.games import GAMES, Game
from dealpool.games.cards import Card
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.calibrating import SEED, fit_scale
from dealpool.grading.ladder import Casual, Ladder
from dealpool.kernels.records import dtype_of
from dealpool.search.deadline import clock_stopped
from dealpool.search.outcome import Effort, Verdict

log = logging.getLogger(__name__)

_DEALS = 160  # for each usual effort
_SHUFFLES_PER_DEAL = 25  # at most
_BUDGET = 0.01  # of the search that samples a deal
_LONGEST_WIN = 400  # in moves: the most that a scale takes as the usual length
_MOVES_PER_CARD = 3  # a guess at that length, if the sample has no win


def ladder(game: Game, fit: Fit) -> Ladder:
    """The players who grade a game, with its fit's scale and first weights."""
    players = GeneralPlayers(fit.scale, form_of(game.rules), fit.first.weights)
    casual = _casual(game)
    return Ladder(game, players, dtype_of(Played), TableDealer, casual)  # type: ignore[arg-type]


def _casual(game: Game) -> Casual:
    """The casual player fitted to a built-in game of these rules, or else the usual one."""
    casuals = json.loads((bundled("data") / "casuals.json").read_text("utf-8"))
    return Casual(*next((casuals[name] for name in casuals if GAMES[name].rules == game.rules), ()))


def fit(game: Game, effort: int = USUAL_EFFORT) -> Fit:
    """Fit a game's weights and then its levels, with the same result on every machine.

    `effort` is how many positions the weights may take. The levels' sample grows with it.
    """
    log.warning("Fitting the solver and the levels to %s. That takes under a minute.", game.name)
    with clock_stopped():
        return fit_levels(game, fit_tunings(game, effort), _DEALS * effort // USUAL_EFFORT)


def fit_levels(game: Game, tunings: tuple[Tuning, Tuning], count: int) -> Fit:
    """Complete a fit, by setting its scale from a sample of `count` deals.

    The scale's usual length of a win is the sample's median, and at least a move for each card.
    """
    cards = len(game.deck)
    deals, lengths = _sample(GeneralSolver(game, tunings), count)
    length = max(cards, min(median_low(lengths or [_MOVES_PER_CARD * cards]), _LONGEST_WIN))
    return Fit(*tunings, fit_scale(lambda scale: ladder(game, Fit(*tunings, scale)), deals, length))


def _sample(solver: GeneralSolver, wanted: int) -> tuple[list[list[Card]], list[int]]:
    """Deals like those that a pool will hold, and the lengths of the wins among them.

    A short search leaves the harder wins undecided, so undecided deals count too. If every shuffle
    is lost, lost ones have to do.
    """
    game = solver.game
    shuffles = uniform_decks(game, SEED, 0, wanted * _SHUFFLES_PER_DEAL).tolist()
    deals: list[list[Card]] = []
    lengths: list[int] = []
    for cards in shuffles:
        outcome = solver.decide(game.lay_out(cards), Effort(budget=_BUDGET))
        deals += [cards] * (outcome.verdict is not Verdict.LOSS)
        lengths += [len(outcome.line)] if outcome.line else []
        if len(deals) == wanted:
            break
    return deals or shuffles[:wanted], lengths
