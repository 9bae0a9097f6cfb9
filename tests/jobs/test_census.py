import pytest

from dealpool import InputError, Pool, census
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


def test_an_interrupted_census_goes_on_to_the_same_result(tmp_path):
    file, seen = tmp_path / "census.json", []

    def interrupt(done, _total):
        seen.append(done)
        if done > 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        census(3000, jobs=1, checkpoint=file, progress=interrupt)
    reached = seen[-1]
    found = census(3000, jobs=1, checkpoint=file, progress=lambda done, _: seen.append(done))
    assert seen[seen.index(reached) + 1] == reached + 1 < 3000
    assert found == census(3000, seed=found.seed, jobs=1) == census(3000, checkpoint=file, jobs=1)
    assert census(3500, checkpoint=file, jobs=1) == census(3500, seed=found.seed, jobs=1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "wasp"}, "game is 'scorpion'"),
        ({"seed": 2}, "seed is '1'"),
        ({"budget": 2}, "budget is '1.0'"),
        ({"deals": 9}, "already counts 10"),
    ],
)
def test_a_checkpoint_serves_only_the_same_census(tmp_path, change, words):
    call = {"deals": 10, "seed": 1, "jobs": 1, "checkpoint": tmp_path / "census.json"}
    census(**call)
    with pytest.raises(InputError, match=words):
        census(**call | change)


@pytest.mark.parametrize("text", ["notes", "[]", '{"format": "dealpool-census", "counts": {}}'])
def test_another_file_is_not_taken_for_a_checkpoint(cli, tmp_path, text):
    (tmp_path / "file").write_text(text)
    assert cli("census", "--deals", 1, "--checkpoint", "file").is_one_sentence(2, "a new file")
    assert (tmp_path / "file").read_text() == text
