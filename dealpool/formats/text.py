"""Turning a file's bytes into numbered lines."""

import io
import json
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from dealpool.errors import InputError
from dealpool.limits import MAX_ROW_BYTES

Source = str | os.PathLike[str] | IO[bytes]
"""A file's path, or a file that is open for reading bytes."""

_BETWEEN_TAGS = re.compile(r'", ?"')
_LIST_OF_TAGS = re.compile(  # "tags": ["a", "b"] in JSON, or "[""a"", ""b""]" in CSV
    r"""
    "tags": \s* (?P<json> \[ (?: \s* " (?: [^"\\] | \\. )*+ " ,? )*+ \] )
    | (?<!") " (?P<csv> \[ "" (?: [^"] | "" )*+ ) "
    """,
    re.VERBOSE,
)
_END_OF_FILE_MARK = "\x1a"  # DOS's Ctrl-Z


class TextLine(NamedTuple):
    number: int
    text: str
    """With its line break, if it has one."""
    is_too_long: bool = False
    """If so, `text` is only its start."""
    labels: str | None = None
    """The JSON list of tags that was cut out of `text` to fit the limit, leaving `[]` there."""


class Text:
    """A stream of lines that can be put back. Only a list of tags may exceed the line limit."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._number = 0
        self._put_back: deque[TextLine] = deque()
        self._is_mid_line = False

    def __iter__(self) -> Iterator[TextLine]:
        return self

    def __next__(self) -> TextLine:
        if self._put_back:
            return self._put_back.popleft()
        while self._is_mid_line:
            self._read_line()
        if not (text := self._read_line()):
            raise StopIteration
        self._number += 1
        if _is_too_long(text):
            return self._long_line(text)
        return TextLine(self._number, _unmarked(text))

    def put_back(self, lines: Sequence[TextLine]) -> None:
        self._put_back.extendleft(reversed(lines))

    def rest(self, most: int) -> str:
        """Up to `most` characters of what has not been read, line limit or not."""
        return _unmarked(self._stream.read(most))

    def _long_line(self, start: str) -> TextLine:
        """Read an overlong line. It may fit once its tags, which have no limit, are cut out."""
        too_long = TextLine(self._number, _unmarked(start), is_too_long=True)
        if too_long.text.lstrip().startswith("["):  # The rest of an array is read by `rest`.
            return too_long
        parts = [start]
        while self._is_mid_line and _BETWEEN_TAGS.search(parts[-1]):
            parts.append(self._read_line())
        text = _unmarked("".join(parts))
        if not self._is_mid_line and (found := _LIST_OF_TAGS.search(text)):
            form = "json" if found["json"] else "csv"
            rest = f"{text[: found.start(form)]}[]{text[found.end(form) :]}"
            if not _is_too_long(rest):
                labels = found["json"] or found["csv"].replace('""', '"')
                return TextLine(self._number, rest, labels=labels)
        return too_long

    def _read_line(self) -> str:
        text = self._stream.readline(MAX_ROW_BYTES + 1)
        self._is_mid_line = len(text) > MAX_ROW_BYTES and not text.endswith("\n")
        return text


@contextmanager
def opened(source: Source) -> Iterator[Text]:
    """The lines of a file in UTF-8 or UTF-16. Any other bytes raise `InputError` when reached."""
    name = str(source) if isinstance(source, str | os.PathLike) else "The input"
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            with _reading(name):
                source = stack.enter_context(Path(source).open("rb"))
        data = io.BufferedReader(_Borrowed(name, source))
        try:
            yield Text(io.TextIOWrapper(data, json.detect_encoding(data.peek())))
        except UnicodeDecodeError:
            raise InputError(
                f"{name} is not text in UTF-8 or UTF-16; save it as such, "
                'as with "CSV UTF-8" in a spreadsheet.'
            ) from None


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{name} cannot be read: {str(error.strerror).lower()}.") from None


def _is_too_long(line: str) -> bool:
    return len(line.removesuffix("\n").encode()) > MAX_ROW_BYTES


def _unmarked(text: str) -> str:
    """Strip the marks of a file's start and end, which joined files have in the middle."""
    return text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARK)


class _Borrowed(io.RawIOBase):
    """A caller's file, which must stay open when the text that is read from it is closed."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self._name, self._read = name, getattr(file, "read1", file.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        with _reading(self._name):
            data = self._read(len(buffer))
        if not isinstance(data, bytes):
            raise InputError('A file of deals must be open for reading bytes, with mode "rb".')
        buffer[: len(data)] = data
        return len(data)
