"""A workspace: the record that a kernel works in, and the memory that its arrays have grown to."""

import ctypes
import weakref
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealpool.kernels.growing import compiled_type, growing_arrays

_WORD_BYTES = 8
_free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))


class Workspace:
    """One record, all zeros at first. Pass it to a kernel; Python reads and writes `fields`."""

    def __init__(self, dtype: np.dtype[np.void]) -> None:
        self._numba_type_, self._arrays = _layout(dtype)
        self.data = np.zeros(-(-dtype.itemsize // _WORD_BYTES), np.int64)  # what Numba passes on
        self.fields: Any = self.data.view(np.uint8)[: dtype.itemsize].view(dtype)[0]
        # The arrays are freed with it, but not at exit: a daemon thread may still be using them.
        weakref.finalize(self, _free_arrays, self.data, self._arrays).atexit = False

    @property
    def grown_bytes(self) -> int:
        """How much memory its growing arrays hold."""
        return sum(int(self.data[word + 1]) * size for word, size in self._arrays)


@cache
def _layout(dtype: np.dtype[np.void]) -> tuple[Any, list[tuple[int, int]]]:
    """Numba's type for the record, and each growing array's offset in words and item size."""
    arrays = [(offset // _WORD_BYTES, size) for offset, size in growing_arrays(dtype)]
    return compiled_type(dtype), arrays


def _free_arrays(words: NDArray[np.int64], arrays: list[tuple[int, int]]) -> None:
    for word, _ in arrays:
        _free(int(words[word]))
