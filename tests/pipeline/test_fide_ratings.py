"""By table 8.1.2 of the Handbook, gaps of 100, 150 and 400 give 0.64, 0.70 and 0.92."""

import pandas as pd
import pytest

import batch
from tests.book.club import read_csv
from tests.readers.rating_list.test_fide_download import combined

HEADER = "date,white,black,result"
PRINTED = "date,white,white_rating,black,black_rating,result"


def listed(**ratings):
    return pd.DataFrame({"name": [f"Jo {name}" for name in ratings], "rating": ratings.values(), "k": 20})


def new_ratings(result):
    return result.ratings.dropna(subset="rating").set_index("name").rating.to_dict()


def question_of(*arguments, **options):
    with pytest.raises(batch.InputError) as stopped:
        batch.rate(*arguments, **options)
    (asked,) = (finding for finding in stopped.value.findings if finding.is_open)
    return asked


@pytest.mark.parametrize(
    ("day", "figure", "after"),
    [
        ("2026-03-10", 1399, 1500),
        ("2026-03-10", 1400, 1487),
        ("2021-03-10", 999, 1500),
        ("2021-03-10", 1000, 1482),
    ],
)
@pytest.mark.parametrize("where", ["list", "event", "each event"])
def test_a_figure_under_the_minimum_of_the_day_is_no_rating(write, day, figure, after, where):
    event = write("e.csv", PRINTED, f"{day},Jo Ames,1500,Jo Bose,{figure},0-1")
    ratings = listed(Ames=1500, Bose=figure) if where == "list" else listed(Ames=1500)
    result = batch.rate(event, ratings, rules="fide", event_ratings=where == "each event")
    assert new_ratings(result)["Jo Ames"] == after
    assert ("Jo Bose" in new_ratings(result)) == (after != 1500)


@pytest.mark.parametrize(("mark", "after"), [("N", 1800), ("E", 1800), ("F", 1787)])
def test_a_national_or_estimated_rating_is_not_fides(write, mark, after):
    grid = write("2026-03-07.csv", "Pl;Nom;Elo;R 1", f"1;Jo Bose;1700 {mark};+ 2B", "2;Jo Ames;1800 F;- 1N")
    games = write("e.csv", PRINTED, f"2026-03-07,Jo Bose,1700 {mark},Jo Ames,1800,1-0")
    ratings = write("list.csv", "name,rating", "Jo Ames,1800", f"Jo Bose,1700 {mark}")
    for inputs in ((grid,), (games,), (games, ratings)):
        assert new_ratings(batch.rate(*inputs, rules="fide"))["Jo Ames"] == after
        assert new_ratings(batch.rate(*inputs))["Jo Ames"] == 1787


@pytest.mark.parametrize(("title", "games"), [("DWZ", 0), ("RtgN", 0), ("Rating (national)", 0), ("RtgI", 1)])
def test_a_column_of_national_ratings_is_not_fides(write, title, games):
    event = write("2026-03-07.csv", f"No,Name,{title},R1", "1,Jo Bose,1700,2w1", "2,Jo Ames,1800,1b0")
    ames = listed(Ames=1800)
    assert new_ratings(batch.rate(event, ames, rules="fide"))["Jo Ames"] == 1800 - 13 * games
    assert (
        new_ratings(batch.rate(event, ames, rules="fide", columns={"event.rating": title}))["Jo Ames"] == 1787
    )


def test_a_player_whom_fides_list_lacks_is_asked_about_in_later_periods_too(write, tmp_path):
    fides = write("standard.txt", combined())
    event = write(
        "e.csv",
        PRINTED,
        "2026-03-10,Tarun Bose,,Uma Zorn,2000,0-1",
        "2026-04-10,Tarun Bose,,Ida York,2000,0-1",
    )
    asked = question_of(event, fides, rules="fide", period="2026-03")
    for answer, after in (("rated", 2087), ("unrated", 2100)):
        march = batch.rate(event, fides, rules="fide", period="2026-03", answers={asked.id: answer})
        assert new_ratings(march)["Bose,Tarun"] == after
    march.write(tmp_path / "out")
    assert question_of(event, tmp_path / "out/ratings.csv", rules="fide", period="2026-04").players == (
        "Ida York",
    )


def test_the_pairing_list_of_a_fide_book(elobatch, write):
    elobatch("book", "init", "club", "--ratings", write("standard.txt", combined()), "--rules", "fide")
    write("club/events/a.csv", HEADER, "2026-03-10,Tarun Bose,Sigrun Aberg,1-0")
    elobatch("book", "publish", "club", "2026-03")
    rows = read_csv("club/published/2026-03/pairing-list.csv")
    assert [(row["Fide_No"], row["Rtg_Int"]) for row in rows] == [("100002", "2107"), ("100001", "1986")]


OPENING = listed(Ames=1900, Bose=1800, Cole=1000, Dunn=2001)
JANUARY = "2024-01-13,Jo Ames,Jo Bose,1-0"
#: 1907 and 1793 become 1944 and 1876. That gap of 68 gives 0.59, so a draw then moves 1.8 points.
LIFTED = {"Jo Ames": 1942, "Jo Bose": 1878, "Jo Cole": 1400, "Jo Dunn": 2001}


