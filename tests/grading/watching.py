"""Watching the simulated players, with the referee following each of their games."""

from typing import NamedTuple

import numpy as np

from dealpool.games.moves import Move
from dealpool.grading.ladder import new_tally
from dealpool.grading.rounds import PLAYERS, TURN
from dealpool.kernels.codes import NO_MOVE, decode_line
from tests.labelled import labelled

WINS = [row for row in labelled("samples.tsv") if row.verdict == "win"]

_ROOM = 10_000  # for the turns of one player's round
_PLAYED_OUT = 10**9


class Turn(NamedTuple):
    depth: int
    """How many moves the player keeps of those that it has made."""
    move: Move | None
    """None ends a game."""


def deals_for(game):
    """Deals that some rule set of the game's family can win, the most alike first."""
    rules = set(game.name.split("-"))
    rows = [row for row in WINS if row.game.deck == game.deck]
    rows.sort(key=lambda row: len(rules ^ set(row.game.name.split("-"))))
    return [row.cards for row in rows]


def watch(ladder, cards, player, turns=_ROOM):
    """One player's first round: its turns, and its claims of real wins and of near ones."""
    tally, journal = new_tally(0, 16, 1), np.zeros(turns, TURN)
    for other in set(range(PLAYERS)) - {player}:
        tally["games"][0, other] = tally["moves"][0, other] = _PLAYED_OUT
        tally["real_wins"][0, other] = 1  # or the reckless player would not play
    ladder.play(cards, tally, journal)
    names_source = len(set(cards)) < len(cards)
    noted = journal[: tally["turns"][0]].tolist()
    taken = [Turn(depth, _read(move, names_source)) for depth, move in noted]
    return taken, (tally["real_wins"][0, player], tally["wins"][0, player])


def _read(move, names_source):
    if move == NO_MOVE:
        return None
    (read,) = decode_line(np.array([move], np.uint16))
    return read if names_source else read._replace(source=None)


def follow(game, cards, turns):
    """Each turn, with the referee's table as it starts. An illegal move raises `RuleError`."""
    tables = [game.lay_out(cards)]
    for turn in turns:
        del tables[turn.depth + 1 :]
        yield turn, tables[turn.depth]
        if turn.move is not None:
            tables.append(tables[-1].copy())
            game.play(tables[-1], turn.move)
