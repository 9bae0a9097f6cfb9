"""Every feature through each interface, on a small pool and a large one, in CPU time.

A command is timed as a whole process. The other calls are timed in a process that has made the call
once already, on the small pool. A server's time includes that of its workers.
"""

import argparse
import json
import logging
import os
import re
import secrets
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks.features import FEATURES, GAME, Feature, Inputs, write_inputs
from benchmarks.processes import DEALPOOL, cost_of, in_own_process, serving

LEAST_SECONDS = 0.2  # A quicker call is repeated, unless it writes.
_NOTABLE_MEGABYTES = 250

_KIT = f"""
import {{ readFileSync }} from "node:fs";
import {{ Bundle, Game, nextSkill }} from "./kit/dealpool.js";
import {{ loadSolver }} from "./kit/solver.js";
const text = readFileSync("bundle.json", "utf8");
const [bundle, few] = [new Bundle(text), readFileSync("few.txt", "utf8").split("\\n")];
const played = new Game("{GAME}", "<cards>");
played.play("<detour>");
const seconds = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
let [solver, calls, spent] = [null, 0, 0];
const call = () => CALL;
// A solver remembers its hints, so each call gets a new one.
const isSearch = `${{call}}`.includes("solver");
for (let round = 0; spent < {LEAST_SECONDS}; round++) {{
  if (isSearch) solver = await loadSolver("{GAME}");
  const [start, times] = [seconds(), isSearch ? 1 : Math.max(1, calls)];
  for (let time = 0; time < times; time++) if ((await call()) === null) throw new Error("null");
  if (round) [spent, calls] = [spent + seconds() - start, calls + times];
}}
console.log(spent / calls);
"""


class Place(NamedTuple):
    """A pool's folder, with its inputs and a server of a copy of it."""

    folder: Path
    inputs: Inputs
    client: httpx.Client
    server: psutil.Process

    def filled(self, text: str) -> str:
        return re.sub(r"<(\w+)>", lambda name: str(getattr(self.inputs, name[1])), text)


@contextmanager
def pool_for(feature: Feature, folder: Path) -> Iterator[str]:
    """Go to the folder, and give the pool's name there: that of a copy, if the call writes."""
    with chdir(folder):
        try:
            yield shutil.copy("pool.db", "copy.db") if feature.writes else "pool.db"
        finally:
            for path in (*Path().glob("copy.db*"), *Path().glob("new.db*")):
                path.unlink()


def mean_seconds(call: Callable[[], object], clock: Callable[[], float]) -> float:
    start, calls = clock(), 0
    while (spent := clock() - start) < LEAST_SECONDS:
        for _ in range(times := max(1, calls)):
            call()
        calls += times
    return spent / calls


def tree_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def by_command(feature: Feature, places: list[Place]) -> Iterator[str]:
    for place in places:
        with pool_for(feature, place.folder) as db:
            os.environ["DEALPOOL_DB"] = db
            cost = cost_of(DEALPOOL, *shlex.split(place.filled(str(feature.command))), "--quiet")
        is_notable = cost.megabytes > _NOTABLE_MEGABYTES
        yield written(cost.cpu_seconds) + f" ({cost.megabytes:.0f} MB)" * is_notable


def by_python(feature: Feature, places: list[Place]) -> Iterator[str]:
    calls = [(place.folder, place.filled(str(feature.python))) for place in (places[0], *places)]
    return map(written, in_own_process(_evaluate, feature, calls)[1:])


def _evaluate(feature: Feature, calls: list[tuple[Path, str]]) -> list[float]:
    import dealpool

    def clock() -> float:
        return time.process_time() + sum(os.times()[2:4])

    seconds = []
    for folder, text in calls:
        with pool_for(feature, folder) as db, dealpool.Pool(db) as pool:
            call = partial(eval, compile(text, "", "eval"), {"pool": pool, "dealpool": dealpool})
            if feature.writes or not seconds:
                start = clock()
                call()
                seconds.append(clock() - start)
            else:
                seconds.append(mean_seconds(call, clock))
    return seconds


def by_http(feature: Feature, places: list[Place]) -> Iterator[str]:
    for place in places:
        method, path, *body = place.filled(str(feature.http)).split(" ", 2)

        ask = partial(_ask, place.client, method, path, json.loads(*body) if body else None)
        ask()
        yield written(mean_seconds(ask, partial(tree_seconds, place.server)))


def _ask(client: httpx.Client, method: str, path: str, body: object) -> None:
    client.request(method, path, json=body).raise_for_status()


def by_kit(feature: Feature, places: list[Place]) -> Iterator[str]:
    for place in places:
        script = place.filled(_KIT.replace("CALL", str(feature.kit)))
        command = ["node", "--no-warnings", "--input-type=module", "--eval", script]
        yield written(float(subprocess.check_output(command, cwd=place.folder)))


INTERFACES = {"command": by_command, "python": by_python, "http": by_http, "kit": by_kit}


def written(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 0.1 else ("ms", 1e3) if seconds >= 1e-4 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def first_run(folder: Path, game: str) -> None:
    """The wait for a first pool, with nothing compiled."""
    for jobs in (1, 2):
        os.environ["DEALPOOL_CACHE"] = str(folder / f"cache-{jobs}")
        db = folder / f"first-{jobs}.db"
        cost = cost_of(DEALPOOL, "generate", "-q", "--game", game, "--jobs", jobs, "--db", db)
        print(f"A first generate of {game} with --jobs {jobs}: {cost.seconds:.1f} s on the clock")


def wait_until_idle(server: psutil.Process) -> None:
    """A new server prepares its hints in a process that then ends."""
    time.sleep(1)
    while server.children():
        time.sleep(0.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1_000, 100_000], metavar="DEALS")
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the features' names")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=[*INTERFACES])
    parser.add_argument("--inputs", type=Path, metavar="DIR", help="keep them here between runs")
    options = parser.parse_args()
    logging.disable()
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        places = []
        for size in options.sizes:
            folder = (options.inputs or Path(scratch)).absolute() / str(size)
            if not (kept := folder / "inputs.json").exists():
                folder.mkdir(parents=True)
                kept.write_text(json.dumps(in_own_process(write_inputs, folder, size)))
            served = shutil.copy(folder / "pool.db", Path(scratch, f"served-{size}.db"))
            client, pid = servers.enter_context(serving(served, DEALPOOL_TOKEN=token))
            client.headers["Authorization"] = f"Bearer {token}"
            wait_until_idle(server := psutil.Process(pid))
            places.append(Place(folder, Inputs(*json.loads(kept.read_text())), client, server))
        print("| Feature |", " | ".join(options.interfaces), "|")
        for feature in FEATURES:
            if re.search(options.only, feature.name):
                cells = [
                    ", ".join(INTERFACES[name](feature, places)) if getattr(feature, name) else ""
                    for name in options.interfaces
                ]
                print(f"| {feature.name} |", " | ".join(cells), "|", flush=True)
        if re.search(options.only, "First run"):
            first_run(Path(scratch), "klondike3")


if __name__ == "__main__":
    main()
