import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, OPENING

GAMES = [(AMES, BOSE, 1), (CRUZ, AMES, 0), (BOSE, AMES, 0.5)]


@pytest.mark.parametrize(
    "columns",
    [
        {},
        {"round": [1, 2, 3]},
        {"round": [1, 2, 1]},
        {"date": ["2026-01-20", "2026-01-10", "2026-01-05"]},
    ],
)
def test_a_result_leads_to_its_own_game_among_a_pairs_several(new_club, desk, columns):
    club = new_club()
    club.games("2026-01-25.csv", GAMES, **columns)
    table = desk(club.folder).follow("Events").follow("2026-01-25")
    table.follow(f"{BOSE} against {AMES}: ½").press("Record the decision", value="win")
    assert club.ratings() == oracle.periods(OPENING, [*GAMES[:2], (BOSE, AMES, 1)])


def test_byes_and_forfeits_are_shown_and_counted(new_club, desk):
    club = new_club()
    club.games("2026-01-25.csv", [(AMES, BOSE, "+/-"), (CRUZ, "bye", 1), (CRUZ, AMES, 0.5)], round=[1, 1, 2])
    table = desk(club.folder).follow("Events").follow("2026-01-25")
    assert table.texts("//tr[td]") == [
        f"{AMES}1½ + {BOSE} ½ {CRUZ}",
        f"{CRUZ}1½ 1 bye ½ {AMES}",
        f"{BOSE}0 − {AMES}",
    ]
