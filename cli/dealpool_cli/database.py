"""`db upgrade` and `db copy`."""

from typing import Annotated

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import counted, progress_bar, report


def upgrade(
    db: options.Db = None, as_json: options.Json = False, _quiet: options.Quiet = False
) -> None:
    """Migrate a pool to this release's schema.

    Example: dealpool db upgrade --db dealpool.db
    """
    before, after = dealpool.upgrade(db)
    news = "is up to date" if before == after else f"was upgraded from schema {before}"
    report({"from": before, "to": after}, f"The pool {news}, at schema {after}.", as_json)


def copy(
    to: Annotated[str, typer.Option(metavar="PATH_OR_URL", help="Where to make the new pool.")],
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Copy a whole pool into a new one, even while it is being written.

    Example: dealpool db copy --to backup.db
    """
    with dealpool.Pool(db) as pool, progress_bar("Copying") as progress:
        copied = pool.copy(to, progress=progress)
    report({"copied": copied}, f"Copied {counted(copied, 'deal')}.", as_json)
