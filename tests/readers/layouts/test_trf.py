import pytest

import batch
from tests.readers.reading import Read

DAY = ["042 2026/03/14", "052 2026/03/14"]


def player(number, name, rating, points, *rounds, code="001"):
    start = f"{code} {number:4} m    {name:33} {rating:>4} ENG {'':22} {points:4.1f} {number:4}"
    return start + "".join(f"{cell:>10}" for cell in rounds)


def questions(*arguments, **options):
    return (
        batch.check(*arguments, **options)
        .query("level != 'note' and code != 'nobody-rated'")["code"]
        .tolist()
    )


def long_match(write, dates):
    players = (
        player(1, "Ames", 1900, 3, "2 w 1", "2 b 1", "2 w 1"),
        player(2, "Bose", 1800, 0, "1 b 0", "1 w 0", "1 b 0"),
    )
    return write("event.trf", "042 2026/01/10", "052 2026/03/14", f"{'132':91}{dates}", *players)


@pytest.mark.parametrize("dates", ["26/01/10  26/02/14  26/03/14", "10.01.26  14.02.26  14.03.26"])
def test_the_rounds_of_a_long_event_have_their_own_dates(write, dates):
    days = batch.rate(long_match(write, dates)).games["date"].astype(str).tolist()
    assert days == ["2026-01-10", "2026-02-14", "2026-03-14"]


def test_round_dates_outside_the_event_are_not_believed(write):
    event = long_match(write, "01/01/10  01/02/14  01/03/14")
    read = Read(event.read_bytes())
    assert (set(read.days), read.doubts) == ({"2026-03-14"}, [("bad-date", "")])


def test_a_national_rating_stands_in_except_under_fides_rules(write):
    players = player(1, "Ames", 1900, 1, "2 w 1"), player(2, "Bose", "", 0, "1 b 0")
    national = player(1, "Ames", 2000, 0, code="ENG"), player(2, "Bose", 1400, 0, code="ENG")
    event = write("event.trf", *DAY, "172 ENG FIDON", *players, *national)
    assert batch.rate(event).changes["old_rating"].tolist() == [1900, 1400]
    assert batch.rate(event, rules="fide").changes["status"].tolist() == ["established", "unrated"]


@pytest.mark.parametrize("mode", ["simultaneous", "sequential"])
@pytest.mark.parametrize(("sign", "points", "changes"), [("=", 0.5, [0, -10]), ("0", 0, [-10, -10])])
def test_an_arbiters_result_is_rated_as_it_stands(elobatch, write, mode, sign, points, changes):
    event = write(
        "event.trf", *DAY, player(1, "Ames", 1800, points, f"2 b {sign}"), player(2, "Bose", 1800, 0, "1 w 0")
    )
    rows = elobatch("rate", event, "--mode", mode, "--guess", "--write", "none", "--format", "csv").rows
    assert [float(row["change"]) for row in rows] == changes
    assert questions(event) == ["unequal-result"]


def test_more_than_a_point_from_one_game_is_an_error(write):
    event = write(
        "event.trf", *DAY, player(1, "Ames", 1800, 1, "2 b 1"), player(2, "Bose", 1800, 0.5, "1 w =")
    )
    assert questions(event) == ["not-mirrored"]


@pytest.mark.parametrize(("total", "expected"), [(6, []), (8, ["points-differ"])])
def test_totals_follow_the_events_scoring(write, total, expected):
    players = (
        player(1, "Ames", 1900, total, "2 w 1", "2 b =", "0000 - U"),
        player(2, "Bose", 1800, 1, "1 b 0", "1 w =", "0000 - Z"),
    )
    assert questions(write("event.trf", *DAY, "162  W 3.0    D 1.0    P 2.0", *players)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [("222 40/5400+30:1800+30", []), ("222 900+10", ["time-control"]), ("122 5 min", ["time-control"])],
)
def test_the_speed(write, line, expected):
    event = write(
        "event.trf", *DAY, line, player(1, "Ames", 1900, 1, "2 w 1"), player(2, "Bose", 1800, 0, "1 b 0")
    )
    assert questions(event, rules="fide") == expected


@pytest.mark.parametrize("start", [[], ["042 2026/01/10"]])
def test_with_no_last_day_the_rounds_date_the_event(write, start):
    players = player(1, "Ames", 1900, 2, "2 w 1", "2 b 1"), player(2, "Bose", 1800, 0, "1 b 0", "1 w 0")
    event = write("event.trf", *start, f"{'132':91}26/01/10  26/02/14", *players)
    assert batch.rate(event).games["date"].astype(str).tolist() == ["2026-01-10", "2026-02-14"]


@pytest.mark.parametrize("scoring", [["BBW  3.0", "BBD  1.0"], ["XXS WW=3 BW=3 WD=1 BD=1"]])
def test_the_pairing_engines_own_lines_of_scoring(write, scoring):
    players = player(1, "Ames", 1900, 4, "2 w 1", "2 b ="), player(2, "Bose", 1800, 1, "1 b 0", "1 w =")
    assert questions(write("event.trf", *DAY, *scoring, *players)) == []
