"""Records, and the memory that a search works in."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Record = Any
"""One element of a structured array. Compiled code reads its fields as attributes."""

_CACHE_LINE = 64  # bytes


def record_type(**fields: Any) -> np.dtype[np.void]:
    """The type of a record. Each field is a type, or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


@intrinsic  # type: ignore[untyped-decorator]
def copy_record(_typing: Any, target: Any, source: Any) -> Any:
    """Copy a record as one block, where an assignment would copy it byte by byte."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


@intrinsic  # type: ignore[untyped-decorator]
def local_copy(_typing: Any, source: Any) -> Any:
    """A copy that lasts until the calling function returns.

    Nothing else can point to it, so LLVM may keep its fields in registers.
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        copy = cgutils.alloca_once(builder, context.get_data_type(source))
        copy.align = _CACHE_LINE
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memcpy(builder, copy, arguments[0], size, 1)
        return copy

    return source(source), generate


class Workspaces(threading.local):
    """Keeps one workspace for each thread that asks.

    The system supplies a page only when it is first written, so a workspace can be sized for the
    largest search and still cost a small one almost nothing.
    """

    def __init__(self, workspace_type: np.dtype[np.void]) -> None:
        self._type = workspace_type
        self._kept: NDArray[np.void] | None = None

    def get(self) -> NDArray[np.void]:
        """An array of one record, which still holds whatever the last search left in it."""
        if self._kept is None:
            self._kept = np.zeros(1, self._type)
        return self._kept

    def release(self) -> None:
        """Give this thread's pages back to the system."""
        self._kept = None

    @contextmanager
    def released_after(self) -> Iterator[None]:
        """For a search that is known to be large."""
        try:
            yield
        finally:
            self.release()
