import pytest

from batch.book.api import Decision
from batch.desk.wording import decision_words, readable, results


def test_each_result_names_its_own_winner():
    assert results("Ames", "Bose") == {
        "win": "Ames won",
        "draw": "It was a draw",
        "loss": "Bose won",
        "forfeit win": "Ames won by forfeit",
        "forfeit loss": "Bose won by forfeit",
        "double forfeit": "Both forfeited",
        "unplayed": "It was not played",
    }


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It is dated 2026-03-04.", "It is dated 4 March 2026."),
        ("From 2026-03 on, not 2026-Q2", "From March 2026 on, not April to June 2026"),
        ("Rating 2026-W10", "Rating the week of 2 March 2026"),
        ("2026-03-r2 is out.", "March 2026, version 2 is out."),
        (
            "events/2026-03/2026-03-04 Open.csv is of 2026-03",
            "events/2026-03/2026-03-04 Open.csv is of March 2026",
        ),
    ],
)
def test_dates_are_shown_as_people_write_them(text, shown):
    assert readable(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        '"2026-03-04" is no result',
        "2026-03-04.csv",
        "2026-03-04 Club night.csv is left out.",
        "2026-03/open",
        "Jo [2026-03]",
        "2025-26",
        "2026-02-30",
    ],
)
def test_peoples_own_text_stays(text):
    assert readable(text) == text


def test_only_namesakes_are_named_with_their_ids():
    merge = Decision(action="merge", player="Jo Ames [1]", other="Jo Amis [2]")
    assert decision_words(merge) == "Jo Ames is Jo Amis."
    assert decision_words(merge._replace(other="Jo Ames [2]")) == "Jo Ames [1] is Jo Ames [2]."
