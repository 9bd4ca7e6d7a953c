"""Printed crosstables, TRF and PGN."""

import unicodedata

import pytest

from tests.readers.reading import FIXTURES, Read, fixture

AMES, BOSE, COLE, DUNN = "Ames, Jo", "Bose, Al", "Cole, Di", "Dunn, Ed"
TRF = (FIXTURES / "open.trf").read_text("utf-8")


def test_wintd():
    read = fixture("wintd.txt")
    eze, fox = "Eze, Flo", "Fox, Gus"
    assert read.played == [
        (AMES, DUNN, 1),
        (AMES, COLE, 1),
        (BOSE, DUNN, 1),
        (AMES, BOSE, 0.5),
        (eze, fox, 1),
    ]
    assert read.unrated == [
        ("bye", BOSE, 0.5),
        ("bye", COLE, 1),
        ("pending", COLE, 0),
        ("forfeit", eze, 1),
        ("bye", fox, 0),
    ]
    assert read.ratings == {AMES: 1900, BOSE: 1800, COLE: 0, DUNN: 1500, eze: 1300, fox: 900}
    assert (len(read.events), read.findings) == (2, [])


def test_swisssys():
    read = fixture("swisssys.txt")
    assert read.played[:3] == [
        ("Jo Ames", "Di Cole", 1),
        ("Jo Ames", "Al Bose", 0.5),
        ("Flo Eze", "Gus Fox", 1),
    ]
    assert (list(read.ratings.values()), read.findings) == ([1900, 1800, 0, 1300, 1200], [])


def test_vega():
    read = fixture("vega.txt")
    assert read.played == [("Ames,Jo", "Cole,Di", 1), ("Bose,Al", "Ames,Jo", 0.5)]
    assert (list(read.ratings.values()), read.findings) == ([2125, 1816, 0], [])


def test_swiss_perfect():
    read = fixture("swiss-perfect.txt")
    assert (read.played, read.doubts) == ([(AMES, COLE, 1), (AMES, BOSE, 0.5)], [])
    assert (read.entries.id[0], read.entries.fide_id[0], read.ratings[AMES]) == ("159", "2500035", 2200)


def test_the_us_chess_web_crosstable():
    read = fixture("us-chess-web.txt")
    assert (read.played, read.findings) == ([("DI COLE", "JO AMES", 0), ("JO AMES", "AL BOSE", 0.5)], [])
    assert (list(read.ratings.values()), read.entries.games[1]) == ([1900, 1641, 0], 17)
    assert (read.sections, read.days[0], read.entries.id[2]) == (["OPEN"], "2026-03-04", "12345680")


def test_the_us_chess_report():
    read = fixture("us-chess-report.txt")
    assert (read.played, read.findings) == ([("AMES, JO", "BOSE, AL", 1), ("EZE, FLO", "FOX, GUS", 0.5)], [])
    assert (read.sections, read.days) == (["OPEN", "RESERVE"], ["2026-03-04", "2026-02-25"])
    assert list(read.ratings.values()) == [1900, 992, 1300, 1200]


def test_printed_cells_with_spaces_and_a_shared_place():
    read = Read(
        "Rk. Name      Rtg   1.Rd   2.Rd   Pts.",
        " 1  Ames Jo   2200  3 w 1  2 b ½  1,5",
        " 2  Bose Al   1800  - - ½  1 w ½  1",
        "    Cole Di    900  1b0    - - 1  1",
    )
    assert read.played == [("Ames Jo", "Cole Di", 1), ("Bose Al", "Ames Jo", 0.5)]
    assert (list(read.ratings.values()), read.findings) == ([2200, 1800, 900], [])


def test_brackets_after_a_name_and_around_a_rating():
    read = Read("No. Name         Rate    1", " 1. Ames (2).... (1900)  W2", " 2. Bose, Al (1) (800)   L1")
    assert read.ratings == {"Ames": 1900, BOSE: 800}


def test_trf():
    read = fixture("open.trf")
    assert (read.played, read.unrated) == ([(AMES, BOSE, 1)], [("bye", AMES, 1), ("bye", BOSE, 0.5)])
    assert (read.ratings, read.entries.id.tolist()) == ({AMES: 2150, BOSE: 0}, ["400123", ""])
    assert (read.days, read.events[0].time_control, read.entries.birth_year[0]) == (
        ["2026-03-02"],
        "rapid",
        1990,
    )
    assert read.findings == []


@pytest.mark.parametrize(
    "field",
    [
        "Ames, Jo".ljust(31),
        "Ames, Jo".ljust(36),
        "Ames Has A Name That Is Much Too Long For It",
        "Иванов Иван".ljust(23),
        unicodedata.normalize("NFD", "Åbergé, Zoë".ljust(33)),
    ],
)
def test_a_trf_name_that_shifts_its_line(field):
    read = Read(TRF.replace(AMES.ljust(33), field, 1))
    assert (read.entries.rating[0], read.played[0][1:], read.findings) == (2150, (BOSE, 1), [])


