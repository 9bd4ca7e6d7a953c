"""decisions.csv, as typed by hand and as saved by Excel."""

import pytest

from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    FEBRUARY,
    JANUARY,
    OPENING,
    codes,
    read_csv,
)

CORRECTED = [(AMES, BOSE, 1), *JANUARY[1:]]
HEADER = "number,recorded,action,event,round,player,other,value,period,reason"


def test_rows_typed_by_hand_and_own_columns_are_kept(club, write):
    write(
        "club/decisions.csv",
        "Action,Event,Player,Other,Value,Asked by",
        f"Correct,2026-01-10.csv,101,{BOSE},1-0,Flo",
    )
    club("adjust", AMES, "3", "--period", "2026-02", "--reason", "=why not")
    first, second = read_csv("club/decisions.csv")
    assert (first["number"], first["Asked by"], second["number"], second["reason"]) == (
        "1",
        "Flo",
        "2",
        "'=why not",
    )
    assert club.ratings() == oracle.period(oracle.periods(OPENING, CORRECTED), FEBRUARY, adjust={AMES: 3})


@pytest.mark.parametrize(
    ("separator", "recorded", "day", "period", "points"),
    [
        (",", "3/25/2026", "2/1/2026", "Feb-26", "2.5"),
        (",", "25/03/2026", "01/02/2026", "26-Feb", "2.5"),
        (";", "05.03.2026", "01.02.2026", "01.02.2026", "2,5"),
    ],
)
def test_the_log_as_excel_saves_it(club, separator, recorded, day, period, points):
    rows = [HEADER.split(","), ["1", recorded, "date", "2026-01-10.csv", "", "", "", day, "", "Büro"]]
    rows += [["2", recorded, "adjust", "", "", f"{AMES} [101]", "", points, period, ""], [""] * 10]
    (club.folder / "decisions.csv").write_bytes(
        "".join(separator.join(row) + "\r\n" for row in rows).encode("cp1252")
    )
    assert club.ratings() == oracle.period(OPENING, JANUARY + FEBRUARY, adjust={AMES: 2.5})


def test_every_bad_row_of_the_log_is_named(club, write):
    rows = [
        "1,,forgive,,,,,,,",
        "2,,date,2026-01-10.csv,,,,03/04/2026,,",
        "2,,void,x,,,,,,",
        "4,,void,x,,,,,2026-02,",
    ]
    write("club/decisions.csv", HEADER, *rows, "5,,undo,,,,,1e400,,")
    assert codes(club.run(status=1)) == ["bad-decision"] * 5


def test_an_undo_of_a_deleted_row_does_not_catch_a_new_decision(club, write):
    write("club/decisions.csv", HEADER, "1,,undo,,,,,2,,")
    assert codes(club.run()) == ["stale-decision"]
    club("void", "2026-01-10.csv")
    assert club.ratings() == oracle.periods(OPENING, FEBRUARY)


@pytest.mark.parametrize(("reply", "months"), [("restore", [JANUARY]), ("dropped", [JANUARY, FEBRUARY])])
def test_a_lost_log_is_missed(club, reply, months):
    club("void", "2026-02-10.csv")
    club("publish", "2026-01")
    (club.folder / "decisions.csv").unlink()
    assert club.answer(reply) == ["no-decisions"]
    assert club.ratings() == oracle.periods(OPENING, *months)
