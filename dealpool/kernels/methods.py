"""Letting one kernel serve several games.

Numba cannot cache code that is handed functions as arguments, but it can cache code that finds a
method by type. So a game's part is a NamedTuple, whose methods are compiled where they are called.
"""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from numba import types
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr

from dealpool.kernels.linking import Helper, is_compiling

_INLINED_BY_NAME: dict[str, bool] = {}


def compile_methods(*declarations: Callable[..., Any], inline: bool = False) -> None:
    """Let kernels call these methods of a protocol, on any NamedTuple that defines them.

    They are registered by name alone, so no two protocols may share a method's name.
    """
    _INLINED_BY_NAME.update({declaration.__name__: inline for declaration in declarations})


def find_method(owner: type, name: str) -> Helper | None:
    """A class's method as a helper, or None unless `compile_methods` was given that name."""
    method = getattr(owner, name, None)
    if name in _INLINED_BY_NAME and isinstance(method, FunctionType):
        return _compiled(method, _INLINED_BY_NAME[name])
    return None


@cache
def _compiled(method: FunctionType, inline: bool) -> Helper:
    return Helper(method, inline)


@infer_getattr
class _Methods(AttributeTemplate):  # type: ignore[misc]
    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        """Numba's type for `owner.name`, if that is a method which kernels may call.

        Numba asks about every named tuple in the process, but only our kernels get an answer.
        """
        method = find_method(owner.instance_class, name) if is_compiling() else None
        return method and _BoundMethod(_template(method), owner)


@cache
def _template(method: Helper) -> type:
    """Numba's rule for typing a call of the method: as a helper, with the tuple passed first."""

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = method

        def generic(self, arguments: Any, keywords: Any) -> Any:
            called = types.Dispatcher(method)
            return called.get_call_type(self.context, (self.this, *arguments), keywords).as_method()

    return Call


class _BoundMethod(types.BoundFunction):  # type: ignore[misc]
    """Numba's type for `rules.method`. A call of it runs the helper compiled for its arguments."""

    def get_impl_key(self, signature: Any) -> Any:
        return self.typing_key.get_overload(signature.args)
