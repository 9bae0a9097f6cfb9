"""Choosing among stored deals: the one selection behind fetching, exporting and scheduling."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from dealpool.deals.deal import Deal
from dealpool.deals.labels import parse_tag
from dealpool.deals.levels import HIGHEST_ELO, HIGHEST_RATING, parse_difficulty
from dealpool.deals.win_rates import ALWAYS, CASUAL_SKILL, elos_of, parse_skill
from dealpool.errors import InputError, quote
from dealpool.games import AnyGame, parse_game
from dealpool.limits import MAX_EXCLUDED_TAGS, MAX_LINE_MOVES

Span = tuple[int, int]
"""A range of values, with both ends included."""
AnySpan = str | int | Sequence[int]
"""Such as `"20-40"`, `(20, 40)` or `30`."""

# A low end, a separator and a high end. Each may be missing, but a high end needs a separator.
_SPAN = re.compile(r"([0-9]{1,9})?\s*+(-|\u2013|\.\.|to)?\s*((?(2)[0-9]{0,9}))")
_EXAMPLES = {"rating": "20-40", "elo": "1200-1500", "par": "90-110", "win rate": "60-80"}


class Filters(TypedDict, total=False):
    """The keyword arguments that choose among a game's deals, as `Filter.parse` takes them."""

    difficulty: str | None
    tag: str | None
    rating: AnySpan | None
    elo: AnySpan | None
    fair: bool
    without_tag: str | Iterable[str]
    par: AnySpan | None
    win_rate: AnySpan | None
    skill: float | str | None


class Filter(NamedTuple):
    """Which deals are meant. A field that is left out matches every deal."""

    game: str | None = None
    difficulty: str | None = None
    tag: str | None = None
    rating: Span | None = None
    elo: Span | None = None
    fair: bool = False
    without_tags: tuple[str, ...] = ()
    par: Span | None = None
    win_rate: Span | None = None
    skill: int | None = None
    """Whose `win_rate` is meant, if not a casual player's."""

    @classmethod
    def parse(
        cls,
        game: AnyGame | None,
        difficulty: str | None = None,
        tag: str | None = None,
        rating: AnySpan | None = None,
        elo: AnySpan | None = None,
        fair: bool = False,
        without_tag: str | Iterable[str] = (),
        par: AnySpan | None = None,
        win_rate: AnySpan | None = None,
        skill: float | str | None = None,
    ) -> "Filter":
        """Check a user's filters, and put each in the spelling that is stored."""
        if skill is not None and win_rate is None:
            raise InputError("A skill says whose win rate is meant, so give --win-rate with it.")
        return cls(
            None if game is None else parse_game(game).name,
            None if difficulty is None else parse_difficulty(difficulty).value,
            None if tag is None else parse_tag(tag),
            None if rating is None else _parse_span("rating", rating, HIGHEST_RATING),
            None if elo is None else _parse_span("elo", elo, HIGHEST_ELO),
            bool(fair),
            _parse_excluded(without_tag) if without_tag != () else (),
            None if par is None else _parse_span("par", par, MAX_LINE_MOVES),
            None if win_rate is None else _parse_span("win rate", win_rate, ALWAYS),
            None if skill is None else parse_skill(skill),
        )

    @property
    def elos(self) -> Span | None:
        """The range of elo that `elo` and `win_rate` leave together. It may be empty."""
        if self.win_rate is None:
            return self.elo
        low, high = elos_of(*self.win_rate, CASUAL_SKILL if self.skill is None else self.skill)
        return (max(low, self.elo[0]), min(high, self.elo[1])) if self.elo else (low, high)

    @property
    def is_narrowed(self) -> bool:
        """Whether it asks for more than a game, level and tag, and so is not a whole shelf."""
        return bool(self.rating or self.elos or self.par or self.fair or self.without_tags)

    def as_text(self) -> str:
        """The filter as JSON, to be stored and read back by `from_text`."""
        return json.dumps(self)

    @classmethod
    def from_text(cls, text: str) -> "Filter":
        game, *filters = json.loads(text)
        return cls.parse(None, *filters)._replace(game=game)

    def check_game(self, named: Iterable[Deal]) -> None:
        """Refuse any deal that was named by id and is of another game, rather than skip it."""
        for deal in named if self.game else ():
            if deal.game != self.game:
                raise InputError(f"Deal {deal.id} is not a {self.game} deal; drop --game.")

    def command(self, name: str) -> str:
        """For advice: the command `generate` or `schedule`, with the options that make it fit."""
        spans = {"rating": self.rating, "elo": self.elo, "win-rate": self.win_rate}
        words = (
            f"dealpool {name}",
            self.game and f"--game {self.game}",
            self.difficulty and f"--difficulty {self.difficulty}",
            *(span and f"--{flag} {span[0]}-{span[1]}" for flag, span in spans.items()),
            self.win_rate and self.skill is not None and f"--skill {self.skill}",
            self.fair and "--fair",
        )
        return " ".join(word for word in words if word)

    def __str__(self) -> str:
        """Such as "fair hard wasp deal tagged 'showcase'"."""
        words = (
            self.fair and "fair",
            self.difficulty,
            self.game,
            "deal",
            self.tag and f"tagged {self.tag!r}",
            self.rating and "rated {}-{}".format(*self.rating),
            self.elo and "of elo {}-{}".format(*self.elo),
            self.win_rate and "of win rate {}-{}".format(*self.win_rate),
            self.win_rate and self.skill is not None and f"for a skill of {self.skill}",
            self.par and "of par {}-{}".format(*self.par),
            self.without_tags and f"without {' or '.join(map(repr, self.without_tags))}",
        )
        return " ".join(word for word in words if word)


def is_one_number(span: AnySpan) -> bool:
    return isinstance(span, int | float) or (isinstance(span, str) and span.strip(" %").isdigit())


def _parse_span(name: str, span: AnySpan, highest: int) -> Span:
    """Read a range such as `20-40`. An end that is left out, as in `20-`, is the scale's end."""
    text = str(span) if isinstance(span, str | int | float) else "-".join(map(str, span))
    parts = _SPAN.fullmatch(text.replace("%", "").strip().lower())
    if not parts or not (parts[1] or parts[3]):
        raise InputError(f"{quote(text)} is not a range of {name}; write one as {_EXAMPLES[name]}.")
    low = int(parts[1] or 0)
    high = int(parts[3] or highest) if parts[2] else low
    if max(low, high) > highest:
        raise InputError(f"The {name} goes from 0 to {highest:,}, not to {max(low, high):,}.")
    if low > high:
        raise InputError(f"The range {quote(text)} runs backwards; put the lower {name} first.")
    return low, high


def _parse_excluded(texts: str | Iterable[str]) -> tuple[str, ...]:
    """Read the label or labels that a deal must not have."""
    tags = {parse_tag(text) for text in ([texts] if isinstance(texts, str) else texts)}
    if len(tags) > MAX_EXCLUDED_TAGS:
        raise InputError(f"At most {MAX_EXCLUDED_TAGS} labels can be left out, not {len(tags):,}.")
    return tuple(sorted(tags))
