import gzip
import io
import json
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from dealpool import InputError, NotFoundError, Pool
from dealpool.formats.bundle import BUNDLE_VERSION
from dealpool.shipping.kit import rules_scripts
from tests.releases.observing import missing
from tests.releases.storing import BUNDLED, bundle_folder
from tests.support import ids_in, set_par, sql

LABEL = 'été "1" \N{JOYSTICK}'
FIELDS = ("id", "game", "cards", "rating", "elo", "par", "fair")
RELEASES = sorted(Path(__file__).parents[1].glob("releases/bundle-*"))
# It prints each expression's value, or its error.
ASK = """import { readFileSync } from "node:fs";
import { Bundle } from "./dealpool.js";
const [text, questions] = JSON.parse(readFileSync(0, "utf8"));
const [bundle, json] = [new Bundle(text), JSON.parse(text)];
console.log(JSON.stringify(questions.map((question) => {
  try { return eval(question); } catch (error) { return `${error}`; }
})));"""


@pytest.fixture
def ask(tmp_path):
    """Evaluate JavaScript on a bundle, with only dealpool.js and what it imports."""
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    for name, script in rules_scripts().items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(script)
    (tmp_path / "ask.mjs").write_text(ASK)
    command = ["node", tmp_path / "ask.mjs"]
    return lambda text, *questions: json.loads(
        subprocess.check_output(command, input=json.dumps([text, questions]).encode())
    )


def bundle_of(pool, **options):
    pool.export(file := io.StringIO(), "bundle", **options)
    return file.getvalue()


def records(deals):
    easiest_first = sorted(deals, key=lambda deal: (deal.elo, deal.id))
    return [
        {name: getattr(deal, name) for name in FIELDS} | {"winRate": deal.win_rate}
        for deal in easiest_first
    ]


def test_the_kit_reads_each_deal_in_one_list(pool, db, ask):
    campaign = pool.tag(ids_in(db)[:5], add=LABEL)
    (retired,) = pool.retire(ids_in(db)[5])
    (day,) = pool.schedule("2099-03-01", 1, without_tag=LABEL, reserve=True).values()
    (hard,) = pool.schedule("2099-03-02", 1, difficulty="hard", without_tag=LABEL).values()
    rest = {*map(pool.get, ids_in(db))} - {*campaign, retired, day, hard}
    text = bundle_of(pool, campaign=LABEL)
    expected = {
        f"bundle.campaign('scorpion', {json.dumps(LABEL)})": records(campaign),
        "[bundle.daily('scorpion', '2099-03-01')]": records([day]),
        "[new Bundle(json).daily('Scorpion', '2099-03-02', 'hard')]": records([hard]),
        "bundle.daily('scorpion', '2099-03-02')": None,
        "bundle.deals('wasp', 'easy')": [],
        f"bundle.find('{retired.id}')": None,
        f"bundle.find('{day.id}').cards": day.cards,
        "[bundle.games, bundle.campaigns('scorpion')]": [["scorpion"], [LABEL]],
    }
    for level in ("easy", "medium", "hard", "expert"):
        deals = [deal for deal in rest if deal.difficulty == level]
        expected[f"bundle.deals('scorpion', '{level}')"] = records(deals)
    assert ask(text, *expected) == [*expected.values()]
    assert day.solution[:12] not in text


def test_levels_are_of_equal_size_by_elo(file_pool, ask, caplog):
    with Pool(file_pool) as pool:
        everything = records(pool.fetch_many(99))
        pool.generate(1, seed="ungraded", grade=False, jobs=1)
        sevenths, few = bundle_of(pool, levels=7), bundle_of(pool, levels=7, count=3, ramp=True)
        assert ask(bundle_of(pool), "bundle.deals('scorpion', 'ungraded').length") == [1]
    levels = ask(sevenths, *(f"bundle.deals('scorpion', {level})" for level in range(1, 8)))
    assert {*map(len, levels)} == {8, 9}
    assert [deal for level in levels for deal in level] == everything
    assert ask(few, "bundle.levels('scorpion')") == [["1", "2", "3"]]
    assert "Ungraded scorpion deals are in no level: 1" in caplog.text
    assert "only 3 of the 7 levels" in caplog.text


def test_the_same_pool_gives_the_same_few_bytes(pool, db, tmp_path):
    pool.tag(ids_in(db)[:3], add=["a", "b"])
    pool.schedule("2099-01-01", 5, without_tag="a")
    pool.copy(tmp_path / "copy.db")
    with Pool(tmp_path / "copy.db") as copy:
        text = bundle_of(copy, campaign=["b", "a"])
    assert text == bundle_of(pool, campaign=["a", "b"])
    assert len(gzip.compress(text.encode())) <= 70 * 60


