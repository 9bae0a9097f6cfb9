"""A user's rules go wherever their deals go, and a name means one set of rules."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import dealpool
from dealpool import InputError, NotFoundError, Pool, PoolError
from dealpool.families.general import calibrating
from dealpool.games import BASE_GAMES, parse_game
from dealpool.jobs import generating
from tests.support import restore, sql

NAME = "acme.cells"
TITLE = "=1+1;=2, <b>é</b>"
RULES = f'name = "{NAME}"\ntitle = "{TITLE}"\nlike = "freecell"\nsuits = "HS"\n' + (
    "[columns]\nheights = [6, 5, 5, 5, 5]\nface_down = [0, 0, 0, 0, 0]\n[cells]\ncount = 3\n"
)
HOPELESS = {
    "name": "acme.hopeless",
    "columns": {"heights": [52], "build": "suit", "carry": "one", "spaces": "none"},
}


def written(folder, text=RULES, name="rules.toml"):
    (path := folder / name).write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The path of a pool with four graded deals of the game, and one of Scorpion."""
    folder = tmp_path_factory.mktemp("own")
    with Pool(folder / "pool.db", create=True) as pool:
        pool.generate(4, written(folder), seed=1, jobs=2)
        pool.generate(1, "scorpion", seed=1, jobs=1)
    return folder / "pool.db"


@pytest.fixture
def no_fitting(source, monkeypatch):
    def refuse(*_):
        raise AssertionError("The game was fitted.")

    monkeypatch.setattr(calibrating, "fit", refuse)


@pytest.fixture
def own(source, db, no_fitting):
    with Pool(source) as pool:
        pool.copy(db)
    with Pool(db) as pool:
        yield pool


@pytest.fixture
def other(tmp_path):
    """A rules file with other rules under the same name."""
    return written(tmp_path, RULES.replace("count = 3", "count = 4"), "other.toml")


def exported(pool, form="jsonl"):
    pool.export(text := io.StringIO(), form)
    return text.getvalue()


def imported(pool, text, **options):
    return pool.import_file(io.BytesIO(text.encode()), jobs=1, **options)


def test_a_pool_knows_the_name_in_every_call(own):
    assert own.games()[-1] == dealpool.ListedGame(NAME, TITLE, [])
    assert own.generate(1, NAME.upper(), seed=2, jobs=1).added == 1
    deal = own.fetch(NAME, rating="0-100")
    assert dealpool.replay(deal.cards, deal.solution, own.rules(NAME)).won
    assert own.grade(game=NAME, regrade=True, jobs=1) == dealpool.Tagged(5, 0, 0)
    assert own.detect("fair", game=NAME, jobs=1).changed == 5
    assert own.detect("par", deal.id, jobs=1).changed == 1
    own.add_result(deal.id, True)
    assert [fitted.game for fitted in own.fit_results(relevel=True)] == [NAME]
    (dated,) = own.schedule("2099-01-01", 1, NAME, rating="0-100").values()
    own.retire(dated.id)
    assert own.daily(NAME, date="2099-01-01").id != dated.id
    assert (own.stats(NAME).deals, len(own.runs(NAME))) == (4, 2)
    audit = own.verify(deep=True, jobs=1)
    assert (audit.checked, audit.faults) == (6, [])


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_any_row_of_an_export_brings_the_rules_and_the_fit(source, no_fitting, db, form):
    with Pool(source) as pool:
        text, rules = exported(pool, form), pool.rules(NAME)
    lines = text.splitlines(keepends=True)
    last = [line for line in lines if NAME in line][-1]
    with Pool(db, create=True) as pool:
        assert imported(pool, lines[0] * (form == "csv") + last).added == 1
        assert pool.rules(NAME) == rules
        assert pool.grade(regrade=True, jobs=1).changed == 0
        assert imported(pool, text).added == 4
        assert exported(pool, form) == text
    verdicts = dealpool.solve_file(io.BytesIO(text.encode()), jobs=1)
    assert [decision.verdict for decision in verdicts] == ["win"] * 5


def test_no_part_of_a_title_starts_a_cell(source):
    with Pool(source) as pool:
        text = exported(pool, "csv")
    for separator in ",;":
        cells = [cell for line in text.splitlines() for cell in line.split(separator)]
        assert not [cell for cell in cells if cell.strip('" ').startswith(("=", "<"))]
    rules = {row["rules"] for row in csv.DictReader(io.StringIO(text))} - {""}
    assert [json.loads(each)["title"] for each in rules] == [TITLE]


def test_a_row_may_name_a_game_of_the_pool(own):
    row = json.dumps({"game": NAME, "cards": own.fetch(NAME).cards})
    assert imported(own, f"{row}\n{row}").duplicate == 2


