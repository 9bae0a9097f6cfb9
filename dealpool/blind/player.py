"""The blind player of one game, as the rest of dealpool sees it."""

from typing import Any

import numpy as np

from dealpool.blind.advice import Advice
from dealpool.blind.advisor import THOUSAND, Advisor, advise
from dealpool.blind.sight import Sight
from dealpool.kernels.codes import decode_line
from dealpool.search.call import words_of
from dealpool.search.door import Door, ask


class BlindPlayer:
    """Chooses a move while some cards are unseen, by running its family's advisor."""

    def __init__(
        self, advisor: Advisor[Any], workspace: np.dtype[np.void], longest_plan: int = 1
    ) -> None:
        self.door = Door(advise, advisor, workspace)
        self.longest_plan = longest_plan
        """How many moves of one piece of advice are followed before the player is asked again."""

    def advise(self, sight: Sight, play: int) -> Advice:
        """Choose a move. The same arguments always give the same advice.

        `play` numbers the attempts at a deal, and each attempt makes other random choices.
        """
        call, unseen = ask(words_of(sight.table)), sight.unseen
        call.fields["play"], call.fields["unseen_count"] = play, len(unseen)
        call.fields["unseen"][: len(unseen)] = unseen
        self.door.run(call)
        line = decode_line(call.line, sight.game.has_repeats)
        return Advice(line[0] if line else None, int(call.fields["chance"]) / THOUSAND, line[1:])
