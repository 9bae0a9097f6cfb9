"""A short queue of hints, in front of the processes that work them out.

A search can take seconds and hundreds of megabytes. In a process of its own it holds up no
request, and runs at low priority.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from http import HTTPStatus
from itertools import takewhile

from dealpool.parallel.worker import Worker, WorkerDiedError
from dealpool.play.asking import Question
from dealpool.play.hinting import advise, checked_solution, with_suggestion
from dealpool.play.history import Hint
from dealpool.search.deadline import OutOfTimeError, time_limit
from dealpool.search.outcome import Verdict
from dealpool.service.metrics import Metrics
from dealpool.service.priority import lower_priority
from dealpool.service.problems import RETRY_SOON, RefusalError

PROCESSES = 2  # so that one slow hint does not hold up all the quick ones
PLACES = 10  # for hints that are running or waiting
BUDGET = 1.0
SOLVING_SECONDS = 10.0  # for working out one hint
ANSWER_SECONDS = 50.0  # Proxies commonly give up after 60.

_OUT_OF_TIME = Hint(Verdict.UNKNOWN.value, None, None, why="No move was found in time.")

Reading = Callable[[], tuple[Question, str | None, bool]]
"""Reads a request. Gives its question, the deal's stored solution if any, and `no_peek`."""


class HintQueue:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._places = threading.BoundedSemaphore(PLACES)
        self._solvers = _Solvers()

    def check_room(self) -> None:
        """Refuse a hint if the queue is full. It is cheap, so comes before the request is read."""
        self._take_place()
        self._places.release()

    async def ask(self, read: Reading) -> Hint:
        self._take_place()
        self._metrics.hints_queued.inc()
        reply: Future[Hint] = Future()
        # An executor's threads would keep an exiting server waiting for their searches.
        threading.Thread(target=self._take_turn, args=[reply, read], daemon=True).start()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(reply), ANSWER_SECONDS)
        except TimeoutError:
            raise _unavailable("The solver is busy or still being compiled") from None

    def clear(self) -> None:
        """End the processes, and with them every hint that is running or waiting."""
        retired, self._solvers = self._solvers, _Solvers()
        for solver in retired.all:
            solver.close()

    def _take_place(self) -> None:
        if not self._places.acquire(blocking=False):
            self._metrics.hints_refused.inc()
            message = "Too many hints are waiting; try again in a moment."
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "busy", message, RETRY_SOON)

    def _take_turn(self, reply: Future[Hint], read: Reading) -> None:
        """Wait for an idle process, and put its hint in `reply`, unless the caller has given up."""
        idle = self._solvers.idle
        solver = idle.get()
        try:
            if reply.set_running_or_notify_cancel():
                reply.set_result(solver.hint(*read()))
        except Exception as error:
            reply.set_exception(error)
        finally:
            idle.put(solver)
            self._metrics.hints_queued.dec()
            self._places.release()


class _Solvers:
    def __init__(self) -> None:
        self.all = [_SolverProcess() for _ in range(PROCESSES)]
        # Last in, first out: a second process is started only once two hints overlap.
        self.idle: queue.LifoQueue[_SolverProcess] = queue.LifoQueue()
        for solver in self.all:
            self.idle.put(solver)


class _SolverProcess:
    """A process that works out hints. It starts when first needed, and again if it has died."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._is_closed = False

    def hint(self, question: Question, solution: str | None, no_peek: bool) -> Hint:
        task = partial(_hint_within, SOLVING_SECONDS, question, solution, no_peek)
        for _attempt in range(2):  # The process may have been killed while it was idle.
            if self._is_closed:
                break
            self._worker = self._worker or Worker()
            try:
                return self._worker.call(task)
            except WorkerDiedError:
                self._worker = None
        raise _unavailable("The solver stopped")

    def close(self) -> None:
        self._is_closed = True
        if worker := self._worker:
            worker.close()


def _hint_within(seconds: float, question: Question, solution: str | None, no_peek: bool) -> Hint:
    """Work out a hint within a time limit, in which compiling does not count."""
    lower_priority()
    try:
        with time_limit(seconds):
            return advise(question, solution, BUDGET, no_peek)
    except OutOfTimeError:
        if no_peek:
            return _OUT_OF_TIME
        return with_suggestion(_undecided(question, solution), question)


def _undecided(question: Question, solution: str | None) -> Hint:
    """The hint when time ran out: no move. Moves that followed the solution count as safe."""
    if not (question.deal and question.start == question.game.lay_out(question.deal)):
        return Hint(Verdict.UNKNOWN.value, None, None)
    pairs = zip(question.moves, checked_solution(question, solution), strict=False)
    followed = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
    return Hint(Verdict.UNKNOWN.value, None, len(followed))


def _unavailable(cause: str) -> RefusalError:
    message = f"{cause}; try again in a moment."
    return RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message, RETRY_SOON)
