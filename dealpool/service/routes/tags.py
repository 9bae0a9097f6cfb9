"""Labelling deals, which needs the token."""

from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Path, Response

from dealpool.limits import MAX_TAG_CHARACTERS
from dealpool.pool import Pool
from dealpool.service import records
from dealpool.service.access import Access
from dealpool.service.answers import PRIVATE, answer
from dealpool.service.problems import documented
from dealpool.service.routes.deals import DealId, known_id
from dealpool.service.threads import PoolThreads

_PATH = "/v1/deals/{id}/tags/{tag:path}"  # A tag may hold a slash.

Tag = Annotated[str, Path(description=f"Printable text of up to {MAX_TAG_CHARACTERS} characters.")]


def add_routes(app: FastAPI, pool: Pool, threads: PoolThreads, access: Access) -> None:
    both: dict[str, Any] = {
        "response_model": records.Deal,
        "responses": documented(401, 403, 404, 422),
        "dependencies": [access.guard("Changing tags")],
    }

    @app.put(_PATH, **both)
    async def add_tag(deal_id: DealId, tag: Tag) -> Response:
        """Give the deal this label, if it lacks it."""
        (deal,) = await threads.write(partial(pool.tag, known_id(deal_id), add=tag))
        return answer(deal.record(), cache=PRIVATE)

    @app.delete(_PATH, **both)
    async def remove_tag(deal_id: DealId, tag: Tag) -> Response:
        """Take this label off the deal, if it has it."""
        (deal,) = await threads.write(partial(pool.tag, known_id(deal_id), remove=tag))
        return answer(deal.record(), cache=PRIVATE)
