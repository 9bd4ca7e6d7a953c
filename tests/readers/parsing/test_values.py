import math
from datetime import date

import pytest

from batch.model.days import UNDATED
from batch.readers.parsing import values
from batch.readers.parsing.dates import date_in_name, dates_in, parse_date, parse_dates

MARCH_14 = date(2026, 3, 14).toordinal()


@pytest.mark.parametrize(
    "text",
    [
        "1980",
        " 1980.0",
        "1,980",
        "1.980",
        "1 980",
        "1980 F",
        "1980*",
        "(1980)",
        '="1980"',
        "1980-53",
        "1980 (prov)",
    ],
)
def test_ratings(text):
    rating, games = values.parse_rating(text)
    assert rating == 1980
    assert math.isnan(games)


@pytest.mark.parametrize(
    ("text", "both"), [("1641P17", (1641, 17)), ("1300/00", (1300, 0)), ("992/12", (992, 12))]
)
def test_ratings_with_their_games(text, both):
    assert values.parse_rating(text) == both


@pytest.mark.parametrize("text", ["", "0", "unr.", "UR", "nnnn", "-", "?", "Unrated"])
def test_unrated(text):
    assert values.parse_rating(text)[0] == 0


@pytest.mark.parametrize(
    "text", ["4001", "-5", "19800", "1.98", "about 1980", "inf", "#N/A", "#NV", "=SUM(A1)"]
)
def test_what_is_no_rating(text):
    assert values.parse_rating(text) is None


def test_the_highest_rating():
    assert values.parse_rating("4000")[0] == 4000


def test_totals():
    assert {values.parse_points(text) for text in ("7.5", "7,5", "7½", "7 ½", "7x")} == {7.5}


@pytest.mark.parametrize(
    ("text", "held"),
    [("5009197.0", "5009197"), ("5,009,197", "5009197"), ("100057D", "100057D"), ("'007", "007"), ("0", "")],
)
def test_ids(text, held):
    assert values.parse_id(text) == held


def test_years_of_birth():
    assert {values.parse_year(text) for text in ("1975.12.06", "1975", "1975.  .", "06/12/1975")} == {1975}
    assert math.isnan(values.parse_year("0000/00/00"))


@pytest.mark.parametrize(
    "text",
    "2026-03-14|2026/03/14|2026.03.14|14.03.2026|14. 03. 2026|14/3/26|14-Mar-26|March 14, 2026|14. März 2026"
    "|14 de marzo de 2026|Saturday, 14th March 2026|20260314|46095|2026-03-14T19:30:00".split("|"),
)
def test_dates(text):
    assert parse_date(text) == MARCH_14


def test_blank_and_impossible_dates():
    assert {parse_date(text) for text in ("", "????.??.??", "0000/00/00", "tbc")} == {UNDATED}
    assert {parse_date(text) for text in ("2026-02-30", "14-Mar", "soon", "14/14/2026")} == {None}


@pytest.mark.parametrize(
    ("texts", "order", "first", "doubted"),
    [
        (["03/04/2026", "14/04/2026"], None, date(2026, 4, 3), False),
        (["03/04/2026", "03/14/2026"], None, date(2026, 3, 4), False),
        (["03/04/2026"], None, date(2026, 4, 3), True),
        (["03.04.2026"], None, date(2026, 4, 3), False),
        (["03/04/2026"], "mdy", date(2026, 3, 4), False),
        (["26/03/04"], "ymd", date(2026, 3, 4), False),
    ],
)
def test_the_order_of_day_and_month(texts, order, first, doubted):
    dates = parse_dates(texts, order)
    assert (dates.days[0], bool(dates.doubt)) == (first.toordinal(), doubted)


def test_dates_in_text():
    assert dates_in("Open 2026, from 2026/03/14 to 15 March 2026") == ["2026/03/14", "15 March 2026"]


def test_dates_in_the_names_of_files():
    assert date_in_name("open-2026-03-14.csv") == date_in_name("20260314.csv") == (MARCH_14, False)
    assert date_in_name("2024-02 blitz.csv") == (date(2024, 2, 29).toordinal(), True)
    assert date_in_name("season 2025-26.csv") == (UNDATED, False)
