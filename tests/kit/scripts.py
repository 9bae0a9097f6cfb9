"""The scripts of the kit as they are shipped, with the built-in games written into them."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from dealpool.shipping.kit import scripts


@cache
def _written():
    folder = TemporaryDirectory()
    for name, script in scripts([]).items():
        path = Path(folder.name, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(script)
    return folder


def rules_url():
    return Path(_written().name, "dealpool.js").as_uri()
