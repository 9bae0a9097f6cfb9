import os
import subprocess
import sys
import time

import numba
import pytest

from dealpool.kernels.cache import DAYS_KEPT, VERSIONS_KEPT, Entry, Folders, cache_folders
from dealpool.kernels.jit import helper
from tests.support import AS_AN_ORDINARY_USER

SOURCES = {
    "probe": """
from dealpool.kernels.jit import kernel
from dealpool.kernels.methods import compile_methods
import constants
from parts import Part, base

compile_methods(Part.worth)

@kernel
def inner(part):
    return base() + constants.BONUS + part.worth()

@kernel
def ask(part):
    return inner(part)
""",
    "parts": """
from typing import NamedTuple
import numpy as np
from dealpool.kernels.jit import helper, inlined
from constants import SCALE

TABLE = np.array([0, 1000])

@helper
def base():
    return 1 * SCALE + TABLE[1]

@helper
def unused():
    return 77

@inlined
def deep():
    return 300

class Part(NamedTuple):
    size: int

    def worth(self):
        return self.size + deep() + 20

    def only_for_python(self):
        return 88
""",
    "constants": "SCALE = 2\nBONUS = 50000\nOTHER = 99\n",
}
ASK = "from probe import *; print(ask(Part(0)))"
ANSWER = 51322


class Project:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        self.home = folder / "home"
        for name, source in SOURCES.items():
            (folder / f"{name}.py").write_text(source)

    def edit(self, name, old, new):
        path = self.folder / f"{name}.py"
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))

    def start(self, code=ASK):
        return subprocess.Popen(
            [*AS_AN_ORDINARY_USER, sys.executable, "-B", "-c", code],
            cwd=self.folder,
            env=os.environ
            | {
                "DEALPOOL_CACHE": str(self.cache),
                "XDG_CACHE_HOME": str(self.home),
                "TMPDIR": str(self.folder),
                "NUMBA_CACHE_DIR": "",
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, code=ASK):
        return answer_and_whether_compiled(self.start(code))


def answer_and_whether_compiled(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return int(output), "Compiling" in errors


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_an_edit_to_anything_that_a_kernel_reaches_compiles_it_again(project):
    assert project.run() == (ANSWER, True)
    answer = ANSWER
    for name, old, new, gain in [
        ("parts", "1 * SCALE", "2 * SCALE", 2),
        ("constants", "SCALE = 2", "SCALE = 3", 2),
        ("constants", "50000", "60000", 10000),
        ("parts", "1000]", "2000]", 1000),
        ("parts", "+ 20", "+ 30", 10),
        ("parts", "300", "400", 100),
    ]:
        project.edit(name, old, new)
        answer += gain
        assert project.run() == (answer, True), new


def test_no_other_edit_does(project):
    project.run()
    project.edit("parts", "77", "78")
    project.edit("parts", "88", "89")
    project.edit("parts", "TABLE = ", "# A comment moves every line.\nTABLE = ")
    project.edit("constants", "99", "100")
    assert project.run() == (ANSWER, False)


def test_one_process_compiles_while_the_others_wait(project):
    processes = [project.start() for _ in range(3)]
    answers = sorted(map(answer_and_whether_compiled, processes))
    assert answers == [(ANSWER, False), (ANSWER, False), (ANSWER, True)]


def test_a_truncated_file_is_built_again(project):
    project.run()
    [stored] = project.cache.glob("*/*.code")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert [project.run(), project.run()] == [(ANSWER, True), (ANSWER, False)]


@pytest.mark.parametrize("place", [".", "dealpool-kernels", "dealpool-kernels/*.code"])
def test_code_that_another_user_could_have_written_is_not_loaded(project, place):
    project.run()
    path = project.cache if place == "." else next(project.cache.glob(place))
    path.chmod(0o777)
    output, errors = project.start().communicate()
    assert (int(output), "Compiling" in errors) == (ANSWER, True)
    assert path.is_file() or f"{path} can be written by other users" in errors
    assert project.run() == (ANSWER, False)


def test_another_users_folder_is_not_used(project, monkeypatch):
    project.cache.mkdir()
    if os.geteuid() == 0:
        os.chown(project.cache, 12345, -1)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: 12345)
    monkeypatch.setenv("DEALPOOL_CACHE", str(project.cache))
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.home))
    folders = cache_folders.__wrapped__()
    assert project.cache / "dealpool-kernels" not in (folders.writable, *folders.read_only)


