"""A task for a worker process, which must be able to import it."""

import time


def compile_slowly(seconds):
    from numba.core.compiler_lock import global_compiler_lock

    with global_compiler_lock:
        time.sleep(seconds)
    return "compiled"
