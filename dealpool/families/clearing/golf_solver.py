"""The solver and the blind player of Golf and TriPeaks, and the reasons for their losses."""

from collections import Counter
from collections.abc import Iterator

from dealpool.blind.advisor import Calibration
from dealpool.blind.player import BlindPlayer
from dealpool.families.clearing.advisor import AdvisorWork, ClearingAdvisor, Manner
from dealpool.families.clearing.driver import ClearingDriver, Widths
from dealpool.families.clearing.form import form_of
from dealpool.families.clearing.golf_counts import KINGS
from dealpool.families.clearing.golf_steps import WORKSPACE, GolfNode, GolfNotes, GolfSteps, Weights
from dealpool.games import Game
from dealpool.games.cards import NAMES, listed, rank_of
from dealpool.games.clearing import follows
from dealpool.games.table import Table
from dealpool.kernels.records import dtype_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.outcome import Outcome
from dealpool.search.solver import Solver

_ADVISOR_WORKSPACE = dtype_of(AdvisorWork[GolfNode, GolfNotes])
_WEIGHTS = Weights(deal=4, free_card=-2, covering_card=1, tight_group=4)
_WIDTHS = Widths(first=1, factor=4, last=64)
_IF_FACE_UP = Manner(Calibration(0.87, 1.07), width=16, guesses=72, win=45)
# Most of the layout is a guess, so many guesses beat a close look at each.
_IF_FACE_DOWN = Manner(Calibration(1.4, 0.96), width=1, guesses=384, win=32)


def _steps(game: Game) -> GolfSteps:
    return GolfSteps(KINGS.index(game.rules.clear.kings), _WEIGHTS)


def blind_player(game: Game) -> BlindPlayer:
    advisor = ClearingAdvisor(form_of(game.rules), _steps(game), _IF_FACE_UP, _IF_FACE_DOWN)
    return BlindPlayer(advisor, _ADVISOR_WORKSPACE)


class GolfSolver(Solver):
    def __init__(self, game: Game) -> None:
        driver = ClearingDriver(form_of(game.rules), _steps(game), _WIDTHS)
        # Only a flag differs in the search for par, so it shares the solver's compiled code.
        par_door = Door(decide, driver._replace(is_shortening=True), WORKSPACE)
        super().__init__(game, driver, WORKSPACE, par_door)

    def explain(self, table: Table, loss: Outcome) -> str:
        return next(self._reasons(table), None) or super().explain(table, loss)

    def _reasons(self, table: Table) -> Iterator[str]:
        """Each simple reason for a loss, such as a rank with too few cards to be played onto."""
        game, layout = self.game, [card for cards in table.columns for card in cards]
        outside = [*table.waste[-1:], *table.stock]
        if not table.stock and not game.legal_moves(table):
            yield f"The stock is used up, and no free card goes onto {NAMES[table.waste[-1]]}."
        for rank, count in sorted(Counter(map(rank_of, layout)).items()):
            cards = sorted(card for card in layout if rank_of(card) == rank)
            tops = [top for top in layout + outside if follows(game.rules.clear, cards[0], top)]
            for card in cards:
                if tops and {*tops} <= game.clearing.cards_under(table, card):
                    yield f"{NAMES[card]} goes only onto {listed(tops, 'or')}, and lies over that."
            if not tops:
                yield f"No card is left that {NAMES[cards[0]]} could be played onto."
            elif len(tops) < count:
                yield (
                    f"{listed(cards, 'and')} each need a card to be played onto, "
                    f"and there is only {listed(tops, 'and')}."
                )
