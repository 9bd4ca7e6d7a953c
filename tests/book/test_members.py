"""Members join before they play, and leave."""

import pytest

import batch
from tests.book import oracle
from tests.book.club import AMES, BOSE, DAHL, FEBRUARY, FOSS, JANUARY, OPENING, codes, read_csv

ZORN = "Zed Zorn"


def names_on(club, period, file, column="name"):
    return {row[column] for row in read_csv(club.folder / "published" / period / file)}


def the_question(club):
    (asked,) = [finding for finding in batch.Book(club.folder).finding_list() if finding.is_open]
    return asked


def test_a_new_member_is_listed_from_their_period_and_plays_on_their_rating(club):
    club("publish", "2026-01")
    club("add", ZORN, "rating=1650", "id=207", "aliases=Z. Zorn; Zorro Zorn", "club=Hill")
    club.games("2026-03-10.csv", [("Zorro Zorn", AMES, 1)])
    club("publish", "2026-03", "--through")
    assert ZORN in names_on(club, "2026-02", "pairing-list.csv", "Name")
    assert ZORN not in club.ratings("2026-01")
    assert club.ratings() == oracle.periods(OPENING | {ZORN: 1650}, JANUARY, FEBRUARY, [(ZORN, AMES, 1)])
    assert club.ids()[ZORN] == "207"
    club("undo")
    assert club.causes("2026-02")[ZORN].startswith("decision 1 (add Zed Zorn")


@pytest.mark.parametrize(
    "member",
    [
        ["Ames, Ann"],
        ["Uma Quill"],
        ["Uma Quill", "--period", "2025-12"],
        ["Gus Gray", "rating=1700", "--period", "2026-02"],
        [ZORN, "id=101"],
        [ZORN, "rating=high"],
        [ZORN, "ratng=1500"],
        ["Bye"],
    ],
)
def test_an_unfit_member_is_refused(club, member):
    club("add", "Uma Quill", "--period", "2026-01")
    before = club.contents()["decisions.csv"]
    assert codes(club("add", *member, status=1)) == ["bad-decision"]
    assert club.contents()["decisions.csv"] == before


@pytest.mark.parametrize(("key", "added"), [("same", {}), ("different", {"Flo Fosse": 1200})])
def test_a_close_name_is_a_question(club, key, added):
    assert codes(club("add", "Flo Fosse", "rating=1200", status=1), "question") == ["close-name"]
    club.run(status=1)
    club("answer", f"{the_question(club).id}={key}")
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY) | added
    assert codes(club.run()) == []


@pytest.mark.parametrize("key", ["keep", "set"])
def test_a_late_game_from_before_they_joined_is_a_question(club, key):
    club("add", ZORN, "rating=1650", "--period", "2026-02")
    late = [(ZORN, DAHL, 1)]
    club.games("2026-01-20.csv", late)
    assert the_question(club).code == "already-member"
    club("answer", f"{the_question(club).id}={key}")
    january = oracle.period(OPENING, JANUARY + late)
    assert club.ratings() == oracle.period(january | ({ZORN: 1650} if key == "set" else {}), FEBRUARY)


def test_a_book_with_no_games_has_a_pairing_list(new_club):
    club = new_club()
    club("add", ZORN, "rating=1650")
    club("add", ZORN, status=1)
    assert ZORN in {row["Name"] for row in club.sheet(table="pairing-list")}


def test_a_leaver_is_off_the_lists_until_a_new_game(club):
    club("publish", "2026-01")
    club("leave", FOSS)  # who played earlier in February
    club("leave", FOSS, status=1)
    club.games("2026-04-10.csv", [(FOSS, BOSE, 1)])
    club("publish", "2026-04", "--through")
    for period, is_shown in {"2026-01": True, "2026-02": False, "2026-03": False, "2026-04": True}.items():
        assert (FOSS in names_on(club, period, "public/ratings.csv")) == is_shown
        assert (FOSS in names_on(club, period, "pairing-list.csv", "Name")) == is_shown
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, [(FOSS, BOSE, 1)])


def test_a_later_game_of_the_same_period_brings_a_leaver_back_and_a_late_one_does_not(new_club):
    club = new_club("--late", "carry")
    club.games("2026-01-10.csv", JANUARY)
    club("publish", "2026-01")
    club("leave", AMES)
    club("leave", BOSE)
    club.games("2026-01-25.csv", [(AMES, DAHL, 1)])
    club.games("2026-02-10.csv", [(BOSE, DAHL, 1)])
    assert [row["name"] for row in club.sheet() if row["left"]] == [AMES]


def test_a_leaver_can_be_added_again_on_the_old_rating(club):
    club("leave", DAHL, "--period", "2026-02")
    club("add", DAHL, "--period", "2026-03")
    assert DAHL in {row["Name"] for row in club.sheet(table="pairing-list")}
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_leaving_before_a_game_that_is_filed_draws_a_warning(club):
    assert codes(club("leave", FOSS)) == ["played-since"]
