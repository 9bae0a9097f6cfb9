"""The rules of users' own games, which a pool keeps from their first deal on."""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import Connection, bindparam, select, update

from dealpool.deals.own_games import agreed, read_own_game, rules_text
from dealpool.errors import InputError, PoolError
from dealpool.games import Game, is_own
from dealpool.store.bulk import insert_rows
from dealpool.store.schema import games
from dealpool.store.versions import check_writable

_BY_NAME = select(games).where(games.c.name == bindparam("name"))


def find(connection: Connection, name: str) -> Game | None:
    row = connection.execute(_BY_NAME, {"name": name}).first()
    try:
        return None if row is None else read_own_game(*map(str, row))
    except InputError as error:
        raise PoolError(f"The pool's {name} is damaged, or from a newer release. {error}") from None


def every(connection: Connection) -> dict[str, Game]:
    """The games whose rules can be read, by name."""
    kept = (readable(*row) for row in connection.execute(select(games).order_by(games.c.name)))
    return {game.name: game for game in kept if game}


def readable(name: object, rules: object, fit: object) -> Game | None:
    """The game in a row, or None if it is damaged or only a newer release can read it."""
    with suppress(InputError):
        if is_own(str(name)):
            return read_own_game(str(name), str(rules), str(fit))
    return None


def keep(connection: Connection, own_games: Iterable[Game | None]) -> None:
    """Store the rules and fits that the pool lacks. Other rules under a name are refused."""
    for game in dict.fromkeys(filter(None, own_games)):
        if (known := find(connection, game.name)) is None:
            check_writable(connection, games.c.rules)
            insert_rows(connection, games, [(game.name, rules_text(game), game.fit)])
        elif agreed(known, game, "The pool") != known:
            save_fit(connection, game)


def save_fit(connection: Connection, game: Game) -> None:
    connection.execute(update(games).where(games.c.name == game.name).values(fit=game.fit))
