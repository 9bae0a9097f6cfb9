"""The site: the service's page as static files, with a bundle in place of the server.

The files of `browser/site` are laid over those of `browser/page`. One of them is another `api.js`,
which is the only script through which the page reaches a server.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from dealpool import browser
from dealpool.errors import InputError
from dealpool.games import Game
from dealpool.shipping import folders, kit
from dealpool.shipping.branding import THEME, Branding

_INDEX, _MANIFEST, _WORKER = "index.html", "manifest.json", "service-worker.js"
_AT_THE_TOP = (_INDEX, _MANIFEST, _WORKER)  # A service worker serves only what lies beside it.
_ONLY_SERVED = "retiring-worker.js"
_TEXT = (".css", ".html", ".js", ".json", ".svg")
_LIST_OF_FILES = re.compile(rb"^const FILES = (\{.*\});$", re.MULTILINE)  # in the worker
_SEAL = b"// As exported: "  # starts the worker's last line, which has the hash of the others


def check_replaceable(folder: Path) -> None:
    """Refuse a folder that is not an earlier site as it was exported, as it is replaced whole."""
    try:
        worker = _with_unix_lines(_WORKER, (folder / _WORKER).read_bytes())
        (listed,) = _LIST_OF_FILES.findall(worker)
        hashes = json.loads(listed)
    except (OSError, ValueError):
        folders.check_replaceable(folder, "a site", ())
        return
    folders.check_replaceable(folder, "a site", {_WORKER, *hashes})
    edited = [name for name in hashes if _is_edited(folder / name, hashes[name])]
    if _SEAL in worker and worker != _sealed(worker.partition(_SEAL)[0]):
        edited.append(_WORKER)
    if edited:
        raise InputError(
            f"{folder / edited[0]} was edited, and that would be lost; move it out of the folder. "
            "--title, --theme and --icon make changes that last."
        )


def _is_edited(path: Path, exported: str) -> bool:
    """Line ends do not count, since git may have changed them."""
    if not path.is_file():
        return False
    content = path.read_bytes()
    return exported not in (_hash(content), _hash(_with_unix_lines(path.name, content)))


def write_site(
    folder: Path, bundle: str, levels: Mapping[str, str], games: Sequence[Game], brand: Branding
) -> None:
    """Write the page, the kit for `games`, the deals, and a service worker with their hashes.

    `levels` has the level of each deal that is in none of the bundle's levels, by its id.
    """
    deals = {"deals.json": bundle.encode(), "levels.json": json.dumps(levels).encode()}
    files = {**_page_files(), **_kit_files(games), **deals, **brand.files}
    files = {name: _with_unix_lines(name, content) for name, content in files.items()}
    worker = files.pop(_WORKER).decode()
    manifest = _manifest(json.loads(files[_MANIFEST]), brand)
    files[_MANIFEST] = json.dumps(manifest, indent=2).encode()
    # Browsers file their saves under this name.
    name = brand.title or " ".join(game.name for game in games)
    index = _index(files[_INDEX].decode(), str(manifest["name"]), name, brand)
    stamp = hashlib.sha256((index + _hashes(files)).encode()).hexdigest()
    files[_INDEX] = _in_head(index, f'<meta name="dealpool-export" content="{stamp}">').encode()
    worker = _filled(worker, "const FILES = {};", f"const FILES = {_hashes(files)};")
    worker = _filled(worker, 'const STAMP = "";', f'const STAMP = "{stamp}";')
    folders.write_files(folder, files | {_WORKER: _sealed(worker.encode())})


def _page_files() -> dict[str, bytes]:
    paths = (*browser.FOLDER.glob("page/[!.]*"), *browser.FOLDER.glob("site/[!.]*"))
    return {
        path.name if path.name in _AT_THE_TOP else f"page/{path.name}": path.read_bytes()
        for path in paths
        if path.name != _ONLY_SERVED
    }


def _kit_files(games: Sequence[Game]) -> dict[str, bytes]:
    files = kit.files_of_kit(kit.families_of(games))
    return {f"kit/{name}": files[name] for name in files if name.endswith((".js", ".wasm"))}


def _manifest(usual: dict[str, object], brand: Branding) -> dict[str, object]:
    own = {
        "name": brand.title,
        "icons": brand.icon and [brand.icon._asdict()],
        "background_color": brand.ground,
        "theme_color": brand.ground,
    }
    return usual | {key: value for key, value in own.items() if value}


def _index(page: str, title: str, name: str, brand: Branding) -> str:
    """The service's page with the site's own look. Its texts may be anything, so come last."""
    touch_icon = "page/icon-192.png"
    if brand.icon:
        page = _filled(page, "page/icon.svg", touch_icon := brand.icon.src)
    if brand.ground:
        page = _filled(page, 'content="#0e1c18"', f'content="{brand.ground}"')
    if THEME in brand.files:
        page = _in_head(page, f'<link rel="stylesheet" href="{THEME}">')
    page = _in_head(page, f'<link rel="manifest" href="{_MANIFEST}">')
    page = _in_head(page, f'<link rel="apple-touch-icon" href="{touch_icon}">')
    page = _filled(page, "<nav ", "<nav hidden ")  # A site has no pool to show.
    page = _filled(page, ">dealpool<", f">{html.escape(title)}<")
    return _in_head(page, f'<meta name="dealpool-site" content="{html.escape(name)}">')


def _in_head(page: str, element: str) -> str:
    return _filled(page, "</head>", f"  {element}\n</head>")


def _filled(template: str, blank: str, text: str) -> str:
    """A plain `replace` would write a broken site in silence, if the template changed."""
    assert blank in template, blank
    return template.replace(blank, text)


def _with_unix_lines(name: str, content: bytes) -> bytes:
    """A clone on Windows has CR LF, which git would undo on the way to a host, hashes and all."""
    return content.replace(b"\r\n", b"\n") if name.endswith(_TEXT) else content


def _sealed(worker: bytes) -> bytes:
    return worker + _SEAL + _hash(worker).encode() + b"\n"


def _hashes(files: Mapping[str, bytes]) -> str:
    return json.dumps({name: _hash(files[name]) for name in sorted(files)})


def _hash(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