@pytest.mark.parametrize("month", ["2024-03", "2024-04"])
def test_the_lift_of_march_2024_comes_once(write, month):
    event = write("e.csv", HEADER, JANUARY, f"{month}-01,Jo Ames,Jo Bose,½-½")
    january = batch.rate(event, OPENING, rules="fide", period="2024-01")
    later = batch.rate(event, january.ratings, rules="fide", period=month)
    assert (
        new_ratings(later) == new_ratings(batch.rate(event, OPENING, rules="fide", every="month")) == LIFTED
    )
    may = write("may.csv", HEADER, "2024-05-11,Jo Ames,Jo Bose,½-½")
    assert new_ratings(batch.rate(may, later.ratings, rules="fide"))["Jo Cole"] == 1400


def test_a_march_2024_with_no_games_has_the_lift_and_april_not_again(write, new_club):
    event = write("e.csv", HEADER, JANUARY, "2024-04-01,Jo Ames,Jo Bose,½-½")
    january = batch.rate(event, OPENING, rules="fide", period="2024-01")
    march = batch.rate(event, january.ratings, rules="fide", period="2024-03")
    assert new_ratings(march) == LIFTED | {"Jo Ames": 1944, "Jo Bose": 1876}
    assert new_ratings(batch.rate(event, march.ratings, rules="fide", period="2024-04")) == LIFTED

    club = new_club("--rules", "fide", players=OPENING.to_csv(index=False).splitlines())
    club.file("e.csv", event.read_text("utf-8"))
    assert club.ratings("2024-03") == new_ratings(march)
    assert club.ratings("2024-04") == LIFTED


def test_undated_games_of_everyone_do_not_bring_the_lift_again(write):
    january = write("january.csv", HEADER, "2024-01-13,Jo Ames,Jo Bose,1-0")
    opening = OPENING.assign(rating=1500)
    listed = batch.rate(january, opening, rules="fide").ratings
    for period, result in (("2024-03", "0-1"), ("2024-04", "½-½")):
        undated = write("club.csv", "white,black,result", f"Jo Ames,Jo Bose,{result}")
        listed = batch.rate(undated, listed, rules="fide", period=period, guess=True).ratings
    may = write("may.csv", HEADER, "2024-05-04,Jo Ames,Jo Bose,1-0")
    assert batch.rate(may, listed, rules="fide").changes["old_rating"].sum() == 2 * 1700


def test_a_list_with_the_lift_still_knows_its_last_event(write):
    january = write("january.csv", HEADER, JANUARY)
    listed = batch.rate(january, OPENING, rules="fide").ratings
    march = batch.rate(january, listed, rules="fide", period="2024-03").ratings
    found = batch.check(january, march, rules="fide")
    assert found["level"][found["code"] == "already-rated"].tolist() == ["error"]


def test_a_list_that_we_did_not_write_is_taken_to_be_in_force(write):
    event = write("e.csv", HEADER, "2024-03-09,Jo Ames,Jo Bose,1-0")
    result = batch.rate(event, OPENING.assign(last_played="2024-01-13"), rules="fide")
    assert new_ratings(result)["Jo Ames"] == 1907


def test_the_lift_spares_a_rating_printed_after_it_and_empties_the_pools(write):
    rows = "2024-01-13,Jo Ames,,Uma Zorn,,0-1", "2024-03-09,Jo Ames,,Ida York,1940,½-½"
    result = batch.rate(write("e.csv", PRINTED, *rows), OPENING, rules="fide", every="month")
    assert new_ratings(result)["Ida York"] == 1940
    assert not result.ratings.pool.fillna("").any()


def test_an_event_that_started_under_an_earlier_list(write):
    rows = "Date: 2026/02/27 to 2026/03/01", "No,Name,Rtg,R1", "1,Jo Ames,1950,2w1", "2,Jo Bose,1800,1b0"
    event = write("open.csv", *rows)
    asked = question_of(event, OPENING, rules="fide")
    for answer, after in (("printed", 1906), ("list", 1907)):
        assert (
            new_ratings(batch.rate(event, OPENING, rules="fide", answers={asked.id: answer}))["Jo Ames"]
            == after
        )


def test_period_after_period_looks_back_to_the_list_at_an_events_start(write):
    """February's three wins bring 3 x 7.2 points. The gap of 144 would then give 0.69."""
    write("in/a.csv", HEADER, *(f"2026-02-0{day},Jo Ames,Jo Bose,1-0" for day in (1, 2, 3)))
    write("in/b.csv", "Date: 2026/02/27 to 2026/03/01", "No,Name,R1", "1,Jo Ames,2w0", "2,Jo Bose,1b1")
    folder = write("in/.keep").parent
    assert new_ratings(batch.rate(folder, OPENING, rules="fide", every="month"))["Jo Ames"] == 1922 - 13


@pytest.mark.parametrize(("born", "games", "k"), [(2007, 30, 20), (2008, 30, 40), (2007, 29, 40)])
def test_a_junior_ages_out_though_no_december_was_rated(write, born, games, k):
    event = write("e.csv", HEADER, "2026-01-10,Jo Ames,Jo Bose,1-0")
    ratings = listed(Ames=1900, Bose=1800).assign(k=40, games=games, birth_year=born)
    assert batch.rate(event, ratings, rules="fide").changes.k.tolist() == [k, k]
