"""Input within the limits costs no more than its size, and gets a short message."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.floods import GROUPS


@pytest.mark.parametrize("group", GROUPS)
def test_a_flood_stays_within_the_caps(group):
    command = [sys.executable, "-m", "tests.formats.floods", group]
    ran = subprocess.run(
        command, capture_output=True, text=True, check=False, cwd=Path(__file__).parents[2]
    )
    tried = ran.stdout.splitlines()
    assert ran.returncode == 0, (tried[-1:], ran.stderr)
    assert len(tried) == sum(1 for _ in GROUPS[group]())
