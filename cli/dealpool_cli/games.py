"""`games`: which games there are, and their rules."""

from typing import Annotated, Any

import typer

import dealpool
from dealpool.games import is_own, parse_game
from dealpool_cli import options
from dealpool_cli.output import report


def games(
    game: Annotated[
        Any,
        typer.Argument(metavar="[GAME]", parser=options.named_game, help="Print its rules whole."),
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """List the games, or print one's rules as a file that can be edited and used.

    Example: dealpool games wasp
    """
    from dealpool.games.rules_files import format_game

    if game is None:
        listed = _listed(db)
        width = max(len(each.game) for each in listed)
        for each in listed:
            endings = "".join(f"  -{rule}" for rule in each.house_rules)
            report(each, f"{each.game:<{width}}  {each.title}{endings}", as_json)
        return
    if isinstance(game, str) and is_own(game):
        with dealpool.Pool(db) as pool:
            game = pool.rules(game)
    found = parse_game(game)
    report(found.record(), format_game(found).rstrip("\n"), as_json)


def _listed(db: str | None) -> list[dealpool.ListedGame]:
    """The built-in games and the pool's. A pool that `--db` does not name need not exist."""
    with dealpool.Pool(db, create=db is None) as pool:
        return pool.games()
