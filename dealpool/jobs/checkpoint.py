"""The file in which a census keeps its progress, so that an interrupted one can go on."""

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from dealpool.errors import InputError, quote
from dealpool.formats.atomic import atomic_file

_FORMAT = "dealpool-census"
_MOST_BYTES = 2**20


class Question(NamedTuple):
    """The settings that decide a census's verdicts. A resumed census must have the same."""

    game: str
    seed: str
    engine: str
    budget: float
    version: str


class Checkpoint(NamedTuple):
    question: Question
    counts: Counter[str]
    """How many of the shuffles examined so far had each verdict, and how many were replayed."""

    def save(self, path: Path) -> None:
        content = {"format": _FORMAT, "question": self.question._asdict(), "counts": self.counts}
        try:
            with atomic_file(path) as file:
                json.dump(content, file)
        except OSError as error:
            raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None

    def check_answers(self, question: Question, path: Path) -> None:
        """Refuse to resume a census that was saved with other settings than `question`."""
        for name, saved, asked in zip(Question._fields, self.question, question, strict=True):
            if saved != asked:
                raise InputError(
                    f"{path} holds a census whose {name} is {quote(saved)}, not {quote(asked)}; "
                    "ask for the same, or name a new file."
                )


def load(path: Path) -> Checkpoint | None:
    """The saved progress, or None if there is none yet. Any other file is refused, and kept."""
    try:
        with path.open("rb") as file:
            text = file.read(_MOST_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {str(error.strerror).lower()}.") from None
    if not text:
        return None
    try:
        content = json.loads(text)
        counts = Counter[str](dict(content["counts"]))
        if content["format"] == _FORMAT and all(type(n) is int and n >= 0 for n in counts.values()):
            return Checkpoint(Question(**content["question"]), counts)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise InputError(f"{path} is not the checkpoint of a census, or is damaged; name a new file.")
