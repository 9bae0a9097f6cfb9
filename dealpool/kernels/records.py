"""Records: NumPy's structured values, which compiled code passes around as a single pointer."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

Record = Any
"""One element of a structured array. Compiled code reads its fields as attributes."""

_CACHE_LINE = 64  # bytes


def record_type(**fields: Any) -> np.dtype[np.void]:
    """The type of a record. Each field is a type, or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


NO_NOTES = record_type(unused=np.int64)
"""The `notes` of a search's workspace, for a game that needs no scratch space there."""


@intrinsic  # type: ignore[untyped-decorator]
def copy_record(_typing: Any, target: Any, source: Any) -> Any:
    """Copy a record as one block, where an assignment would copy it byte by byte."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


@intrinsic  # type: ignore[untyped-decorator]
def clear_record(_typing: Any, record: Any) -> Any:
    """Set every field to zero. Not for a record with growing arrays, whose memory would be lost."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate


@intrinsic  # type: ignore[untyped-decorator]
def local_record(_typing: Any, dtype: Any) -> Any:
    """A new record on the stack, with fields not yet set. It lasts until the caller returns."""

    def generate(context: Any, builder: Any, signature: Any, _arguments: Any) -> Any:
        return _on_the_stack(context, builder, signature.return_type)

    return dtype.dtype(dtype), generate


@intrinsic  # type: ignore[untyped-decorator]
def local_copy(_typing: Any, source: Any) -> Any:
    """A copy on the stack. Nothing else points to it, so LLVM may keep its fields in registers."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        copy = _on_the_stack(context, builder, source)
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memcpy(builder, copy, arguments[0], size, 1)
        return copy

    return source(source), generate


def _on_the_stack(context: Any, builder: Any, record: Any) -> Any:
    """Generate room for a record in the calling function's stack frame, and give its pointer."""
    with builder.goto_entry_block():  # Numba's own `alloca_once` would fill it with zeros.
        room = builder.alloca(context.get_data_type(record))
    room.align = _CACHE_LINE
    return room
