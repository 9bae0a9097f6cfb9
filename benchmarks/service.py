"""How fast one worker serves random deals, beside a route that only reads one row by its key.

    python -m benchmarks.service [--db POOL | --deals 100000]

Needs wrk. Both servers listen on loopback with access logs off, and take turns under one load.
"""

import argparse
import json
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
from fastapi import FastAPI
from sqlalchemy import text

from benchmarks.processes import free_port
from dealpool import Deal, Pool, replay
from dealpool.store.location import locate

WASP_DEALS = 200  # in a pool built here, so that hints meet the harder game too
LINES_PER_GAME = 100
STRAY_MOVES = 3

# wrk prints its figures as JSON. Given a file of requests, it posts them in turn.
SCRIPT = """
local threads, requests, turn = {}, {}, 0
statuses = {}
function setup(thread) table.insert(threads, thread) end
function init(arguments)
  if not arguments[1] then return end
  for row in io.lines(arguments[1]) do
    local path, body = row:match("(%S+) (.*)")
    table.insert(requests, wrk.format("POST", path, {["Content-Type"] = "application/json"}, body))
  end
  function request() turn = turn % #requests + 1; return requests[turn] end
  function response(status) statuses[status] = (statuses[status] or 0) + 1 end
end
function done(summary, latency)
  local errors, counts = summary.errors, {}
  for status, count in pairs(threads[1]:get("statuses")) do
    table.insert(counts, string.format('"%d": %d', status, count))
  end
  print(string.format(
    '{"requests": %d, "seconds": %f, "p99_ms": %f, "errors": %d, "statuses": {%s}}',
    summary.requests, summary.duration / 1e6, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    table.concat(counts, ", ")))
end
"""


def baseline() -> FastAPI:
    """The least that a FastAPI route can do with the same database, driver and settings."""
    app, engine = FastAPI(), locate(None).engine
    by_id = text("SELECT id, cards FROM deals WHERE id = :id")

    @app.get("/deals/{deal_id}")
    def read(deal_id: str) -> dict[str, str]:
        with engine.connect() as connection:
            return dict(connection.execute(by_id, {"id": deal_id}).mappings().one())

    return app


@dataclass
class Load:
    requests: int
    seconds: float
    p99_ms: float
    errors: int
    statuses: dict[str, int]
    cpu_seconds: float = 0.0


@dataclass
class Server:
    address: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def running(db: str, *command: str) -> Iterator[Server]:
    port = free_port()
    arguments = [sys.executable, "-m", *command, "--port", str(port)]
    with psutil.Popen(arguments, env={**os.environ, "DEALPOOL_DB": db}) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    sys.exit(f"{command[0]} did not start.")
                time.sleep(0.1)
            yield Server(f"http://127.0.0.1:{port}", process)
        finally:
            with suppress(psutil.NoSuchProcess):
                process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Wrk:
    def __init__(self, folder: Path, seconds: int) -> None:
        self._script, self._seconds = folder / "load.lua", seconds
        self._script.write_text(SCRIPT)

    def start(self, url: str, connections: int, *requests: Path) -> subprocess.Popen[str]:
        load = ["-t1", f"-c{connections}", f"-d{self._seconds}s", "--timeout=60s"]
        command = ["wrk", *load, "-s", self._script, url, "--", *requests]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def finish(self, wrk: subprocess.Popen[str]) -> Load:
        return Load(**json.loads(wrk.communicate()[0].splitlines()[-1]))

    def measure(self, server: Server, path: str, connections: int) -> Load:
        before = server.cpu_seconds()
        load = self.finish(self.start(server.address + path, connections))
        load.cpu_seconds = server.cpu_seconds() - before
        return load


