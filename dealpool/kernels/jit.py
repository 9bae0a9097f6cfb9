"""The decorators of compiled code: a kernel is loaded from the cache, or compiled once."""

import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import serialize, sigutils
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from dealpool.kernels import linking, methods
from dealpool.kernels.cache import Entry, cache_folders
from dealpool.kernels.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep it on disk."""
    return cast(Function, _Kernel(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    return cast(Function, linking.Helper(function, inline=False))


def inlined(function: Function) -> Function:
    """A `helper` that is always inlined, for the few hot ones that LLVM would leave as calls."""
    return cast(Function, linking.Helper(function, inline=True))


def compiled_for(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    """A kernel's code for these argument types. It is quicker to call, as it checks no types."""
    return cast(Callable[..., Any], cast(_Kernel, function).compile(signature))


def as_helper(function: Callable[..., Any]) -> linking.Helper:
    """A kernel's source as a helper, which compiles to LLVM code and not to machine code."""
    return cast(_Kernel, function).as_helper


def type_of(value: object) -> Any:
    """Numba's type for an argument of a kernel."""
    return numba.typeof(value)


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """A Numba function whose code is kept in our `cache`, under its `fingerprint`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions={**linking.OPTIONS, "nogil": True})
        self.as_helper = linking.Helper(function, inline=False)

    @property
    def _numba_type_(self) -> Any:
        """To another kernel this one is a helper, so each file in the cache stands alone."""
        return self.as_helper._numba_type_

    def compile(self, signature: Any) -> Any:
        """The entry point for these argument types, loaded or compiled if this is its first use.

        Numba's lock is held throughout, so a wait for another process counts as compiling.
        """
        arguments = tuple(sigutils.normalize_signature(signature)[0])
        with global_compiler_lock:
            if arguments not in self.overloads:
                self.add_overload(self._load_or_compile(arguments))
            return self.overloads[arguments].entry_point

    def _load_or_compile(self, arguments: tuple[Any, ...]) -> CompileResult:
        machine = self.targetctx.codegen().magic_tuple()
        version = self._version(arguments, machine)
        name = f"{self.py_func.__module__}.{self.py_func.__name__}"
        if owner := getattr(arguments and arguments[0], "instance_class", None):
            name += f".{owner.__name__}"  # A shared kernel has one entry per driver class.
        entry = Entry(cache_folders(), name, version)
        if code := entry.read() or self._read_portable(name, arguments, machine[0]):
            return self._load(arguments, code)
        with entry.locked():
            if code := entry.read():
                return self._load(arguments, code)
            compiled = self._compile(arguments, version)
            if not compiled.library.has_dynamic_globals:  # Addresses hold only in this process.
                entry.write(serialize.dumps(compiled._reduce()))
            return compiled

    def _version(self, arguments: tuple[Any, ...], machine: tuple[str, ...]) -> str:
        """The fingerprint of this kernel, for these argument types and this processor."""
        return fingerprint((self, arguments, machine, tools()), methods.find_method)

    def _read_portable(self, name: str, arguments: tuple[Any, ...], platform: str) -> bytes | None:
        """The code that `compile --portable` stored, for a processor with no special features."""
        version = self._version(arguments, (platform, "generic", ""))
        return Entry(cache_folders(), name, version).read()

    def _load(self, arguments: tuple[Any, ...], code: bytes) -> CompileResult:
        self._cache_hits[arguments] += 1
        return CompileResult._rebuild(self.targetctx, *pickle.loads(code))

    def _compile(self, arguments: tuple[Any, ...], version: str) -> CompileResult:
        _explain_the_wait()
        self._cache_misses[arguments] += 1
        self._compiler.pipeline_class = linking.kernel_compiler(version)
        return self._compiler.compile(arguments, None)


@cache
def tools() -> tuple[object, ...]:
    """The versions, sources and settings that affect the machine code of every kernel."""
    versions = (sys.version_info[:2], numba.__version__, llvmlite.__version__, np.__version__)
    sources = (Path(str(module.__file__)).read_bytes() for module in (linking, methods))
    return (*versions, *sources, int(numba.config.OPT), numba.config.BOUNDSCHECK)


@cache
def _explain_the_wait() -> None:
    """Tell the user, once per process, that it is compiling."""
    if cache_folders().writable:
        log.warning("Compiling for this machine. That is done once per game, and takes a while.")
    else:
        log.warning(
            "Compiling for this machine, as every run will until DEALPOOL_CACHE names a folder "
            "that only this user can write to."
        )
