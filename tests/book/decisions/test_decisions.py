"""correct, void, date, set, adjust and undo, and the log that holds them."""

import pytest

from batch.model.list_columns import LIST_COLUMNS
from batch.rules.load import PRESETS
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    EGAN,
    FEBRUARY,
    FOSS,
    GRAY,
    JANUARY,
    OPENING,
    codes,
    commands_in,
    read_csv,
)

CORRECTED = [(AMES, BOSE, 1), *JANUARY[1:]]
HEADER = "number,recorded,action,event,round,player,other,value,period,reason"


@pytest.mark.parametrize("rules", PRESETS)
def test_a_correction_gives_what_the_right_file_would(new_club, rules):
    wrong, right = (new_club("--rules", rules, folder=folder) for folder in ("wrong", "right"))
    for club, first in ((wrong, JANUARY), (right, CORRECTED)):
        club.crosstable("2026-01-10.csv", [first, FEBRUARY])
        club.games("2026-02-10.csv", [(AMES, CRUZ, 0)])
    received = wrong.contents("events")
    assert wrong.sheet() != right.sheet()
    wrong("correct", "2026-01-10.csv", BOSE, "101", "loss", "--reason", "wrong way round")
    assert wrong.sheet() == right.sheet()
    assert wrong.contents("events") == received


@pytest.mark.parametrize(
    ("decision", "months"),
    [
        (["correct", "2026-01-10.csv", AMES, BOSE, "1-0"], [CORRECTED, FEBRUARY]),
        (["correct", "club/events/2026-01-10.csv", AMES, BOSE, "-/+"], [JANUARY[1:], FEBRUARY]),
        (["correct", "2026-01-10.csv", AMES, BOSE, "unplayed"], [JANUARY[1:], FEBRUARY]),
        (["void", "2026-01-10.csv"], [FEBRUARY]),
        (["date", "2026-01-10.csv", "2026-02-01"], [JANUARY + FEBRUARY]),
    ],
    ids=lambda value: " ".join(value[::4]) if isinstance(value[0], str) else "",
)
def test_a_decision_about_games_and_its_undoing(club, decision, months):
    club("publish", "2026-01")
    before = club.sheet()
    club(*decision)
    assert club.ratings() == oracle.periods(OPENING, *months)
    club("undo")
    assert club.sheet() == before
    assert club.causes("2026-01") == {}
    club("undo", 2)
    assert club.ratings() == oracle.periods(OPENING, *months)


@pytest.mark.parametrize(
    ("decision", "rules"),
    [
        (["merge", GRAY, DAHL], "elo"),
        (["merge", AMES, FOSS], "glicko2"),
        (["set", GRAY, "rating=1900"], "fide"),
        (["adjust", AMES, "-7", "--period", "2026-01"], "uscf"),
        (["separate", BOSE, BOSE, "--event", "2026-02-10.csv"], "uscf"),
    ],
    ids=str,
)
def test_undo_restores_the_list_exactly(club, decision, rules):
    club.setting("rules", f'"{rules}"')
    before = club.sheet()
    club(*decision)
    assert club.sheet() != before
    club("undo")
    assert club.sheet() == before


@pytest.mark.parametrize(
    "cells",
    [("W2", "W1"), ("W2", "?!"), ("W9", "L1"), ("W3", "L1"), ("W1", "L1"), ("W9", "L8")],
    ids=["both won", "unreadable", "no such number", "another's number", "own number", "both mistyped"],
)
def test_a_correction_mends_a_broken_crosstable(new_club, cells):
    club = new_club()
    rows = [f"1,{AMES},{cells[0]},D3", f"2,{BOSE},{cells[1]},W4", f"3,{CRUZ},W4,D1", f"4,{DAHL},L3,L2"]
    club.file("2026-01-10.csv", "No,Name,Rd 1,Rd 2", *rows)
    assert commands_in(club.run(status=1))[0][:4] == ["book", "correct", "club", "2026-01-10.csv"]
    club("correct", "2026-01-10.csv", AMES, BOSE, "win", "--round", 1)
    games = [(AMES, BOSE, 1), (CRUZ, DAHL, 1), (AMES, CRUZ, 0.5), (BOSE, DAHL, 1)]
    assert club.ratings() == oracle.periods(OPENING, games)


def test_the_printed_commands_mend_a_list_of_games_one_row_each(new_club, elobatch):
    club = new_club()
    games = [(AMES, BOSE, "2-7"), (AMES, CRUZ, "3-7"), (DAHL, DAHL, 1), (EGAN, FOSS, 1), (FOSS, EGAN, 1)]
    club.games("2026-01-10.csv", games, round=[1] * 5)
    for left in (3, 2, 1):
        commands = commands_in(club.run(status=1))
        assert len(commands) == left
        elobatch(*("draw" if word == "RESULT" else word for word in commands[0]))
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 0.5), (AMES, CRUZ, 0.5), *games[3:]])


