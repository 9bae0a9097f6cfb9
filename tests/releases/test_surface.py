"""A program written against any release works in this one. The recordings are never changed."""

import json

import pytest

from tests.releases.observing import HERE, VIEWS, missing


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.__name__)
def test_all_that_was_released_is_still_there(view, tmp_path):
    recordings = sorted(HERE.glob(f"release-*/{view.__name__}.json"))
    assert recordings
    seen = view(tmp_path)
    for recording in recordings:
        assert list(missing(json.loads(recording.read_text()), seen)) == []


def test_only_an_addition_goes_unremarked():
    recorded = {"a": [{"b": 1}]}
    assert not list(missing(recorded, {"a": [{"b": 1, "new": 2}], "new": 3}))
    for broken in ({}, {"a": []}, {"a": [{}]}, {"a": [{"b": 2}]}, {"a": None}):
        assert list(missing(recorded, broken))
    assert not list(missing({"required": "a b"}, {"required": "a"}))
    assert list(missing({"required": "a"}, {"required": "a b"}))
