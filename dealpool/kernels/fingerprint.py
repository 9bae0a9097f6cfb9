"""A hash of all that a kernel is compiled from: its code, docstrings included, and all it uses.

Numba's own cache watches only the file that defines a function, so it would keep running the old
code of a helper or a constant from another one.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

_DIGITS = 24
_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}
_PLAIN = (int, float, str, bytes, type(None), range, slice, np.generic, np.dtype)

FindMethod = Callable[[type, str], object]
"""What a call of a NamedTuple's method is compiled from, or None."""


def fingerprint(value: object, find_method: FindMethod) -> str:
    """Hash a value, and the functions, constants and methods that its code names.

    Line numbers are ignored, so moving a function does not compile it again.
    """
    walk = _Walk()
    walk.visit(value)
    walk.visit_methods(find_method)
    return hashlib.sha256("\0".join(walk.facts).encode()).hexdigest()[:_DIGITS]


class _Walk:
    """A walk through a value and all that it uses, which lists what it meets as `facts`."""

    def __init__(self) -> None:
        self.facts: list[str] = []
        self._functions: dict[FunctionType, int] = {}
        self._tuple_classes: dict[type, None] = {}
        self._names: set[str] = set()

    def visit(self, value: Any) -> None:
        self.facts.append(type(value).__qualname__)
        if isinstance(value, _PLAIN):
            self.facts.append(repr(value))
        else:
            parts = list(self._parts(value))
            self.facts.append(str(len(parts)))
            for part in parts:
                self.visit(part)

    def visit_methods(self, find_method: FindMethod) -> None:
        """Visit each method of a NamedTuple met so far whose name appears in the code met so far.

        A method may name further methods, so this goes on until it finds nothing new.
        """
        known = None
        while known != (known := (len(self._names), len(self._tuple_classes))):
            for owner in list(self._tuple_classes):
                for name in sorted(self._names & set(dir(owner))):
                    self.visit(find_method(owner, name))

    def _parts(self, value: Any) -> Iterator[object]:
        """The values within this one that can affect compiled code."""
        match value:
            case Dispatcher():
                yield from (value.targetoptions, value.py_func)
            case _Intrinsic():
                yield value._defn
            case FunctionType():
                yield from self._function_parts(value)
            case CodeType():
                yield from (value.co_code, value.co_consts, value.co_names, value.co_varnames)
            case types.Type():
                yield from (str(value), getattr(value, "instance_class", None))
                yield from value if isinstance(value, types.BaseTuple) else ()
            case np.ndarray():
                yield from (value.dtype, value.shape, value.tobytes())
            case tuple() | list():
                yield from (type(value), *value)
            case dict():
                yield from value.items()
            case frozenset() | set():
                yield from sorted(value, key=repr)
            case EnumMeta():
                yield repr(value.__members__)
            case type() if hasattr(value, "_fields"):
                self._tuple_classes[value] = None
                yield from (value.__module__, value.__qualname__, value._fields)
            case _:
                yield from (getattr(value, "__name__", None), getattr(value, "record_dtype", None))

    def _function_parts(self, function: FunctionType) -> Iterator[object]:
        """A function's code and all that it names; only its name, if a library's or met before."""
        yield from (function.__module__, function.__qualname__)
        if function in self._functions or _is_of_a_library(function.__module__):
            yield self._functions.get(function)
            return
        self._functions[function] = len(self._functions)
        names = sorted(_names_in(function.__code__))
        self._names.update(names)
        yield from (function.__code__, function.__defaults__)
        yield [cell.cell_contents for cell in function.__closure__ or ()]
        yield from _looked_up(names, function.__globals__, set())


def _names_in(code: CodeType) -> set[str]:
    """The global and attribute names in some code, with those of its inner functions."""
    inner = (_names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def _looked_up(names: list[str], scope: dict[str, Any], entered: set[object]) -> Iterator[object]:
    """Each name with its value in `scope`, and in any module of ours that one of them stands for.

    `entered` is the modules on the way here, so that two which import each other end the descent.
    """
    for name in filter(scope.__contains__, names):
        value = scope[name]
        yield name, value
        is_ours = isinstance(value, ModuleType) and not _is_of_a_library(value.__name__)
        if is_ours and value not in entered:
            yield from _looked_up(names, vars(value), entered | {value})


def _is_of_a_library(module: str | None) -> bool:
    return str(module).partition(".")[0] in _LIBRARIES
