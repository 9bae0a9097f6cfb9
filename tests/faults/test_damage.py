import pytest

from dealpool import Pool
from tests.support import sql


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data[:16] + b"\xff" * 200 + data[216:],
        lambda data: data.replace(b"CREATE TABLE runs", b"CREATE T\xffBLE runs"),
        lambda data: data.replace(b"2031-01-01", b"2031-01-x1", 1),
    ],
    ids=["cut short", "a page overwritten", "the header overwritten", "the schema", "a date"],
)
@pytest.mark.parametrize("command", ["verify", "db copy --to copy.db"])
def test_a_damaged_file_is_named(cli, file_pool, damage, command):
    with Pool(file_pool) as pool:
        pool.schedule("2031-01-01", 1)
    file_pool.write_bytes(damage(file_pool.read_bytes()))
    assert cli(*command.split(), "--db", file_pool).is_one_sentence(2, "damaged", "backup")


@pytest.mark.parametrize("command", ["verify", "db copy --to out", "export --output out"])
def test_an_index_that_missed_a_write_does_not_hide_deals(cli, file_pool, tmp_path, command):
    index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_deals_1'"
    ((number,),), ((size,),) = sql(file_pool, index), sql(file_pool, "PRAGMA page_size")
    page, before = slice((number - 1) * size, number * size), file_pool.read_bytes()
    with Pool(file_pool) as pool:
        pool.generate(20, jobs=1)
    data = bytearray(file_pool.read_bytes())
    data[page] = before[page]
    file_pool.write_bytes(data)
    assert cli(*command.split(), "--db", file_pool).is_one_sentence(2, "damaged", "backup")
    assert not (tmp_path / "out").exists()
