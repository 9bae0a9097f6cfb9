"""`db upgrade`, `db copy` and `db sync`."""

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


def sync(
    to: Annotated[str, typer.Option(metavar="PATH_OR_URL", help="The pool to update.")],
    mirror: Annotated[
        bool, typer.Option("--mirror", help="Also undo what was changed in that pool.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count what would change, and write nothing.")
    ] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Bring this pool's changes to another, even while it is being served.

    Example: dealpool db sync --db staging.db --to production.db --dry-run
    """
    with dealpool.Pool(db) as pool, progress_bar("Syncing") as progress:
        synced = pool.sync(to, mirror=mirror, dry_run=dry_run, progress=progress)
    sentence = (
        f"{counted(synced.added, 'deal')} added and {synced.changed:,} changed "
        f"({synced.relabelled:,} relabelled, {synced.relevelled:,} relevelled, "
        f"{synced.retired:,} retired, {synced.restored:,} restored); "
        f"{counted(synced.dates_fixed, 'date')} fixed and {synced.dates_cleared:,} cleared."
    )
    if synced.kept:
        sentence += f" The target keeps its own in {counted(synced.kept, 'conflict')}."
    report(
        synced,
        f"Nothing is written. A sync would give: {sentence}" if dry_run else sentence,
        as_json,
    )
