"""set and adjust."""

from batch.model.list_columns import LIST_COLUMNS
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    FEBRUARY,
    FOSS,
    GRAY,
    JANUARY,
    OPENING,
)


def test_set_acts_at_the_start_of_its_period_and_adjust_at_the_end(club):
    club("set", BOSE, "rating=2100", "--period", "2026-02")
    club("adjust", CRUZ, "-10.4", "--period", "2026-01")
    january = oracle.period(OPENING, JANUARY, adjust={CRUZ: -10.4})
    assert club.ratings("2026-01") == january
    assert club.ratings() == oracle.periods(january | {BOSE: 2100}, FEBRUARY)


def test_set_leaves_published_periods_alone_by_default(club):
    club("publish", "2026-01")
    club("set", GRAY, "rating=1900")
    assert club.causes("2026-01") == {}
    assert club.ratings() == oracle.periods(oracle.periods(OPENING, JANUARY) | {GRAY: 1900}, FEBRUARY)


def test_set_takes_every_column_of_the_list(club):
    values = {
        "guest": "no",
        "history": "wins",
        "pool": "2026-01: 1.5/3 v 1650",
        "volatility": "0.05",
        "k": "30",
    }
    values |= {"birth_date": "1990-05-17", "last_played": "2025-05-17"}
    for column in LIST_COLUMNS:
        club(
            "set",
            "1990" if column != "id" else FOSS,
            f"{column}={values.get(column, 1990)}",
            status=2 * column.endswith("_name"),
        )
    (row,) = (row for row in club.sheet("2026-01") if row["id"] == "1990")
    assert {column: row[column] for column in values} == values | {"guest": ""}


def test_points_cannot_be_given_to_a_player_who_stays_unrated(club):
    club.setting("rules", '"fide"')
    assert "no rating" in club("adjust", GRAY, "5", "--period", "2026-01", status=1).err


def test_set_needs_no_event_in_the_book(new_club):
    club = new_club()
    club("set", AMES, "rating=2100")
    club.games("2026-01-10.csv", JANUARY)
    assert club.ratings() == oracle.periods(OPENING | {AMES: 2100}, JANUARY)
