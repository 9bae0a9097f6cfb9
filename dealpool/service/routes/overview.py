"""The pool's figures, and the server's settings and health."""

import threading
import time
from contextlib import suppress

from fastapi import FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST

from dealpool.deals.levels import Difficulty
from dealpool.errors import NotFoundError
from dealpool.families import every_label
from dealpool.games import GAMES, is_own
from dealpool.pool import Pool
from dealpool.service import records
from dealpool.service.access import Access
from dealpool.service.answers import NEVER, answer, shared
from dealpool.service.metrics import Metrics
from dealpool.service.problems import documented
from dealpool.service.threads import PoolThreads
from dealpool.store.stats import Stats
from dealpool.version import __version__

STATS_SECONDS = 3
_ANY_ID = "0"  # It is looked up only to see that the pool answers.


class RecentStats:
    """The pool's stats, cached for a few seconds, since counting them scans an index."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._lock = threading.Lock()
        self._stats: Stats | None = None
        self._counted_at = 0.0

    def get(self) -> Stats:
        with self._lock:
            if self._stats is None or time.monotonic() - self._counted_at >= STATS_SECONDS:
                self._stats = self._pool.stats()
                self._counted_at = time.monotonic()
            return self._stats


def add_routes(
    app: FastAPI, pool: Pool, threads: PoolThreads, access: Access, metrics: Metrics
) -> None:
    recent = RecentStats(pool)

    @app.get("/v1/stats", response_model=Stats, responses=documented())
    def stats() -> Response:
        """Deals by game, level and rating, and what became of the shuffles examined."""
        return answer(recent.get(), cache=shared(STATS_SECONDS))

    @app.get("/v1/about", response_model=records.About, responses=documented())
    async def about() -> Response:
        """The version, the games and levels that it knows, and whether solutions are hidden."""
        own = [each.game for each in await threads.read(pool.games) if is_own(each.game)]
        record = records.About(
            version=__version__,
            games=[*GAMES, *own],
            levels=list(Difficulty),
            hides_solutions=access.hides_solutions,
            spoilers=list(every_label()),
        )
        return answer(record)

    @app.get("/metrics", include_in_schema=False)
    def measurements() -> Response:
        text = metrics.as_text(recent.get())
        return Response(text, media_type=CONTENT_TYPE_LATEST, headers={"Cache-Control": NEVER})

    @app.get("/healthz", response_model=records.Health, responses=documented())
    async def health() -> Response:
        """Whether the pool can be read."""
        with suppress(NotFoundError):
            await threads.read(lambda: pool.get(_ANY_ID))
        return answer(records.Health(status="ok"))
