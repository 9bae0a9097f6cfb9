"""Blind hints change only with `advisor_version`. pinning.py says why, and how to pin new ones."""

import json

import pytest

from tests.play.pinning import BLIND_GAMES, PINS, changed_in_silence, pin_of


@pytest.mark.parametrize("name", BLIND_GAMES)
def test_blind_hints_do_not_change_without_the_version(name):
    cure = "raise the family's advisor_version, then run python -m tests.play.pinning"
    assert pin_of(name) == json.loads(PINS.read_text()).get(name), cure


def test_new_hints_are_pinned_only_under_a_higher_version_or_for_a_new_game():
    def pins(version, hints):
        return {"wasp": {"advisor_version": version, "hints": hints}}

    old = pins(2, "deal 0.5")
    assert changed_in_silence(old, pins(2, "7H-3 0.5")) == ["wasp"]
    assert changed_in_silence(old, pins(1, "deal 0.5")) == ["wasp"]
    assert changed_in_silence(old, pins(3, "7H-3 0.5")) == []
    assert changed_in_silence(old, old) == []
    assert changed_in_silence({}, old) == []
