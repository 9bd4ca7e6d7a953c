"""A rapid book beside a standard one."""

import pytest

import batch
from tests.book.club import AMES, BOSE, GRAY, codes


@pytest.fixture
def rapid(club, new_club):
    club.games("2026-03-10.csv", [("Gus Grey", AMES, 1)])
    rapid = new_club(folder="rapid", players=[("name", "rating"), (AMES, 1700)])
    rapid.games("2026-03-12.csv", [(AMES, BOSE, 1), (GRAY, AMES, 0)])
    rapid.games("2026-04-12.csv", [("Gus Grey", BOSE, 0)])
    return rapid


def test_one_person_has_one_id_and_is_merged_once(club, rapid):
    club("merge", "Gus Grey", GRAY)
    rapid.setting("standard_book", '"../club"')
    assert rapid.ids() == {name: club.ids()[name] for name in (AMES, BOSE, GRAY)}
    assert codes(rapid.run()) == []
    rapid("publish", "2026-04", "--through")
    assert batch.Book(rapid.folder).diff("2026-04").players.empty


def test_a_player_who_is_published_keeps_the_id(club, rapid):
    rapid("publish", "2026-03")
    rapid.answer("same")
    published = rapid.ids("2026-03")
    club("merge", "Gus Grey", GRAY)
    rapid.setting("standard_book", '"../club"')
    assert rapid.ids() == published and published[BOSE] != club.ids()[BOSE]


def test_decisions_name_the_players_as_before(club, rapid):
    club.answer("different")
    rapid.setting("standard_book", '"../club"')
    rapid("correct", "2026-03-12.csv", AMES, BOSE, "loss")
    rapid("merge", "Gus Grey", GRAY)
    assert codes(rapid.run()) == [] and rapid.ids()[GRAY] == club.ids()[GRAY]


def test_two_rows_of_one_name_are_not_joined_by_a_lent_id(club, new_club):
    rapid = new_club(folder="rapid", players=[("name", "rating"), (AMES, 1700)])
    rapid.setting("standard_book", '"../club"')
    rapid.file("2026-03-12.csv", "No,Name,1.Rd", f"1,{BOSE},2w1", f"2,{BOSE},1b0")
    assert [row["name"] for row in rapid.sheet()].count(BOSE) == 2
