import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool import InputError
from dealpool.deals import dates


@pytest.mark.parametrize(
    "text",
    [
        "2027-04-23",
        " 2027/4/23 ",
        "20270423",
        "2027-04-23T00:00:00Z",
        "23/04/2027",
        "4/23/2027",
        "23.4.2027",
        "23 April 2027",
        "April 23rd, 2027",
        "Fri, 23 Apr 2027",
        "23-Apr-27",
        "2027 Apr 23",
        "4/23/27",
        "2027\u201304\u201323",
    ],
)
def test_dates_as_people_type_them(text):
    assert dates.parse_date(text) == dt.date(2027, 4, 23)


def test_a_year_first_date_is_never_ambiguous():
    assert dates.parse_date("2027/04/03") == dt.date(2027, 4, 3)
    assert dates.parse_date("04/04/2027") == dt.date(2027, 4, 4)


@pytest.mark.parametrize("text", ["03/04/2027", "3.4.2027", "03-04-27"])
def test_ambiguous_dates_are_refused_with_both_readings(text):
    with pytest.raises(InputError, match=r"ambiguous.*4 March 2027 or 3 April 2027"):
        dates.parse_date(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "soon",
        "April 3",
        "April 2027",
        "2027",
        "2027-13-01",
        "2027-02-30",
        "202743",
        "2027-12",
        "2027-123",
        "5 May 202",
    ],
)
def test_partial_or_impossible_dates_are_refused(text):
    with pytest.raises(InputError):
        dates.parse_date(text)


@given(st.text("0123456789/-.: +tzaprmon", max_size=24))
def test_any_text_is_a_date_or_an_input_error(text):
    try:
        date = dates.parse_date(text)
    except InputError:
        return
    assert dates.parse_date(str(date)) == date


@pytest.mark.parametrize(
    ("zone", "day"), [(None, 1), ("pacific/auckland", 2), ("UTC+13", 2), ("-11:00", 1)]
)
def test_today_depends_on_the_zone(monkeypatch, zone, day):
    monkeypatch.setattr(dates, "now", lambda: dt.datetime(2027, 1, 1, 11, 30, tzinfo=dt.UTC))
    assert dates.parse_date(None, zone) == dt.date(2027, 1, day)
    assert dates.parse_date("Tomorrow", zone) == dt.date(2027, 1, day + 1)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../etc", "+25", ""])
def test_unknown_zones(zone):
    with pytest.raises(InputError, match="no time zone"):
        dates.parse_timezone(zone)
