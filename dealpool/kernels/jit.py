"""The one place that says how kernels are compiled and cached."""

import inspect
import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import event

from dealpool.kernels.cache import cache_root, fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger(__name__)

# Kernels allocate nothing: Python hands them their arrays. That lets Numba's runtime be turned
# off, and with it the reference counting that would otherwise be paid on every call.
SHARED_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_OPTIONS = {**SHARED_OPTIONS, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep it on disk."""
    root = cache_root()
    if root is None:
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(root / fingerprint(Path(inspect.getfile(function))))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A `helper` that is always inlined, for the few hot ones that LLVM would leave as calls."""
    options = {"no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


class _CompileListener(event.Listener):  # type: ignore[misc]
    """Explains the wait, and keeps two processes from writing one cache entry at once."""

    def __init__(self) -> None:
        self._depth = 0
        self._has_explained = False
        self._held = ExitStack()

    def on_start(self, started: Any) -> None:
        self._depth += 1
        function = started.data["dispatcher"].py_func
        if self._depth > 1 or not function.__module__.startswith("dealpool."):
            return
        if not self._has_explained:
            self._has_explained = True
            log.warning(
                "Compiling for this machine. That is done once a game, and can take a minute."
            )
        if root := cache_root():
            lock = root / f"{fingerprint(Path(inspect.getfile(function)))}.lock"
            with suppress(OSError):  # A folder without locks still works as a cache.
                self._held.enter_context(FileLock(lock))

    def on_end(self, _ended: Any) -> None:
        self._depth -= 1
        if not self._depth:
            self._held.close()


event.register("numba:compile", _CompileListener())