def strayed(deal: Deal, chance: random.Random) -> str:
    """A line that leaves the stored solution early, so that its hint needs a search."""
    solution = deal.solution.split()
    line = solution[: chance.randrange(len(solution) // 3)]
    for _ in range(STRAY_MOVES):
        legal = replay(deal.cards, " ".join(line), deal.game).legal_moves
        if others := [move for move in legal if move not in solution[len(line) :][:1]]:
            line.append(chance.choice(others))
    return " ".join(line)


def write_hints(pool: Pool, games: list[str], server: Server, path: Path) -> None:
    """Also asks for a few of each game, so that compiling is over before the clock starts."""
    chance, requests = random.Random(1), []
    for game in games:
        for count, deal in enumerate(pool.fetch_many(LINES_PER_GAME, game, after="0")):
            route, body = f"/v1/deals/{deal.id}/hint", {"line": strayed(deal, chance)}
            requests.append(f"{route} {json.dumps(body)}\n")
            while count < 3 and _post(server.address + route, body) == 503:
                time.sleep(1)
    chance.shuffle(requests)
    path.write_text("".join(requests))


def _post(url: str, body: dict[str, str]) -> int:
    return httpx.post(url, json=body, timeout=None).status_code


def rate(loads: list[Load]) -> float:
    return statistics.median(load.requests / load.seconds for load in loads)


def show(name: str, loads: list[Load]) -> None:
    cpu = 1e6 * sum(load.cpu_seconds for load in loads) / sum(load.requests for load in loads)
    p99, errors = max(load.p99_ms for load in loads), sum(load.errors for load in loads)
    print(f"{name:<28}{rate(loads):>11,.0f}{cpu:>17,.0f}{p99:>15.1f}{errors:>8}")


def compare(db: str, folder: Path, options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(db))
        games = sorted(pool.stats().games, key=lambda game: -game.deals)
        print(f"{games[0].deals:,} {games[0].game} deals, {options.connections} connections")
        our_path, bare_path = f"/v1/deals/random?game={games[0].game}", "/deals/"
        bare_path += pool.fetch(games[0].game).id
        bare_app = ["--factory", "benchmarks.service:baseline", "--no-server-header"]
        quietly = ["--no-access-log", "--log-level=warning"]
        ours = stack.enter_context(running(db, "dealpool_cli", "serve", "--quiet"))
        bare = stack.enter_context(running(db, "uvicorn", *bare_app, *quietly))
        write_hints(pool, [game.game for game in games if game.deals], ours, folder / "hints")

        wrk, keyed, drawn = Wrk(folder, options.seconds), [], []
        for _ in range(options.rounds):
            keyed.append(wrk.measure(bare, bare_path, options.connections))
            drawn.append(wrk.measure(ours, our_path, options.connections))
        hammer = wrk.start(ours.address, options.hint_connections, folder / "hints")
        hammered = wrk.measure(ours, our_path, options.connections)
        hints = wrk.finish(hammer)

    print(f"{'':<28}{'requests/s':>11}{'CPU us/request':>17}{'worst p99 ms':>15}{'errors':>8}")
    show("one primary-key read", keyed)
    show("a random deal", drawn)
    show("the same, hints hammered", [hammered])
    print(f"Random deals are served at {rate(drawn) / rate(keyed):.0%} of the bare route's rate.")
    answers = ", ".join(f"{count:,} x {status}" for status, count in sorted(hints.statuses.items()))
    print(f"{options.hint_connections} connections asked for hints without pause: {answers}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--db", help="an existing pool; by default one is built")
    parser.add_argument("--deals", type=int, default=100_000, help="the size of a pool built here")
    parser.add_argument("--seconds", type=int, default=10, help="the length of each load")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--connections", type=int, default=16)
    parser.add_argument("--hint-connections", type=int, default=32)
    options = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        db = options.db or f"{folder}/pool.db"
        if not options.db:
            with Pool(db, create=True) as pool:
                pool.generate(options.deals, seed=1)
                pool.generate(min(WASP_DEALS, options.deals), "wasp", seed=1)
        compare(db, Path(folder), options)


if __name__ == "__main__":
    main()