@pytest.mark.parametrize(
    ("ames", "bose", "status"),
    [("- +", "- -", "forfeit"), ("w W", "b l", "not_rated"), ("w  ", "b  ", "pending")],
)
def test_trf_games_that_do_not_count(ames, bose, status):
    read = Read(TRF.replace("2 w 1", f"2 {ames}").replace("1 b 0", f"1 {bose}"))
    assert (read.played, read.unrated[0][:2], read.errors) == ([], (status, AMES), [])


def test_trf_bye_points_with_a_blank_result_stop_nothing():
    read = Read(TRF.replace("0000 - H", "0000 -  "))
    assert (read.played, read.doubts) == ([(AMES, BOSE, 1)], [])


@pytest.mark.parametrize(
    ("start", "end", "day", "codes"),
    [
        ("28. 07. 2005", "", "2005-07-28", []),
        ("May 29, 2020", "", "2020-05-29", []),
        ("10.09.13", "10.09.15", "2010-09-15", []),
        ("25.02.11", "27.02.11", "2011-02-27", []),
        ("10.09.13", "", "2010-09-13", ["guessed-date-order"]),
        ("spring", "", "", ["bad-date"]),
    ],
)
def test_trf_dates(start, end, day, codes):
    read = Read(TRF.replace("2026/03/01", start).replace("2026/03/02", end))
    assert (read.days, [finding.code for finding in read.findings]) == ([day], codes)


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("001    2", "001    1", ("bad-value", "line 8")),
        ("2150", "21x0", ("bad-rating", "line 7")),
        ("2 w 1", "2 w 7", ("bad-result", "line 7")),
        ("1 b 0", "1 b 1", ("not-mirrored", "line 7")),
        (BOSE, " " * 8, ("no-name", "line 8")),
    ],
)
def test_trf_errors_name_their_line(right, wrong, fault):
    assert Read(TRF.replace(right, wrong)).doubts == [fault]


def game(black, moves="*", **tags):
    pairs = {"White": "Ames", "Black": black} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in pairs.items()) + f"\n{moves}\n"


def test_pgn():
    read = fixture("round.pgn")
    assert (read.played, read.unrated) == ([(AMES, BOSE, 1)], [("bye", COLE, 0)])
    assert (read.rounds, read.days, read.entries.fide_id[0]) == ([3], ["2026-03-01"], "400123")
    assert (read.ratings, read.findings) == ({AMES: 1900, BOSE: 0, COLE: 0}, [])


def test_pgn_results():
    read = Read(
        game("Bose", "1. e4 e5 0-1"),
        game("Cole", Result="1-0", Termination="Time forfeit"),
        game("Dunn", Result="1-0", Termination="Unplayed"),
        game("Eze", "1. e4 0-1", Result="1-0"),
    )
    assert (read.played, read.unrated) == (
        [("Ames", "Bose", 0), ("Ames", "Cole", 1)],
        [("forfeit", "Ames", 1)],
    )
    assert read.doubts == [("not-mirrored", "line 20")]


def test_a_pgn_game_counts_once_both_have_moved():
    read = Read(
        game("Bose", "1. e4 e5 {Forfeit} 1-0", Termination="Abandoned"), game("Cole", "{Forfeit} 0-1")
    )
    assert (read.played, read.unrated, read.doubts) == ([("Ames", "Bose", 1)], [("forfeit", "Ames", 0)], [])


def test_a_bare_year_that_agrees_with_the_files_name():
    read = Read(game("Bose", "1-0", Date="2026.??.??"), file="2026-03-10.pgn")
    assert (read.days, read.doubts) == (["2026-03-10"], [])
    assert Read(game("Bose", "1-0", Date="2019.??.??"), file="2026-03-10.pgn").days == ["2019-12-31"]


@pytest.mark.parametrize(
    ("site", "speed"),
    [
        ("https://lichess.org/a1B2c3D4", "rapid"),
        ("https://lichess.org/study/a/b", "standard"),
        ("Ash", "standard"),
    ],
)
def test_a_servers_clock_is_in_seconds(site, speed):
    assert Read(game("Bose", "1-0", Site=site, TimeControl="60+10")).events[0].time_control == speed


def test_the_day_of_an_upload_is_not_the_day_of_a_game():
    uploaded = game("Cole", Result="1-0", UTCDate="2026.02.01")
    assert Read(uploaded).days == ["2026-02-01"]
    read = Read(uploaded, game("Bose", Result="1-0", Date="2026.03.01"))
    assert (read.days, read.doubts) == (["2026-03-01"] * 2, [("undated-games", "line 1")])


def test_a_broadcast_that_names_each_game_as_an_event():
    read = Read(
        game("Bose", Event="Open", Result="1-0"), game("Cole", Event="Round 2: Ames - Cole", Result="1-0")
    )
    assert ([event.title for event in read.events], read.rounds) == (["Open"], [0, 2])


@pytest.mark.parametrize("moves", ["1. e4 {not closed", '*\n[White "Cole]'])
def test_a_broken_pgn_hides_no_game(moves):
    read = Read(game("Bose", moves, Result="1-0"), game("Dunn", "1. e4 {closed} *", Result="1-0"))
    assert [code for code, _ in read.errors] == ["broken-pgn"]
