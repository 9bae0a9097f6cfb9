"""Whether a large pool feels like one a tenth of its size."""

import argparse
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist, median

from benchmarks.processes import Cost, compile_kernels, dealpool, in_own_process

RARE_ONE_IN = 2_000
COMMON_ONE_IN = 20
FILTERS = {
    "any": {},
    "expert": {"difficulty": "expert"},
    "common label": {"tag": "common"},
    "rare label": {"tag": "rare"},
    "rare label, easy": {"tag": "rare", "difficulty": "easy"},
    "rating 20-40": {"rating": "20-40"},
    "elo 2640-2645": {"elo": "2640-2645"},
    "without a label": {"without_tag": "common"},
}
DRAWS = 20_000
SLOW_DRAWS = 1_000  # for a narrow range of elo, where a draw takes milliseconds
ROUNDS = 20
CELLS = 50
READ_BYTES = 1 << 20


def whole_pool_costs(pool: Path, deals: int) -> dict[str, Cost]:
    export, second_pool = pool.with_suffix(".jsonl"), pool.with_suffix(".imported")
    costs = {
        "generate": dealpool("generate", "--count", deals, "--seed", "scale", "--db", pool),
        "verify": dealpool("verify", "--db", pool),
        "export": dealpool("export", "--output", export, "--db", pool),
        "import": dealpool("import", export, "--db", second_pool),
    }
    export.unlink()
    second_pool.unlink()
    return costs


def copy_costs(pool: Path, url: str) -> dict[str, Cost]:
    return {
        "db copy": dealpool("db", "copy", "--db", pool, "--to", url),
        "verify": dealpool("verify", "--db", url),
        "export": dealpool("export", "--db", url),
    }


def database_bytes(url: str) -> int:
    import psycopg

    with psycopg.connect(url) as connection:
        ((size,),) = connection.execute("SELECT pg_database_size(current_database())")
    return int(size)


def compare_costs(costs: list[dict[str, Cost]], disk_bytes: list[int], sizes: list[int]) -> None:
    small_costs, large_costs = costs
    print(f"{'':<9}{sizes[0]:>12,} deals {sizes[1]:>13,} deals  time a deal")
    for name, small in small_costs.items():
        ratio = large_costs[name].seconds / small.seconds * sizes[0] / sizes[1]
        print(f"{name:<9}{small}  {large_costs[name]}  x {ratio:.2f}")
    for taken, size in zip(disk_bytes, sizes, strict=True):
        print(f"{size:,} deals take {taken / size:.0f} bytes each")


def add_labels(path: Path, size: int) -> None:
    from dealpool import Pool

    with Pool(path) as pool:
        for label, one_in in (("rare", RARE_ONE_IN), ("common", COMMON_ONE_IN)):
            pool.tag([deal.id for deal in pool.fetch_many(size // one_in)], add=label)


def drop_from_file_cache(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())  # Unwritten pages would stay.
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def read_into_file_cache(path: Path) -> None:
    with path.open("rb") as file:
        while file.read(READ_BYTES):
            pass


def compare_fetches(places: Sequence[Path | str], large_file: Path, names: Sequence[str]) -> None:
    from dealpool import Pool

    pools = [Pool(place) for place in places]
    print("random fetch       small    large  ratio   uniformity of the large pool's draws")
    for name in names:
        wanted = FILTERS[name]
        draws = SLOW_DRAWS if "elo" in wanted else DRAWS
        timings: list[list[float]] = [[], []]
        drawn: list[list[str]] = [[], []]
        for _ in range(ROUNDS):  # in turns, so that both meet the same noise
            for pool, seconds, ids in zip(pools, timings, drawn, strict=True):
                start = time.perf_counter()
                ids += (pool.fetch(**wanted).id for _ in range(draws // ROUNDS))
                seconds.append((time.perf_counter() - start) * ROUNDS / draws)
        small, large = (1e6 * median(seconds) for seconds in timings)
        chance = uniformity(large_file, wanted, drawn[1])
        print(
            f"{name:<16} {small:4.0f} µs  {large:4.0f} µs  {large / small:5.2f}   p = {chance:.2f}"
        )


def uniformity(path: Path, wanted: dict[str, str], drawn: list[str]) -> float:
    """A chi-square test of the draws, over the matching deals in the order of their storing."""
    import sqlite3

    query = """
        SELECT id FROM deals
        WHERE (:difficulty IS NULL OR difficulty = :difficulty)
          AND (:tag IS NULL OR id IN (SELECT deal_id FROM tags WHERE tag = :tag))
          AND id NOT IN (SELECT deal_id FROM tags WHERE tag = :without_tag)
          AND rating BETWEEN :least_rating AND :most_rating AND elo BETWEEN :least_elo AND :most_elo
        ORDER BY rowid
    """
    values = dict.fromkeys(("difficulty", "tag", "without_tag")) | wanted
    for scale in ("rating", "elo"):
        ends = map(int, wanted.get(scale, "0-9999").split("-"))
        values |= zip((f"least_{scale}", f"most_{scale}"), ends, strict=True)
    rows = sqlite3.connect(path).execute(query, values)
    ids = [deal_id for (deal_id,) in rows]
    cell_of = {deal_id: place * CELLS // len(ids) for place, deal_id in enumerate(ids)}
    seen = Counter(cell_of[deal_id] for deal_id in drawn)
    expected = {cell: len(drawn) * n / len(ids) for cell, n in Counter(cell_of.values()).items()}
    chi_square = sum((seen[cell] - count) ** 2 / count for cell, count in expected.items())
    freedom = len(expected) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_square / freedom) ** (1 / 3))


def compare_file_fetches(paths: list[Path]) -> None:
    """Both states of the file cache are set here, since a machine may empty it at any time."""
    for title, prepare, names in (
        ("Starting with neither file in the cache", drop_from_file_cache, ["any"]),
        ("With both files in the cache", read_into_file_cache, [*FILTERS]),
    ):
        print(f"\n{title}", flush=True)
        for path in paths:
            prepare(path)
        in_own_process(compare_fetches, paths, paths[1], names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000, help="in the large pool")
    parser.add_argument(
        "--postgres", nargs=2, metavar="URL", help="two empty databases, to measure copies in"
    )
    options = parser.parse_args()
    sizes = [options.deals // 10, options.deals]
    with tempfile.TemporaryDirectory() as scratch:
        compile_kernels(Path(scratch), "scorpion")
        paths = [Path(scratch, f"{size}.db") for size in sizes]
        costs = [*map(whole_pool_costs, paths, sizes)]
        compare_costs(costs, [path.stat().st_size for path in paths], sizes)
        for path, size in zip(paths, sizes, strict=True):
            in_own_process(add_labels, path, size)
        compare_file_fetches(paths)
        if urls := options.postgres:
            print("\nCopied to PostgreSQL, labels included")
            costs = [*map(copy_costs, paths, urls)]
            compare_costs(costs, [*map(database_bytes, urls)], sizes)
            compare_fetches(urls, paths[1], [*FILTERS])


if __name__ == "__main__":
    main()
