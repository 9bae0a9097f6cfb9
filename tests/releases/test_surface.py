"""A program written against any release works in this one. The recordings are never changed."""

import json
import shutil

import pytest

from dealpool import __version__
from tests.releases.observing import VIEWS, kit, missing, releases, seeds, unannounced, version_of


def comparable(recorded, seen):
    """Both, without the grades of games whose grader's version has risen since."""

    def ungraded(run):
        numbers = {deal: facts.split()[-1] for deal, facts in run["deals"].items()}
        return {"examined": run["examined"], "deals": numbers}

    versions = {name: run.get("grader_version", 1) for name, run in recorded.items()}
    regraded = {
        name for name, version in versions.items() if seen[name]["grader_version"] > version
    }
    return [
        {name: ungraded(run) if name in regraded else run for name, run in runs.items()}
        for runs in (recorded, seen)
    ]


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.__name__)
def test_nothing_is_taken_away_or_added_under_the_same_version(view, tmp_path):
    if view is kit and not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    paths = {release: release / f"{view.__name__}.json" for release in releases()}
    recordings = {name: json.loads(p.read_text()) for name, p in paths.items() if p.exists()}
    seen, last = view(tmp_path), releases()[-1]
    for recorded in recordings.values():
        pair = comparable(recorded, seen) if view is seeds else (recorded, seen)
        assert list(missing(*pair)) == []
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
