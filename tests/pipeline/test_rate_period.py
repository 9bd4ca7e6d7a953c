"""Opening ratings, guests, and leaving out games with errors."""

import math

import batch

HEADER = "date,white,white_rating,black,black_rating,result"


def opening(result):
    return result.changes.set_index("name").old_rating.to_dict()


def test_the_list_wins_also_where_it_says_unrated(write):
    event = write("e.csv", HEADER, "2026-03-01,Ames,1700,Bose,1800,1-0", "2026-03-01,Cruz,1900,Ames,1700,1-0")
    result = batch.rate(event, write("list.csv", "name,rating", "Ames,1650", "Bose,unr."))
    assert opening(result) == {"Ames": 1650, "Bose": 1500, "Cruz": 1900}
    assert result.findings.query("level == 'warning'").code.tolist() == ["rating-differs"] * 2 + [
        "not-on-list"
    ]


def test_a_list_with_no_rating_column_says_nothing(write):
    event = write("e.csv", HEADER, "2026-03-01,Ames,1700,Bose,1800,1-0")
    assert opening(batch.rate(event, write("list.csv", "id,name", "1,Ames"))) == {"Ames": 1700, "Bose": 1800}


def test_the_first_real_printed_rating_opens_played_or_not(write):
    rows = (
        "2026-03-09,Ames,1750,Bose,1400,1-0",
        "2026-03-05,Ames,1720,BYE,,1-0",
        "2026-03-01,Ames,0,Bose,1410,1-0",
    )
    assert opening(batch.rate(write("e.csv", HEADER, *rows))) == {"Ames": 1720, "Bose": 1410}


def test_event_ratings_give_the_expected_score_and_the_list_the_start(write):
    event = write("e.csv", HEADER, "2026-03-01,Ames,1800,Bose,1800,1-0")
    listed = write("list.csv", "name,rating", "Ames,1400", "Bose,2000")
    assert batch.rate(event, listed, event_ratings=True).changes.new_rating.tolist() == [1990, 1410]


def test_a_guest_plays_at_each_printed_rating_and_does_not_move(write):
    event = write("e.csv", HEADER, "2026-03-01,Ames,,Guest,1500,1-0", "2026-03-02,Ames,,Guest,1900,1-0")
    result = batch.rate(event, write("list.csv", "name,rating,guest", "Ames,1500,", "Guest,2200,yes"))
    changes = result.changes.set_index("name")
    assert math.isclose(changes.change["Ames"], 10 + 20 * 10 / 11)
    assert (changes.status["Guest"], changes.new_rating["Guest"]) == ("guest", 2200)


def test_skipping_leaves_out_only_the_games_with_errors(write):
    rows = (
        "Ames,1500,Bose,1500,1-0",
        "Ames,1500,Cruz,#N/A,1-0",
        "Bose,1500,Dunn,1500,2-0",
        "Dunn,1500,Dunn,1500,1",
    )
    event = write("e.csv", HEADER.removeprefix("date,"), *rows)
    assert sorted(batch.check(event).query("level == 'error'").cell) == ["D3", "E4", "E5"]
    result = batch.rate(event, skip_invalid=True)
    assert result.games.counted.tolist() == ["yes", "no", "no", "no"]
    assert result.changes.set_index("name").change.to_dict() == {"Ames": 10, "Dunn": 0, "Bose": -10}


def test_a_fault_of_the_list_cannot_be_skipped(write):
    event, listed = write("e.csv", "white,black,result", "A,B,1"), write("list.csv", "name,rating", "A,#N/A")
    assert batch.check(event, listed, skip_invalid=True).query("level == 'error'").cell.tolist() == ["B2"]
