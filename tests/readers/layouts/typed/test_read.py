import pytest

import batch
from tests.readers.reading import Read
from tests.readers.workbooks import xlsx


@pytest.mark.parametrize(
    "line",
    [
        "Ames - Bose 1-0",
        " Ames- Bose 1 -0 ",
        "Ames-Bose 1:0",
        "Ames - Bose 1 - 0",
        "Ames – Bose: 1–0.",
        "- **Ames** vs. Bose (1-0)",
        "3) Ames v Bose, 1-0",
        "Board 3: Ames (1850) - Bose 1700 1-0",
        "Ames (Ash) 1-0 Bose (Birch)",
        "Ames 1 Bose 0",
        "Ames (1) - Bose (0)",
        "Ames - Bose 1-0 in 23 moves",
        "[14/03/2026, 19:02:11] Sam: Ames - Bose 1-0",
        "Bose (B) v Ames 0-1",
        "Ames - Bose 1-0 (on time)",
        '"Ames - Bose 1-0",,',
    ],
)
def test_ways_to_type_a_game(line):
    read = Read(line)
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1)], [])


@pytest.mark.parametrize("result", ["½-½", "1/2 - 1/2", "0,5-0,5", "0.5:0.5", "draw", "="])
def test_names_with_commas_and_hyphens_that_draw(result):
    read = Read(f"Hill-Park, Jo - van der Berg, Al {result}", "Cole, Di - Eze, Li 1-0")
    assert read.played == [("Hill-Park, Jo", "van der Berg, Al", 0.5), ("Cole, Di", "Eze, Li", 1)]


@pytest.mark.parametrize(
    "ending",
    ["Dunn +/-", "Dunn 1F-0F", "Dunn 1-0 (forfeit)", "Dunn 1-0 def", "Dunn 1-0 by default", "bye 1-0"],
)
def test_what_was_not_played_does_not_count(ending):
    read = Read("Ames - Bose 1-0", f"Cole - {ending}")
    assert (len(read.played), len(read.unrated), read.doubts) == (1, 1, [])


@pytest.mark.parametrize(
    "line",
    [
        "Cole - Dunn 1-O",
        "Cole - Dunn 2-0",
        "Ames - Cole",
        "Bose beat Ames",
        "cole beat dunn",
        "Cole beat Dunn ½-½",
        "Cole v Dunn - Eze won",
        "Cole beat Dunn and Eze bt Fox",
        "Ash 1-0 up",
        "Last week Cole - Dunn 1-0",
        "We won 1-0 against them",
        "Cole - Dunn - Eze 1-0",
    ],
)
def test_a_line_that_looks_like_a_game_is_reported(line):
    read = Read("Ames - Bose 1-0", "", line)
    assert (len(read.played), read.doubts) == (1, [("unread-games", "line 3")])


def test_prose_and_the_scores_of_matches_are_no_games():
    read = Read(
        "Hi Pat,", "We took it 2½-1½, at 75 + 15.", "Ash v Birch 3-1", "Ames - Bose 1-0", "Thanks, Sam"
    )
    assert (read.names, read.findings, read.events[0].title) == (["Ames", "Bose"], [], "")


def test_colours_are_known_with_a_dash_and_not_with_vs():
    assert Read("Ames - Bose 1-0", "Cole vs Dunn 1-0").tables.games.coloured.tolist() == [True, False]


def test_rounds_dates_and_a_second_meeting():
    read = Read(
        "Round 1, 14 March 2026",
        "Ames - Bose 1-0; Bose - Ames 0-1",
        "Round 2",
        "21 March 2026",
        "Ames - Bose 1-0",
    )
    assert (read.rounds, read.days) == ([1, 1, 2], ["2026-03-14", "2026-03-14", "2026-03-21"])
    assert read.doubts == []


def test_a_rating_that_is_typed_once_makes_nobody_unrated():
    assert Read("Ames (1850) - Bose 1-0", "Cole - Ames 1-0").ratings == {"Ames": 1850}


def test_lines_in_a_workbook():
    assert Read(xlsx({"A": [["Ames - Bose", "1-0"], ["Cole - Dunn 0-1"]]})).played == [
        ("Ames", "Bose", 1),
        ("Cole", "Dunn", 0),
    ]


def test_a_list_with_no_header_is_not_taken_for_lines():
    assert Read("Hill-Park,Bose,1-0", "Bose,Cole,0-1").played[0] == ("Hill-Park", "Bose", 1)


@pytest.mark.parametrize("line", ["Ames - Bose 1-0 (21 Nov 2026)", "21/11/26 Ames - Bose 1-0 (in 105 moves)"])
def test_a_date_or_a_count_in_the_line_is_no_rating(line):
    read = Read(line)
    assert (read.days, read.ratings, read.doubts) == (["2026-11-21"], {}, [])


def test_a_day_with_no_year_is_no_round_and_follows_the_date_above():
    read = Read("17/12/26", "Ames - Bose 1-0", "Sunday 3rd January", "Ames - Cole 1-0")
    assert (read.rounds, read.days, read.doubts) == ([0, 0], ["2026-12-17", "2027-01-03"], [])


