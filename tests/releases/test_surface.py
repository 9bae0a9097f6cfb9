"""A program that follows the last release's user docs works in this one, unless CHANGED says."""

import json
import shutil
from pathlib import Path

import pytest

from dealpool import __version__
from tests.releases.observing import (
    VIEWS,
    kit,
    last_release,
    missing,
    seeds,
    unannounced,
    version_of,
)

CHANGED = {}
"""What has changed on purpose since the last release: the start of each place in a recording, and
words of its upgrade step in the changelog. A new recording empties it."""

CHANGELOG = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")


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
    recorded = json.loads((last_release() / f"{view.__name__}.json").read_text())
    seen = view(tmp_path)
    broken = missing(*(comparable(recorded, seen) if view is seeds else (recorded, seen)))
    assert [place for place in broken if not place.startswith(tuple(CHANGED))] == []
    added = unannounced(last_release().name, recorded, __version__, seen)
    assert added == [], "the surface has grown, so raise the version in dealpool/version.py"


def test_the_version_is_not_behind_the_last_release():
    assert version_of(__version__) >= version_of(last_release().name)


def test_the_changelog_has_this_version_and_a_step_for_each_change():
    heading, _, entry = CHANGELOG.split("\n## ")[1].partition("\n")
    assert heading == __version__
    assert [words for words in CHANGED.values() if words not in entry] == []


def test_what_the_docs_do_not_show_is_not_recorded():
    recorded = "".join(path.read_text() for path in last_release().glob("*.json"))
    assert [word for word in ('"fault"', '"operation"', '"comesBack"') if word in recorded] == []


def test_an_addition_needs_a_higher_version():
    recorded, grown = {"fetch": {"--game": 1}}, {"fetch": {"--game": 1, "--new": 1}}
    assert not unannounced("release-1.9.0", recorded, "1.9.0", recorded)
    assert unannounced("release-1.9.0", recorded, "1.9.0", grown)
    assert not unannounced("release-1.9.0", recorded, "1.10.0", grown)


def test_only_an_addition_goes_unremarked():
    recorded = {"a": [{"b": 1}]}
    assert not list(missing(recorded, {"a": [{"b": 1, "new": 2}], "new": 3}))
    for broken in ({}, {"a": []}, {"a": [{}]}, {"a": [{"b": 2}]}, {"a": None}):
        assert list(missing(recorded, broken))
    assert not list(missing({"required": "a b"}, {"required": "a"}))
    assert list(missing({"required": "a"}, {"required": "a b"}))
