"""Records: NumPy's structured values, which compiled code passes around as a single pointer.

A record is declared as a class, so that mypy checks its fields. Its layout follows from the class:

    class Layer(Struct, Generic[Position]):
        count: int
        sizes: Array[Int32] = sized(16)
        tables: Growing[Position]
"""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, typeof_impl

from dealpool.kernels.growing import Growing, Item, growing

# A field of type `int` takes 64 bits. These are the narrower ones, and the unsigned.
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
UInt8 = Annotated[int, np.uint8]
UInt16 = Annotated[int, np.uint16]
UInt64 = Annotated[int, np.uint64]

_NUMBERS = {int: np.int64, float: np.float64, bool: np.bool_}
_CACHE_LINE = 64  # bytes


class Array(Protocol[Item]):
    """A row of items: a field of fixed length, a row of a `Grid`, or a NumPy array."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...


class Grid(Protocol[Item]):
    """Rows of equal length: `grid[row, index]` is an item, and `grid[row]` an `Array`."""

    @overload
    def __getitem__(self, index: int, /) -> Array[Item]: ...
    @overload
    def __getitem__(self, index: tuple[int, int], /) -> Item: ...
    def __setitem__(self, index: tuple[int, int], item: Item, /) -> None: ...
    def __len__(self) -> int: ...


_DIMENSIONS: dict[Any, int] = {Array: 1, Grid: 2}


def sized(*shape: int) -> Any:
    """Gives an `Array` field its length, or a `Grid` field its rows and their length."""
    return shape


class _Declaration(type):
    """The type of a record's class. Compiled code that names the class gets its layout."""

    @property
    def record_dtype(cls) -> np.dtype[np.void]:
        return dtype_of(cls)


typeof_impl.register(_Declaration)(lambda kind, context: typeof_impl(kind.record_dtype, context))


class Struct(metaclass=_Declaration):
    """The base of every record's class. Such a class only declares fields, and has no instances."""


class NoNotes(Struct):
    """The `notes` of a search's workspace, for a game that needs no scratch space there."""

    unused: int


# What a game supplies to the code that all games share. Protocols use these too, and so must
# `ignore[misc]` mypy's wish for a second, contravariant set.
Position = TypeVar("Position", bound=Struct)  # its form of a position
Notes = TypeVar("Notes", bound=Struct)  # its scratch space
Work = TypeVar("Work", bound=Struct)  # its whole workspace

_Fields = TypeVar("_Fields", bound=Struct)
_Layouts = dict[Any, np.dtype[Any]]


@cache
def dtype_of(kind: type, **changed: Any) -> np.dtype[np.void]:
    """The NumPy type of a record's class, such as `Beam[Piles, NoNotes]`.

    `changed` is for sizes that vary by game. It gives a field another shape, or another NumPy type.
    """
    fields = _fields(kind, {})
    for name, change in changed.items():
        item = fields[name].base
        fields[name] = np.dtype((item, change) if isinstance(change, tuple) else change)
    return np.dtype(list(fields.items()), align=True)


def _fields(kind: Any, given: _Layouts) -> _Layouts:
    """Each field's NumPy type, its bases' fields first. `given` has those of type variables."""
    owner = get_origin(kind) or kind
    arguments = [_layout(argument, given) for argument in get_args(kind)]
    given = dict(zip(getattr(owner, "__parameters__", ()), arguments, strict=True))
    fields = {}
    for base in vars(owner).get("__orig_bases__", owner.__bases__):
        if isinstance(get_origin(base) or base, _Declaration):
            fields.update(_fields(base, given))
    for name, hint in get_annotations(owner).items():
        shape = vars(owner).get(name, ())
        if len(shape) != _DIMENSIONS.get(get_origin(hint), 0):
            raise TypeError(f"{owner.__name__}.{name} is not `sized` to suit its type.")
        fields[name] = np.dtype((_layout(hint, given), shape))
    return fields


def _layout(hint: Any, given: _Layouts) -> np.dtype[Any]:
    """The NumPy type for a field's annotation. For an `Array` or a `Grid`, that of one item."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeVar):
        return given[hint]
    if origin is Annotated or hint in _NUMBERS:
        return np.dtype(arguments[1] if arguments else _NUMBERS[hint])
    if origin in _DIMENSIONS:
        return _layout(arguments[0], given)
    if origin is Growing:
        return growing(_layout(arguments[0], given))
    if isinstance(origin or hint, _Declaration):
        return np.dtype(list(_fields(hint, given).items()), align=True)
    raise TypeError(f"A record cannot hold {hint}.")


def _copy_record(_typing: Any, target: Any, source: Any) -> Any:
    """Copy a record as one block, where an assignment would copy it byte by byte."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


def _clear_record(_typing: Any, record: Any) -> Any:
    """Set every field to zero. Not for a record with growing arrays, whose memory would be lost."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate


def _local_record(_typing: Any, dtype: Any) -> Any:
    """A new record on the stack, with fields not yet set. It lasts until the caller returns."""

    def generate(context: Any, builder: Any, signature: Any, _arguments: Any) -> Any:
        return _on_the_stack(context, builder, signature.return_type)

    return dtype.dtype(dtype), generate


def _local_copy(_typing: Any, source: Any) -> Any:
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


copy_record: Callable[[_Fields, _Fields], None] = intrinsic(_copy_record)
clear_record: Callable[[Struct], None] = intrinsic(_clear_record)
local_record: Callable[[type[_Fields]], _Fields] = intrinsic(_local_record)
local_copy: Callable[[_Fields], _Fields] = intrinsic(_local_copy)
