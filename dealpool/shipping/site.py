"""The site: the service's page as static files, with a bundle in place of the server.

The files of `browser/site` are laid over those of `browser/page`. One of them is another `api.js`,
which is the only script through which the page reaches a server.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from dealpool import browser
from dealpool.games import Game
from dealpool.shipping import folders, kit

_INDEX, _MANIFEST, _WORKER = "index.html", "manifest.json", "service-worker.js"
_AT_THE_TOP = (_INDEX, _MANIFEST, _WORKER)  # A service worker serves only what lies beside it.
_LIST_OF_FILES = re.compile(r"^const FILES = (\{.*\});$", re.MULTILINE)  # in the worker
_LINKS = f"""\
  <link rel="manifest" href="{_MANIFEST}">
  <link rel="apple-touch-icon" href="page/icon-192.png">
  <script type="module" src="page/install.js"></script>
</head>"""


def check_replaceable(folder: Path) -> None:
    """Refuse a folder that holds anything but an earlier site, since it is replaced whole."""
    try:
        (listed,) = _LIST_OF_FILES.findall((folder / _WORKER).read_text(encoding="utf-8"))
        ours = {_WORKER, *json.loads(listed)}
    except (OSError, ValueError):
        ours = set()
    folders.check_replaceable(folder, "a site", ours)


def write_site(folder: Path, bundle: str, games: Iterable[Game]) -> None:
    """Write the page, the kit for `games`, the bundle, and a service worker with their hashes."""
    files = _page_files() | _kit_files(games) | {"deals.json": bundle.encode()}
    files[_INDEX] = files[_INDEX].replace(b"</head>", _LINKS.encode())
    worker = files.pop(_WORKER).decode()
    hashes = json.dumps({name: _integrity(files[name]) for name in sorted(files)})
    files[_WORKER] = _LIST_OF_FILES.sub(f"const FILES = {hashes};", worker).encode()
    folders.write_files(folder, files)


def _page_files() -> dict[str, bytes]:
    paths = (*browser.FOLDER.glob("page/[!.]*"), *browser.FOLDER.glob("site/[!.]*"))
    return {
        path.name if path.name in _AT_THE_TOP else f"page/{path.name}": path.read_bytes()
        for path in paths
    }


def _kit_files(games: Iterable[Game]) -> dict[str, bytes]:
    files = kit.files_of_kit(kit.families_of(games))
    return {f"kit/{name}": files[name] for name in files if name.endswith((".js", ".wasm"))}


def _integrity(content: bytes) -> str:
    """A hash in the form that a browser checks a download against."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
