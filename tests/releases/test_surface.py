"""A program written against any release works in this one. The recordings are never changed."""

import json
import shutil

import pytest

from dealpool import __version__
from dealpool.families import family_of
from dealpool.games import GAMES
from tests.releases.observing import VIEWS, kit, missing, releases, seeds, unannounced, version_of

RECORDED_GRADER_VERSION = 1


def without_older_grades(seeded):
    """A new grader version may change grades. It must still store the same deals."""

    def ungraded(run):
        numbers = {deal: facts.split()[-1] for deal, facts in run["deals"].items()}
        return {"examined": run["examined"], "deals": numbers}

    def is_current(name):
        return family_of(GAMES[name.split()[0]]).grader_version == RECORDED_GRADER_VERSION

    return {name: run if is_current(name) else ungraded(run) for name, run in seeded.items()}


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.__name__)
def test_nothing_is_taken_away_or_added_under_the_same_version(view, tmp_path):
    if view is kit and not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    paths = {release: release / f"{view.__name__}.json" for release in releases()}
    recordings = {name: json.loads(p.read_text()) for name, p in paths.items() if p.exists()}
    seen, last = view(tmp_path), releases()[-1]
    if view is seeds:
        seen = without_older_grades(seen)
        recordings = {name: without_older_grades(each) for name, each in recordings.items()}
    for recorded in recordings.values():
        assert list(missing(recorded, seen)) == []
    added = unannounced(last.name, recordings[last], __version__, seen)
    assert added == [], "the surface has grown, so raise the version in dealpool/version.py"


def test_the_version_is_not_behind_the_last_release():
    assert version_of(__version__) >= version_of(releases()[-1].name)


def test_an_addition_needs_a_higher_version():
    recorded, grown = {"fetch": {"--game": 1}}, {"fetch": {"--game": 1, "--new": 1}}
    assert not unannounced("release-1.9.0", recorded, "1.9.0", recorded)
    assert unannounced("release-1.9.0", recorded, "1.9.0", grown)
    assert unannounced("release-1.9.0+2e347fc", recorded, "1.9.0", grown)
    assert not unannounced("release-1.9.0", recorded, "1.10.0", grown)


def test_only_an_addition_goes_unremarked():
    recorded = {"a": [{"b": 1}]}
    assert not list(missing(recorded, {"a": [{"b": 1, "new": 2}], "new": 3}))
    for broken in ({}, {"a": []}, {"a": [{}]}, {"a": [{"b": 2}]}, {"a": None}):
        assert list(missing(recorded, broken))
    assert not list(missing({"required": "a b"}, {"required": "a"}))
    assert list(missing({"required": "a"}, {"required": "a b"}))
