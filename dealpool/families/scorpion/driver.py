"""The compiled search, as Python drives it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

import numpy as np

from dealpool.families.scorpion.kernels import (
    naturalise,
    naturalise_deal,
    screen_decks,
    set_out,
    tidy_line,
)
from dealpool.families.scorpion.lines import MOST_MOVES
from dealpool.families.scorpion.search import SEARCH, search_until
from dealpool.families.scorpion.shortest import begin_shortening, shorten_until
from dealpool.games.moves import Line
from dealpool.games.scorpion import Scorpion
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.kernels.codes import decode_line, encode_line
from dealpool.kernels.records import Record, Workspaces
from dealpool.search.budget import instalments, positions_allowed
from dealpool.search.outcome import SEARCH_ENGINE, VERDICTS, Effort, Outcome, Screening, Verdict

# Budgets, in steps: positions of the relaxed game.
_USUAL_BUDGET = 100_000_000
_FIRST_TRY = 10_000_000  # also the most that is done between two chances for Ctrl-C
_USUAL_BUDGET_TO_SHORTEN_WASP = 1_000_000

_CODES_PER_CALL = 2**18
_POSITIONS_WORTH_FREEING = 100_000

_WORKSPACES = Workspaces(SEARCH)


class Search:
    """One search, in this thread's workspace. Use `searching` to get one."""

    def __init__(self, game: Scorpion, table: Table, effort: Effort) -> None:
        self._game, self._effort = game, effort
        self._workspace = _workspace_for(game, effort)
        self._state = self._workspace[0]
        cards = _bytes([*chain(*table.columns), *table.stock])
        set_out(self._workspace, cards, _bytes([*map(len, table.columns)]), _bytes(table.hidden))

    def try_briefly(self) -> Outcome:
        return self._run(_first_try(self._effort))

    def finish(self) -> Outcome:
        """Go on from where the search stopped, to the end of its budget."""
        return self._run(positions_allowed(self._effort, _USUAL_BUDGET))

    def tidy(self, outcome: Outcome) -> Outcome:
        """Remove the detours from the line of another engine."""
        if outcome.line is None:
            return outcome
        self._hold(outcome.line)
        tidy_line(self._workspace)
        return replace(outcome, line=_decoded(self._state["line"]))

    def natural(self, line: Line) -> Line:
        self._hold(line)
        naturalise(self._workspace)
        return _decoded(self._state["line"])

    def shorten(self, line: Line) -> Outcome:
        """Improve on a winning line."""
        is_wasp = self._game.any_card_to_space
        usual = _USUAL_BUDGET_TO_SHORTEN_WASP if is_wasp else _USUAL_BUDGET
        budget = self._state["budget"] = positions_allowed(self._effort, usual)
        self._hold(line)
        begin_shortening(self._workspace)
        for last_step in instalments(budget, _FIRST_TRY):
            is_complete = shorten_until(self._workspace, last_step)
            if self._state["is_over"]:
                break
        is_proven = is_complete and not is_wasp
        return Outcome(Verdict.WIN, SEARCH_ENGINE, _decoded(self._state["best"]), is_proven)

    def _run(self, budget: int) -> Outcome:
        for last_step in instalments(budget, _FIRST_TRY):
            verdict = VERDICTS[search_until(self._workspace, last_step)]
            if verdict is Verdict.WIN:
                return Outcome(verdict, SEARCH_ENGINE, _decoded(self._state["line"]))
            if self._state["is_over"]:
                break
        return Outcome(verdict, SEARCH_ENGINE)

    def _hold(self, line: Line) -> None:
        self._state["line"]["length"] = len(line)
        self._state["line"]["codes"][: len(line)] = encode_line(line)


@contextmanager
def searching(game: Scorpion, table: Table, effort: Effort) -> Iterator[Search]:
    try:
        yield Search(game, table, effort)
    finally:
        if _WORKSPACES.get()[0]["frontier"]["seen"]["count"] > _POSITIONS_WORTH_FREEING:
            _WORKSPACES.release()


def screen_briefly(game: Scorpion, decks: Decks, effort: Effort) -> Screening:
    """What `Search.try_briefly` would say of each deal."""
    workspace, steps = _workspace_for(game, effort), _first_try(effort)
    decks = np.require(decks, np.uint8, ["C", "W"])  # Any other kind would be compiled for anew.
    hidden = _bytes(game.lay_out(game.deck).hidden)
    verdicts, lengths = np.zeros(len(decks), np.uint8), np.zeros(len(decks), np.int16)
    room = np.empty(min(_CODES_PER_CALL, MOST_MOVES * len(decks)), np.int16)
    parts, done = [room[:0]], 0
    while done < len(decks):
        deals, written = screen_decks(
            workspace, decks[done:], hidden, steps, verdicts[done:], lengths[done:], room
        )
        parts.append(room[:written].copy())
        done += deals
    codes, ends = np.concatenate(parts), np.cumsum(lengths)
    starts = ends - lengths

    def line(index: int) -> Line:
        workspace = _workspace_for(game, effort)  # The line may be asked for in another thread.
        naturalise_deal(workspace, decks[index], hidden, codes[starts[index] : ends[index]])
        return _decoded(workspace[0]["line"])

    return Screening(verdicts.tobytes(), line)


def _workspace_for(game: Scorpion, effort: Effort) -> Record:
    workspace = _WORKSPACES.get()
    workspace[0]["budget"] = positions_allowed(effort, _USUAL_BUDGET)
    position = workspace[0]["start"]
    position["any_card_to_space"] = game.any_card_to_space
    position["deal_only_when_stuck"] = game.deal_only_when_stuck
    position["runs_stay"] = game.runs_stay
    return workspace


def _first_try(effort: Effort) -> int:
    return min(_FIRST_TRY, positions_allowed(effort, _USUAL_BUDGET))


def _bytes(numbers: list[int]) -> Decks:
    return np.array(numbers, np.uint8)


def _decoded(line: Record) -> Line:
    return decode_line(line["codes"][: line["length"]])
