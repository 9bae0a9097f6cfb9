"""A studio's own name, theme and icon for its site, read and checked before anything is written."""

import logging
import os
import re
import struct
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from dealpool.errors import InputError, quote

log = logging.getLogger(__name__)

File = str | os.PathLike[str]

# Beside the page's own style sheets, since a `url()` in a variable is read from where it is used.
THEME = "page/theme.css"

_LONGEST_TITLE = 100
_LEAST_ICON_PIXELS = 192  # A phone may not install a site with a smaller one.
_PNG = re.compile(rb"\x89PNG\r\n\x1a\n....IHDR(.{8})", re.DOTALL)
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].*?)?<svg[\s>]", re.DOTALL)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)""", re.IGNORECASE)
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""", re.IGNORECASE)
_GROUND = re.compile(r"--night\s*:\s*(#[0-9a-fA-F]{3,8}|[a-z]+)\s*[;}]")


class Icon(NamedTuple):
    """As a web app's manifest lists it."""

    src: str
    sizes: str
    type: str


class Branding(NamedTuple):
    title: str | None = None
    icon: Icon | None = None
    ground: str | None = None
    """The theme's colour behind the page, which a phone also gives its own bars."""
    files: Mapping[str, bytes] = MappingProxyType({})
    """The icon, the theme and all that it refers to, by their paths in the site."""

    @classmethod
    def read(cls, title: str | None, theme: File | None, icon: File | None) -> "Branding":
        files = {} if theme is None else _theme_files(Path(theme))
        grounds = _GROUND.findall(files.get(THEME, b"").decode())
        listed = None
        if icon is not None:
            content = _read(Path(icon), "icon")
            listed = _icon_of(Path(icon), content)
            files[listed.src] = content
        name = None if title is None else _checked(title)
        return cls(name, listed, grounds[0] if grounds else None, files)


def _checked(title: str) -> str:
    title = title.strip()
    is_plain = all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in title)
    if not (is_plain and 0 < len(title) <= _LONGEST_TITLE):
        raise InputError(
            f"A title is one line of 1 to {_LONGEST_TITLE} characters, not {quote(title)}."
        )
    return title


def _read(path: Path, what: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(f"The {what} {path} cannot be read: {reason}.") from None


def _icon_of(path: Path, content: bytes) -> Icon:
    if _SVG.match(content):
        return Icon("page/own-icon.svg", "any", "image/svg+xml")
    if not (header := _PNG.match(content)):
        raise InputError(f"The icon {path} is neither a PNG nor an SVG picture.")
    width, height = struct.unpack(">II", header[1])
    if width != height or width < _LEAST_ICON_PIXELS:
        log.warning(
            "The icon is %d by %d pixels. To install a site, phones want a square of %d.",
            *(width, height, _LEAST_ICON_PIXELS),
        )
    return Icon("page/own-icon.png", f"{width}x{height}", "image/png")


def _is_local(address: str) -> bool:
    return bool(address) and not re.match(r"[a-zA-Z][\w+.-]*:|[/#]", address)


def _theme_files(path: Path) -> dict[str, bytes]:
    """The style sheet, and the pictures and fonts that it names, so that those work offline too."""
    try:
        sheet = _COMMENT.sub("", _read(path, "theme").decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"The theme {path} is not a CSS file in UTF-8.") from None
    if imported := next(filter(_is_local, _IMPORT.findall(sheet)), None):
        raise InputError(f"The theme {path} imports {imported}; put its rules in the one file.")
    names: dict[Path, str] = {}

    def shipped(url: re.Match[str]) -> str:
        address = url[1] or url[2] or url[3] or ""
        if not _is_local(address):
            return url[0]
        parts = urlsplit(address)
        source = path.parent / unquote(parts.path)
        plain = re.sub(r"[^\w.-]", "-", source.name, flags=re.ASCII)
        name = names.setdefault(source, f"theme-{len(names) + 1}-{plain}")
        return f'url("{name}{"#" * bool(parts.fragment)}{parts.fragment}")'

    files = {THEME: _URL.sub(shipped, sheet).encode()}
    return files | {f"page/{name}": _read(each, "theme's file") for each, name in names.items()}
