"""Putting the service together."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from fastapi import FastAPI

from dealpool.pool import Pool, backend_of
from dealpool.service import problems
from dealpool.service.access import Access
from dealpool.service.cors import Cors, parse_origins
from dealpool.service.gate import Gate
from dealpool.service.hints import HintQueue
from dealpool.service.metrics import Metrics
from dealpool.service.parameters import IgnoredParameters
from dealpool.service.routes import deals, games, kit, overview, page, play, results, tags
from dealpool.service.threads import PoolThreads
from dealpool.store.location import Location
from dealpool.version import __version__


def build(
    db: Location | Pool | None, cors: Iterable[str], hide_solutions: bool, token: str | None
) -> FastAPI:
    origins, access = parse_origins(cors), Access(token, hide_solutions)
    pool = db if isinstance(db, Pool) else Pool(db)
    metrics = Metrics()
    threads, hints = PoolThreads(backend_of(pool)), HintQueue(metrics)

    # A mounted application gets no lifespan events. So nothing is started here, and all that is
    # closed here also ends with the process.
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        hints.clear()
        if pool is not db:
            pool.close()

    app = FastAPI(
        title="dealpool",
        summary="Solitaire deals that are proven winnable.",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # These two pages load their scripts from other hosts.
        redoc_url=None,
        redirect_slashes=False,  # A redirect would lose the prefix that a proxy has stripped.
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.hints = hints
    deals.add_routes(app, pool, threads, access)
    play.add_routes(app, pool, threads, access, hints)
    tags.add_routes(app, pool, threads, access)
    results.add_routes(app, pool, threads, access)
    overview.add_routes(app, pool, threads, access, metrics)
    games.add_routes(app, pool, threads)
    page.add_routes(app)
    kit.add_routes(app)
    problems.add_handlers(app)
    app.add_middleware(IgnoredParameters)
    app.add_middleware(Gate, hints=hints, metrics=metrics)
    if origins:  # Added last, so it is outermost, and every error passes through it.
        app.add_middleware(Cors, origins=origins)
    return app
