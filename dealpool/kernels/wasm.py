"""Kernels as WebAssembly, from the same Python source as the native code.

Numba translates a kernel to LLVM's language, and llvmlite optimises and emits that for wasm32. No
linker is needed: the object file is a valid module. It imports its memory, its stack pointer, the
allocator and `pow`, and its constants start at address 0.
"""

import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import llvmlite.binding as llvm
from numba.core.compiler_lock import global_compiler_lock

from dealpool.kernels import linking
from dealpool.kernels.jit import as_helper

Export = tuple[Callable[..., Any], tuple[Any, ...]]
"""A kernel of the form `kernel(driver, call, work) -> int`, and the types of its arguments."""

OUT_OF_MEMORY = -1
"""What an exported function gives in place of raising `MemoryError`."""

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+bulk-memory,+sign-ext,+nontrapping-fptoint,+simd128"
_HEADER_BYTES = 8
_CUSTOM_SECTION = 0
_SEVEN_BITS, _MORE = 0x7F, 0x80  # Sizes are written seven bits to a byte, lowest first.


def emit(exports: Mapping[str, Export], section: str, content: bytes) -> bytes:
    """A module with these functions, which also carries `content` in a section of that name.

    Each function takes three addresses: of the driver's `words_of_driver`, of the call and of the
    workspace. Use a process of its own: it can compile no native code before or afterwards.
    """
    linking.is_portable = True
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        opt=3, features=_FEATURES, reloc="static", codemodel="default"
    )
    module = _for_wasm("", machine)
    for name, (kernel, signature) in exports.items():
        module.link_in(_translate(name, kernel, signature, machine))
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    code = machine.emit_object(module)
    own = _section(_CUSTOM_SECTION, _size(len(section)) + section.encode() + content)
    return b"".join([code[:_HEADER_BYTES], *_sections_that_run(code), own])


def words_of_driver(driver: Any) -> Iterator[int]:
    """The numbers of a driver, nested tuples flattened, each as the bits of a 64-bit word."""
    for value in driver:
        if isinstance(value, tuple):
            yield from words_of_driver(value)
        elif isinstance(value, float):
            yield from struct.unpack("<q", struct.pack("<d", value))
        else:
            yield int(value)


def _translate(name: str, kernel: Any, signature: tuple[Any, ...], machine: Any) -> Any:
    """The kernel and all that it calls in LLVM's language, with only `name` visible outside."""
    with global_compiler_lock:
        as_helper(kernel).compile(signature)
        compiled = as_helper(kernel).overloads[signature]
        compiled.library._ensure_finalized()  # Two families may share a kernel.
    module = _for_wasm(compiled.library.get_llvm_str(), machine)
    entry = _entry(name, module.get_function(compiled.fndesc.mangled_name))
    module.link_in(_for_wasm(entry, machine))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != name:
            symbol.linkage = llvm.Linkage.internal
    return module


def _for_wasm(source: str, machine: Any) -> Any:
    """Parse LLVM source as a module whose target is WebAssembly."""
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _entry(name: str, function: Any) -> str:
    """The LLVM source of the exported function `name`, which calls a kernel's `function`.

    Numba's functions take where to put the result and any exception, then the driver's numbers one
    by one, then the two records. They return 0 unless they raised, and kernels raise only
    `MemoryError`.
    """
    kinds = [str(argument.type) for argument in function.arguments]
    numbers = kinds[2:-2]
    loads = "".join(
        f"%at{index} = getelementptr i64, ptr %driver, i32 {index}\n"
        f"%number{index} = load {kind}, ptr %at{index}\n"
        for index, kind in enumerate(numbers)
    )
    arguments = "".join(f"{kind} %number{index}, " for index, kind in enumerate(numbers))
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @{name}(ptr %driver, ptr %call, ptr %work) "wasm-export-name"="{name}" {{
            %result = alloca i64
            %exception = alloca ptr
            {loads}
            %status = call i32 @"{function.name}"(
                ptr %result, ptr %exception, {arguments} ptr %call, ptr %work)
            %answer = load i32, ptr %result
            %returned = icmp eq i32 %status, 0
            %given = select i1 %returned, i32 %answer, i32 {OUT_OF_MEMORY}
            ret i32 %given
        }}
    """


def _sections_that_run(code: bytes) -> Iterator[bytes]:
    """A module's sections, less the custom ones, which hold only what a linker would need."""
    place = _HEADER_BYTES
    while place < len(code):
        kind, size, shift = code[place], 0, 0
        while shift == 0 or code[place] & _MORE:
            place += 1
            size, shift = size | (code[place] & _SEVEN_BITS) << shift, shift + 7
        if kind != _CUSTOM_SECTION:
            yield _section(kind, code[place + 1 : place + 1 + size])
        place += 1 + size


def _section(kind: int, content: bytes) -> bytes:
    return bytes([kind]) + _size(len(content)) + content


def _size(size: int) -> bytes:
    """A size in LEB128, as WebAssembly writes it."""
    low, rest = size & _SEVEN_BITS, size >> 7
    return bytes([low | _MORE]) + _size(rest) if rest else bytes([low])
