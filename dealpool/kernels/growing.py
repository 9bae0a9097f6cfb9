"""Arrays that grow while a kernel runs, so that a search takes only the memory that it needs.

A growing array is a field of a record. Compiled code indexes it like any other array, after asking
for room: `reserve(work.tables, 100)` and then `work.tables[99]`. If the system has no more memory,
`reserve` raises `MemoryError`, which ends the kernel.
"""

import operator
from typing import Any, Protocol, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel import models
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, register_model
from numba.np.numpy_support import from_dtype

from dealpool.kernels.jit import inlined

ALLOCATOR = "PyMem_RawRealloc"
"""The C function that kernels get memory from. In WebAssembly, the kit supplies it."""

_FIELDS = ("address", "capacity", "item")  # `item` takes no room, and only records the items' type
_ADDRESS, _CAPACITY = range(2)
_FEWEST_ITEMS = 256
_WORD = ir.IntType(64)


Item = TypeVar("Item")


class Growing(Protocol[Item]):
    """The annotation of a field that holds a growing array."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


def growing(item: Any) -> np.dtype[np.void]:
    """The NumPy type of a `Growing` field of such items. It starts with no room."""
    return np.dtype([*zip(_FIELDS, (np.int64, np.int64, (item, 0)), strict=True)], align=True)


def is_growing(dtype: np.dtype[Any]) -> bool:
    return dtype.names == _FIELDS


def compiled_type(dtype: np.dtype[Any]) -> Any:
    """Numba's type for a NumPy type that may have growing arrays among its fields."""
    if is_growing(dtype):
        return _GrowingArray(from_dtype(dtype["item"].base))
    if dtype.subdtype:
        return types.NestedArray(compiled_type(dtype.base), dtype.shape)
    if not growing_arrays(dtype):
        return from_dtype(dtype)
    fields = [
        (name, {"type": compiled_type(field), "offset": offset})
        for name, (field, offset, *_) in (dtype.fields or {}).items()
    ]
    return _Owner(fields, dtype.itemsize, aligned=True)


def growing_arrays(dtype: np.dtype[Any], start: int = 0) -> list[tuple[int, int]]:
    """The byte offset and the item size of each growing array within a type."""
    if is_growing(dtype):
        return [(start, dtype["item"].base.itemsize)]
    if dtype.subdtype:
        inner = growing_arrays(dtype.base, start)
        shifts = range(0, dtype.itemsize, dtype.base.itemsize) if inner else ()
        return [(offset + shift, size) for shift in shifts for offset, size in inner]
    fields = (dtype.fields or {}).values()
    return [
        found for field, offset, *_ in fields for found in growing_arrays(field, start + offset)
    ]


class _GrowingArray(types.Type):  # type: ignore[misc]
    """Numba's type for a growing array. Its value is a pointer to the address and capacity."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"growing({item})")


class _Owner(types.Record):  # type: ignore[misc]
    """Numba's type for a record that has growing arrays. To NumPy it is only so many bytes."""

    @property
    def dtype(self) -> np.dtype[np.void]:
        return np.dtype((np.void, self.size))


register_model(_Owner)(models.RecordModel)


@register_model(_GrowingArray)
class _GrowingArrayModel(models.PrimitiveModel):  # type: ignore[misc]
    """Tells Numba that reading such a field gives a pointer to it, so that it can grow in place."""

    def __init__(self, manager: Any, array: Any) -> None:
        super().__init__(manager, array, _WORD.as_pointer())

    def load_from_data_pointer(self, builder: Any, pointer: Any, align: Any = None) -> Any:
        return builder.bitcast(pointer, self.be_type)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    """Tells Numba the types of `array[index]`. `_get_item` generates the code."""

    def generic(self, arguments: Any, _keywords: Any) -> Any:
        array = arguments[0]
        return array.item(array, types.int64) if isinstance(array, _GrowingArray) else None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    """Tells Numba the types of `array[index] = item`. `_set_item` generates the code."""

    def generic(self, arguments: Any, _keywords: Any) -> Any:
        array = arguments[0]
        is_ours = isinstance(array, _GrowingArray)
        return types.none(array, types.int64, array.item) if is_ours else None


def _field(builder: Any, array: Any, field: int) -> Any:
    """Generate a pointer to an array's `_ADDRESS` or `_CAPACITY`."""
    return builder.gep(array, [_WORD(field)])


def _item_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Generate a pointer to an item. `arguments` start with the array and the index."""
    pointer = context.get_data_type(signature.args[0].item).as_pointer()
    first = builder.inttoptr(builder.load(_field(builder, arguments[0], _ADDRESS)), pointer)
    return builder.gep(first, [arguments[1]], inbounds=True)


@lower_builtin(operator.getitem, _GrowingArray, types.Integer)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = _item_pointer(context, builder, signature, arguments)
    return context.unpack_value(builder, signature.return_type, pointer)


@lower_builtin(operator.setitem, _GrowingArray, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = _item_pointer(context, builder, signature, arguments)
    context.pack_value(builder, signature.args[2], arguments[2], pointer)
    return context.get_dummy_value()


@intrinsic  # type: ignore[untyped-decorator]
def _try_to_reserve(_typing: Any, array: Any, _count: Any) -> Any:
    """Make room for `count` items, at least doubling a full array. False if memory ran out."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address, capacity = (_field(builder, arguments[0], field) for field in range(2))
        count, room = arguments[1], builder.load(capacity)
        has_room = cgutils.alloca_once_value(builder, cgutils.true_bit)
        with builder.if_then(builder.icmp_signed(">", count, room), likely=False):
            doubled = builder.add(builder.add(room, room), _WORD(_FEWEST_ITEMS))
            wanted = builder.select(builder.icmp_signed(">", count, doubled), count, doubled)
            size = _WORD(context.get_abi_sizeof(context.get_data_type(array.item)))
            kind = ir.FunctionType(_WORD, [_WORD, _WORD])
            allocate = cgutils.get_or_insert_function(builder.module, kind, ALLOCATOR)
            block = builder.call(allocate, [builder.load(address), builder.mul(wanted, size)])
            builder.store(cgutils.is_not_null(builder, block), has_room)
            with builder.if_then(builder.load(has_room)):
                builder.store(block, address)
                builder.store(wanted, capacity)
        return builder.load(has_room)

    return types.boolean(array, types.int64), generate


@inlined
def reserve(array: Growing[Item], count: int) -> None:
    """Make room for `count` items. The array may move, so look its records up again afterwards."""
    if not _try_to_reserve(array, count):
        raise MemoryError


@intrinsic  # type: ignore[untyped-decorator]
def fill_with_zeros(_typing: Any, array: Any, _count: Any) -> Any:
    """Clear the first `count` items as one block, which is faster than a loop."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = _item_pointer(context, builder, signature, [arguments[0], _WORD(0)])
        size = _WORD(context.get_abi_sizeof(context.get_data_type(array.item)))
        cgutils.memset(builder, first, builder.mul(arguments[1], size), 0)
        return context.get_dummy_value()

    return types.none(array, types.int64), generate
