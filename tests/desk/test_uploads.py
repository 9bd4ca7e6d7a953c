import pytest

from batch.desk.uploads import plain_name


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Frühjahr Open [A].csv", "Frühjahr Open [A].csv"),
        ("../../decisions.csv", "decisions.csv"),
        ("C:\\Users\\Jo\\open.xlsx", "open.xlsx"),
        ("/etc/open.csv", "open.csv"),
        (".hidden.csv", "hidden.csv"),
        ("..", "file"),
        ("what?.csv", "what.csv"),
        ("NUL.csv", "NUL_.csv"),
        ("a\0b.csv", "ab.csv"),
        ("x" * 300 + ".csv", "x" * 100 + ".csv"),
    ],
)
def test_a_name_is_made_plain(sent, kept):
    assert plain_name(sent) == kept


def test_two_files_of_one_name_are_refused_unless_they_are_one(desk):
    games = "Ames - Bose 1-0"
    assert "Added 1 file" in desk().add(("a.txt", games), ("a.txt", games)).notice
    assert "Two of the files" in desk().follow("Start page").add(("a.txt", games), ("a.txt", "")).notice
