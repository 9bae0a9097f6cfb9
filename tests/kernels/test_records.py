import subprocess
import sys
from pathlib import Path
from typing import Generic

import numpy as np
import pytest

from dealpool.kernels.fingerprint import fingerprint
from dealpool.kernels.growing import Growing, growing
from dealpool.kernels.jit import helper, kernel
from dealpool.kernels.records import (
    Array,
    Grid,
    Int8,
    Position,
    Struct,
    dtype_of,
    local_record,
    sized,
)

ROOT = Path(__file__).parents[2]
BEAM = "dealpool/search/beam.py"


class Hand(Struct):
    is_full: bool
    cards: Array[Int8] = sized(3)
    worth: float


class History(Struct, Generic[Position]):
    first: Position
    later: Growing[Position]


class Rubber(History[Hand]):
    scores: Grid[int] = sized(2, 5)


HAND = np.dtype([("is_full", "?"), ("cards", "i1", 3), ("worth", "f8")], align=True)


def test_a_layout_follows_from_the_class_its_bases_and_its_arguments():
    fields = [("first", HAND), ("later", growing(HAND)), ("scores", "i8", (2, 5))]
    assert dtype_of(Hand) == HAND
    assert dtype_of(Rubber) == np.dtype(fields, align=True)


def test_a_game_may_resize_or_replace_a_field():
    longer = dtype_of(Hand, cards=(20,))
    assert longer["cards"] == np.dtype(("i1", 20))
    assert dtype_of(Rubber, first=longer)["first"] == longer
    with pytest.raises(KeyError):
        dtype_of(Rubber, frist=longer)


def test_a_field_without_a_layout_is_refused():
    class Unsized(Struct):
        cards: Array[Int8]

    class Named(Struct):
        name: str

    with pytest.raises(TypeError, match=r"Unsized\.cards is not `sized`"):
        dtype_of(Unsized)
    with pytest.raises(TypeError, match="cannot hold <class 'str'>"):
        dtype_of(Named)


@kernel
def through_a_hand(card):
    hand = local_record(Hand)
    hand.cards[2] = card
    return hand.cards[2], len(hand.cards)


def test_compiled_code_makes_a_record_from_its_class():
    assert through_a_hand(255) == (-1, 3)


class LongerHand(Hand):
    spare: Int8


@helper
def count_cards(hand):
    return len(hand.cards)


@kernel
def count_both():
    return count_cards(local_record(Hand)) + count_cards(local_record(LongerHand))


@pytest.mark.filterwarnings("error")
def test_a_helper_takes_a_record_and_its_subclass_without_a_warning():
    assert count_both() == 6


def test_code_that_names_a_class_is_compiled_again_when_its_fields_change():
    def version(length):
        class Row(Struct):
            cards: Array[Int8] = sized(length)

        return fingerprint(lambda: local_record(Row), lambda _owner, _name: None)

    assert version(3) == version(3) != version(4)


@pytest.mark.slow
def test_a_misspelt_field_in_a_kernel_fails_mypy(tmp_path):
    """A plain field, an array, a nested record's, a generic record's, and an assignment."""
    text = (ROOT / BEAM).read_text()
    misspelt = {
        "work.budget > 0": "budget",
        "work.group_sizes[group] += 1": "group_sizes",
        "work.layers[work.current].count": "count",
        "offers.gains[index]": "gains",
        "layer.tables[parent], offers": "tables",
        "work.skipped_doubtful = True": "skipped_doubtful",
    }
    for phrase, field in misspelt.items():
        assert phrase in text
        text = text.replace(phrase, phrase.replace(f".{field}", f".{field}x"))
    (tmp_path / "beam.py").write_text(text)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, BEAM]
    command += ["--shadow-file", BEAM, tmp_path / "beam.py"]
    errors = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [f for f in misspelt.values() if f'has no attribute "{f}x"' not in errors] == []
