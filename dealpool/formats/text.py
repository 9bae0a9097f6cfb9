"""Turning a file's bytes into numbered lines, whatever program saved it."""

import codecs
import io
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

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save it as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
    b"SQLite format": "a database; export its deals first",
    b"%PDF-": "a PDF; save its deals as text",
}
_SNIFFED_BYTES = 32
_UNDECODED = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of bytes not in UTF-8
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
        return TextLine(self._number, _mended(text))

    def put_back(self, lines: Sequence[TextLine]) -> None:
        self._put_back.extendleft(reversed(lines))

    def rest(self, most: int) -> str:
        """Up to `most` characters of what has not been read, line limit or not."""
        return _mended(self._stream.read(most))

    def _long_line(self, start: str) -> TextLine:
        """Read an overlong line. It may fit once its tags, which have no limit, are cut out."""
        too_long = TextLine(self._number, _mended(start), is_too_long=True)
        if too_long.text.lstrip().startswith("["):  # The rest of an array is read by `rest`.
            return too_long
        parts = [start]
        while self._is_mid_line and _BETWEEN_TAGS.search(parts[-1]):
            parts.append(self._read_line())
        text = _mended("".join(parts))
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
    is_path = isinstance(source, str | os.PathLike)
    name = str(source) if is_path else "The input"
    with ExitStack() as stack:
        try:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(Path(source).open("rb"))
            head = source.read(_SNIFFED_BYTES)
        except OSError as error:
            raise InputError(f"{name} cannot be read: {str(error.strerror).lower()}.") from None
        if not isinstance(head, bytes):
            raise InputError('A file of deals must be open for reading bytes, with mode "rb".')
        encoding = _encoding(name, head)
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        yield Text(io.TextIOWrapper(io.BufferedReader(_Rejoined(head, source)), encoding, errors))


def _encoding(name: str, head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    for signature, what in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError(f"{name} is not text, but {what}.")
    if 0 not in head:
        return "utf-8"
    if 0 not in head[0::2] or 0 not in head[1::2]:  # UTF-16 without a mark
        return "utf-16-be" if 0 in head[0::2] else "utf-16-le"
    raise InputError(f"{name} is not text; save the deals as text, CSV or JSON.")


def _is_too_long(line: str) -> bool:
    return len(line.removesuffix("\n").encode(errors="replace")) > MAX_ROW_BYTES


def _mended(text: str) -> str:
    """Reread non-UTF-8 text as Excel's Windows-1252, and strip byte order and end marks."""
    if not text.isascii() and _UNDECODED.search(text):
        text = text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    # Joined files have a byte order mark in the middle.
    return text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARK)


class _Rejoined(io.RawIOBase):
    """A stream of `head`, which was read to tell the encoding, then `rest`. Pipes cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            data = self._head.read(len(buffer)) or self._read(len(buffer))
        except OSError as error:
            raise InputError(f"The input cannot be read: {str(error.strerror).lower()}.") from None
        buffer[: len(data)] = data
        return len(data)
