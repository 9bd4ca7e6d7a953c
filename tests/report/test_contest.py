"""Prizes, and the questions that they depend on. The figures were worked out by hand."""

import openpyxl
import pytest

import batch
from batch.model.findings import InputError, OptionError
from tests.book.club import read_csv

GRID = "No,Name,1,2,3,4", "1,Jo Ames,x,1,1,1", "2,Al Bose,0,x,1,1", "3,Di Cole,0,0,x,0", "4,Ed Dunn,0,0,1,x"
#: Ames and Bose have 2 points, Cole 1½, and Dunn and Eze 1.
SWISS = (
    "No.,Name,Rtg,1.Rd,2.Rd,3.Rd",
    "1,Jo Ames,1900,4w1,2b1,3w0",
    "2,Al Bose,1800,5w1,1w0,4b1",
    "3,Di Cole,1700,-½,-0,1b1",
    "4,Ed Dunn,1550,1b0,5w1,2w0",
    "5,Flo Eze,1500,2b0,4b0,-1",
)
BIRTHS = (
    "name,rating,birth_date,sex,unlisted",
    "Jo Ames,1900,1976-12-31,f,",
    "Al Bose,1800,1977-01-01,m,",
    "Di Cole,1550,2014-01-01,f,yes",
    "Ed Dunn,1500,2013-12-31,m,",
)


def winners(result):
    return {
        prize: dict(zip(own["name"], own["place"], strict=True))
        for prize, own in result.prizes.groupby("prize")
    }


def stopped_by(*inputs, **options):
    with pytest.raises(InputError) as refused:
        batch.rate(*inputs, **options)
    (asked,) = (finding for finding in refused.value.findings if finding.is_open)
    return asked


def sheet_rows(path, name):
    return [[cell for cell in row if cell] for row in openpyxl.load_workbook(path)[name].values if any(row)]


def test_prizes_by_band_age_and_sex(write, tmp_path):
    inputs = write("2026-06-20.csv", *GRID), write("list.csv", *BIRTHS)
    result = batch.rate(*inputs, bands=[1600], categories="u12,S50,Women")
    assert winners(result) == {
        "overall": {"Jo Ames": 1, "Al Bose": 2, "Ed Dunn": 3},
        "under 1600": {"Ed Dunn": 1, "Di Cole": 2},
        "U12": {"Di Cole": 1},
        "S50": {"Jo Ames": 1},
        "women": {"Jo Ames": 1, "Di Cole": 2},
    }
    result.write(tmp_path / "out")
    assert read_csv(tmp_path / "out/prizes.csv")[0]["also"] == "S50; women"
    rows = sheet_rows(tmp_path / "out/noticeboard.xlsx", "Prizes")
    assert ["U12", "1st", "Unlisted player", "under 1600; women"] in rows
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert "<caption>U12" in page
    assert not any(secret in page + str(rows) for secret in ("Cole", "2014", "1976"))


def test_with_no_option_there_are_no_prizes(write, tmp_path):
    result = batch.rate(write("e.csv", *SWISS))
    assert result.prizes.empty
    assert "prizes.csv" not in [path.name for path in result.write(tmp_path / "out")]


def test_those_who_are_level_share_a_prize(write):
    result = batch.rate(write("e.csv", *SWISS), bands=[1600])
    assert winners(result)["overall"] == {"Jo Ames": 1, "Al Bose": 1, "Di Cole": 3}
    assert winners(result)["under 1600"] == {"Ed Dunn": 1, "Flo Eze": 1}


def test_someone_of_unknown_age_is_named_only_if_they_might_win(write, tmp_path):
    def claims(*years):
        names = ("Jo Ames", "Al Bose", "Ed Dunn", "Di Cole")
        listed = write("list.csv", "name,rating,birth_year", *map("{},1500,{}".format, names, years))
        result = batch.rate(write("2026-06-20.csv", *GRID), listed, categories=["S50"])
        result.write(tmp_path / "out", ["html"])
        return [finding.message for finding in result.finding_list if finding.code == "prize-unknown"]

    assert claims(1950, 1950, 1950, "") == []
    assert claims(1950, 1990, 1950, "") == [
        "Others might take a prize in S50, where the age of Di Cole is not known."
    ]
    assert "the age of Di Cole is not known" in (tmp_path / "out/report.html").read_text("utf-8")


def test_the_lists_sex_comes_before_the_events(write):
    event = write("e.csv", "No,Name,Sex,1.Rd", "1,Jo Ames,w,2w1", "2,Al Bose,w,1b0")
    listed = write("list.csv", "name,rating,sex", "Jo Ames,1500,m", "Al Bose,1500,")
    assert winners(batch.rate(event, listed, categories="women"))["women"] == {"Al Bose": 1}


def test_ages_need_a_date(write):
    inputs = write("e.csv", *GRID), write("list.csv", *BIRTHS)
    asked = stopped_by(*inputs, categories="U12", guess=True)
    answered = batch.rate(*inputs, categories="U12", answers={asked.id: "on:2025-12-31"})
    assert winners(answered)["U12"] == {"Ed Dunn": 1, "Di Cole": 2}


@pytest.mark.parametrize(("reply", "buchholz"), [("newest", 5), ("on:2026-02-28", 6)])
def test_an_undated_swiss_with_unplayed_rounds_asks_which_rules_apply(write, reply, buchholz):
    """Ames met two players of 1 and 2½ points. Her bye is worth her own 2½, or at most half the rounds."""
    rows = "1,Jo Ames,2w1,3b½,-1", "2,Al Bose,1b0,-0,4w1", "3,Di Cole,4w1,1w½,-1", "4,Ed Dunn,3b0,-0,2b0"
    event = write("e.csv", "No,Name,1.Rd,2.Rd,3.Rd", *rows)
    asked = stopped_by(event, tie_breaks="buchholz")
    standings = batch.rate(event, tie_breaks="buchholz", answers={asked.id: reply}).standings
    assert standings.set_index("name")["buchholz"]["Jo Ames"] == buchholz


