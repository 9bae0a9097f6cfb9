"""Recording a player's result, which needs the token."""

from dataclasses import asdict
from functools import partial

from fastapi import FastAPI, Response

from dealpool.formats.notes import keeping_notes
from dealpool.jobs.recording import Recorded
from dealpool.pool import Pool
from dealpool.service import records
from dealpool.service.access import Access
from dealpool.service.answers import PRIVATE, answer
from dealpool.service.problems import documented
from dealpool.service.routes.deals import DealId, known_id
from dealpool.service.threads import PoolThreads


def add_routes(app: FastAPI, pool: Pool, threads: PoolThreads, access: Access) -> None:
    @app.post(
        "/v1/deals/{id}/results",
        response_model=Recorded,
        responses=documented(401, 403, 404, 422),
        dependencies=[access.guard("Recording a result")],
    )
    async def add_result(deal_id: DealId, result: records.Result) -> Response:
        """Record that the deal was won or lost."""
        record = partial(pool.add_result, known_id(deal_id), **result.model_dump())
        return answer(asdict(await threads.write(keeping_notes(record))), cache=PRIVATE)
