"""The solver of one game, as the rest of dealpool sees it."""

import logging
from functools import cache
from typing import Any

import numpy as np

from dealpool.games import Game
from dealpool.games.moves import Line
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.kernels.codes import Codes, decode_line, encode_line
from dealpool.search.call import BATCH, DECIDE, FINISH, SCREEN, Words, words_of
from dealpool.search.decide import Driver, decide
from dealpool.search.door import CallSpace, Door, ask
from dealpool.search.outcome import (
    OUT_OF_MEMORY,
    SEARCH_ENGINE,
    UNDECIDED,
    VERDICTS,
    WON,
    Effort,
    Outcome,
    Screening,
    Verdict,
)

log = logging.getLogger(__name__)

_FIRST_CARD = len(words_of(Table([], [], [])))  # where the cards start in a table's `Words`


class Solver:
    """Decides the deals of one game, by running its family's driver.

    An answer depends only on the position and the effort. A line has no detours: no position
    twice, and no move that can simply be dropped. Lines are claims, which the caller gives to the
    referee. A solver may be called from several threads at once.
    """

    reworks_lines = False
    """Whether the driver's `finish` can tidy any winning line, and not only its own drafts."""

    def __init__(
        self,
        game: Game,
        driver: Driver[Any],
        workspace: np.dtype[np.void],
        shortening_door: Door | None = None,
    ) -> None:
        self.game = game
        self.door = Door(decide, driver, workspace)
        self.shortening_door = shortening_door
        """The search that shortens a winning line. None if `door` finds the shortest already."""
        self._names_sources = game.has_repeats
        # An opening as `Words`, with each card's place in the deck standing for the card.
        self._opening = np.array(words_of(game.lay_out(range(len(game.deck)))))

    def decide(self, table: Table, effort: Effort) -> Outcome:
        """Decide any position that play can reach. The table is left as it is."""
        return self._answer(self.door, words_of(table), DECIDE, effort.budget)

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """Decide many deals, with the same answers as `decide`. Lines are finished on demand."""
        batches = [
            self._screen_batch(decks[first : first + BATCH], effort)
            for first in range(0, len(decks), BATCH)
        ]

        places = self._opening[_FIRST_CARD:]  # Fewer than the deck's, if some stay out of play.

        def line(index: int) -> Line:
            verdicts, lengths, drafts = batches[index // BATCH]
            row = index % BATCH
            if verdicts[row] != WON:
                return ()
            table = self._opening.copy()
            table[_FIRST_CARD:] = decks[index][places]
            draft = drafts[row, : lengths[row]]
            return self._answer(self.door, table, FINISH, 1.0, draft).line or ()

        return Screening(b"".join(verdicts for verdicts, _, _ in batches), line)

    def natural(self, table: Table, line: Line) -> Line:
        """A winning line from elsewhere, such as an older pool, made as natural as `decide`'s."""
        if not self.reworks_lines:
            return line
        return self._answer(self.door, words_of(table), FINISH, 1.0, encode_line(line)).line or line

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        """Decide a deal's first position with the shortest line that can be found."""
        first = self.decide(table, effort)
        if first.line is None or self.shortening_door is None:
            return first
        known = encode_line(first.line)
        best = self._answer(self.shortening_door, words_of(table), DECIDE, effort.budget, known)
        return first if best.is_out_of_memory else best

    def explain(self, table: Table, loss: Outcome) -> str:
        """One sentence on why a position is lost."""
        return "A complete search of the positions that play can reach found no win."

    def _answer(
        self, door: Door, table: Words, task: int, budget: float, draft: Codes | None = None
    ) -> Outcome:
        """Run `DECIDE` or `FINISH` through a door. A lack of memory gives an unknown verdict.

        `draft` is a line for the kernel to finish or shorten.
        """
        call = ask(table)
        fields = call.fields
        fields["task"], fields["budget"], fields["is_shortest"] = task, budget, 0
        if draft is not None:
            call.line = draft
        try:
            verdict = door.run(call)
        except MemoryError:
            _report_lack_of_memory()
            return Outcome(Verdict.UNKNOWN, SEARCH_ENGINE, is_out_of_memory=True)
        if verdict != WON:
            return Outcome(VERDICTS[verdict], SEARCH_ENGINE)
        line = decode_line(call.line, self._names_sources)
        return Outcome(Verdict.WIN, SEARCH_ENGINE, line, bool(fields["is_shortest"]))

    def _screen_batch(self, decks: Decks, effort: Effort) -> tuple[bytes, list[int], Codes]:
        """Decide up to `BATCH` deals. Gives the verdicts, and the drafts' lengths and moves."""
        call, count = ask(self._opening), len(decks)
        fields, deals = call.fields, call.fields["deals"]
        fields["task"], fields["budget"] = SCREEN, effort.budget
        deals["count"], deals["done"], deals["places"] = count, 0, fields["table"]["cards"]
        deals["decks"][:count, : len(self.game.deck)] = decks
        while deals["done"] < count:
            try:
                self.door.run(call)
            except MemoryError:
                _report_lack_of_memory()
                _give_up_on_deal(call)
        lengths = deals["drafts"]["length"][:count].tolist()
        drafts = deals["drafts"]["moves"][:count, : max(lengths)].copy()
        return deals["verdicts"][:count].tobytes(), lengths, drafts


def _give_up_on_deal(call: CallSpace) -> None:
    """Record the deal being screened as undecided, so that the batch goes on with the next."""
    deals = call.fields["deals"]
    deals["verdicts"][deals["done"]] = UNDECIDED
    deals["done"] += 1
    call.fields["is_begun"] = 0


@cache
def _report_lack_of_memory() -> None:
    log.warning("%s Such deals are counted as undecided.", OUT_OF_MEMORY)
