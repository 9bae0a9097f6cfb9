"""What shipping costs: a bundle's size, a new server's first hint, a sync, and a page of the list.

    python -m benchmarks.shipping [bundle] [first-hint] [sync] [listing]

Large pools are filled with copies of a few hundred graded deals' fields on fresh shuffles. Their
lines do not win, which neither a copy, a sync nor a listing looks at.
"""

import argparse
import gzip
import os
import random
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median

import httpx
from fastapi.testclient import TestClient

from benchmarks.processes import DEALPOOL, dealpool, free_port
from dealpool import Pool, create_app, replay
from dealpool.games.ids import deal_id
from dealpool.pool import backend_of
from dealpool.store import writing

SAMPLE = 500
DEALS_PER_WRITE = 50_000
RARE_DEALS = 60
ROUNDS = 15
SYNC_ROUNDS = 5
SECONDS_BETWEEN_READS = 0.05
QUERIES = (
    "",
    "difficulty=hard",
    "rating=40-60",
    "elo=1800-",
    "tag=rare",
    "tag=common",
    "fair=true",
)


def fill(path: Path, size: int) -> None:
    with Pool(path.with_suffix(".sample"), create=True) as source:
        source.generate(fill=SAMPLE, seed="shipping", jobs=1)
        sample = source.fetch_many(SAMPLE, after="0")
    dice, cards = random.Random(0), sample[0].cards.split()

    def made(index: int):
        dice.shuffle(cards)
        text, like = " ".join(cards), sample[index % SAMPLE]
        tags = ("rare",) if index < RARE_DEALS else ("common",) if dice.random() < 0.1 else ()
        own = {"id": deal_id(like.game, text), "cards": text, "fair": dice.random() < 0.6}
        return replace(like, **own, tags=tags, elo=like.elo + dice.randrange(-9, 10))

    with Pool(path, create=True) as pool:
        for start in range(0, size, DEALS_PER_WRITE):
            deals = map(made, range(start, min(size, start + DEALS_PER_WRITE)))
            with backend_of(pool).writing() as connection:
                writing.add(connection, sorted(deals, key=lambda deal: deal.id))


@contextmanager
def serving(db: object, **settings: str) -> Iterator[httpx.Client]:
    port = free_port()
    command = [DEALPOOL, "serve", "--quiet", "--db", str(db), "--port", str(port)]
    with (
        subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
                time.sleep(SECONDS_BETWEEN_READS)
            yield client
        finally:
            server.terminate()


def bundle(folder: Path, _options: argparse.Namespace) -> None:
    with Pool(folder / "bundled.db", create=True) as pool:
        pool.generate(2_000, "klondike3", seed="shipping", jobs=1)
        pool.schedule("2030-01-01", 365, "klondike3")
        for form in ("bundle", "jsonl"):
            deals = pool.export(path := folder / form, form)
            plain, packed = path.stat().st_size, len(gzip.compress(path.read_bytes()))
            print(f"{form:<7} {plain / deals:6.1f} bytes per deal, {packed / deals:5.1f} gzipped")


def first_hint(folder: Path, options: argparse.Namespace) -> None:
    """The wait for a hint that has to search, asked as soon as a new server answers."""
    with Pool(db := folder / "hints.db", create=True) as pool:
        pool.generate(1, options.game, seed="shipping", jobs=1)
        deal = pool.fetch(options.game)
    moves = replay(deal.cards, "", deal.game).legal_moves
    stray = next(move for move in moves if move != deal.solution.split()[0])
    for name in ("empty cache", "after compile --portable"):
        settings = {"DEALPOOL_CACHE": str(folder / name)}
        if name != "empty cache":
            command = [DEALPOOL, "compile", "--quiet", "--portable", "--game", deal.game]
            subprocess.run(command, env=os.environ | settings, check=True)
        with serving(db, **settings) as client:
            answer = client.post(f"/v1/deals/{deal.id}/hint", json={"line": stray})
            print(f"{name}: status {answer.status_code} in {answer.elapsed.total_seconds():.1f} s")


def sync(folder: Path, options: argparse.Namespace) -> None:
    """Whole commands, in turns. PostgreSQL gets one round, since each needs empty databases."""
    fill(source := folder / "staging.db", options.synced)
    seconds = defaultdict(list)
    for turn in range(1 if options.postgres else SYNC_ROUNDS):
        copied, synced, served = options.postgres or (folder / f"{n}{turn}.db" for n in "abc")
        for name, action, to in (
            ("db copy", "copy", copied),
            ("db sync, to a new pool", "sync", synced),
            ("db sync, again", "sync", synced),
        ):
            seconds[name].append(dealpool("db", action, "-q", "--db", source, "--to", to).seconds)
    for name, times in seconds.items():
        print(f"{name:<23}{median(times):5.1f} s ({min(times):.1f} to {max(times):.1f})")
    dealpool("generate", "--count", 10, "--jobs", 1, "--db", served)
    statuses: Counter[int] = Counter()
    command = [DEALPOOL, "db", "sync", "--db", source, "--to", served]
    with serving(served) as client, subprocess.Popen(command) as syncing:
        while syncing.poll() is None:
            statuses[client.get("/v1/deals/random").status_code] += 1
            time.sleep(SECONDS_BETWEEN_READS)
    print(f"Reads from a server meanwhile, by status: {dict(statuses)}")


def listing(folder: Path, options: argparse.Namespace) -> None:
    """The median CPU time of a first page of 20, and of the page after it."""
    sizes, clients = (1_000, options.listed), []
    for size in sizes:
        fill(folder / f"{size}.db", size)
        clients.append(TestClient(create_app(folder / f"{size}.db")))
    print(f"{'':<16}", *(f"{size:>12,}" for size in sizes))
    for query in QUERIES:
        seconds: list[list[float]] = [[], []]
        for _ in range(ROUNDS):  # in turns, so that both meet the same noise
            for client, times in zip(clients, seconds, strict=True):
                start, address = time.process_time(), f"/v1/deals?limit=20&{query}"
                client.get(f"{address}&after={client.get(address).json()['next']}").json()["deals"]
                times.append((time.process_time() - start) / 2)
        print(f"{query or 'any':<16}", *(f"{1000 * median(times):9.1f} ms" for times in seconds))


PARTS = {"bundle": bundle, "first-hint": first_hint, "sync": sync, "listing": listing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PARTS])
    parser.add_argument("--game", default="klondike3", help="of the first hint")
    parser.add_argument("--synced", type=int, default=100_000, help="deals to sync")
    parser.add_argument("--listed", type=int, default=1_000_000, help="deals in the large pool")
    parser.add_argument("--postgres", nargs=3, metavar="URL", help="empty databases to sync to")
    options = parser.parse_args()
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder), options)


if __name__ == "__main__":
    main()
