"""Which games a costly test plays in `make test`. It plays the others in `make slow-test`."""

import pytest

from dealpool.games import BASE_GAMES

KINDS = {
    *("scorpion", "yukon", "klondike3", "freecell", "spider2", "golf", "tripeaks", "pyramid"),
    "bakersdozen",  # kings that sink
    "beleaguered",  # aces that start at home
    "canfield",  # a reserve that fills spaces, and a dealt foundation
    "flowergarden",  # an open reserve
    "seahaven",  # dealt cells
    "fortythieves",  # two decks, with a waste
}
"""Between them they have each kind of pile."""


def each_kind(names=BASE_GAMES):
    """Parameters for these games, with a base game marked slow if others stand for it."""
    spared = {*BASE_GAMES} - KINDS
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in spared)) for name in names]
