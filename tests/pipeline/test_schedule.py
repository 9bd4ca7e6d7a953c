import pytest

import batch
from tests.answering import answered, codes_asked

HEADER = "white,black,result"


def order(*paths, **options):
    return batch.rate(paths, **options).games.white.tolist()


def test_events_go_by_date_then_path_and_the_undated_last(write):
    paths = [
        write("a.csv", HEADER, "Undated,X,1-0"),
        write("b-2026-03.csv", HEADER, "Month end,X,1-0"),
        write("d-2026-03-05.csv", HEADER, "Second,X,1-0"),
        write("c-2026-03-05.csv", HEADER, "First,X,1-0"),
    ]
    assert order(*paths) == order(*paths[::-1]) == ["First", "Second", "Month end", "Undated"]
    assert order(*paths, date="2026-01-01")[0] == "Undated"


def test_games_go_by_date_then_round_then_row(write):
    rows = "2026-03-02,1,D,X,1", "2026-03-01,2,C,X,1", "2026-03-01,1,A,X,1", "2026-03-01,1,B,Y,1", ",1,E,Z,1"
    assert order(write("e.csv", f"date,round,{HEADER}", *rows)) == ["A", "B", "E", "C", "D"]


@pytest.mark.parametrize(
    ("period", "kept"), [("2026-03", ["B"]), ("2026-Q1", ["A", "B"]), ("2026", ["A", "B", "C"]), ("2025", [])]
)
def test_a_period_takes_its_own_games(write, period, kept):
    rows = "2026-02-28,A,X,1", "2026-03-31,B,X,1", "2026-04-01,C,X,1"
    assert order(write("e.csv", f"date,{HEADER}", *rows), period=period) == kept


def test_an_error_in_another_period_does_not_stop_this_one(write):
    path = write("e.csv", f"date,{HEADER}", "2026-02-01,A,X,oops", "2026-03-01,B,X,1")
    assert order(path, period="2026-03") == ["B"]
    assert "bad-result" in batch.check(path, period="2026-02").code.tolist()


@pytest.mark.parametrize(
    ("reply", "games"), [("in-period", 1), ("on:2026-03-31", 1), ("on:2026-04-01", 0), ("leave-out", 0)]
)
def test_an_undated_event_may_or_may_not_be_in_the_period(write, reply, games):
    assert len(answered("undated", reply, write("e.csv", HEADER, "A,X,1"), period="2026-03").games) == games


@pytest.mark.parametrize(("start", "march"), [("2026-02-01", ["A", "B"]), ("2026-01-31", ["B"])])
def test_a_federation_rates_an_event_of_up_to_30_days_whole(write, start, march):
    path = write("e.csv", f"date,{HEADER}", f"{start},A,X,1", "2026-03-02,B,X,1")
    assert order(path, period="2026-03", rules="uscf") == march


def test_rounds_in_several_files_are_one_event(write):
    paths = [
        write(f"r{n}.csv", "Spring Open", f"round,{HEADER}", f"{n},A,B{'ce'[n - 1] * 5},1") for n in (1, 2)
    ]
    joined = batch.rate(paths, mode="per-event")
    assert joined.games.white_rating.tolist() == [1500, 1500]
    again = write("r3.csv", "Spring Open", f"round,{HEADER}", "1,A,Dora,1")
    assert batch.rate([paths[0], again], mode="per-event").games.white_rating.tolist() == [1500, 1510]


@pytest.mark.parametrize("rules", ["elo", "fide"])
def test_a_round_a_month_is_rated_once(write, tmp_path, rules):
    ratings = write("list.csv", "name,rating,k", "Ames,1800,20", "Bose,1800,20")
    for month, result in ((1, "1-0"), (2, "½-½"), (3, "0-1")):
        rows = "round,white,black,result", f"{month},Ames,Bose,{result}"
        write(f"league/{month}.csv", "Winter League", f"Date: 2026-0{month}-10", *rows)
        done = batch.rate(tmp_path / "league", ratings, period=f"2026-0{month}", rules=rules)
        assert done.changes.games.tolist() == [1, 1]
        ratings = done.ratings
    # +10, then 20 x (0.5 - 0.53), then 20 x (0 - 0.53), each rounded.
    assert ratings.set_index("name").rating["Ames"] == 1798


def test_a_month_that_no_list_holds_is_a_question(write):
    season = write(
        "season.csv",
        "date,white,black,result",
        *(f"2026-0{month}-10,Ames,Bose,1-0" for month in (1, 2, 3, 5)),
    )
    lists = {month: batch.rate(season, period=f"2026-0{month}").ratings for month in (1, 3)}
    for reply, games in (("leave-out", 1), ("include", 2)):
        assert len(answered("skipped-period", reply, season, lists[1], period="2026-03").games) == games
    # April had no games.
    assert codes_asked(season, lists[3], period="2026-05") == []


def test_a_date_that_cannot_be_read_is_an_error_in_the_period_of_the_game_above(write):
    rows = "2026-10-02,A,B,1-0", "2026-10-O9,C,D,1-0", "2026-11-13,A,D,1-0"
    assert "bad-date" in batch.check(write("e.csv", f"date,{HEADER}", *rows), period="2026-10").code.tolist()


@pytest.mark.parametrize(("others", "codes"), [(1, []), (2, ["odd-year"])])
def test_a_file_of_last_year_is_asked_about_beside_twice_as_many_games(write, others, codes):
    stray = write("stray.csv", f"date,{HEADER}", "2025-03-10,A,B,1-0")
    rows = ["2026-03-03,C,D,1-0", "2026-03-17,E,F,1-0"][:others]
    assert codes_asked([stray, write("e.csv", f"date,{HEADER}", *rows)], period="2026-03") == codes
