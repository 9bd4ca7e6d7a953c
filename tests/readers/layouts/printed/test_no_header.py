import pytest

from tests.readers.reading import Read


def test_us_chess_rows_alone():
    read = Read(
        "12340001    1 AMESBURY, JOANNA A VT 1764*   1778*   W---2 D---3  1.5",
        "12340002    2 BOSE, AL          VT  985/09  999/12 L---1 B---0  1.0",
        "12340003    3 COLE, DI          NH Unrated 1200/01 H---0 D---1  1.0",
    )
    assert read.played == [("AMESBURY, JOANNA A", "BOSE, AL", 1), ("AMESBURY, JOANNA A", "COLE, DI", 0.5)]
    assert read.ratings == {"AMESBURY, JOANNA A": 1764, "BOSE, AL": 985, "COLE, DI": 0} and not read.doubts
    assert read.entries.id.tolist() == ["12340001", "12340002", "12340003"]


def test_wintd_sections_with_single_spaces():
    read = Read(
        "Open",
        "1. Ames, Jo (2)....... 1900 W2 -H- 1.5",
        "2. Bose, AL (1) ...... nnnn L1 -B- 1.0",
        "Reserve",
        "1. Cole, Di (1) ...... 900 W2 D2 1.5",
        "2. Dunn, Ed (2) ...... 800 L1 W1 1.0",
    )
    assert read.sections == ["Open", "Reserve"] and read.names == [
        "Ames, Jo",
        "Bose, AL",
        "Cole, Di",
        "Dunn, Ed",
    ]
    assert len(read.played) == 2 and read.doubts == [("not-mirrored", "line 5")]


def test_teams_tie_breaks_and_prizes():
    read = Read(
        "1. Ames, Jo (1).... OAKWD 1900 W2 1.0 3.5 4 $100", "2. Bose, Al (2).... ELM 1800 L1 0.0 2.0 3"
    )
    assert (read.played, read.doubts) == ([("Ames, Jo", "Bose, Al", 1)], [])


def test_a_low_rating_and_none_are_no_part_of_the_name():
    read = Read("12340001 1 AMES, JO VT 0 1255/02 W---2 1.0", "12340002 2 BOSE, AL VT 85/09 99/12 L---1 0.0")
    assert read.ratings == {"AMES, JO": 0, "BOSE, AL": 85}


@pytest.mark.parametrize(("name", "rating"), [("Ames, Jo B", 1900), ("Ames, Jo B", 900), ("Ames, Jo D", 900)])
def test_an_initial_before_a_rating_is_no_game(name, rating):
    read = Read(f"1. {name} {rating} W2 W 2 2.0", "2. Bose, Al 1800 L 1 L1 0.0")
    assert (read.ratings, read.doubts) == ({name: rating, "Bose, Al": 1800}, [])
