import json
import os
import subprocess
import sys

import pytest

import dealpool
from tests.commands.listing import commands
from tests.support import finish, ids_in, sample, sql, start

WIN, LINE = sample("scorpion", "win")
LOSS, _ = sample("scorpion", "loss")


def test_build_fetch_tag_and_audit(cli, db, monkeypatch):
    monkeypatch.setenv("DEALPOOL_DB", db)
    monkeypatch.setenv("DEALPOOL_GAME", "wasp-stay")
    made = cli("generate", "--count", 12, "--seed", 1, "--no-grade", "--jobs", 1, "--json").record
    assert made["added"] == made["won"] == made["examined"] - made["lost"] - made["undecided"] == 12
    assert cli("tag", "--jobs", 1).out == "Graded 12 deals: 12 changed.\n"
    deal = cli("fetch", "--solution", "--json").record
    assert set(deal) == {
        *("id", "game", "cards", "columns", "stock", "difficulty", "rating", "moves", "tags"),
        *("shuffle", "number", "retired", "fair", "elo", "plays", "wins", "solution"),
        *("rows", "waste", "cells", "reserve", "foundation_tops", "par", "par_solution"),
        "win_rate",
    }
    assert (deal["game"], deal["stock"]) == ("wasp-stay", deal["cards"].split()[49:])
    assert deal["columns"][0] == {
        "down": deal["cards"].split()[:21:7],
        "up": deal["cards"].split()[21:49:7],
    }
    assert "solution" not in cli("fetch", deal["id"].upper(), "--json").record

    assert cli("tag", deal["id"], "--add", "a", "--add", "b", "--json").record["tags"] == ["a", "b"]
    assert cli("retire", deal["id"], "--json").record["retired"]
    assert cli("fetch", "--tag", "a").is_one_sentence(1, "no wasp-stay deal tagged 'a'")
    assert len(cli("fetch", "--count", 50, "--json").records) == 11
    assert cli("stats", "--json").record["games"][0]["examined"] == made["examined"]
    assert cli("stats", "--runs", "--json").record["seed"] == "1"
    assert cli("db", "upgrade").code == 0

    assert cli("verify", "--jobs", 1) == (0, "Checked 12 deals: no faults.\n", "")
    sql(db, "UPDATE deals SET solution = 'deal deal' WHERE id = :id", id=deal["id"])
    audit = cli("verify", "--jobs", 1, "--json")
    assert (audit.code, [fault["id"] for fault in audit.record["faults"]]) == (1, [deal["id"]])
    assert cli("verify", "--repair", "--jobs", 1).code == 0


def test_the_picture_hides_what_the_player_cannot_see(cli, pool, db):
    deal = cli("tag", ids_in(db)[0], "--add", "[red]:cat:", "--db", db, "--json").record
    picture = cli("fetch", deal["id"], "--db", db).out
    shown = {word for word in picture.split() if word in deal["cards"].split()}
    assert shown == {card for column in deal["columns"] for card in column["up"]}
    assert "[red]:cat:" in picture
    assert "Solution in" in cli("fetch", "--solution", "--db", db).out


def test_stats_draws_the_ratings(cli, pool, db):
    bars = [line for line in cli("stats", "--db", db).out.splitlines() if "-" in line[:6]]
    assert (len(bars), sum(int(bar.split()[-1]) for bar in bars)) == (10, 60)
    assert "█" in "".join(bars)


def test_daily_deals(cli, pool, db):
    days = cli("schedule", "--from", "3 April 2031", "--days", 2, "--db", db, "--json").records
    assert [day["date"] for day in days] == ["2031-04-03", "2031-04-04"]
    fetched = cli("fetch", "--daily", "--date", "2031/4/4", "--db", db, "--json")
    assert fetched.record["id"] == days[1]["id"]
    assert cli("fetch", "--date", "2031-04-05", "--db", db).is_one_sentence(1, "schedule")


