import os
import shutil
import subprocess
import sys
from pathlib import Path

import dealpool

KERNEL = """
from dealpool.kernels.jit import kernel
from dealpool.probe_helper import answer

@kernel
def ask():
    return answer()
"""
HELPER = """
from dealpool.kernels.jit import helper

@helper
def answer():
    return {}
"""


def test_an_edit_to_a_helper_in_another_file_is_compiled_once(tmp_path):
    package = shutil.copytree(Path(dealpool.__file__).parent, tmp_path / "dealpool")
    (package / "probe.py").write_text(KERNEL)

    def ask(answer):
        (package / "probe_helper.py").write_text(HELPER.format(answer))
        ran = subprocess.run(
            [sys.executable, "-B", "-c", "from dealpool.probe import ask; print(ask())"],
            cwd=tmp_path,
            env=os.environ | {"DEALPOOL_CACHE": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(ran.stdout), "Compiling" in ran.stderr

    assert [ask(1), ask(1), ask(2)] == [(1, True), (1, False), (2, True)]
