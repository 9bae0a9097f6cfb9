"""Whether a large pool feels like one a tenth of its size."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import NormalDist, median

from benchmarks.processes import Cost, compile_kernels, dealpool

RARE_ONE_IN = 2_000
COMMON_ONE_IN = 20
FILTERS = {
    "any": {},
    "expert": {"difficulty": "expert"},
    "common label": {"tag": "common"},
    "rare label": {"tag": "rare"},
    "rare label, easy": {"tag": "rare", "difficulty": "easy"},
}
DRAWS = 20_000
ROUNDS = 20
CELLS = 50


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


def compare_fetches(paths: list[Path], sizes: list[int]) -> None:
    from dealpool import Pool

    pools = [Pool(path) for path in paths]
    for pool, size in zip(pools, sizes, strict=True):
        for label, one_in in (("rare", RARE_ONE_IN), ("common", COMMON_ONE_IN)):
            pool.tag([deal.id for deal in pool.fetch_many(size // one_in)], add=label)
    print("\nrandom fetch       small    large  ratio   uniformity of the large pool's draws")
    for name, wanted in FILTERS.items():
        timings: list[list[float]] = [[], []]
        drawn: list[list[str]] = [[], []]
        for _ in range(ROUNDS):  # in turns, so that both meet the same noise
            for pool, seconds, ids in zip(pools, timings, drawn, strict=True):
                start = time.perf_counter()
                ids += (pool.fetch(**wanted).id for _ in range(DRAWS // ROUNDS))
                seconds.append((time.perf_counter() - start) * ROUNDS / DRAWS)
        small, large = (1e6 * median(seconds) for seconds in timings)
        chance = uniformity(paths[1], wanted, drawn[1])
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
        ORDER BY rowid
    """
    rows = sqlite3.connect(path).execute(query, {"difficulty": None, "tag": None} | wanted)
    ids = [deal_id for (deal_id,) in rows]
    cell_of = {deal_id: place * CELLS // len(ids) for place, deal_id in enumerate(ids)}
    seen = Counter(cell_of[deal_id] for deal_id in drawn)
    expected = {cell: len(drawn) * n / len(ids) for cell, n in Counter(cell_of.values()).items()}
    chi_square = sum((seen[cell] - count) ** 2 / count for cell, count in expected.items())
    freedom = len(expected) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_square / freedom) ** (1 / 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000, help="in the large pool")
    large = parser.parse_args().deals
    sizes = [large // 10, large]
    with tempfile.TemporaryDirectory() as scratch:
        compile_kernels(Path(scratch), "scorpion")
        paths = [Path(scratch, f"{size}.db") for size in sizes]
        small_costs, large_costs = map(whole_pool_costs, paths, sizes)
        print(f"{'':<9}{sizes[0]:>12,} deals {sizes[1]:>13,} deals  time a deal")
        for name, small in small_costs.items():
            ratio = large_costs[name].seconds / small.seconds / 10
            print(f"{name:<9}{small}  {large_costs[name]}  x {ratio:.2f}")
        for path, size in zip(paths, sizes, strict=True):
            print(f"{size:,} deals take {path.stat().st_size / size:.0f} bytes each")
        compare_fetches(paths, sizes)


if __name__ == "__main__":
    main()
