"""A daily deal stays secret until its date, unless the user says otherwise."""

import datetime as dt
import io
import json

import pytest

from dealpool import Pool
from dealpool.deals import dates
from dealpool.deals.labels import BUILT_IN_LABELS
from dealpool.families import every_label
from tests.support import ids_in

FUTURE = dt.date(2099, 1, 1)


@pytest.fixture
def studio(file_pool):
    with Pool(file_pool) as pool:
        yield pool


def ids_of(deals):
    return {deal.id for deal in deals}


def exported(pool, **options):
    pool.export(file := io.StringIO(), **options)
    return {json.loads(row)["id"] for row in file.getvalue().splitlines()}


@pytest.mark.parametrize(("flags", "offered"), [((), 39), (("--no-reserve",), 60)])
def test_a_schedule_reserves_its_deals(cli, file_pool, flags, offered):
    common = ("--db", file_pool, "--json")
    days = cli("schedule", "--from", FUTURE, "--days", 20, *flags, *common).records
    other = min({*ids_in(file_pool)} - {day["id"] for day in days})
    assert cli("schedule", "--from", "2099-06-01", "--set", other, *flags, *common).code == 0
    assert len(cli("fetch", "--count", 100, *common).records) == offered


def test_a_level_that_is_left_with_nothing_to_draw_is_named(pool, caplog):
    easy = len(pool.fetch_many(99, difficulty="easy"))
    pool.schedule(FUTURE, easy - 1, difficulty="easy")
    assert caplog.messages == []
    pool.schedule(FUTURE, easy, difficulty="easy")
    (note,) = caplog.messages
    assert "Every easy scorpion deal is now reserved" in note


@pytest.mark.parametrize("ramp", [False, True])
def test_labelled_deals_are_scheduled_last(pool, ramp):
    campaign = ids_of(pool.fetch_many(60, ramp=True)[::2])
    pool.tag(campaign, add="spring")
    assert not ids_of(pool.schedule(FUTURE, 21, ramp=ramp).values()) & campaign
    pool.retire(pool.daily(date=FUTURE).id)
    assert ramp or pool.daily(date=FUTURE).id not in campaign
    assert len(ids_of(pool.schedule(FUTURE, 59).values())) == 59


def test_a_label_that_was_asked_for_or_proven_claims_no_deal(studio):
    assert {*BUILT_IN_LABELS} == {*every_label()}
    studio.detect("early-stock", jobs=1)
    proven = ids_of(studio.fetch_many(99, tag="early-stock"))
    studio.tag(ids_of(studio.fetch_many(99)), add="daily")
    studio.tag(ids_of(studio.fetch_many(99)) - proven, add="spring")
    assert ids_of(studio.schedule(FUTURE, len(proven), tag="daily").values()) == proven


def test_a_sample_has_no_reserved_deal_and_a_whole_export_has_all(pool, db):
    days = pool.schedule(FUTURE, 20)
    assert exported(pool, count=59) == {*ids_in(db)} - ids_of(days.values())
    assert exported(pool) == {*ids_in(db)}
    later = ids_of(deal for date, deal in days.items() if date > FUTURE)
    assert exported(pool, until=FUTURE) == {*ids_in(db)} - later


@pytest.mark.parametrize("reserve", [True, False])
def test_a_static_export_has_no_future_deals_solution(studio, tmp_path, reserve):
    today = dates.now().date()
    days = studio.schedule("yesterday", 9, reserve=reserve)
    studio.schedule(FUTURE, set=days[min(days)].id, difficulty="easy", reserve=reserve)
    studio.export(site := tmp_path / "site", "static")
    text = "".join(path.read_text() for path in site.rglob("*.json"))
    assert [date for date, deal in days.items() if deal.solution in text] == [today]
    assert all(deal.cards in text for deal in days.values())


@pytest.mark.parametrize("form", ["jsonl", "csv", "static", "bundle"])
def test_an_export_counts_the_future_dates_that_it_holds(cli, studio, file_pool, tmp_path, form):
    days = studio.schedule("yesterday", 12)
    for until, public in ((None, 10), (sorted(days)[4], 3), ("today", 0)):
        cut = ("--until", until) if until else ()
        ran = cli("export", "--db", file_pool, "--format", form, "--output", "out", *cut)
        assert f" {public} future dates" in ran.err if public else ran.err == ""
        files = [tmp_path / "out", *(tmp_path / "out").rglob("*.json")]
        text = "".join(path.read_text() for path in files if path.is_file())
        assert sum(deal.id in text for deal in days.values()) == 2 + public


def test_a_list_of_numbers_counts_the_future_dates_that_it_holds(studio, caplog):
    studio.generate(5, "wasp", shuffle="pysolfc", jobs=1)
    studio.schedule(FUTURE, 2, "wasp", reserve=False)
    assert studio.export(io.StringIO(), "numbers", until=FUTURE) == 4
    assert "1 future date," in caplog.text
