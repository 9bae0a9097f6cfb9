import shlex
import sys

import pytest

from benchmarks.processes import free_port
from dealpool import InputError
from dealpool.store.location import locate
from tests.postgres_server import PASSWORD
from tests.support import dump, sample

WIN, _ = sample("scorpion", "win")

WRONG_CALLS = [
    ("generate --count -1", "negative"),
    ("generate --count many", "--count"),
    ("generate --count 1 --fill 1", "not both"),
    ("generate --game chess", "no game 'chess'"),
    ("generate --difficulty silly", "no level 'silly'"),
    ("generate --difficulty easy --no-grade", "needs grades"),
    ("generate --engine magic", "no engine"),
    ("generate --engine cpsat --game wasp-stuck", "CP-SAT"),
    ("generate --engine cpsat --game yukon", "CP-SAT"),
    ("generate --shuffle pysolfc --game spider1", "no numbered"),
    ("generate --shuffle pysolfc --seed x", "not a game number"),
    ("generate --budget 0", "budget"),
    ("generate --budget nan", "budget"),
    ("generate --jobs 0", "jobs"),
    ("generate --max-seconds -1", "time limit"),
    ("generate --colour", "--colour"),
    ("generate --db nowhere/pool.db", "folder does not exist"),
    ("generate --db .", "is a folder"),
    ("generate --db new/", "is a folder"),
    ("stats --db postgresql://127.0.0.1/x?plugin=none", "options"),
    ("import", "Name a file"),
    ("import missing.csv", "no such file"),
    ("import - --as-game chess", "no game"),
    ("solve --numbers 1-5", "need both"),
    ("census --deals 0", "at least 1"),
    (f"hint --cards '{WIN[3:]}'", "has 51"),
    (f"hint --cards '{WIN[:3]}{WIN[:-3]}'", "is repeated"),
    (f"hint --cards '{WIN}' --line 'deal deal'", "Move 2"),
    ("hint", "--cards"),
]

WRONG_CALLS_ON_A_POOL = [
    ("fetch --count 0", "at least 1"),
    ("fetch --difficulty silly", "no level"),
    ("fetch not/an/id", "not a deal id"),
    ("fetch --daily --tag x", "--tag cannot go with"),
    ("fetch --daily --date 03/04/2027", "ambiguous"),
    ("fetch --daily --timezone Mars", "no time zone"),
    ("tag --add x", "needs the ids"),
    ("tag --detect lucky", "no built-in label"),
    ("verify --line deal", "give its id"),
    ("export --format xml", "no format"),
    ("export --format static", "--output"),
    ("export --output nowhere/x", "cannot be written"),
    ("schedule --from today --days -1", "from 1 to"),
]


@pytest.mark.parametrize(("command", "cause"), WRONG_CALLS, ids=lambda text: text[:40])
def test_a_wrong_call_gets_one_sentence_and_makes_no_pool(cli, tmp_path, command, cause):
    assert cli(*shlex.split(command)).is_one_sentence(2, cause)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("command", "cause"), WRONG_CALLS_ON_A_POOL)
def test_a_wrong_call_changes_nothing(cli, pool, db, command, cause):
    before = dump(db)
    assert cli(*shlex.split(command), "--db", db).is_one_sentence(2, cause)
    assert dump(db) == before


@pytest.mark.parametrize(
    "command",
    [
        "fetch",
        "verify",
        "tag",
        "stats",
        "export",
        "retire 0",
        "hint 0",
        "db upgrade",
        "db copy --to b",
    ],
)
def test_only_generate_and_import_create_a_pool(cli, tmp_path, command):
    assert cli(*command.split()).is_one_sentence(2, "no pool at dealpool.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ("--db", "postgresql://me:{password}@127.0.0.1:{port}/pool"),
        ("--db", "postgresql://me@127.0.0.1:{port}/pool?password={password}"),
        ("--db", "postgresql://me:a@{password}@127.0.0.1:{port}/pool"),
        ("--db", "postgresql://me:{password}"),
        ("--db", "postgresql:/me:{password}@127.0.0.1/pool"),
        ("--db", "mysql://me:{password}@127.0.0.1/pool"),
        ("--db", "host=127.0.0.1 port={port} password={password}"),
        ("--db", "host=127.0.0.1 port={port} password = 'a {password}' x"),
        ("host=127.0.0.1 password = 'a {password}'",),
        ("--db", "me:{password}@127.0.0.1/pool"),
        ("postgresql://me:{password}@127.0.0.1/pool",),
    ],
)
def test_a_password_is_never_shown(cli, arguments):
    ran = cli("stats", *(word.format(password=PASSWORD, port=free_port()) for word in arguments))
    assert ran.is_one_sentence(2)
    assert PASSWORD not in ran.err


@pytest.mark.parametrize(
    "command", ["export --output", "import", "verify", "fetch --game", "fetch --difficulty"]
)
def test_a_password_in_the_wrong_place_is_not_shown(cli, file_pool, command):
    address = f"postgresql://tester:{PASSWORD}@127.0.0.1/pool"
    ran = cli(*command.split(), address, "--db", file_pool)
    assert ran.is_one_sentence(2, "tester:***@")
    assert PASSWORD[:4] not in ran.err


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:a@b@127.0.0.1/pool",
        "postgresql://me:a?b@c@127.0.0.1/pool",
        "postgresql://me@127.0.0.1:5432/pool?password=a@b",
        "postgresql://127.0.0.1:5432/pool?sslmode=disable&password=a@b",
    ],
)
def test_no_part_of_a_password_is_taken_for_a_host(address):
    with pytest.raises(InputError, match="%40"):
        locate(address)  # This never connects.


def test_a_bad_option_of_an_address_is_named(cli, postgres):
    ran = cli("stats", "--db", f"{postgres.new_database()}?sslmode=bad")
    assert ran.is_one_sentence(2, "invalid sslmode")


def test_a_refused_login_names_the_cause(cli, postgres):
    ran = cli("stats", "--db", postgres.new_database().replace(PASSWORD, "wrong-secret"))
    assert ran.is_one_sentence(2, "authentication failed")
    assert "wrong-secret" not in ran.err


@pytest.mark.parametrize(
    ("module", "command", "extra"),
    [
        ("psycopg", "stats --db postgresql://127.0.0.1/pool", "postgres"),
        ("distributed", "census --deals 1 --scheduler tcp://127.0.0.1:1", "dask"),
    ],
)
def test_a_missing_extra_is_named_with_its_command(cli, monkeypatch, module, command, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert cli(*command.split()).is_one_sentence(2, f'pip install ".[{extra}]"')
