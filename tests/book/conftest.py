import pytest

from tests.book.club import FEBRUARY, JANUARY, Club


@pytest.fixture
def new_club(elobatch, write):
    def make(*options, folder="club", players=None):
        return Club(elobatch, write, folder, *options, players=players)

    return make


@pytest.fixture
def club(new_club):
    """An Elo book with one event in January and one in February."""
    club = new_club()
    club.games("2026-01-10.csv", JANUARY)
    club.games("2026-02-10.csv", FEBRUARY)
    return club
