from tests.readers.reading import Read


def test_matches_with_their_own_dates():
    read = Read(
        "Ash v Birch 7 October 2026,,,,,Elm v Fir 8 October 2026",
        "Bd,Ash,Result,Birch,,Bd,Elm,Result,Fir",
        "1,Ames,1-0,Bose,,1,Cole,0-1,Dunn",
        ",Total,1-0,,,,Total,0-1,",
    )
    assert read.played == [("Ames", "Bose", 1), ("Cole", "Dunn", 0)]
    assert (read.days, read.sections, read.doubts) == (["2026-10-07", "2026-10-08"], [""], [])


def test_rounds_with_an_error_in_its_row():
    read = Read(
        "Round 1,,,Round 2",
        "White,Result,Black,White,Result,Black",
        "Ames,1-0,Bose,Bose,0-1,Cole",
        "Cole,½-½,Dunn,Dunn,1-O,Ames",
    )
    assert (read.rounds, read.errors) == ([1, 1, 2], [("bad-result", "B4")])
    assert "as in the first" in read.text


def test_the_two_sides_of_a_game_are_not_two_tables():
    read = Read("Board,Name,Grade,Result,Board,Name,Grade,Result", "1,Ames,1900,1,1,Bose,1800,0")
    assert read.played == [("Ames", "Bose", 1)]


def test_a_column_with_no_use_is_asked_about():
    read = Read("White,Black,Result,Later,White,Black,Result,Later", "Ames,Bose,1-0,,Cole,Dunn,0-1,1-0")
    assert read.doubts == [("unread-games", "D1")]


def test_rounds_with_no_header():
    read = Read("Round 1,,,,Round 2", "Ames,1-0,Bose,,Bose,0-1,Cole", "Cole,½-½,Dunn,,Dunn,1-0,Ames")
    games = [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5), ("Bose", "Cole", 0), ("Dunn", "Ames", 1)]
    assert (read.played, read.rounds, read.doubts) == (games, [1, 1, 2, 2], [])


def test_a_table_beside_the_first_is_not_lost_when_its_results_are_the_same():
    read = Read("White,Black,Result,,Player 1,Player 2,Score", "Ames,Bose,1-0,,Cole,Dunn,1-0")
    assert read.errors == [("ambiguous-column", "row 1")]


def test_a_date_over_all_the_tables_holds_for_each():
    games = "Ames,1-0,Bose,,Cole,0-1,Dunn"
    read = Read("7 March 2026", games, "4 April 2026", games)
    assert read.days == ["2026-03-07", "2026-04-04"] * 2
