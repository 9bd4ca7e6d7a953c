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
    assert len(read.played) == 2 and read.errors == [("not-mirrored", "line 5")]
