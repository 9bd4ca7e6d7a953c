"""A season adds up its periods."""

import openpyxl
import pytest

import batch
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FEBRUARY, FOSS, GRAY, JANUARY, OPENING, codes

MARCH = [(BOSE, AMES, 1), (BOSE, DAHL, 1), (CRUZ, AMES, 0.5)]
WORKBOOK = "reports/season-2026-01/season.xlsx"
PAGE = "reports/site/seasons/2026-01.html"


@pytest.fixture
def club(club):
    club.games("2026-03-10.csv", MARCH)
    return club


def table(club, *arguments, **options):
    return batch.Book(club.folder).season(*arguments, **options).table.set_index("name")


def shown(club):
    rows = openpyxl.load_workbook(club.folder / WORKBOOK).active.values
    return "\n".join(map(str, rows)), (club.folder / PAGE).read_text("utf-8")


def test_each_figure_of_a_player(club):
    end = oracle.periods(OPENING, JANUARY, FEBRUARY, MARCH)
    rows = table(club, "2026-01", "2026-03", best=2)
    january, february = oracle.periods(OPENING, JANUARY), oracle.periods(OPENING, JANUARY, FEBRUARY)
    average = (OPENING[AMES] + january[CRUZ] + february[AMES] + february[DAHL]) / 4
    # 3½ out of 4 is 88%, which FIDE's table makes 336 points.
    assert rows.loc[BOSE].tolist() == [
        "102",
        1900,
        end[BOSE],
        end[BOSE] - 1900,
        4,
        3.5,
        3,
        3,
        int(average + 336.5),
    ]
    assert rows["start_rating"][GRAY] == 1500
    assert rows.index.tolist() == [
        BOSE,
        GRAY,
        CRUZ,
        AMES,
        FOSS,
        DAHL,
        EGAN,
    ]  # the last three lost 10, 11 and 13


def test_only_those_who_played_have_a_row_and_start_as_the_season_opens(club):
    rows = table(club, "2026-02", "2026-12")
    assert EGAN not in rows.index
    assert rows["start_rating"][AMES] == oracle.period(OPENING, JANUARY)[AMES]


def test_a_league_is_one_event_and_a_bye_counts_towards_its_points(club):
    club.games("league.csv", [(EGAN, FOSS, 1), (EGAN, DAHL, 1)], date=["2026-02-20", "2026-03-20"])
    club.file("2026-03-25.csv", "No,Name,Rd 1,Rd 2", f"1,{FOSS},W2,B---", f"2,{DAHL},L1,U")
    rows = table(club, "2026-02", "2026-03", best=1)
    assert rows.loc[EGAN, ["events", "points"]].tolist() == [1, 2]
    assert rows.loc[FOSS, ["score", "points"]].tolist() == [1, 2]


@pytest.mark.parametrize("late", ["replay", "carry"])
def test_the_page_stays_on_the_site_and_follows_a_correction(club, late):
    club.setting("late", f'"{late}"')
    club("publish", "2026-03", "--through")
    club("season", "2026-01", "2026-02")
    club("season", "2026-01", "2026-06")
    assert all(f"Most active, with 4 games: {BOSE}." in text for text in shown(club))
    club("correct", "2026-03-10.csv", BOSE, DAHL, "unplayed")
    club("run")
    assert f"Most active, with 3 games: {BOSE}; {CRUZ}; {AMES}." in shown(club)[1]
    assert 'href="seasons/2026-01.html"' in (club.folder / "reports/site/index.html").read_text("utf-8")
    assert (club.folder / "elobatch.toml").read_text("utf-8").count("[[seasons]]") == 1


def test_an_unlisted_name_is_not_shown_and_a_hostile_one_stays_text(club):
    club("set", BOSE, "unlisted=yes")
    club("set", CRUZ, "name==<b>Cy</b> Cruz")
    assert BOSE in club("season", "2026-01", "2026-03").out
    workbook, page = shown(club)
    assert "Bose" not in workbook + page and "102" not in page and "<b>" not in page
    sheet = openpyxl.load_workbook(club.folder / WORKBOOK).active
    assert {cell.data_type for cell in sheet["B"] if "Cruz" in str(cell.value)} == {"s"}


def test_a_second_list_has_its_own_season(club):
    club("add-list", "blitz")
    club.games("blitz/2026-02-12.csv", [(FOSS, AMES, 1)])
    rows = club("season", "2026-01", "2026-03", "--list", "blitz", "--format", "csv").rows
    january = oracle.period(OPENING, JANUARY)
    assert [(row["name"], float(row["start_rating"])) for row in rows] == [
        (FOSS, 1500),
        (AMES, january[AMES]),
    ]
    assert (club.folder / "reports/site/blitz/seasons/2026-01.html").is_file()


def test_a_later_question_holds_up_only_the_page(club):
    club.games("2026-04-10.csv", [("Cy Crus", AMES, 1)])
    assert codes(club("season", "2026-01", "2026-03")) == ["site-waits"]
    club("season", "2026-01", "2026-04", status=1)


def test_a_season_with_no_games_is_empty(club):
    club("publish", "2026-04", "--through")
    assert club("season", "2026-04", "2026-04", "--format", "csv").rows == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["2026-03", "2026-01"],
        ["2025-01", "2025-06"],
        ["2026-W01", "2026-W09"],
        ["2026-01", "2026-03", "--list", "x"],
    ],
)
def test_a_season_that_cannot_be_leaves_no_trace(club, arguments):
    before = club.contents()
    club("season", *arguments, status=2)
    club("season", "2026-01", "2026-03", "--write", "none")
    assert club.contents() == before


@pytest.mark.parametrize("value", ['["2026"]', '[{from = "2026-01"}]', '[{from = "x", to = "2026-03"}]'])
def test_a_bad_season_in_the_settings_is_refused(club, value):
    club.setting("seasons", value)
    assert codes(club.run(status=1)) == ["bad-book"]
