"""Editing the calendar."""

import datetime as dt
import io
import json

import pytest

from dealpool import InputError, NotFoundError, Pool
from dealpool.deals import dates
from tests.support import dump, ids_in

MONDAY = dt.date(2040, 1, 2)
EVERY = 1_000


def test_each_week_rises(pool):
    elos = [deal.elo for deal in pool.schedule(MONDAY, 21, ramp=True).values()]
    for week in (elos[:7], elos[7:14], elos[14:]):
        assert week == sorted(week)
        assert week[0] < week[-1]


def test_a_reserved_deal_is_not_drawn_until_its_date(pool, monkeypatch):
    reserved = [deal.id for deal in pool.schedule(MONDAY, 55, reserve=True).values()]
    for how in ({}, {"after": "0"}, {"ramp": True}, {"rating": "0-100"}):
        assert len({deal.id for deal in pool.fetch_many(EVERY, **how)} - {*reserved}) == 5
        assert len(pool.fetch_many(EVERY, **how)) == 5
    assert not {pool.fetch().id for _ in range(30)} & {*reserved}
    monkeypatch.setattr(dates, "now", lambda: dt.datetime(2040, 1, 2, 1, tzinfo=dt.UTC))
    assert {deal.id for deal in pool.fetch_many(EVERY)} & {*reserved} == {reserved[0]}


def test_repeats_are_noted_or_refused(pool, db, caplog):
    before = dump(db)
    with pytest.raises(NotFoundError, match="5 of these days would repeat"):
        pool.schedule(MONDAY, 65, no_repeats=True)
    assert dump(db) == before
    pool.schedule(MONDAY, 65)
    assert "5 of these days repeat" in caplog.text
    pool.schedule("2041-01-01", set=pool.daily(date=MONDAY).id)
    assert "on 3 dates" in caplog.text


def test_a_date_is_pinned_listed_and_cleared(pool):
    week = pool.schedule(MONDAY, 7, difficulty="easy")
    expert = pool.fetch(difficulty="expert")
    pool.schedule(MONDAY, difficulty="easy", set=expert.id)
    pool.grade(regrade=True, jobs=1)
    assert pool.schedule(difficulty="easy", list=True) == week | {MONDAY: expert}
    (calendar,) = pool.stats().games[0].calendars
    easy = pool.stats().games[0].levels["easy"]
    assert (calendar.last_date, calendar.unused) == ("2040-01-08", easy - 6)
    assert len(pool.schedule(MONDAY, 3, difficulty="easy", clear=True)) == 3
    assert list(pool.schedule(difficulty="easy", list=True)) == list(week)[3:]


def test_a_date_that_has_begun_cannot_change(pool):
    today = pool.daily()
    other = pool.fetch(after=today.id)
    for change in ({"set": other.id}, {"clear": True}):
        with pytest.raises(InputError, match="has begun"):
            pool.schedule("today", **change)
    assert pool.daily() == today


def test_a_retired_deal_is_replaced_by_one_of_the_same_kind(pool):
    (first,) = pool.schedule(MONDAY, 1, rating="60-100", reserve=True).values()
    pool.retire(first.id)
    second = pool.daily(date=MONDAY)
    assert second.id != first.id
    assert second.rating >= 60
    assert second not in pool.fetch_many(EVERY)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--list --clear", "cannot go with"),
        ("--from today --clear --fair", "cannot go with"),
        ("--from today --days 3 --set 06me4fw3r04pz", "--days"),
        ("--from today", "--days"),
        ("--days 3", "--from"),
    ],
)
def test_flags_that_make_no_sense_are_refused(cli, file_pool, flags, cause):
    assert cli("schedule", "--db", file_pool, *flags.split()).is_one_sentence(2, cause)


def test_no_other_calendar_takes_a_reserved_deal_before_its_date(pool, caplog):
    reserved = {deal.id for deal in pool.schedule(MONDAY, 20, reserve=True).values()}
    for start, ramp in (("2039-01-01", False), ("2039-06-01", True)):
        earlier = pool.schedule(start, 60, difficulty="easy", ramp=ramp)
        assert not {deal.id for deal in earlier.values()} & reserved
    assert "another calendar" not in caplog.text
    pool.schedule("2038-01-01", difficulty="easy", set=min(reserved))
    assert f"shows before their date: 1, such as {min(reserved)}" in caplog.text


def test_exports_for_play_leave_reserved_deals_to_their_dates(file_pool, tmp_path):
    def in_shards():
        pool.export(tmp_path / "site", "static")
        shards = (tmp_path / "site").glob("scorpion/*/*.json")
        return {deal["id"] for shard in shards for deal in json.loads(shard.read_text())}

    with Pool(file_pool) as pool:
        reserved = {deal.id for deal in pool.schedule(MONDAY, 55, reserve=True).values()}
        assert in_shards() == {*ids_in(file_pool)} - reserved
        pool.schedule(MONDAY, 60, reserve=True)
        assert in_shards() == set()
        assert len([*(tmp_path / "site").glob("scorpion/daily/any/*")]) == 60
        pool.generate(3, "wasp", shuffle="pysolfc", seed=1, grade=False, jobs=1)
        pool.schedule(MONDAY, 1, "wasp", reserve=True)
        assert pool.export(io.StringIO(), "numbers") == 2


def test_a_pool_whose_deals_are_all_reserved_says_so(pool):
    pool.schedule(MONDAY, 60, reserve=True)
    for ask in (pool.fetch, pool.daily, lambda: pool.fetch_many(3, ramp=True)):
        with pytest.raises(NotFoundError, match=r"\(60\) are reserved"):
            ask()


def test_a_replacement_that_repeats_or_misses_the_filter_is_noted(pool, caplog):
    calendar = pool.schedule(MONDAY, 60, no_repeats=True)
    pool.retire(calendar[MONDAY].id)
    assert f"{MONDAY} now repeats one" in caplog.text
    pool.schedule(MONDAY, 60, clear=True)
    (only,) = pool.tag(pool.fetch(difficulty="easy").id, add="only")
    pool.schedule(MONDAY, 1, difficulty="easy", tag="only")
    pool.retire(only.id)
    assert f"{MONDAY} gets any easy scorpion deal" in caplog.text


def test_fixed_dates_that_do_not_meet_a_request_are_noted(pool, caplog):
    pool.schedule(MONDAY, 3, rating="0-30")
    pool.schedule(MONDAY, 4, rating="0-40", no_repeats=True)
    assert caplog.text == ""
    pool.schedule(MONDAY, 5, rating="41-100", ramp=True)
    for what in ("the filter", "--ramp"):
        assert f"Despite {what}, each of 4 dates from {MONDAY} keeps" in caplog.text


def test_a_request_for_a_game_that_the_pool_lacks_names_those_it_has(pool):
    for ask in (pool.fetch, pool.daily, lambda game: pool.daily(game, date=MONDAY)):
        with pytest.raises(NotFoundError, match=r"a game that it has \(scorpion\)"):
            ask("wasp")
