"""A worker process that can die at any moment without harm, and never outlives its parent.

`ProcessPoolExecutor` falls short of that: its workers share one pipe, so it hangs if one is killed
while answering, and they stay when the parent is killed. It also imports the caller's main module
again under `spawn`. Here each worker is a fresh interpreter with pipes of its own.
"""

import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

Result = TypeVar("Result")

_ANSWER, _ERROR, _NOTE = range(3)
# Libraries that start a thread for each core would do so in every worker.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class WorkerDiedError(Exception):
    """The process ended before it answered."""


class Worker:
    """The parent's handle on a worker. One thread at a time may `call`; any may end it."""

    def __init__(self) -> None:
        # Where Python is embedded, as in uWSGI, `multiprocessing.set_executable` names a real one.
        from multiprocessing.spawn import get_executable

        self._process = subprocess.Popen(
            [get_executable(), "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,  # A daemon or pythonw has none.
            env={**_ONE_THREAD, **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            # Ctrl-C then reaches only the parent, which decides what happens next.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def call(self, task: Callable[[], Result]) -> Result:
        """Run a task that can be pickled, such as a `partial` of a module's function."""
        request = pickle.dumps(task)
        try:
            _send(self._requests, request)
            while (reply := pickle.load(self._replies))[0] == _NOTE:
                logging.getLogger("dealpool").warning("%s", reply[1])
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.close()
            raise WorkerDiedError from None
        if reply[0] == _ERROR:
            raise reply[1]
        answer: Result = reply[1]
        return answer

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in (self._requests, self._replies):
            with suppress(OSError, ValueError):  # The thread in `call` may be closing it too.
                pipe.close()


def serve() -> None:
    """The worker's main loop: run each task that the parent sends, and send back its result."""
    # The pipes leave the standard streams. A stray print must not land among the replies, and on
    # Windows NumPy's libraries inspect standard input as they load, which hangs while it is read.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.getLogger("dealpool").addHandler(_NoteForwarder(replies))
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, requests], daemon=True).start()
    while True:
        request = requests.get()
        try:
            reply = (_ANSWER, pickle.loads(request)())
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = (_ERROR, error)
        _reply(replies, reply)


def _listen(incoming: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """Queue the parent's requests, and exit when its pipe closes.

    The pipe closes however the parent ends, and this thread notices even in mid-task.
    """
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _reply(pipe: IO[bytes], message: Any) -> None:
    try:
        _send(pipe, message)
    except OSError:  # The parent is gone.
        os._exit(0)


class _NoteForwarder(logging.Handler):
    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__()
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        _reply(self._replies, (_NOTE, record.getMessage()))