def test_judging_and_hinting_a_players_line(cli, pool, db):
    deal = cli("fetch", "--solution", "--json", "--db", db).record
    about = (deal["id"], "--db", db, "--line")
    assert cli("verify", *about, "-", stdin=deal["solution"].encode("utf-16")).code == 0
    assert cli("verify", *about, "deal")[:2] == (
        1,
        "The line is legal, but the game is not won after move 1.\n",
    )
    assert "Move 2 (deal) is illegal" in cli("verify", *about, "deal deal").out
    assert cli("hint", *about, "", "--json").record["move"] == deal["solution"].split()[0]
    assert cli("hint", "--cards", LOSS, "--json").record["verdict"] == "loss"


@pytest.mark.parametrize("engine", ["auto", "search", "cpsat"])
def test_solve_answers_in_order_and_needs_no_pool(cli, tmp_path, engine):
    ran = cli(
        "solve", "-", "--engine", engine, "--shortest", "--json", stdin=f"{LOSS}\n{WIN}\n" * 3
    )
    loss, win = ran.records[:2]
    assert (ran.code, ran.records) == (0, [loss, win] * 3)
    assert (loss["verdict"], loss["solution"], loss["reason"][-1]) == ("loss", None, ".")
    assert (win["verdict"], win["reason"], win["shortest"]) == ("win", None, True)
    assert len(win["solution"].split()) == len(LINE.split())
    assert list(tmp_path.iterdir()) == []


def test_solve_goes_on_past_a_bad_row(cli):
    ran = cli("solve", "--jobs", 1, stdin=f"{WIN[3:]}\n{LOSS}")
    assert (ran.code, ran.err[:8], ran.out.split()[:2]) == (2, "Line 1: ", ["2", "loss"])


def test_numbered_verdicts_can_be_piped_into_a_pool(cli):
    numbered = ("--shuffle", "pysolfc", "--numbers", "1-5,32000", "--game", "wasp", "--jobs", 1)
    solved = cli("solve", *numbered, "--json")
    assert [record["number"] for record in solved.records] == ["1", "2", "3", "4", "5", "32000"]
    imported = cli("import", "-", "--jobs", 1, "--json", stdin=solved.out + "rubbish\n")
    assert (imported.code, imported.record["rejections"][0]["line"]) == (1, 7)
    wins = [record["number"] for record in solved.records if record["verdict"] == "win"]
    assert cli("export", "--format", "numbers").out.split() == wins


def test_census(cli):
    found = cli("census", "--deals", 500, "--seed", 1, "--jobs", 1, "--json").record
    assert found["low"] < found["won"] / found["deals"] < found["high"]
    assert found["won"] + found["lost"] == 500


def test_export_and_copy(cli, pool, db, tmp_path):
    assert cli("export", "--output", "a.csv", "--db", db, "--json").record == {"exported": 60}
    assert (tmp_path / "a.csv").read_text().startswith("id,game,cards,")
    assert cli("db", "copy", "--to", "dealpool.db", "--db", db).out == "Copied 60 deals.\n"
    assert cli("export").out == cli("export", "--db", db).out


def test_fetch_loads_nothing_heavy(file_pool):
    script = (
        "import atexit, sys; from dealpool_cli.main import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", script, "fetch", "--db", file_pool]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert loaded & {"sqlalchemy", "numba", "numpy", "ortools", "alembic", "fastapi"} == {
        "sqlalchemy"
    }


