"""The limits on how far apart a book's periods may lie."""

import pytest

from tests.book.club import AMES, BOSE, codes


@pytest.mark.parametrize(("day", "warnings"), [("2028-02-28", []), ("2028-03-01", ["long-gap"])])
def test_more_than_two_years_with_no_games_draws_a_warning(club, day, warnings):
    club.games(f"{day}.csv", [(AMES, BOSE, 1)])
    assert club.answer("as-written") == ["odd-year"]
    assert codes(club.run()) == warnings


@pytest.mark.parametrize(
    ("period", "status"), [("2023-12", 2), ("2024-01", 0), ("2028-02", 0), ("2028-03", 2)]
)
def test_a_period_more_than_two_years_outside_the_book_is_refused(club, period, status):
    club("publish", period, status=status)
    assert (club.folder / "published" / period).exists() == (status == 0)
