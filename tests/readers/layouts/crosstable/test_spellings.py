from tests.readers.reading import Read

HEADER = "No;Name;Rd 1;Rd 2;Rd 3"
PLAYED = [("Ames", "Bose", 1), ("Cole", "Ames", 0.5), ("Bose", "Cole", 0)]


def test_a_result_is_the_rise_in_the_total():
    read = Read(HEADER, "1;Ames;W2 1;B3 1.5;bye 2.5", "2;Bose;B1 0;bye 1;W3 1", "3;Cole;H ½;W1 1;B2 2")
    assert read.played == PLAYED and not read.doubts
    assert read.unrated == [("bye", "Cole", 0.5), ("bye", "Bose", 1), ("bye", "Ames", 1)]


def test_the_totals_may_stand_in_a_row_of_their_own():
    rows = ("1;Ames;W 2;B 3;", ";;1;1,5;1,5", "2;Bose;B 1;;W 3", ";;0;0;0", "3;Cole;;W 1;B 2", ";;0;0,5;1,5")
    read = Read(HEADER, *rows)
    assert read.played == PLAYED and not read.doubts


def test_a_pairing_with_no_total_yet_is_no_win():
    read = Read("No;Name;Rd 1;Rd 2", "1;Ames;W 2;B 2", ";;1;", "2;Bose;B 1;W 1", ";;0;")
    assert read.played == [("Ames", "Bose", 1)] and read.unrated == [("pending", "Bose", 0)]


def test_a_total_that_falls_is_an_error_in_its_cell():
    read = Read(HEADER, "1;Ames;W2 1;B2 2;W2 1", "2;Bose;B1 0;W1 0;B1 1")
    assert read.errors == [("bad-result", "E2")]


def test_cells_that_end_in_results_are_no_totals():
    read = Read(HEADER, "1;Ames;W2 1;B2 1;W2 0", "2;Bose;B1 0;W1 0;B1 1")
    assert [game[2] for game in read.played] == [1, 0, 0] and not read.findings


def test_the_second_row_may_have_each_rounds_result():
    rows = ("1;Ames;W2;B3;", ";;1;0,5;", "2;Bose;B1;;W3", ";;0;;0", "3;Cole;;W1;B2", ";;;0,5;1")
    read = Read(HEADER, *rows)
    assert read.played == PLAYED and not read.doubts


def test_swisssys_has_the_rating_under_the_name_and_a_forfeit_before_the_total():
    rows = ("1;Ames;W 2;B 2", ";1900 12340001;1.0;X2.0", "2;Bose;B 1;W 1", ";unr. 12340002;0.0;F0.0")
    read = Read("No;Name;Rd 1;Rd 2", *rows)
    assert (read.played, read.ratings, read.doubts) == (PLAYED[:1], {"Ames": 1900, "Bose": 0}, [])
    assert read.entries.id.tolist() == ["12340001", "12340002"]


def test_the_second_row_of_a_player_who_had_only_byes():
    rows = ("1;Cole;bye;bye", ";unr.;1;2", "2;Ames;W3;B3", ";1900;1;2", "3;Bose;B2;W2", ";1800;0;0")
    assert Read("No;Name;Rd 1;Rd 2", *rows).names == ["Cole", "Ames", "Bose"]


def test_a_printed_wall_chart_with_two_lines_for_each_player():
    read = Read(
        " #   Name/Rtng/ID     Rd 1   Rd 2   Tot",
        " 1   JO AMES          W  2   B  2",
        "     1900  12345678    1.0    1.5   1.5",
        "",
        " 2   AL BOSE          B  1   W  1",
        "     1800  12345679    0.0    0.5   0.5",
    )
    assert read.played == [("JO AMES", "AL BOSE", 1), ("AL BOSE", "JO AMES", 0.5)]
    assert (read.ratings, read.doubts) == ({"JO AMES": 1900, "AL BOSE": 1800}, [])


def test_signs_before_a_zero_are_byes_and_old_ratings_open_the_event():
    rows = ["1,Ames,+2,=3,+0,1900,1910", "2,Bose,-1,=0,-3,1800,1790", "3,Cole,-0,=1,+2,1700,1705"]
    read = Read("#,Player,R1,R2,R3,Old,New", *rows)
    assert read.played == [("Ames", "Bose", 1), ("Ames", "Cole", 0.5), ("Bose", "Cole", 0)]
    assert (read.ratings["Ames"], read.errors) == (1900, [])
