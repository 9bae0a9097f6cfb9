"""Handing deals out: at random, in order of id, by game number, or from easy to hard."""

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.labels import tag_command
from dealpool.errors import InputError, NotFoundError
from dealpool.games import Game
from dealpool.games.cards import format_cards
from dealpool.games.ids import deal_id
from dealpool.games.shuffles import Numbering
from dealpool.limits import MAX_LISTED_DEALS
from dealpool.store import Connection, dailies, drawing, listing, rows, shelves
from dealpool.store.backend import Backend

_MORE_THAN_ANY_POOL = 2**62


def fetch(backend: Backend, wanted: Filter, count: int, after: str | None) -> list[Deal]:
    """Up to `count` matching deals: at random, or those whose ids follow the id `after`."""
    check_count(count)
    if count == 1 and after is None:
        with backend.reading() as connection:
            if deal := drawing.one_at_random(connection, wanted):
                return [deal]
    with backend.snapshot() as connection:
        if after is None:
            deals = drawing.at_random(connection, wanted, count)
        else:
            deals = drawing.following(connection, wanted, after, min(count, _MORE_THAN_ANY_POOL))
        if not deals:
            raise nothing_matches(connection, wanted)
    return deals


def by_number(backend: Backend, game: Game, numbering: Numbering, number: str) -> Deal:
    """The deal of a game number. It is found by its cards, so its number need not be stored."""
    its_id = deal_id(game.name, format_cards(numbering.deck(number)))
    with backend.reading() as connection:
        if deal := rows.find(connection, [its_id]).get(its_id):
            return deal
    spelled, options = numbering.spelled(number), f"--game {game.name} --shuffle {numbering.name}"
    raise NotFoundError(
        f"The pool has no {game.name} deal of {numbering.name} number {spelled}; if it can be won, "
        f"add it with dealpool generate {options} --seed {spelled} --count 1."
    )


def campaign(backend: Backend, wanted: Filter, count: int) -> list[Deal]:
    """Up to `count` matching deals, at even steps from the easiest to the hardest."""
    check_count(count)
    with backend.snapshot() as connection:
        deals = rows.ramp(connection, [*drawing.on_offer(wanted), drawing.is_free()], count)
        if not deals:
            raise nothing_matches(connection, wanted, needs_grades=True)
    return deals


def listed(
    backend: Backend, wanted: Filter, after: str | None, limit: int, with_reserved: bool
) -> tuple[list[Deal], str | None]:
    """A page of deals, easiest first, and the `after` of the next page if there is one."""
    if not 1 <= limit <= MAX_LISTED_DEALS:
        raise InputError(f"The limit must be from 1 to {MAX_LISTED_DEALS}, not {limit}.")
    with backend.snapshot() as connection:
        last = None if after is None else rows.get(connection, after)
        if last and last.game != wanted.game:
            raise InputError(f"Deal {last.id} is not a {wanted.game} deal, so none comes after it.")
        deals = listing.page(connection, wanted, last, limit + 1, with_reserved)
    return deals[:limit], deals[limit - 1].id if len(deals) > limit else None


def check_count(count: int) -> None:
    if count < 1:
        raise InputError(f"The count of deals must be at least 1, not {count}.")


def nothing_matches(
    connection: Connection, wanted: Filter, needs_grades: bool = False
) -> NotFoundError:
    """The error for a filter that found no deal, with the likeliest cure."""
    generate = wanted.command("generate")
    if reserved := dailies.count_reserved(connection, wanted):
        cure = (
            f"those that it has ({reserved:,}) are reserved for later dates, so free some with "
            f"dealpool schedule --clear --from DATE, or add more with {generate}"
        )
    elif others := other_games(connection, wanted):
        cure = f"{others}, or add some with {generate}"
    elif wanted.tag:
        cure = f"label some with {tag_command(wanted.tag)}"
    elif wanted.par:
        cure = "deals get their par from dealpool tag --detect par"
    elif wanted.fair:
        cure = f"add some with {generate}, or find some with dealpool tag --detect fair"
    elif (wanted.rating or wanted.elos) and shelves.size(connection, Filter(wanted.game)):
        cure = f"make some with {generate} --craft, or grade those it has with dealpool tag"
    elif needs_grades or wanted.difficulty or wanted.rating or wanted.elos:
        cure = f"add some with {generate}, or grade those it has with dealpool tag"
    else:
        cure = f"add some with {generate}"
    return NotFoundError(f"The pool offers no {'graded ' * needs_grades}{wanted}; {cure}.")


def other_games(connection: Connection, wanted: Filter) -> str | None:
    """Advice that names the pool's games, or None if it has the filter's game or none at all."""
    games = shelves.games_on_offer(connection)
    if not games or wanted.game in (None, *games):
        return None
    return f"name a game that it has ({', '.join(games)})"
