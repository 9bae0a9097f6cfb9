"""Playing a deal: the referee, hints and the solution."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from fastapi import FastAPI, Response

from dealpool.deals.deal import Deal, dealt, game_of
from dealpool.errors import InputError
from dealpool.formats.notes import keeping_notes
from dealpool.play import replaying
from dealpool.play.asking import Question, ask
from dealpool.pool import Pool, game_in
from dealpool.service import records
from dealpool.service.access import Access
from dealpool.service.answers import NEVER, PRIVATE, answer, shared
from dealpool.service.hints import HintQueue, Reading
from dealpool.service.problems import documented
from dealpool.service.routes.deals import DealId, known_id
from dealpool.service.threads import PoolThreads

# The referee is plain Python, so more threads would only take turns from those that serve deals.
_REFEREES = 2


def add_routes(
    app: FastAPI, pool: Pool, threads: PoolThreads, access: Access, hints: HintQueue
) -> None:
    hidden = access.hides_solutions
    guards = [access.guard("Seeing a solution or a hint")] if hidden else []
    refusals = (401, 403) if hidden else ()
    referees = ThreadPoolExecutor(_REFEREES, "dealpool-referee")

    def find(deal_id: str) -> Deal:
        deal = pool.get(known_id(deal_id))
        dealt(deal)  # Damaged cards are the pool's fault, and must not be blamed on the caller.
        return deal

    def table_after(deal_id: str, line: str) -> replaying.Position:
        deal = find(deal_id)
        return replaying.replay(deal.cards, line, game_of(deal))

    async def answer_hint(read: Reading) -> Response:
        found = await hints.ask(keeping_notes(read))
        return answer(found.record(), cache=PRIVATE if hidden else NEVER)

    @app.post(
        "/v1/deals/{id}/replay", response_model=replaying.Position, responses=documented(404, 422)
    )
    async def replay(deal_id: DealId, moves: records.Moves) -> Response:
        """The table after these moves, whether it is won, and the moves that are legal."""
        loop = asyncio.get_running_loop()
        return answer(await loop.run_in_executor(referees, table_after, deal_id, moves.line))

    @app.post(
        "/v1/deals/{id}/hint",
        response_model=records.Hint,
        responses=documented(*refusals, 404, 422, 429),
        dependencies=guards,
    )
    async def hint(deal_id: DealId, asked: records.Asked) -> Response:
        """Whether the game after these moves can still be won, and how."""

        def read() -> tuple[Question, str, bool]:
            deal = find(deal_id)
            question = ask(
                deal.cards, asked.line, game_of(deal), asked.position, asked.layout, asked.stock
            )
            return question, deal.solution, asked.no_peek

        if not {"line", "position"} & asked.model_fields_set:
            raise InputError("The body needs a line, a position or both.")
        return await answer_hint(read)

    @app.post(
        "/v1/hint",
        response_model=records.Hint,
        responses=documented(*refusals, 422, 429),
        dependencies=guards,
    )
    async def hint_for_position(asked: records.AskedWithoutId) -> Response:
        """The same for any position. Unless `no_peek` is set, it must show every card."""

        def read() -> tuple[Question, None, bool]:
            game = game_in(pool, asked.game)
            question = ask(None, asked.line, game, asked.position, asked.layout, asked.stock)
            return question, None, asked.no_peek

        return await answer_hint(read)

    @app.get(
        "/v1/deals/{id}/solution",
        response_model=records.Solution,
        responses=documented(*refusals, 404, 422),
        dependencies=guards,
    )
    async def solution(deal_id: DealId) -> Response:
        """A line that wins the deal."""
        deal = await threads.read(partial(find, deal_id))
        lines = {"solution": deal.solution, "par_solution": deal.par_solution}
        return answer(lines, cache=PRIVATE if hidden else shared())
