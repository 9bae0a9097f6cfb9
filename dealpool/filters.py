"""Choosing among stored deals."""

from collections.abc import Iterable
from typing import NamedTuple

from dealpool.deal import Deal
from dealpool.errors import InputError
from dealpool.games import parse_game
from dealpool.labels import parse_tag
from dealpool.levels import parse_difficulty


class Filter(NamedTuple):
    """Which deals are meant. A field that is None matches every deal."""

    game: str | None = None
    difficulty: str | None = None
    tag: str | None = None

    @classmethod
    def parse(
        cls, game: str | None, difficulty: str | None = None, tag: str | None = None
    ) -> "Filter":
        return cls(
            None if game is None else parse_game(game).name,
            None if difficulty is None else parse_difficulty(difficulty).value,
            None if tag is None else parse_tag(tag),
        )

    def check_game(self, named: Iterable[Deal]) -> None:
        """A deal that was asked for by id is refused, not passed over, if it is of another game."""
        for deal in named if self.game else ():
            if deal.game != self.game:
                raise InputError(f"Deal {deal.id} is not a {self.game} deal; drop --game.")

    def __str__(self) -> str:
        """Such as "hard wasp deal tagged 'showcase'"."""
        words = (self.difficulty, self.game, "deal", self.tag and f"tagged {self.tag!r}")
        return " ".join(filter(None, words))