def test_a_sync_brings_the_rules_even_to_an_older_pool(source, no_fitting, db):
    restore(db, Path(__file__).parents[1] / "releases" / "schema-0004-format-1")
    with Pool(source) as pool, Pool(db) as target:
        assert len(target.games()) == len(BASE_GAMES)
        assert pool.sync(db).added == 5
        assert target.rules(NAME) == pool.rules(NAME)
        assert target.grade(game=NAME, regrade=True, jobs=1) == dealpool.Tagged(4, 0, 0)


def test_other_rules_under_a_name_are_refused_and_each_pool_keeps_its_own(own, other, tmp_path, db):
    before, differs = exported(own), "other rules under the name acme.cells.*cells.count"
    with Pool(tmp_path / "second.db", create=True) as second:
        second.generate(2, other, seed=5, grade=False, jobs=1)
        assert [pool.rules(NAME)["cells"]["count"] for pool in (own, second)] == [3, 4]
        assert second.verify(jobs=1).faults == own.verify(jobs=1).faults == []
        for dry_run in (True, False):
            with pytest.raises(InputError, match=differs):
                second.sync(db, dry_run=dry_run)
        foreign = exported(second)
    for call in (own.fetch, own.stats, lambda game: own.generate(1, game)):
        with pytest.raises(InputError, match=differs):
            call(other)
    with pytest.raises(InputError, match=r"stock\.when"):
        own.generate(1, parse_game("scorpion").but(stock={"when": "stuck"}))
    problems = [rejection.problem for rejection in imported(own, foreign).rejections]
    assert ["cells.count" in problem for problem in problems] == [True, True]
    assert exported(own) == before
    with Pool(tmp_path / "third.db", create=True) as third:
        summary = imported(third, before + foreign)
    assert (summary.added, summary.rejected) == (5, 2)


def test_a_game_is_fitted_once_and_only_to_be_graded(source, tmp_path, monkeypatch):
    with Pool(source) as pool:
        deal = pool.fetch(NAME)
    fit, calls = calibrating.Fit.of(json.loads(deal.own_game.fit)), []
    monkeypatch.setattr(calibrating, "fit", lambda game: calls.append(game) or fit)
    rules = written(tmp_path)
    assert dealpool.solve(deal.cards, rules).verdict == "win"
    assert dealpool.hint(deal.cards, "", rules).verdict == "win"
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.generate(2, rules, seed=9, grade=False, jobs=1)
        imported(pool, deal.cards, game=NAME, grade=False)
        pool.verify(deep=True, jobs=1)
        assert not calls
        assert pool.grade(jobs=1).changed == 3
        pool.generate(1, rules, seed=9, jobs=1)
        assert pool.get(deal.id).rating == deal.rating
    assert len(calls) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"title": "\x1b[2J"},
        {"name": "acme.else"},
        {"cells": {"count": 10**9}},
        {"columns": {"heights": [[[]]]}},
    ],
    ids=str,
)
def test_a_strangers_rules_are_checked(own, db, tmp_path, change):
    rules, deal = own.rules(NAME) | change, own.fetch(NAME)
    with Pool(tmp_path / "new.db", create=True) as new:
        summary = imported(new, json.dumps({"game": NAME, "cards": deal.cards, "rules": rules}))
        assert (summary.rejected, len(new.games())) == (1, len(BASE_GAMES))
    sql(db, "UPDATE dealpool_games SET rules = :rules", rules=json.dumps(rules))
    assert len(own.games()) == len(BASE_GAMES)
    for call in (
        lambda: own.fetch(NAME),
        own.get(deal.id).record,
        lambda: own.sync(tmp_path / "a"),
    ):
        with pytest.raises(PoolError, match="damaged") as error:
            call()
        assert "\x1b" not in str(error.value)
    audit = own.verify(repair=True, jobs=1)
    assert (audit.checked, len(audit.unchecked), audit.retired) == (1, 4, [])


def test_a_damaged_name_is_mended(own, db):
    deal = own.fetch(NAME)
    sql(db, "UPDATE deals SET game = 'acme.sells' WHERE id = :id", id=deal.id)
    assert own.verify(repair=True, jobs=1).mended == [deal.id]
    assert own.get(deal.id) == deal


