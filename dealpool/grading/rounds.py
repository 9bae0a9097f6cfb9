"""The four players' games, and the rating that follows from them. The same for every family.

The *careless* player picks among its moves at random, and the *careful* one favours those that
score well. After a loss, the *undoing* player goes back to a random point of that game and plays
on. The *reckless* one is careless, and now and then goes against the usual advice. It has no part
in the rating, and shows how many mistakes a deal forgives.
"""

import math

from dealpool.grading.choice import Chooser, throw
from dealpool.grading.players import Players, Scale
from dealpool.kernels.bits import mix, unsigned, widened
from dealpool.kernels.codes import NO_MOVE, Code
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import (
    Array,
    Int32,
    Position,
    Struct,
    copy_record,
    dtype_of,
    local_copy,
    sized,
)

CARELESS, CAREFUL, UNDOING, RECKLESS = range(4)
PLAYERS = 4
_RATERS = 3  # the players before the reckless one
# The undoing player takes less care than the careful one, or it would repeat what it took back.
_CARE = (0, 2, 1, 0)

POINT = 100  # Ratings are worked out in hundredths, as integers, to be the same everywhere.
_TOP = 100 * POINT
_FEWEST_ROUNDS = 2
_CLEAR_MARGIN = 8 * POINT  # about twice the standard error of a single round's rating


class Tally(Struct):
    """The counts of the players' games of one deal, and the rating that they give."""

    chooser: Chooser
    round_games: int  # how many each player plays in a round
    most_rounds: int
    pairing: int  # if not 0, it seeds each game afresh, so that like deals get like games
    # By player.
    games: Array[int] = sized(PLAYERS)
    wins: Array[int] = sized(PLAYERS)  # near wins too: see `Scale.spare`
    real_wins: Array[int] = sized(PLAYERS)
    shortfall: Array[int] = sized(PLAYERS)  # of all its games together
    moves: Array[int] = sized(PLAYERS)
    resume_at: int  # how many moves of its last game the undoing player keeps
    turns: int  # how many the journal holds
    rating: int  # in hundredths


class Turn(Struct):
    """A player's choice. A journal of them lets the referee check play."""

    depth: Int32  # how many moves had led to it
    move: Int32


TALLY, TURN = dtype_of(Tally), dtype_of(Turn)


@kernel
def rate(
    players: Players[Position],
    deals: Array[FullDeal],
    tables: Array[Position],
    tallies: Array[Tally],
    journal: Array[Turn],
) -> int:
    """Rate a deal from 0 to 100, by playing rounds of games until its level is clear.

    `deals` and `tallies` hold one record each. The first of `tables` is all zeros, and gets the
    opening. The rest get the undoing player's positions, and their number limits a game's length.
    """
    deal, tally, scale = deals[0], tallies[0], players.scale
    players.lay_out(tables[0], deal)
    rating = 0
    for rounds in range(1, tally.most_rounds + 1):
        for player in range(_RATERS):
            _play_rounds(players, player, rounds, deal, tables, tally, journal)
        rating = _rating(tally, scale)
        if rounds >= _FEWEST_ROUNDS and _is_clear(rating, rounds, scale):
            break
    tally.rating = rating
    if tally.real_wins[CARELESS]:  # If not, the reckless player has no hope.
        rounds = min(tally.most_rounds, _FEWEST_ROUNDS)
        _play_rounds(players, widened(RECKLESS), rounds, deal, tables, tally, journal)
    return rating // POINT


@helper
def _play_rounds(
    players: Players[Position],
    player: int,
    rounds: int,
    deal: FullDeal,
    tables: Array[Position],
    tally: Tally,
    journal: Array[Turn],
) -> None:
    """Let a player play on until it has finished this many rounds."""
    tally.chooser.care = _CARE[player]
    while _has_games_left(tally, player, rounds, players.scale):
        _play_game(players, player, deal, tables, tally, journal)


@inlined
def _has_games_left(tally: Tally, player: int, rounds: int, scale: Scale) -> bool:
    """Whether a player has yet to finish this many rounds. For the undoing one, moves count."""
    games = rounds * tally.round_games
    if player == UNDOING:
        return tally.moves[player] < games * scale.win_length
    return tally.games[player] < games


@inlined
def _play_game(
    players: Players[Position],
    player: int,
    deal: FullDeal,
    tables: Array[Position],
    tally: Tally,
    journal: Array[Turn],
) -> None:
    """Play one game until no move is left, and count it in the tally.

    The undoing player starts from the point of its last game that it went back to.
    """
    undoes = player == UNDOING
    depth = start = tally.resume_at if undoes else 0
    chooser, table = local_copy(tally.chooser), local_copy(tables[start])
    if tally.pairing:
        chooser.dice = unsigned(mix(mix(tally.pairing) + PLAYERS * tally.games[player] + player))
    chooser.is_restless = player == RECKLESS or (undoes and start > 0 and throw(chooser, 2) == 0)
    while depth + 1 < len(tables):
        chooser.choice, chooser.weight = NO_MOVE, 0
        players.weigh_moves(table, chooser)
        _note(journal, tally, depth, chooser.choice)
        if chooser.choice == NO_MOVE:
            break
        players.play(table, chooser.choice, deal)
        depth += 1
        if undoes:
            copy_record(tables[depth], table)
    shortfall, spare = players.shortfall(table), players.scale.spare
    is_won = shortfall <= (throw(chooser, 2 * spare + 1) if spare else 0)
    tally.games[player] += 1
    tally.wins[player] += is_won
    tally.real_wins[player] += not shortfall
    tally.shortfall[player] += shortfall
    tally.moves[player] += max(depth - start, 1)  # A deal with no move must use up its rounds.
    if undoes:
        tally.resume_at = 0 if is_won else throw(chooser, depth)
    tally.chooser.dice = chooser.dice


@inlined
def _note(journal: Array[Turn], tally: Tally, depth: int, move: Code) -> None:
    """Add a turn to the journal, if that has room."""
    if tally.turns < len(journal):
        turn = journal[tally.turns]
        turn.depth, turn.move = depth, move
        tally.turns += 1


@helper
def _rating(tally: Tally, scale: Scale) -> int:
    """The rating in hundredths: 100 less the mean root of the three players' rates of winning.

    The undoing player's rate is its wins per `win_length` moves.
    """
    wins, games = tally.wins, tally.games
    ease = (
        _root_of_share(wins[CARELESS], games[CARELESS])
        + _root_of_share(wins[CAREFUL], games[CAREFUL])
        + _root_of_share(wins[UNDOING] * scale.win_length, tally.moves[UNDOING])
    )
    return _TOP - ease // _RATERS


@helper
def _root_of_share(part: int, whole: int) -> int:
    """The square root of `part / whole`, scaled to `_TOP`. The root spreads out the hard deals.

    IEEE 754 fixes every bit of a square root, so all platforms get the same rating.
    """
    return int(math.sqrt(min(part, whole) * _TOP * _TOP // whole))


@helper
def _is_clear(rating: int, rounds: int, scale: Scale) -> bool:
    """Whether the rating is safely far from every level's start, given the rounds played.

    Its error shrinks as the square root of the rounds.
    """
    margin = min(
        abs(rating - scale.medium * POINT),
        abs(rating - scale.hard * POINT),
        abs(rating - scale.expert * POINT),
    )
    return margin * margin * rounds >= _CLEAR_MARGIN * _CLEAR_MARGIN
