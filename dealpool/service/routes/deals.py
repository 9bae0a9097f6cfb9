"""Handing deals out."""

import datetime as dt
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Path, Query, Request, Response
from starlette.datastructures import QueryParams

from dealpool.deals import dates
from dealpool.deals.filters import Filter
from dealpool.deals.levels import Difficulty
from dealpool.errors import InputError, NotFoundError, quote
from dealpool.formats.fields import FALSE, TRUE
from dealpool.games import DEFAULT_GAME, Game, is_own
from dealpool.games.ids import parse_id
from dealpool.jobs import fetching, scheduling
from dealpool.limits import MAX_LISTED_DEALS
from dealpool.pool import Pool, backend_of, game_in
from dealpool.service import records
from dealpool.service.access import Access, Credentials
from dealpool.service.answers import NEVER, PRIVATE, RECORD_SECONDS, answer, shared
from dealpool.service.problems import documented
from dealpool.service.threads import PoolThreads

_TOKEN_IS_OPTIONAL: dict[str, list[object]] = {"security": [{}]}  # as OpenAPI says it

_GAME = f"A game of /v1/games, with any house rules. If empty, the only one or {DEFAULT_GAME}."
_LEVEL = f"One of {', '.join(Difficulty)}; any if empty."
_USUAL_LIMIT = 50
_FILTERS = {
    "tag": "Only deals with this label.",
    "win_rate": "Only these win rates, such as 60-80. In a draw, one number means the nearest.",
    "skill": "The elo of the player whose win rate is meant; 1500 if empty.",
    "rating": "Only these ratings, such as 20-40.",
    "elo": "Only this range of elo, such as 1200-1500.",
    "par": "Only this range of par, such as 90-110.",
}
_OTHER_FILTERS = {
    **_FILTERS,
    "after": "The last id played, to meet no deal twice in a lap.",
    "player": "A deal that this player has not played, by their skill. It needs the token.",
    "shuffle": "With number: whose game number it is, such as microsoft.",
    "number": "A game number, for that one deal.",
}
_NARROWING = {
    "fair": "true for only deals that are won without peeking.",
    "without_tag": "No deals with this label; may be repeated.",
}
_PAGING = {
    "after": "The `next` of the page before.",
    "limit": f"Deals on a page, up to {MAX_LISTED_DEALS}; {_USUAL_LIMIT} if empty.",
}

DealId = Annotated[str, Path(alias="id", description="A deal's id, in either letter case.")]
GameName = Annotated[str, Query(description=_GAME)]
Level = Annotated[str, Query(description=_LEVEL)]
Date = Annotated[str, Query(description="Such as 2027-03-04; today if empty.")]
_FALLBACK = "true for the game's own calendar, unless the level's already has the date."
Fallback = Annotated[str, Query(description=_FALLBACK)]
Timezone = Annotated[str, Query(description="Such as Europe/Paris or -05:00; UTC if empty.")]


