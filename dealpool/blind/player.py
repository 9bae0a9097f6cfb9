"""The blind player of one game, as the rest of dealpool sees it."""

from functools import lru_cache
from typing import Any

import numpy as np

from dealpool.blind.advice import Advice
from dealpool.blind.advisor import THOUSAND, Advisor, advise
from dealpool.blind.sight import Sight
from dealpool.games.cards import Card
from dealpool.kernels.codes import decode_line
from dealpool.search.call import words_of
from dealpool.search.door import Door, ask

_ADVICE_KEPT = 256  # Each hint in the middle of a plan asks for that plan again.


class BlindPlayer:
    """Chooses a move while some cards are unseen, by running its family's advisor."""

    def __init__(
        self, advisor: Advisor[Any], workspace: np.dtype[np.void], longest_plan: int = 1
    ) -> None:
        self.door = Door(advise, advisor, workspace)
        self.longest_plan = longest_plan
        """How many moves of one piece of advice are followed before the player is asked again."""
        self._advise = lru_cache(_ADVICE_KEPT)(self._work_out)

    def advise(self, sight: Sight, play: int, budget: float = 1.0) -> Advice:
        """Choose a move. The same arguments always give the same advice.

        `play` numbers the attempts at a deal, and each attempt makes other random choices.
        """
        words, names_sources = tuple(words_of(sight.table)), sight.game.has_repeats
        return self._advise(words, tuple(sight.unseen), names_sources, play, budget)

    def _work_out(
        self,
        words: tuple[int, ...],
        unseen: tuple[Card, ...],
        names_sources: bool,
        play: int,
        budget: float,
    ) -> Advice:
        call = ask([*words])
        call.fields["play"], call.fields["budget"] = play, budget
        call.fields["unseen_count"], call.fields["unseen"][: len(unseen)] = len(unseen), unseen
        self.door.run(call)
        line = decode_line(call.line, names_sources)
        return Advice(line[0] if line else None, int(call.fields["chance"]) / THOUSAND, line[1:])