def test_a_game_that_is_never_won_stops_and_does_not_take_its_name(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(generating, "_TO_GIVE_UP", generating._Sample(20_000, 20_000, 0))
    with Pool(tmp_path / "pool.db", create=True) as pool:
        with pytest.raises(NotFoundError, match=r"Not one of [\d,]+ shuffles of acme\.hopeless"):
            pool.generate(1, HOPELESS, grade=False, jobs=1)
        assert caplog.text.count("Fewer than 1 in 200 shuffles of acme.hopeless") == 1
        assert (pool.runs(), len(pool.games())) == ([], len(BASE_GAMES))


def test_a_census_does_not_go_on_under_edited_rules(tmp_path, other):
    options = {"seed": 1, "jobs": 1, "checkpoint": tmp_path / "census.json"}
    assert dealpool.census(5, written(tmp_path), **options).game == NAME
    with pytest.raises(InputError, match="whose game is"):
        dealpool.census(9, other, **options)


def test_a_static_export_has_the_rules(own, tmp_path):
    for _ in range(2):
        own.export(tmp_path / "static", "static")
    games = json.loads((tmp_path / "static" / "index.json").read_text())["games"]
    assert [games[name].get("rules") for name in (NAME, "scorpion")] == [own.rules(NAME), None]


def test_the_service_knows_the_pools_games_and_reads_no_file(own, tmp_path):
    deal = own.fetch(NAME)
    with TestClient(dealpool.create_app(own)) as client:
        assert client.get("/v1/games").json()["games"][-1]["title"] == TITLE
        assert client.get("/v1/about").json()["games"][-1] == NAME
        for name in (NAME, "wasp-stay"):
            assert client.get(f"/v1/games/{name}").json() == own.rules(name)
        for name in ("acme.none", "a.b%00", "nothing"):
            assert client.get(f"/v1/games/{name}").status_code == 404
        for route in ("deals/random", "daily", "deals"):
            assert NAME in client.get(f"/v1/{route}", params={"game": NAME}).text
            by_file = client.get(f"/v1/{route}", params={"game": str(written(tmp_path))})
            assert by_file.status_code == 422
        played = {"line": deal.solution}
        assert client.post(f"/v1/deals/{deal.id}/replay", json=played).json()["won"]
        assert client.post(f"/v1/deals/{deal.id}/hint", json={"line": ""}).json()["move"]
        assert client.post("/v1/hint", json={"game": NAME, "position": deal.cards}).json()["move"]


def test_the_commands_take_a_file_and_then_the_name(cli, tmp_path, monkeypatch):
    assert len(cli("games", "--json").out.splitlines()) == len(BASE_GAMES)
    assert cli("games", "--db", "missing.db").code == 2
    assert not [*tmp_path.iterdir()]
    assert "try klondike1 or klondike3" in cli("games", "klondike").err
    assert "try freecell" in cli("games", "free cell").err
    written(tmp_path)
    assert (
        cli("generate", "--game", "rules.toml", "--count", 1, "--no-grade", "--jobs", 1).code == 0
    )
    deal = json.loads(cli("fetch", "--game", NAME, "--solution", "--json").out)
    assert TITLE in cli("games").out
    printed = written(tmp_path, cli("games", NAME).out, "printed.toml")
    assert parse_game(printed) == parse_game(tmp_path / "rules.toml")
    monkeypatch.setenv("DEALPOOL_GAME", "printed.toml")
    assert deal["id"] in cli("fetch").out
    assert "win" in cli("solve", "--jobs", 1, stdin=deal["cards"]).out
    assert "Still winnable" in cli("hint", deal["id"]).out
    assert "Still winnable" in cli("hint", "--game", NAME, "--cards", deal["cards"]).out
    assert cli("verify", deal["id"], "--line", deal["solution"]).code == 0
    assert cli("tag", deal["id"], "--game", NAME, "--add", "first").code == 0


def test_solve_explains_a_loss_and_an_undecided_deal(cli, source, tmp_path):
    with Pool(source) as pool:
        cards = pool.fetch(NAME, after="0").cards
    options = ("--game", written(tmp_path), "--jobs", 1)
    assert "unknown  Undecided" in cli("solve", *options, "--budget", 1e-9, stdin=cards).out
    kings_on_top = " ".join(rank + suit for suit in "CDHS" for rank in "A23456789TJQK")
    decision = dealpool.solve(kings_on_top, HOPELESS)
    assert (decision.verdict, bool(decision.reason)) == ("loss", True)


@pytest.mark.parametrize(
    "command", [["fetch"], ["solve", "--shuffle", "pysolfc", "--numbers", "1"]]
)
def test_a_command_reads_only_the_rules_file_that_it_needs(source, command):
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, of: event == 'open' and print(of[0], file=sys.stderr))\n"
        "from dealpool_cli.main import main\nmain()"
    )
    where = ["--db", source] if command == ["fetch"] else ["--jobs", "1"]
    ran = subprocess.run(
        [sys.executable, "-c", script, *command, *where], capture_output=True, text=True, check=True
    )
    paths = map(Path, ran.stderr.splitlines())
    assert [
        path.name for path in paths if path.parent.name == "games" and path.suffix == ".toml"
    ] == ["scorpion.toml"]
