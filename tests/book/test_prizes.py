"""Standings and prizes in a book."""

import re

from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, read_csv

FIRST = [(AMES, BOSE, 0), (CRUZ, DAHL, 1), (EGAN, FOSS, 0.5)]
SECOND = [(AMES, CRUZ, 1), (BOSE, EGAN, 0), (DAHL, FOSS, 0)]


def places(rows):
    return {row["name"]: int(row["place"]) for row in rows}


def test_a_corrected_result_ends_the_files_own_places(new_club):
    club = new_club()
    club.file("2026-03-07.csv", "Rk.,Name,1.Rd,Pts", f"1,{AMES},2w1,1", f"2,{BOSE},1b0,0")
    club("correct", "2026-03-07.csv", AMES, BOSE, "loss")
    assert places(club.sheet(table="standings")) == {BOSE: 1, AMES: 2}
    club("undo")
    assert places(club.sheet(table="standings")) == {AMES: 1, BOSE: 2}


def test_a_file_has_its_own_tie_breaks_and_they_are_published(new_club):
    club = new_club()
    club.setting("tie_breaks", '["wins"]')
    club.setting("files", '{"2026-03-07.csv" = {tie_breaks = ["progressive"]}}')
    club.crosstable("2026-03-07.csv", [FIRST, SECOND])
    club("publish", "2026-03")
    standings = read_csv(club.folder / "published/2026-03/standings.csv")
    assert places(standings) == {EGAN: 1, FOSS: 1, BOSE: 3, CRUZ: 3, AMES: 5, DAHL: 6}
    assert [row["place"] for row in read_csv(club.folder / "published/2026-03/prizes.csv")] == list("1133")


def test_an_event_of_several_periods_is_placed_whole(new_club):
    """Of the three on one point, Ames met 1 + 1, Bose 1 + 1½, and Cruz 0 + 1."""
    club = new_club()
    club.setting("tie_breaks", '["buchholz"]')
    club.games(
        "Cup.csv", FIRST + SECOND, round=[1] * 3 + [2] * 3, date=["2026-01-10"] * 3 + ["2026-02-10"] * 3
    )
    club("publish", "2026-01")
    prizes = club.sheet("2026-02", "prizes")
    assert [(row["name"], row["points"]) for row in prizes] == [(EGAN, "1.5"), (FOSS, "1.5"), (BOSE, "1")]
    club("run")
    (page,) = (club.folder / "reports/site/events").iterdir()
    table = page.read_text("utf-8").partition('class="crosstable"')[2]
    assert re.findall(r'html">([^<]+)</a>', table) == [EGAN, FOSS, BOSE, AMES, CRUZ, DAHL]


def test_a_band_goes_by_the_rating_with_which_the_event_began(new_club):
    """Foss, at 1500, is over 1500 once she has drawn with Egan."""
    club = new_club("--bands", "1501")
    days = ["2026-01-10"] * 3 + ["2026-03-10"] * 3
    club.games("Cup.csv", FIRST + SECOND, round=[1] * 3 + [2] * 3, date=days)
    assert club.ratings("2026-01")[FOSS] > 1501
    assert [row["name"] for row in club.sheet("2026-03", "prizes") if row["prize"] == "under 1501"] == [FOSS]


def test_late_games_that_are_carried_leave_the_published_prizes(new_club):
    club = new_club("--late", "carry")
    club.setting("categories", '["women"]')
    club.crosstable("2026-03-07.csv", [FIRST])
    club("publish", "2026-03")
    published = read_csv(club.folder / "published/2026-03/prizes.csv")
    club("correct", "2026-03-07.csv", AMES, BOSE, "win")
    club("run", "--period", "2026-03", "--write", "csv,html,xlsx,trf")
    assert read_csv(club.folder / "reports/2026-03/prizes.csv") == published
    assert list((club.folder / "reports/2026-03").glob("*.trf"))


def test_a_growing_crosstable_is_placed_whole(new_club):
    club = new_club()
    club.setting("tie_breaks", '["buchholz"]')
    club.crosstable("Cup 2026-01-10.csv", [FIRST])
    club("publish", "2026-01")
    club.crosstable("Cup 2026-02-10.csv", [FIRST, SECOND])
    club("publish", "2026-02", "--guess")
    assert places(read_csv(club.folder / "published/2026-02/prizes.csv")) == {EGAN: 1, FOSS: 2, BOSE: 3}


def test_a_question_about_a_prize_holds_up_the_list_until_it_is_answered(new_club):
    club = new_club("--bands", "1650")
    club.crosstable("2026-03-07.csv", [FIRST], printed={DAHL: 1600})
    (asked,) = re.findall(r"question \[prize-band\] (\S+)", club("publish", "2026-03", status=1).err)
    club("answer", f"{asked}=list")
    club("publish", "2026-03")
    bands = {row["name"]: row["band"] for row in read_csv(club.folder / "published/2026-03/standings.csv")}
    assert (bands[DAHL], bands[EGAN]) == ("", "under 1650")


def test_a_new_setting_asks_nothing_about_old_lists(club):
    club("publish", "2026-01")
    club.games("2026-03-07.csv", SECOND, round=[1] * 3)
    club("publish", "2026-03", "--through")
    club.setting("tie_breaks", '["buchholz"]')
    club.run()
