import pytest

from batch.model.results import GAME_RESULT, Status, parse_result, points_text, result_text

PLAYED, FORFEIT, BYE = Status.PLAYED, Status.FORFEIT, Status.BYE
SPELLINGS = {
    (PLAYED, 1, 0): ["1-0", "1 - 0", "1:0", "1–0", "1", "1.0", "1,00", "Win", "W", "'1-0", "１-０", "1E+00"],
    (PLAYED, 0, 1): ["0-1", "0 : 1", "0", "0.0", "LOSS", "black wins", "(0-1)", "0.0-1.0", "Défaite"],
    (PLAYED, 0.5, 0.5): ["½-½", "1/2-1/2", "1/2", "0.5", ".5", "0,5", "0,5:0,5", "=", "Remis", "˝", "5e-1"],
    (FORFEIT, 1, 0): ["+/-", "+ - -", "+:-", "1-def", "w/o-def", "1F-0F", "1-0 (forfeit)"],
    (FORFEIT, 0, 1): ["-/+", "- - +", "def-1", "def-w/o", "def-wo", "0F-1F"],
    (FORFEIT, 0, 0): ["0-0", "- - -", "def-0", "-/-"],
    (BYE, 1, 0): ["bye", "1-bye"],
    (BYE, 0, 1): ["bye-1"],
    (BYE, 0, 0): ["bye-0"],
    (Status.NOT_RATED, 1, 0): ["1U - 0U"],
    (Status.PENDING, 0, 0): ["", " ", "*", "tbc", "-", "postponed"],
}


@pytest.mark.parametrize(("text", "result"), [(t, r) for r, texts in SPELLINGS.items() for t in texts])
def test_spellings(text, result):
    assert parse_result(text) == result


@pytest.mark.parametrize("text", ["1-1", "2-0", "1½-½", "10", "01", "0.05", "1.5", "5", "-1", "x", "B"])
def test_what_is_not_the_result_of_one_game(text):
    assert parse_result(text) is None


def test_an_arbiter_may_give_half_a_point_to_one_side_only():
    assert parse_result("½-0") == (Status.PLAYED, 0.5, 0)


def test_results_are_found_in_text_but_not_in_dates_times_or_scores():
    text = "1-0 0:1 1/2 - 1/2 2021-01-05 10:15 11-0 1-02 0.5-0.5"
    assert GAME_RESULT.findall(text) == ["1-0", "0:1", "1/2 - 1/2", "0.5-0.5"]


def test_points_are_written_with_halves():
    assert [points_text(points) for points in (0, 0.5, 1, 7.5, 10)] == ["0", "½", "1", "7½", "10"]


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ((PLAYED, 1, 0), "1–0"),
        ((PLAYED, 0.5, 0.5), "½–½"),
        ((FORFEIT, 0, 1), "0F–1F"),
        ((Status.PENDING, 0, 0), ""),
    ],
)
def test_a_written_result_reads_back(result, text):
    assert result_text(*result) == text
    assert parse_result(text) == result