def test_a_damaged_or_newer_bundle_is_refused(file_pool, ask):
    with Pool(file_pool) as pool:
        text = bundle_of(pool)
    refusals = {
        "new Bundle(text.slice(0, -9))": "cut short",
        "new Bundle(text.replace(/([a-z])([A-Z])/, '$2$1'))": "damaged or was edited",
        "new Bundle({ ...json, lists: json.lists.slice(1) })": "damaged or was edited",
        "new Bundle({ ...json, lists: undefined })": "damaged or was edited",
        "new Bundle({ ...json, format_version: 2 })": "newer than this kit's 1",
        "new Bundle(null)": "not a bundle",
        "new Bundle({ games: {} })": "not a bundle",
        "bundle.daily('scorpion', '2027-02-30')": "A date is text",
        "bundle.daily('scorpion', new Date())": "A date is text",
    }
    for answer, words in zip(ask(text, *refusals), refusals.values(), strict=True):
        assert words in answer
    resaved = "new Bundle('\\ufeff' + JSON.stringify(json, null, 2)).games"
    assert ask(text, resaved) == [["scorpion"]]


@pytest.mark.parametrize(
    ("form", "options", "error", "words"),
    [
        ("bundle", {"levels": 1}, InputError, "from 2 to 20"),
        ("bundle", {"levels": 21}, InputError, "from 2 to 20"),
        ("csv", {"levels": 5}, InputError, "only for --format bundle or site"),
        ("bundle", {"campaign": "typo"}, NotFoundError, "tagged 'typo'"),
        ("site", {"game": "wasp"}, NotFoundError, "no wasp deal"),
    ],
)
def test_a_wrong_request_writes_nothing(file_pool, tmp_path, form, options, error, words):
    with Pool(file_pool) as pool, pytest.raises(error, match=words):
        pool.export(tmp_path / "out", form, **options)
    assert not (tmp_path / "out").exists()


def test_a_deal_that_an_audit_set_aside_is_in_no_list(file_pool):
    with Pool(file_pool) as pool:
        (day,) = pool.schedule("2020-01-01", 1).values()
        sql(file_pool, "UPDATE deals SET retired = 1, fault = 'x' WHERE id = :id", id=day.id)
        assert day.id not in bundle_of(pool)


def test_the_current_format_has_its_recording():
    assert bundle_folder(BUNDLE_VERSION) in RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_bundle_of_every_release_opens_whole(release, ask):
    expected = json.loads((release / "contents.json").read_text())
    assert expected.keys() >= {*BUNDLED}
    seen = ask((release / "bundle.json").read_text(), *expected)
    assert list(missing([*expected.values()], seen)) == []  # A deal may have gained fields.


def test_solutions_are_carried_and_change_nothing_that_the_kit_reads(pool, ask):
    pool.schedule("2090-01-01", 2)
    with_par = set_par(pool, pool.fetch())
    plain, text = bundle_of(pool), bundle_of(pool, solutions=True)
    *lists, (game, kind, _, rows) = json.loads(text)["lists"]
    assert (lists, game, kind) == (json.loads(plain)["lists"], "scorpion", "solutions")
    deals = [pool.get(row[0]) for row in rows]
    assert rows == [[deal.id, deal.solution, deal.par_solution] for deal in deals]
    assert (len({*deals}), with_par in deals) == (60, True)
    questions = "bundle.deals('scorpion')", f"bundle.find('{with_par.id}')", "bundle.games"
    assert ask(text, *questions) == ask(plain, *questions)
    with pytest.raises(InputError, match="only for --format bundle"):
        pool.export(io.StringIO(), "csv", solutions=True)


def test_a_levels_deals_are_the_callers_to_change(pool, ask):
    every = "bundle.deals('scorpion')"
    spoil = "Object.assign(bundle.deals('scorpion').reverse()[0], { cards: '' }).cards"
    first, spoiled, again = ask(bundle_of(pool), every, spoil, every)
    assert (len(first), spoiled, again) == (60, "", first)


def test_an_export_takes_several_games(file_pool, cli, tmp_path):
    with Pool(file_pool) as pool:
        for game in ("wasp", "wasp-stay"):
            pool.generate(4, game, seed=1, jobs=1)
        for game in ("wasp", "wasp-stay", "scorpion"):
            pool.tag(pool.fetch(game).id, add="spring")
            pool.schedule("2090-01-01", 1, game)
    two = ("export", "--db", file_pool, "--game", "wasp", "--game", "wasp-stay")
    assert sorted(row["game"] for row in cli(*two).records) == ["wasp"] * 4 + ["wasp-stay"] * 4
    lists = cli(*two, "--format", "bundle", "--campaign", "spring").record["lists"]
    kinds = ("level", "campaign", "calendar")
    assert {tuple(each[:2]) for each in lists} == {*product(("wasp", "wasp-stay"), kinds)}
    cli(*two, "--format", "static", "--output", "out")
    assert {*json.loads((tmp_path / "out/index.json").read_bytes())["games"]} == {
        "wasp",
        "wasp-stay",
    }
    assert cli(*two, "--game", "golf").is_one_sentence(1, "no golf deal")
