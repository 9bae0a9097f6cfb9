"""Oracles that know nothing but the referee's `legal_moves` and `play`, and prune nothing."""

from collections import deque
from itertools import pairwise

from dealpool.games.refusals import RuleError


def after(game, table, move):
    following = table.copy()
    game.play(following, move)
    return following


def shortest_win(game, table, limit=5_000):
    """`("win", moves)`, `("loss", None)`, or `("unknown", None)` past `limit` positions."""
    seen, waiting = {table.key()}, deque([(table, 0)])
    while waiting:
        position, moves = waiting.popleft()
        if game.is_won(position):
            return "win", moves
        if len(seen) > limit:
            return "unknown", None
        waiting += [(following, moves + 1) for following in _unseen(game, position, seen)]
    return "loss", None


def exhaustive_verdict(game, table, limit=5_000):
    """`"win"`, `"loss"`, or `"unknown"` past `limit` positions. Depth first, so wins come soon."""
    seen, waiting = {table.key()}, [table]
    while waiting:
        position = waiting.pop()
        if game.is_won(position):
            return "win"
        if len(seen) > limit:
            return "unknown"
        waiting += sorted(_unseen(game, position, seen), key=_disorder, reverse=True)
    return "loss"


def _unseen(game, table, seen):
    for move in game.legal_moves(table):
        following = after(game, table, move)
        if following.key() not in seen:
            seen.add(following.key())
            yield following


def _disorder(table):
    """Only orders the search: cards that are face down, undealt, or not on their next higher."""
    pairs = (pair for cards in table.columns for pair in pairwise(cards))
    breaks = sum(lower != upper + 1 for lower, upper in pairs)
    return 2 * breaks + sum(map(bool, table.columns)) + sum(table.hidden) + 3 * len(table.stock)


def wins_from(game, table, line):
    position = table.copy()
    try:
        for move in line:
            game.play(position, move)
    except RuleError:
        return False
    return game.is_won(position)


def detours(game, table, line):
    """The places of the moves of a winning line that repeat a position or can be dropped."""
    seen, found = {table.key()}, []
    for place, move in enumerate(line):
        can_be_dropped = wins_from(game, table, line[place + 1 :])
        table = after(game, table, move)
        if can_be_dropped or table.key() in seen:
            found.append(place)
        seen.add(table.key())
    return found
