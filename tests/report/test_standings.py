import shutil
from pathlib import Path

import pandas as pd
import pytest

import batch
from batch.book.published.frozen_report import FrozenReport
from batch.model.findings import OptionError
from batch.pipeline.run import Request, Run
from batch.report.public_events import highlights, shown_performance
from batch.report.report import Report
from batch.rules.load import load_rules
from tests.checker import FOOTBALL_LINE, trf_text

SWISS = (
    "No.,Name,Rtg,1.Rd,2.Rd,3.Rd",
    "1,Ed Dunn,1600,2w1,3b0,4w1",
    "2,Jo Ames,1900,1b0,4w1,3w1",
    "3,Flo Eze,1500,4b0,1w1,2b0",
    "4,Gus Fox,1400,3w1,2b0,1b0",
)


def report_of(path, places=None):
    run = Run(Request([path]))
    if places:
        run.tables.entries.place[:] = places
    return Report(run.rate(load_rules("elo")))


def column(standings, name):
    return dict(zip(standings["name"], standings[name], strict=True))


def test_equal_points_share_a_place_and_stand_as_in_the_file(write):
    standings = batch.rate(write("e.csv", *SWISS)).standings
    assert list(column(standings, "place").items()) == [
        ("Ed Dunn", 1),
        ("Jo Ames", 1),
        ("Flo Eze", 3),
        ("Gus Fox", 3),
    ]
    # 2 of 3 against an average of 1600, and FIDE's table gives 125 for 0.67.
    assert column(standings, "performance")["Ed Dunn"] == 1725
    assert set(standings["band"]) == {""}


def test_the_files_places_stand_and_those_without_one_follow(write):
    standings = report_of(write("e.csv", *SWISS), [2, 1, None, None]).standings
    assert list(standings["name"]) == ["Jo Ames", "Ed Dunn", "Flo Eze", "Gus Fox"]
    assert list(standings["place"]) == [1, 2, 3, 3]


def test_byes_and_forfeits_give_points_but_no_games(write):
    games = "white,black,result", "Jo Ames,Al Bose,+-", "Di Cole,BYE,1-0", "Di Cole,Al Bose,1/2"
    standings = report_of(write("e.csv", *games)).standings
    assert column(standings, "points") == {"Di Cole": 1.5, "Jo Ames": 1, "Al Bose": 0.5}
    assert column(standings, "games") == {"Di Cole": 1, "Jo Ames": 0, "Al Bose": 1}
    assert shown_performance(standings).isna().all()


def test_a_re_entry_stands_alone(write):
    """Bose drew, withdrew, and entered again with a half-point bye."""
    rows = (
        "1,11,Jo Ames,W3,D4",
        "2,12,Al Bose,D4,U",
        "3,13,Di Cole,L1,L5",
        "4,14,Ed Dunn,D2,D1",
        "5,12,Al Bose,H,W3",
    )
    event = write("2026-03-07.csv", "#,ID,Name,Rd 1,Rd 2", *rows)
    assert list(batch.rate(event).standings["points"]) == [1.5, 1.5, 1, 0]
    assert list(batch.rate(event, tie_breaks="progressive").standings["place"]) == [1, 2, 3, 4]


def test_a_crosstables_totals_give_its_scoring(write):
    totals = "Pts", 6, 6, 3, 3
    event = write("e.csv", *(f"{row},{total}" for row, total in zip(SWISS, totals, strict=True)))
    assert list(batch.rate(event).standings["points"]) == [6, 6, 3, 3]


@pytest.mark.parametrize(
    ("line", "points"),
    [("BBU  0.5", [1, 0.5, 0]), (FOOTBALL_LINE, [3, 3, 0]), ("XXS WW=2.0 PAB=1.0", [2, 1, 0])],
)
def test_a_trfs_own_scoring(write, line, points):
    worth = dict(zip("1U0", points, strict=True))
    event = write("e.trf", trf_text([["2 w 1"], ["1 b 0"], ["0000 - U"]], line, worth=worth))
    assert list(batch.rate(event).standings["points"]) == points


def test_a_game_that_gave_way_to_another_of_its_round_gives_no_points(write):
    event = write("e.csv", "round,white,black,result", "1,Jo Ames,Al Bose,1-0", "1,Jo Ames,Di Cole,1-0")
    asked = batch.check(event)["id"][0]
    assert list(batch.rate(event, answers={asked: "first"}).standings["points"]) == [1, 0, 0]


def test_a_band_goes_by_the_printed_rating_and_else_the_lists(write):
    event = write("e.csv", *(row.replace("1500", "").replace("1400", "") for row in SWISS))
    listed = write("list.csv", "name,rating", "Ed Dunn,1600", "Jo Ames,1900", "Flo Eze,1499")
    standings = batch.rate(event, listed, bands=[1601, 1500]).standings
    assert list(standings["band"]) == ["under 1601", "", "under 1500", "unrated"]
    assert list(standings["band_place"].fillna(0)) == [1, 0, 1, 1]
    assert batch.rate(event, listed, bands="1600").standings["band"][0] == ""


@pytest.mark.parametrize("bands", ["U1400", "1400,,1600", [0], [1400.5], "99999"])
def test_a_band_that_is_no_rating_is_refused(write, bands):
    with pytest.raises(OptionError, match="1400,1600"):
        batch.rate(write("e.csv", *SWISS), bands=bands)


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_the_events_changes_add_up_to_the_periods(write, rules):
    listed = write(
        "list.csv", "name,rating,games", *(",".join([*row.split(",")[1:3], "40"]) for row in SWISS[1:])
    )
    first = write("2026-03-01.csv", *SWISS)
    second = write("2026-03-08.csv", "white,black,result", "Gus Fox,Jo Ames,1-0")
    result = batch.rate([first, second], listed, rules=rules)
    sums = result.standings.groupby("name")["change"].sum().to_dict()
    assert sums == pytest.approx(column(result.changes, "change"), abs=0.5)


def test_the_highlights_name_only_players_with_real_ratings(write):
    standings = report_of(write("e.csv", *SWISS)).standings
    assert highlights(standings) == {
        0: [
            "Best performance against rating: Gus Fox (1400) performed at 1542.",
            "Biggest upset: Ed Dunn (1600) beat Jo Ames (1900).",
        ]
    }
    assert "Jo Ames" not in str(highlights(standings, {column(standings, "id")["Jo Ames"]}))
    newcomer = report_of(write("new.csv", *(row.replace("1600", "") for row in SWISS))).standings
    assert "Ed Dunn" not in str(highlights(newcomer))


def test_a_book_has_bands_and_freezes_its_standings(new_club, write):
    club = new_club()
    settings = club.folder / "elobatch.toml"
    settings.write_text(settings.read_text("utf-8").replace("bands = []", "bands = [1600]"), "utf-8")
    write("club/events/2026-01-10.csv", *SWISS)
    club("publish", "2026-01")
    folder = club.folder / "published/2026-01"
    assert column(pd.read_csv(folder / "standings.csv"), "band")["Gus Fox"] == "under 1600"
    assert len(highlights(FrozenReport(folder).standings)[0]) == 2


def test_a_list_published_without_standings_gets_them_from_its_statements(root, elobatch):
    shutil.copytree(root / "tests/fixtures/book-format-1", "book")
    report = FrozenReport(Path("book/published/2026-02"))
    games = report.games[report.games["counted"] == "yes"]
    assert report.standings["games"].sum() == 2 * len(games) > 0
    assert set(report.standings.groupby("event_number")["place"].first()) == {1}