@pytest.mark.parametrize(("flags", "has_bar"), [((), True), (("--quiet",), False)])
@pytest.mark.linux
def test_a_terminal_gets_a_progress_bar(file_pool, flags, has_bar):
    screen, terminal = os.openpty()
    arguments = ("verify", "--json", "--jobs", 1, "--db", file_pool, *flags)
    ran = finish(start(*arguments, stderr=terminal, env=os.environ | {"TERM": "xterm"}))
    os.write(terminal, b".")
    assert (b"Verifying" in os.read(screen, 10_000)) == has_bar
    assert json.loads(ran.out)["checked"] == 60
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    "command",
    [
        "export",
        "fetch --count 60",
        "stats",
        pytest.param("export --output /dev/stdout", marks=pytest.mark.linux),
        "fetch --help",
    ],
)
def test_a_closed_pipe_ends_quietly(file_pool, command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = finish(start(*command.split(), "--db", file_pool, stdout=writer))
    os.close(writer)
    assert (ran.code, ran.err) == (141, "")


def test_a_terminal_without_unicode_still_gets_a_picture(file_pool):
    ran = finish(start("fetch", "--db", file_pool, env=os.environ | {"PYTHONIOENCODING": "ascii"}))
    assert (ran.code, ran.out.count("##")) == (0, 13)


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.linux
def test_an_export_to_a_standard_stream_adds_only_the_deals(file_pool, tmp_path, stream):
    (path := tmp_path / "deals.jsonl").write_text("{}\n")
    with path.open("a") as file:
        arguments = ("export", "--output", f"/dev/{stream}", "--db", file_pool)
        assert finish(start(*arguments, **{stream: file})).code == 0
    assert len([json.loads(line) for line in path.read_text().splitlines()]) == 61


def test_game_numbers_as_pysolfc_shows_them(cli):
    numbered = ("--shuffle", "pysolfc", "--game", "wasp", "--jobs", 1, "--json")
    solved = cli("solve", "--numbers", "#ms24, 24, MS31999-32000, #ms100000, 100000", *numbered)
    cards = {record["number"]: record["cards"] for record in solved.records}
    assert list(cards) == ["24", "31999", "ms32000", "ms100000", "100000"]
    assert (cards["ms100000"][:8], cards["100000"][:8]) == ("5C QS 8C", "5C 2D 9H")
    assert cli("generate", "--seed", "#ms100000", "--count", 2, *numbered).code == 0
    assert cli("verify", "--deep", "--jobs", 1).code == 0
    cli("import", "-", "--db", "again.db", "--jobs", 1, stdin=cli("export").out)
    numbers = cli("export", "--format", "numbers", "--db", "again.db").out.split()
    assert [number[:7] for number in numbers] == ["ms10000"] * 2


def test_a_stream_of_verdicts_is_refused_before_it_is_read(tmp_path):
    (path := tmp_path / "deals.txt").write_text(WIN)
    for call in (
        lambda: dealpool.solve_file(tmp_path / "missing.txt"),
        lambda: dealpool.solve_file(path, "chess"),
        lambda: dealpool.solve_file(path, jobs=0),
        lambda: dealpool.solve_numbers("pysolfc", "1", jobs=0),
    ):
        with pytest.raises(dealpool.InputError):
            call()
    assert [decision.verdict for decision in dealpool.solve_file(path)] == ["win"]


@pytest.mark.parametrize("command", ["fetch", "hint", "verify --line deal"])
def test_a_game_that_contradicts_the_id_gets_a_note(cli, file_pool, monkeypatch, command):
    call = (*command.split(), ids_in(file_pool)[0], "--db", file_pool)
    plain, noted = cli(*call), cli(*call, "--game", "wasp")
    assert (noted.code, noted.out) == (plain.code, plain.out)
    assert "'wasp' is ignored" in noted.err
    monkeypatch.setenv("DEALPOOL_GAME", "wasp")
    assert cli(*call).err == cli(*call, "--game", "Scorpion").err == ""


def test_an_option_that_is_repeated_in_vain_gets_a_note(cli, file_pool):
    ran = cli("fetch", "--game", "wasp", "--game=scorpion", "--json", "--json", "--db", file_pool)
    assert (ran.record["game"], ran.err) == (
        "scorpion",
        "--game is given 2 times, and only the last counts.\n",
    )
    assert cli("tag", ran.record["id"], "--add", "a", "--add", "b", "--db", file_pool).err == ""


def test_no_option_is_hidden_from_the_manual():
    options = [option for _, command in commands() for option in command.params]
    assert options
    assert [option.name for option in options if getattr(option, "hidden", False)] == []