def test_games_under_a_caption_that_speaks_against_rating_are_asked_about():
    read = Read("Ames - Bose 1-0", "Friendlies:", "Ames - Cole 1-0")
    assert read.doubts == [("set-aside", "line 2")]


def test_an_email_has_no_date_of_play_and_may_quote_its_games():
    read = Read("From: Sam", "Date: Mon, 2 Nov 2026 10:00", "Ames - Bose 1-0", "> Ames - Bose 1-0")
    assert (read.days, read.doubts) == (["", ""], [("set-aside", "line 4")])


@pytest.mark.parametrize("result", ["1", "1-", "1-x", "-0", "?"])
def test_half_a_result_is_reported(result):
    read = Read("Ames - Bose 1-0", f"Cole - Dunn {result}")
    assert (read.names, read.doubts) == (["Ames", "Bose"], [("unread-games", "line 2")])


@pytest.mark.parametrize(
    ("caption", "doubts"), [("Friendly", [("set-aside", "line 2")]), ("Friendly Open", [])]
)
def test_one_word_speaks_against_rating_only_as_a_whole_caption(caption, doubts):
    assert Read("Ames - Bose 1-0", caption, "Ames - Cole 1-0").doubts == doubts


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("{} beat {}", 1),
        ("3. {} bt {} in 23 moves.", 1),
        ("{} def. {} (1-0)", 1),
        ("{} (B) beat {} 0-1", 1),
        ("{} gewinnt gegen {}", 1),
        ("{} lost to {}", 0),
        ("{} was beaten by {}", 0),
        ("{} drew with {}", 0.5),
        ("{} and {} drew", 0.5),
        ("{} - {} stalemate", 0.5),
        ("{} v {} - Drew won", 0),
        ("{} v {}, won by Flo Eze", 1),
        ("{} - {}: Black wins", 0),
        ("{} (W) v {} (L)", 1),
        ("{} (D) v {} (D)", 0.5),
    ],
)
@pytest.mark.parametrize("above", [(), ("Jo Ames - Al Bose 1-0",)])
def test_a_result_in_words(line, score, above):
    read = Read(*above, line.format("Flo Eze", "Gus Drew"))
    assert read.played[-1] in (("Flo Eze", "Gus Drew", score), ("Gus Drew", "Flo Eze", 1 - score))
    assert (len(read.played), read.doubts) == (len(above) + 1, [])


def test_several_results_in_words_and_a_default():
    read = Read("Ames beat Bose, Cole drew with Dunn", "Eze lost to Fox by default")
    assert (read.played, read.unrated) == (
        [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5)],
        [("forfeit", "Eze", 0)],
    )


def test_a_headline_is_asked_about():
    read = Read("Ash Knights beat Birch Rooks", "Jo Ames - Al Bose 1-0")
    assert (len(read.played), read.doubts) == (1, [("unread-games", "line 1")])


def test_a_second_meeting_in_words_on_another_day():
    read = Read("3 March 2026", "Ames - Bose 1-0", "10 March 2026", "Bose beat Ames")
    assert (read.days, read.doubts) == (["2026-03-03", "2026-03-10"], [])


@pytest.mark.parametrize(
    "line", ["{} - {}", "{} played {}", "{} / {}", "{}, {}", "{} BEAT {}", "Game between {} and {}"]
)
def test_a_line_of_two_listed_players_stops_the_run_wherever_it_stands(write, line):
    ratings = write("list.csv", "name,rating", "Jo Ames,1900", "Flo Eze,1500", "Gus Fox,1400")
    teams = write("teams.txt", line.format("Ash Knights", "Birch Rooks"), "", "Jo Ames - Al Bose 1-0")
    assert "unread-games" not in batch.check(teams, ratings).code.tolist()
    event = write("e.txt", line.format("Flo Eze", "Gus Fox"), "", "Jo Ames - Al Bose 1-0")
    (asked,) = batch.check(event, ratings).query("level == 'question'").id
    assert batch.rate(event, ratings, answers={asked: "loss"}).games.black.tolist() == ["Gus Fox", "Al Bose"]


def test_a_last_date_with_no_games_yet_moves_no_game():
    read = Read(
        "3 March 2026", "Ames - Bose 1-0", "", "10 March 2026", "Ames - Cole 1-0", "", "17 March 2026"
    )
    assert (read.days, read.doubts) == (["2026-03-03", "2026-03-10"], [])


@pytest.mark.parametrize(
    "games", [("Ames - Bose 1-0", "Cole - Dunn 1-0"), ("White,Black,Result\nAmes,Bose,1-0", "Cole,Dunn,1-0")]
)
def test_dates_under_their_games(games):
    read = Read(games[0], "24 February 2026", games[1], "3 March 2026")
    assert (read.days, len(read.questions)) == (["2026-02-24", "2026-03-03"], 1)