@pytest.mark.parametrize(
    ("rows", "name", "reason"),
    [
        (GRID, "buchholz-cut1", "is a round robin"),
        (GRID, "progressive", "a round of its own"),
        (
            ["white,black,result", "Jo Ames,Al Bose,1-0", "Di Cole,Ed Dunn,1-0"],
            "sonneborn-berger",
            "round of",
        ),
        (
            ["round,white,black,result", "3,Jo Ames,Al Bose,1-0", "3,Di Cole,Ed Dunn,1-0"],
            "buchholz",
            "round of",
        ),
    ],
)
def test_a_tie_break_that_the_event_cannot_have_is_refused(write, rows, name, reason):
    event = write("2026-06-20.csv", *rows)
    refusal = stopped_by(event, tie_breaks=[name, "wins"], guess=True)
    assert reason in refusal.message
    standings = batch.rate(event, tie_breaks=[name, "wins"], answers={refusal.id: "without"}).standings
    assert list(standings.columns[-2:]) == ["band_place", "wins"]


def test_tie_breaks_replace_the_files_places_with_a_note(write):
    rows = (
        "Rk.,Name,1.Rd,2.Rd",
        "1,Jo Ames,2w0,3b1",
        "2,Al Bose,1b1,4w0",
        "3,Di Cole,4w0,1w0",
        "4,Ed Dunn,3b1,2b1",
    )
    result = batch.rate(write("e.csv", *rows), tie_breaks="direct")
    assert list(result.standings["name"]) == ["Ed Dunn", "Al Bose", "Jo Ames", "Di Cole"]
    assert "other-places" in set(result.findings["code"])


def test_a_statement_shows_how_each_figure_adds_up(write, elobatch):
    """Cole beat Ames, who has 2 points. Her bye and her absence are each worth her own 1½."""
    write("2026-06-20.csv", *SWISS)
    done = elobatch("explain", "Cole", "2026-06-20.csv", "--tie-breaks", "buchholz-cut1,sonneborn-berger")
    assert ": 1.5 (unplayed) + 2 = 3.5, without round 1" in done.out
    assert ": 1.5 (unplayed) × 0.5 + 1.5 (unplayed) × 0 + 2 × 1 = 2.75" in done.out


@pytest.mark.parametrize("listed", ["1650", ""])
def test_a_band_is_asked_about_where_the_list_and_the_event_differ(write, listed):
    inputs = write("e.csv", *SWISS), write("list.csv", "name,rating", f"Ed Dunn,{listed}", "Jo Ames,1700")
    asked = stopped_by(*inputs, bands=[1600])
    assert (asked.code, asked.message[:22]) == ("prize-band", "Ed Dunn has 1550 here,")
    by_list = batch.rate(*inputs, bands=[1600], answers={asked.id: "list"})
    assert "unused-answer" not in set(by_list.findings["code"])
    assert list(winners(by_list)["under 1600"]) == ["Flo Eze"]
    assert "Ed Dunn" in winners(batch.rate(*inputs, bands=[1600], guess=True))["under 1600"]


def test_a_band_that_decides_no_prize_is_not_asked_about(write):
    inputs = write("e.csv", *SWISS), write("list.csv", "name,rating", "Ed Dunn,1910", "Jo Ames,1850")
    assert set(batch.rate(*inputs, bands=[1901]).standings["band"]) == {"under 1901"}


def test_a_bye_of_no_stated_worth_is_asked_about_only_if_a_prize_depends_on_it(write):
    event = write("2026-06-20.csv", *(row.replace("-½", "bye") for row in SWISS))
    asked = stopped_by(event, tie_breaks="wins")
    assert [answer.key for answer in asked.answers] == ["full", "half", "zero"]
    result = batch.rate(event, tie_breaks="wins", answers={asked.id: "half"})
    assert result.standings.set_index("name")["points"]["Di Cole"] == 1.5
    assert "bye (½)" in set(result.games["result"])
    last = write("2026-06-21.csv", *(row.replace("-1", "bye") for row in SWISS))
    assert list(batch.rate(last, tie_breaks="wins").prizes["name"]) == ["Jo Ames", "Al Bose", "Di Cole"]


def test_points_for_blank_rounds_are_asked_about_where_their_round_decides(write):
    """Cole and Dunn have 1½. Dunn's running totals add up to 3, and Cole's to 2½ or 2."""
    rows = (
        "1,Jo Ames,2w1,4b1,3w0,2",
        "2,Al Bose,1b0,-1,4w0,1",
        "3,Di Cole,,,1b1,1.5",
        "4,Ed Dunn,-½,1w0,2b1,1.5",
    )
    event = write("2026-06-20.csv", "No,Name,1.Rd,2.Rd,3.Rd,Pts", *rows)
    asked = stopped_by(event, tie_breaks="progressive")
    assert [answer.key for answer in asked.answers] == ["half-zero", "zero-half"]
    late = batch.rate(event, tie_breaks="progressive", answers={asked.id: "zero-half"})
    assert winners(late)["overall"] == {"Jo Ames": 1, "Ed Dunn": 2, "Di Cole": 3}
    assert winners(batch.rate(event, tie_breaks="wins"))["overall"]["Di Cole"] == 2


@pytest.mark.parametrize(
    "option", [{"tie_breaks": "bucholz"}, {"categories": "U1600"}, {"categories": ["men"]}]
)
def test_an_unknown_name_is_refused(write, option):
    with pytest.raises(OptionError):
        batch.rate(write("e.csv", *SWISS), **option)