def add_routes(app: FastAPI, pool: Pool, threads: PoolThreads, access: Access) -> None:
    async def game_named(name: str | None) -> Game:
        find = partial(game_in, pool, name or None)
        return await threads.read(find) if not name or is_own(name) else find()

    @app.get(
        "/v1/deals/random",
        response_model=records.Deal,
        responses=documented(401, 403, 404, 422),
        openapi_extra=_TOKEN_IS_OPTIONAL
        | _described(game=_GAME, difficulty=_LEVEL, **_OTHER_FILTERS, **_NARROWING),
    )
    async def random_deal(request: Request) -> Response:
        """A matching deal: uniformly at random, or the one after an id in a fixed circle."""
        query = request.query_params  # Declared parameters would cost as much as the draw itself.
        wanted = _filters(query, _OTHER_FILTERS)
        if wanted["player"]:
            await access.check_request(request, "Choosing a deal for a player")
        is_narrowed = any(map(wanted.get, ("win_rate", "rating", "elo", "par", *_NARROWING)))
        run = threads.search if is_narrowed else threads.read
        found = await run(partial(pool.fetch, query.get("game") or None, **wanted))
        return answer(found.record(), cache=NEVER)

    @app.get(
        "/v1/deals",
        response_model=records.Listing,
        responses=documented(401, 403, 404, 422),
        openapi_extra=_TOKEN_IS_OPTIONAL
        | _described(game=_GAME, difficulty=_LEVEL, **_FILTERS, **_NARROWING, **_PAGING),
    )
    async def list_deals(request: Request, credentials: Credentials) -> Response:
        """A page of the matching deals, easiest first. Reserved ones come only with the token."""
        query = request.query_params
        if credentials:
            access.check(credentials, "Listing reserved deals")
        wanted = Filter.parse(await game_named(query.get("game")), **_filters(query, _FILTERS))
        after = parse_id(query["after"]) if query.get("after") else None
        page = (after, _parse_limit(query.get("limit", "")), bool(credentials))
        deals, last = await threads.search(
            partial(fetching.listed, backend_of(pool), wanted, *page)
        )
        return answer({"deals": [deal.record() for deal in deals], "next": last}, cache=PRIVATE)

    @app.get("/v1/deals/{id}", response_model=records.Deal, responses=documented(404, 422))
    async def deal(deal_id: DealId) -> Response:
        """The deal with this id, even if it is retired."""
        found = await threads.read(partial(pool.get, known_id(deal_id)))
        return answer(found.record(), cache=shared())

    @app.get(
        "/v1/daily",
        response_model=records.Deal,
        responses=documented(401, 403, 404, 422),
        openapi_extra=_TOKEN_IS_OPTIONAL,
    )
    async def daily_deal(
        credentials: Credentials,
        game: GameName = "",
        difficulty: Level = "",
        date: Date = "",
        timezone: Timezone = "",
        fallback: Fallback = "",
    ) -> Response:
        """The deal of a date, the same for everyone. One that has begun nowhere needs the token."""
        zone = _with_plus_restored(timezone) or None
        midnight = _next_midnight(dates.parse_timezone(zone))
        day = dates.parse_date(date or None, zone)
        is_secret = day > dates.latest_date_begun()
        if is_secret:
            access.check(credentials, "The deal of a date that has begun nowhere")
        backend, wanted = backend_of(pool), Filter.parse(await game_named(game), difficulty or None)
        if fallback and _parse_flag("fallback", fallback):
            wanted = await threads.read(partial(scheduling.calendar_with, backend, wanted, day))
        fixed = await threads.read(partial(scheduling.daily_if_fixed, backend, wanted, day))
        found = fixed or await threads.write(partial(scheduling.daily, backend, wanted, day))
        record = found.record()
        # At midnight "today" comes to mean another date, and so does "yesterday".
        seconds = max(0, min(RECORD_SECONDS, int((midnight - dates.now()).total_seconds())))
        return answer(record, cache=PRIVATE if is_secret else shared(seconds))


def known_id(text: str) -> str:
    """Read the id in a path. A malformed one is a 404, like an id that the pool lacks."""
    try:
        return parse_id(text)
    except InputError as error:
        raise NotFoundError(str(error)) from None


def _filters(query: QueryParams, names: Iterable[str]) -> dict[str, Any]:
    """A query's level, `fair` and `without_tag`, and these other parameters, as arguments."""
    wanted: dict[str, Any] = {name: query.get(name) or None for name in ("difficulty", *names)}
    if fair := query.get("fair"):
        wanted["fair"] = _parse_flag("fair", fair)
    if excluded := [tag for tag in query.getlist("without_tag") if tag]:
        wanted["without_tag"] = excluded
    return wanted


def _parse_limit(text: str) -> int:
    try:
        return int(text or _USUAL_LIMIT)
    except ValueError:
        raise InputError(f"The limit must be a whole number, not {quote(text)}.") from None


def _parse_flag(name: str, text: str) -> bool:
    if (word := text.strip().lower()) not in TRUE | FALSE:
        raise InputError(f"{name} must be true or false, not {quote(text)}.")
    return word in TRUE


def _described(**parameters: str) -> dict[str, object]:
    """OpenAPI's entries for parameters that a route reads itself, given as name=description."""
    text = {"in": "query", "required": False, "schema": {"type": "string", "default": ""}}
    entries = [{"name": name, "description": use, **text} for name, use in parameters.items()]
    return {"parameters": entries}


def _with_plus_restored(timezone: str) -> str:
    """A `+` that was not escaped, as in `?timezone=+05:30`, arrives as a space."""
    before, space, after = timezone.partition(" ")
    return f"{before}+{after}" if space and after[:1].isdigit() else timezone


def _next_midnight(zone: dt.tzinfo) -> dt.datetime:
    tomorrow = dates.now().astimezone(zone).date() + dt.timedelta(days=1)
    return dt.datetime.combine(tomorrow, dt.time(), zone)
