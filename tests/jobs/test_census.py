import pytest

from dealpool import Pool, census
from dealpool.jobs.census import wilson


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilson_intervals(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=1e-4)


def test_a_census_counts_the_shuffles_that_generate_would(tmp_path):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        made = pool.generate(200, seed=3, grade=False, jobs=1)
    found = census(made.examined, seed=3, jobs=2)
    assert (found.won, found.lost, found.undecided, found.replayed) == (200, made.lost, 0, 200)
    assert (found.low, found.high) == wilson(200, made.examined)


def test_later_wins_are_replayed_as_a_sample():
    first, more = census(10_000, seed=3, jobs=1), census(20_000, seed=3, jobs=1)
    assert first.won == first.replayed < more.replayed <= first.won + 100


def test_undecided_deals_widen_the_interval_both_ways():
    found = census(100, "wasp", seed=1, engine="search", budget=2e-6, jobs=1)
    assert found.undecided > 0
    assert (found.low, found.high) == (wilson(found.won, 100)[0], wilson(100 - found.lost, 100)[1])
