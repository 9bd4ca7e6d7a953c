"""What a correction does to the warnings of its event."""

from tests.book.club import codes


def test_correcting_li_keeps_the_warning_about_lindgren(new_club):
    club = new_club()
    club.file(
        "2026-01-10.csv",
        ["No", "Name", "Rd 1", "Rd 2", "Points"],
        [1, "Li", "L2", "W3", 2],
        [2, "Moss", "W1", "W4", 2],
        [3, "Lindgren", "W4", "L1", 2],
        [4, "Nagy", "L3", "L2", 0],
        [5, "Orr", "W6", "W7", 2],
        [6, "Pike", "L5", "W8", 1],
        [7, "Quinn", "W8", "L5", 1],
        [8, "Ruiz", "L7", "L6", 0],
    )
    assert codes(club.run()).count("points-differ") == 2
    club("correct", "2026-01-10.csv", "Li", "Moss", "win")
    (warning,) = [line for line in club.run().err.splitlines() if "[points-differ]" in line]
    assert "Lindgren" in warning
