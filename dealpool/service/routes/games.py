"""The games, and their rules."""

from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Path, Response

from dealpool.errors import InputError, NotFoundError
from dealpool.pool import Pool
from dealpool.service import records
from dealpool.service.answers import answer, shared
from dealpool.service.problems import documented
from dealpool.service.threads import PoolThreads

Name = Annotated[str, Path(description="A built-in game with any house rules, or the pool's own.")]


def add_routes(app: FastAPI, pool: Pool, threads: PoolThreads) -> None:
    @app.get("/v1/games", response_model=records.Games, responses=documented())
    async def games() -> Response:
        """The built-in games, and then the pool's own."""
        return answer(records.Games(games=await threads.read(pool.games)))

    @app.get("/v1/games/{name}", response_model=dict[str, Any], responses=documented(404, 422))
    async def rules(name: Name) -> Response:
        """A game's rules whole, with the keys of a rules file. The kit takes them for a name."""
        try:
            return answer(await threads.read(partial(pool.rules, name)), cache=shared())
        except InputError as error:
            raise NotFoundError(str(error)) from None
