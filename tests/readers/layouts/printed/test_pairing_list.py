from tests.readers.reading import Read


def test_columns_that_are_lined_up_with_spaces():
    read = Read(
        "Round 2",
        "White      Rtg   Black      Rtg   Result",
        "Jo Ames    1900  Al Bose    1800  1 - 0",
        "Di Cole          Ed Dunn    1600  ½-½",
    )
    assert read.played == [("Jo Ames", "Al Bose", 1), ("Di Cole", "Ed Dunn", 0.5)]
    assert (read.ratings["Ed Dunn"], read.rounds, read.doubts) == (1600, [2, 2], [])


def test_typed_lines_under_such_a_header():
    assert Read("White  Result  Black", "Jo Ames 1-0 Al Bose").played == [("Jo Ames", "Al Bose", 1)]


def test_dashes_under_the_header_are_no_game():
    read = Read("White    Black    Result", "-------  -------  ------", "Jo Ames  Al Bose  1-0")
    assert (read.played, read.doubts) == ([("Jo Ames", "Al Bose", 1)], [])
