import pytest

from tests.book.club import AMES, BOSE


@pytest.mark.parametrize(
    "command", [["rate", "--write", "none"], ["check"], ["compare", "--k", "10", "--k", "20"]]
)
@pytest.mark.parametrize("path", ["club/events", "club/events/2026-01-10.csv"])
def test_a_books_files_are_not_rated_in_silence_once_it_has_decisions(elobatch, club, command, path):
    assert "inside-a-book" not in elobatch(*command, path).err
    elobatch("book", "correct", "club", "2026-01-10.csv", AMES, BOSE, "draw")
    assert "elobatch book run club" in elobatch(*command, path).err


def test_a_books_own_folder_is_always_a_question(elobatch, write):
    elobatch("book", "init", "club")
    write("club/events/2026-01-10.csv", "white,black,result", "Ames,Bose,1-0")
    assert "warning [inside-a-book] club" in elobatch("check", "club").err
