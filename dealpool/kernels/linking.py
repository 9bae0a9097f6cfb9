"""Numba's pipeline, arranged so that LLVM optimises a kernel once, as a whole.

Left to itself, Numba optimises each function and emits its machine code, then does both again
inside every caller. Here a helper is only simplified, and becomes a private part of each kernel.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from llvmlite.binding import Linkage
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

# Kernels allocate nothing: Python hands them their arrays. That lets Numba's runtime be turned
# off, and with it the reference counting that would otherwise be paid on every call.
OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba's passes for what no kernel has: `with`, inner functions, array expressions, and branches or
# loops on types. They would add a tenth to the time of compiling.
_NEEDLESS_PASSES = {
    "DeadBranchPrune",
    "FindLiterallyCalls",
    "InlineClosureLikes",
    "InlineInlinables",
    "LiteralPropagationSubPipelinePass",
    "LiteralUnroll",
    "MakeFunctionToJitFunction",
    "NopythonRewrites",
    "RewriteSemanticConstants",
    "WithLifting",
}

_IN_PROGRESS: list[object] = []  # our functions being compiled; guarded by Numba's compiler lock

is_portable = False
"""Whether this process builds WebAssembly; once set, it stays set. Helpers are then not optimised,
since that would bake this machine's pointer size into the code."""


def is_compiling() -> bool:
    """Whether Numba is at work on code of ours, and not on the host's."""
    return bool(_IN_PROGRESS)


class Helper(CPUDispatcher):  # type: ignore[misc]
    """A function that only compiled code can call."""

    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        options = {**OPTIONS, "no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(function, targetoptions=options, pipeline_class=_HelperCompiler)

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Type a call's constants as plain values, or Numba would compile anew for each one.

        Only the code for exactly these types is offered. Numba would weigh that for a record's base
        class too, and warn.
        """
        plain = {name: types.unliteral(given) for name, given in dict(keywords).items()}
        typed = super().get_call_template(tuple(map(types.unliteral, arguments)), plain)
        template, _, all_arguments, _ = typed
        template.cases = [self.overloads[tuple(all_arguments)].signature]
        return typed

    def add_overload(self, compiled: Any) -> None:
        """Keep the compiled code, without Numba's usual step of making it callable from Python."""
        self.overloads[tuple(compiled.signature.args)] = compiled


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """The LLVM code of one function and all that it calls, with fewer passes than Numba's."""

    def _optimize_functions(self, module: Any) -> None:
        """Simplify each function. Unlike Numba, skip those that are only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not (function.is_declaration or is_portable):
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _HelperLibrary(_Library):
    """A helper's LLVM code, from which no machine code is made."""

    is_optimised_alone = False  # whether it is optimised by itself too, and not only in its kernel

    def _optimize_final_module(self) -> None:
        if self.is_optimised_alone and not is_portable:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """Hide all but the kernel's own symbols, and then optimise.

        Numba names a symbol by counters that hold only within one process. Two kernels from the
        cache could otherwise use one name for different code, and be linked to each other's.
        """
        module = self._final_module
        for symbol in (*module.functions, *module.global_variables):
            if not symbol.is_declaration and self.name not in symbol.name:
                symbol.linkage = Linkage.internal
        super()._optimize_final_module()


class _Compiler(Compiler):  # type: ignore[misc]
    """Numba's compiler without the needless passes. While it works, `is_compiling` is true."""

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (step, title)
            for step, title in pipeline.passes
            if step.__name__ not in _NEEDLESS_PASSES
        ]
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        _IN_PROGRESS.append(function)
        try:
            return super().compile_extra(function)
        finally:
            _IN_PROGRESS.pop()


class _HelperCompiler(_Compiler):
    def compile_extra(self, function: Any) -> Any:
        """Compile a helper to LLVM code that kernels link in, with no machine code of its own.

        Numba keys a function by its entry point, so it gets a dummy one that only raises.
        """

        def entry_point(*_arguments: Any) -> NoReturn:
            raise TypeError(f"{function.__qualname__} is a helper: only kernels can call it.")

        context = self.state.targetctx
        self.state.library = _HelperLibrary(context.codegen(), function.__qualname__)
        # A game's methods are where a search spends its time, and a second pass gains up to 12%.
        is_method = "." in function.__qualname__
        self.state.library.is_optimised_alone = is_method and not self.state.flags.forceinline
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        context.insert_user_function(entry_point, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=entry_point)


def kernel_compiler(fingerprint: str) -> type[Compiler]:
    """A compiler that numbers the kernel's symbols by its fingerprint, and not by a counter."""
    number = int(fingerprint, 16)

    class KernelCompiler(_Compiler):
        def define_pipelines(self) -> Any:
            self.state.func_id.unique_id = number
            self.state.library = _KernelLibrary(self.state.targetctx.codegen(), str(number))
            self.state.library.enable_object_caching()
            return super().define_pipelines()

    return KernelCompiler