def test_a_read_only_cache_is_read(project):
    project.run()
    for folder in (project.cache / "dealpool-kernels", project.cache):
        folder.chmod(0o555)
    assert project.run() == (ANSWER, False)
    project.edit("parts", "300", "400")
    assert [project.run(), project.run()] == [(ANSWER + 100, True), (ANSWER + 100, False)]


def test_with_no_cache_it_says_that_every_run_compiles(project):
    for path in (project.cache, project.home, project.folder / f"dealpool-cache-{os.geteuid()}"):
        path.touch()
    output, errors = project.start().communicate()
    assert (int(output), "every run" in errors, "once" in errors) == (ANSWER, True, False)
    assert "DEALPOOL_CACHE is not used" in errors


def test_a_dead_holders_lock_stops_nobody_where_there_is_no_flock(project):
    project.run()
    [stored] = project.cache.glob("*/*.code")
    stored.unlink()
    stored.with_suffix(".lock").write_text("1\nanother-machine\n")
    without_flock = """
import errno, fcntl, signal
def flock(*_):
    raise OSError(errno.ENOSYS, "Function not implemented")
fcntl.flock = flock
signal.alarm(60)
"""
    assert project.run(without_flock + ASK) == (ANSWER, True)


def test_kernels_cached_by_different_processes_keep_their_own_helpers(project):
    """Each process gives its first record type, and the helper for it, the same number."""
    (project.folder / "shared.py").write_text("""
import numpy as np
from dealpool.kernels.jit import helper, kernel

@helper
def total(record, depth):  # Recursion keeps it from being inlined.
    return record.worth if depth == 0 else total(record, depth - 1) * total(record, depth // 2)

@kernel
def read(records):
    return total(records[0], len(records))

def ask(padding):
    records = np.zeros(1, [("padding", np.int64, (padding,)), ("worth", np.int64)])
    records["worth"] = padding + 1
    return read(records)
""")
    assert project.run("from shared import ask; print(ask(1))") == (4, True)
    assert project.run("from shared import ask; print(ask(2))") == (9, True)
    assert project.run("from shared import ask; print(ask(1) * 10 + ask(2))") == (49, False)


def test_numba_is_unchanged_for_the_host(project):
    host = """
import numba
from numba.core import event
from numba.experimental import jitclass

def settings():
    listeners = [listener for kind in event._registered.values() for listener in kind]
    return dict(vars(numba.config)), listeners

before = settings()
from probe import *
ask(Part(0))
assert settings() == before

@jitclass
class Counter:
    count: int
    def __init__(self):
        self.count = 3

class Priced(__import__("typing").NamedTuple):
    worth: int

try:
    numba.njit(lambda part: part.worth())(Part(0))
except numba.TypingError:
    print(Counter().count + numba.njit(lambda priced: priced.worth)(Priced(4)))
"""
    assert project.run(host)[0] == 7


def test_python_cannot_call_a_helper_but_compiled_code_can():
    @helper
    def double(number):
        return 2 * number

    with pytest.raises(TypeError, match="only kernels"):
        double(1)
    assert numba.njit(lambda number: double(number))(2) == 4


def store(root, kernel, version, days_ago=0):
    (folder := root / "kernels").mkdir(exist_ok=True)
    entry = Entry(Folders(folder), kernel, str(version))
    with entry.locked():
        entry.write(b"code")
    then = time.time() - days_ago * 86_400
    for path in root.glob(f"*/{kernel}-{version}.*"):
        os.utime(path, (then, then))
    return entry


def test_the_least_recently_used_versions_of_a_kernel_are_pruned(tmp_path):
    other = store(tmp_path, "other", 0, days_ago=20)
    versions = [store(tmp_path, "one", age, days_ago=age) for age in range(VERSIONS_KEPT, 0, -1)]
    versions[0].read()
    store(tmp_path, "one", 0)
    assert [entry for entry in (other, *versions) if not entry.read()] == [versions[1]]


def test_files_long_unused_are_pruned_but_only_our_own(tmp_path):
    hosts = tmp_path / "hosts.nbi"
    hosts.touch()
    os.utime(hosts, (0, 0))
    stale = store(tmp_path, "gone", 0, days_ago=DAYS_KEPT + 1)
    fresh = store(tmp_path, "one", 0)
    assert (stale.read(), fresh.read(), hosts.exists()) == (None, b"code", True)
