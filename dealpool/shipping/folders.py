"""Folders that are written whole, and so replace what was there."""

from collections.abc import Container, Mapping
from pathlib import Path

from dealpool.errors import InputError


def check_replaceable(folder: Path, what: str, ours: Container[str]) -> None:
    """Refuse to replace a folder with any file not in `ours`, the paths of an earlier `what`."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, but {what} is a folder; name a new one.")
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not path.is_dir() and name not in ours and path.name != ".DS_Store":
            raise InputError(f"{folder} holds {name}, which would be lost; name a new folder.")


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
