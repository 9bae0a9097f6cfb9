"""How a long job says how far it has come."""

from collections.abc import Callable

Progress = Callable[[int, int | None], object]
"""Called with how much is done, and with the total if that is known."""


def silent(_done: int, _total: int | None) -> None:
    """The progress report that nobody asked for."""
