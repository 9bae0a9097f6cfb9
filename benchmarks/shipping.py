"""What shipping costs: a bundle's size, a new server's first hint, and a sync.

    python -m benchmarks.shipping [bundle] [first-hint] [sync]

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
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.processes import DEALPOOL, dealpool, serving
from dealpool import Pool, replay
from dealpool.games.ids import deal_id
from dealpool.pool import backend_of
from dealpool.store import writing

SAMPLE = 500
DEALS_PER_WRITE = 50_000
RARE_DEALS = 60
SYNC_ROUNDS = 5
SECONDS_BETWEEN_READS = 0.05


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
        with serving(db, **settings) as (client, _):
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
    with serving(served) as (client, _), subprocess.Popen(command) as syncing:
        while syncing.poll() is None:
            statuses[client.get("/v1/deals/random").status_code] += 1
            time.sleep(SECONDS_BETWEEN_READS)
    print(f"Reads from a server meanwhile, by status: {dict(statuses)}")


PARTS = {"bundle": bundle, "first-hint": first_hint, "sync": sync}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PARTS])
    parser.add_argument("--game", default="klondike3", help="of the first hint")
    parser.add_argument("--synced", type=int, default=100_000, help="deals to sync")
    parser.add_argument("--postgres", nargs=3, metavar="URL", help="empty databases to sync to")
    options = parser.parse_args()
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder), options)


if __name__ == "__main__":
    main()
