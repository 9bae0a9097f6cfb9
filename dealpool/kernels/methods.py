"""Letting one kernel serve several games.

Numba cannot cache code that is handed functions as arguments, but it can cache code that finds a
method by type. So a game's part is a NamedTuple, whose methods are compiled where they are called.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from numba import types
from numba.extending import overload_method

from dealpool.kernels.jit import SHARED_OPTIONS


def compile_methods(*declarations: Callable[..., Any], inline: bool = False) -> None:
    """Let kernels call these methods of a protocol. No two protocols may share a method's name."""
    for declaration in declarations:
        options = {**SHARED_OPTIONS, "forceinline": inline}
        register = overload_method(
            types.BaseNamedTuple, declaration.__name__, jit_options=options, strict=False
        )
        register(_finder(declaration))


def _finder(declaration: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(declaration)  # Numba reads the signature.
    def find(owner: Any, *_arguments: Any) -> Any:
        return getattr(owner.instance_class, declaration.__name__, None)

    return find
