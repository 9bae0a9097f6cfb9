import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from dealpool.store.sqlite import address_of


@pytest.mark.linux  # where a share's path, //server/share, is also that of a local folder
def test_sqlite_opens_the_address_of_a_file_on_a_windows_share(tmp_path):
    on_a_share = PureWindowsPath(f"/{tmp_path}/my pool?.db")
    with closing(sqlite3.connect(address_of(on_a_share), uri=True)):
        assert [path.name for path in tmp_path.iterdir()] == ["my pool?.db"]


def test_a_drive_keeps_its_usual_address():
    assert address_of(PureWindowsPath(r"C:\my pool.db")) == "file:///C:/my%20pool.db"