def test_the_printed_command_leaves_out_a_file_that_cannot_be_read(club, elobatch):
    (club.folder / "events" / "poster.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    elobatch(*commands_in(club.run(status=1))[0])
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_one_section_of_a_file_is_voided_alone(new_club, elobatch):
    club = new_club()
    club.games("2026-01-10.csv", JANUARY, event=["Open", "Open", "Minor"])
    club("void", "2026-01-10.csv#minor")
    assert club.ratings() == oracle.periods(OPENING, JANUARY[:2])


def test_two_games_of_one_pair_need_telling_apart(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [(AMES, BOSE, 1), (BOSE, AMES, 0.5)])
    assert "--game" in club("correct", "2026-01-10.csv", AMES, BOSE, "loss", status=1).err
    club("correct", "2026-01-10.csv", AMES, BOSE, "loss", "--game", 2)
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 1), (BOSE, AMES, 1)])


def test_a_correction_finds_a_player_who_was_renamed(club):
    club("set", AMES, "name=Ann Zeller")
    club("correct", "2026-01-10.csv", "Ann Zeller", BOSE, "win")
    assert club.ratings()["Ann Zeller"] == oracle.periods(OPENING, CORRECTED)[AMES]


def test_a_correction_finds_a_player_whose_event_prints_other_ids(new_club):
    club = new_club()
    club.games("2026-01-10.csv", JANUARY[:1], white_id=["X7"], black_id=["X8"])
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    assert club.ratings() == oracle.periods(OPENING, CORRECTED[:1])


def test_set_acts_at_the_start_of_its_period_and_adjust_at_the_end(club):
    club("set", BOSE, "rating=2100", "--period", "2026-02")
    club("adjust", CRUZ, "-10.4", "--period", "2026-01")
    january = oracle.period(OPENING, JANUARY, adjust={CRUZ: -10.4})
    assert club.ratings("2026-01") == january
    assert club.ratings() == oracle.periods(january | {BOSE: 2100}, FEBRUARY)


def test_set_leaves_published_periods_alone_by_default(club):
    club("publish", "2026-01")
    club("set", GRAY, "rating=1900")
    assert club.causes("2026-01") == {}
    assert club.ratings() == oracle.periods(oracle.periods(OPENING, JANUARY) | {GRAY: 1900}, FEBRUARY)


def test_set_takes_every_column_of_the_list(club):
    values = {
        "guest": "no",
        "history": "wins",
        "pool": "2026-01: 1.5/3 v 1650",
        "volatility": "0.05",
        "k": "30",
    }
    values |= {"birth_date": "1990-05-17", "last_played": "2025-05-17"}
    for column in LIST_COLUMNS:
        club(
            "set",
            "1990" if column != "id" else FOSS,
            f"{column}={values.get(column, 1990)}",
            status=2 * column.endswith("_name"),
        )
    (row,) = (row for row in club.sheet("2026-01") if row["id"] == "1990")
    assert {column: row[column] for column in values} == values | {"guest": ""}


@pytest.mark.parametrize(
    ("decision", "status"),
    [
        (["correct", "2026-01-10.csv", AMES, CRUZ, "win"], 1),
        (["correct", "2026-01-10.csv", AMES, BOSE, "maybe"], 2),
        (["correct", "2026-01-10.csv", AMES, BOSE, "win", "--round", "99999999999"], 2),
        (["correct", "2026-01-10.csv", "", BOSE, "win"], 2),
        (["void", "2026-01-11.csv"], 1),
        (["date", "2026-01-10.csv", "03/04/2026"], 2),
        (["date", "2026-01-10.csv", "9999-12-31"], 2),
        (["merge", AMES, BOSE], 1),
        (["merge", AMES, "101"], 1),
        (["set", AMES, "rating=high"], 2),
        (["set", AMES, "id=0102"], 2),
        (["set", "Nobody", "k=10"], 1),
        (["adjust", AMES, "nan", "--period", "2026-01"], 2),
        (["adjust", AMES, "5", "--period", "2062-01"], 2),
        (["adjust", GRAY, "5", "--period", "2025-12"], 1),
        (["undo"], 1),
    ],
    ids=str,
)
def test_a_decision_that_does_not_fit_is_not_recorded(club, decision, status):
    club(*decision, status=status)
    assert read_csv("club/decisions.csv") == []


def test_points_cannot_be_given_to_a_player_who_stays_unrated(club):
    club.setting("rules", '"fide"')
    assert "no rating" in club("adjust", GRAY, "5", "--period", "2026-01", status=1).err


def test_a_decision_that_no_longer_fits_is_reported(club):
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    club("date", "2026-01-10.csv", "2026-01-11")
    club("set", GRAY, "k=10")
    club("adjust", GRAY, "5", "--period", "2026-01")
    club("merge", GRAY, DAHL)
    club.remove("2026-01-10.csv")
    club.games("2026-02-10.csv", FEBRUARY[:1])
    assert codes(club.run()) == ["stale-decision"] * 5
    assert club.ratings() == oracle.periods(OPENING, FEBRUARY[:1])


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


def test_a_lost_log_is_missed(club):
    club("void", "2026-02-10.csv")
    club("publish", "2026-01")
    (club.folder / "decisions.csv").unlink()
    assert codes(club.run()) == ["no-decisions"]


def test_set_needs_no_event_in_the_book(new_club):
    club = new_club()
    club("set", AMES, "rating=2100")
    club.games("2026-01-10.csv", JANUARY)
    assert club.ratings() == oracle.periods(OPENING | {AMES: 2100}, JANUARY)
