"""Who is who: the answers to questions, merges, separations, and published ids."""

import pytest

from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    EGAN,
    FEBRUARY,
    FOSS,
    GRAY,
    JANUARY,
    OPENING,
    codes,
    read_csv,
)

KEYS = {"merge": "same", "separate": "different"}
#: What March's file prints as White, the finding, and who that is when merged and when separated.
DOUBTS = {
    "close to a listed name": ("Ann Amess", {}, "close-name", AMES, "Ann Amess"),
    "close to a newcomer's": ("Gus Grayy", {}, "close-name", GRAY, "Gus Grayy"),
    "a stranger beside an id": ("Ivo O'Ives", {"white_id": [101]}, "id-of-another", AMES, "Ivo O'Ives"),
    "a near name beside an id": ("Anna Ames", {"white_id": [101]}, "id-of-another", AMES, "Anna Ames"),
    "a listed name beside another's id": (BOSE, {"white_id": [104]}, "id-of-another", DAHL, BOSE),
    "a listed name beside another's FIDE id": (BOSE, {"white_fide_id": [9004]}, "id-of-another", DAHL, BOSE),
}


@pytest.mark.parametrize("answer", ["merge", "separate"])
@pytest.mark.parametrize("doubt", DOUBTS)
def test_either_answer_settles_a_doubtful_name_for_good(club, write, doubt, answer):
    printed, columns, code, merged, separated = DOUBTS[doubt]
    rows = ((101 + at, 9001 + at, *row) for at, row in enumerate(OPENING.items()))
    write("club/ratings.csv", ("id", "fide_id", "name", "rating"), *rows)
    club("publish", "2026-02")
    club.games("2026-03-10.csv", [(printed, FOSS, 0)], **columns)
    keys = {"merge": "id", "separate": "name"} if code == "id-of-another" else KEYS
    assert club.answer(keys[answer]) == [code]
    club.games("2026-04-10.csv", [(printed, EGAN, 0.5)], **columns)
    who = merged if answer == "merge" else separated
    assert codes(club.run()) == []
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, [(who, FOSS, 0)], [(who, EGAN, 0.5)])
    assert club.causes("2026-02") == {}


def by_id(club):
    return {row["id"]: float(row["rating"]) for row in club.sheet()}


@pytest.mark.parametrize("answer", ["merge", "separate"])
def test_a_listed_name_with_a_new_id(club, answer):
    club.games("2026-03-10.csv", [(AMES, FOSS, 0)], white_id=[777], black_id=[106])
    club.answer(KEYS[answer])
    wanted = oracle.periods(OPENING, JANUARY, FEBRUARY, [(AMES if answer == "merge" else "other", FOSS, 0)])
    assert codes(club.run()) == []
    assert (by_id(club)["101"], by_id(club).get("777")) == (wanted[AMES], wanted.get("other"))
    club.games("2026-04-10.csv", [(AMES, FOSS, 0)], white_id=[888], black_id=[106])
    assert codes(club.run(status=1)) == ["namesake"]


@pytest.fixture
def two_clubs(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [(GRAY, AMES, 1), (GRAY, FOSS, 0)], white_club=["North", "South"])
    return club


@pytest.mark.parametrize(("answer", "second"), [("merge", GRAY), ("separate", "other")])
def test_namesakes_of_two_clubs(two_clubs, answer, second):
    two_clubs.answer(KEYS[answer])
    assert codes(two_clubs.run()) == []
    wanted = oracle.periods(OPENING, [(GRAY, AMES, 1), (second, FOSS, 0)])
    assert sorted(by_id(two_clubs).values()) == sorted(wanted.values())


def test_a_merge_takes_only_the_namesake_that_it_names(two_clubs):
    two_clubs.answer("different")
    (south,) = (row["id"] for row in two_clubs.sheet() if row["club"] == "South")
    two_clubs("merge", south, DAHL)
    assert two_clubs.ratings() == oracle.periods(OPENING, [(GRAY, AMES, 1), (DAHL, FOSS, 0)])


def test_a_bare_name_does_not_merge_two_namesakes_at_once(two_clubs):
    assert codes(two_clubs("merge", GRAY, DAHL, status=1)) == ["ambiguous-name"]


def test_a_set_waits_for_its_own_namesake(new_club):
    club = new_club(players=[("id", "name", "rating", "club"), (1, GRAY, 1800, "North"), (2, AMES, 2000, "")])
    club.games("2026-01-10.csv", [(GRAY, AMES, 1)])
    club.games("2026-02-10.csv", [(GRAY, AMES, 0), (GRAY, AMES, 0.5)], white_club=["North", "South"])
    club.answer("different")
    (south,) = (row["id"] for row in club.sheet() if row["club"] == "South")
    club("set", south, "rating=1200")
    wanted = oracle.periods(
        {GRAY: 1800, AMES: 2000, "south": 1200}, [(GRAY, AMES, 1)], [(GRAY, AMES, 0), ("south", AMES, 0.5)]
    )
    assert by_id(club) == {"1": wanted[GRAY], "2": wanted[AMES], south: wanted["south"]}


@pytest.mark.parametrize("choice", [0, 1])
def test_a_name_that_fits_two_listed_players(new_club, choice):
    club = new_club(players=[("id", "name", "rating"), (1, GRAY, 1800), (2, GRAY, 1400), (3, AMES, 2000)])
    club.games("2026-01-10.csv", [(GRAY, AMES, 1)])
    club.answer(club.questions()[0].answers[choice].key)
    assert by_id(club) == oracle.periods({"1": 1800, "2": 1400, "3": 2000}, [("12"[choice], "3", 1)])


def test_separate_gives_a_namesake_of_one_event_their_own_rating(club):
    assert "--event" in club("separate", BOSE, BOSE, status=1).err
    club("publish", "2026-02")
    club("separate", BOSE, BOSE, "--event", "2026-02-10.csv")
    wanted = oracle.periods(OPENING, JANUARY, [("other", CRUZ, 0.5), FEBRUARY[1]])
    assert by_id(club)["102"] == wanted[BOSE]
    assert sorted(by_id(club).values()) == sorted(wanted.values())
    assert {cause.partition(" (")[0] for cause in club.causes("2026-02").values()} == {"decision 1"}


def test_a_merge_of_listed_players_keeps_the_survivors_rating_and_both_ids(club):
    club("publish", "2026-01")
    club("merge", CRUZ, AMES)
    january, february = [(AMES, BOSE, 0), (AMES, DAHL, 1), JANUARY[2]], [(BOSE, AMES, 0.5), FEBRUARY[1]]
    club.games("2026-03-10.csv", [(CRUZ, FOSS, 0)], white_id=[103])
    opening = {name: rating for name, rating in OPENING.items() if name != CRUZ}
    assert club.ratings() == oracle.periods(opening, january, february, [(AMES, FOSS, 0)])
    assert next(row["aliases"] for row in club.sheet() if row["id"] == "101") == f"103; {CRUZ}"
    assert club.causes("2026-01")[CRUZ].endswith("(direct)")


def test_a_published_newcomers_id_stays_as_an_alias(club):
    club("publish", "2026-01")
    gray = club.ids()[GRAY]
    club("merge", gray, DAHL)
    assert gray in next(row["aliases"] for row in club.sheet() if row["name"] == DAHL)
    assert club("explain", gray).out.splitlines()[-1].startswith(f"{DAHL} [104]")
    club("publish", "2026-02")
    club("undo")
    assert club.ids()[GRAY] == gray


def test_merges_of_newcomers_chain(new_club):
    club = new_club()
    for month, name in enumerate(["Gus Gray", "Angus Gray", "Augustus Gray"], 1):
        club.games(f"2026-0{month}-10.csv", [(name, AMES, month % 2)])
    club("merge", "Gus Gray", "Angus Gray")
    club("merge", "Angus Gray", "Augustus Gray")
    club("correct", "2026-01-10.csv", "Gus Gray", AMES, "draw")
    assert club.ratings() == oracle.periods(
        OPENING, *([("Augustus Gray", AMES, score)] for score in (0.5, 0, 1))
    )


def test_a_later_merge_does_not_move_a_correction_to_another_game(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [(DAHL, AMES, 1), (GRAY, AMES, 0)])
    club("correct", "2026-01-10.csv", GRAY, AMES, "draw")
    club("merge", GRAY, DAHL)
    assert club.ratings() == oracle.periods(OPENING, [(DAHL, AMES, 1), (DAHL, AMES, 0.5)])


@pytest.mark.parametrize("columns", [{}, {"white_id": [555]}, {"white_fide_id": [9555]}], ids=str)
def test_a_late_event_changes_no_published_id_or_file(club, columns):
    club("publish", "2026-01")
    club("publish", "2026-02")
    files, ids = (
        club.contents("published"),
        {row["name"]: row["id"] for row in read_csv("club/published/2026-02/ratings.csv")},
    )
    club.games("2025-12-10.csv", [(GRAY, "Abe Abel", 1)], **columns)
    club("run")
    club("publish", "2026-02", "--revise")
    assert club.ids().items() >= ids.items()
    assert club.contents("published").items() >= files.items()
    assert club.ratings() == oracle.periods(OPENING, [(GRAY, "Abe Abel", 1)], JANUARY, FEBRUARY)


def test_a_renamed_newcomer_keeps_the_published_id(club):
    club("set", GRAY, "name=Gus Zeller", "--period", "2026-02")
    published = club.ids()["Gus Zeller"]
    club("publish", "2026-02")
    assert club.causes("2026-02") == {}
    assert club.ids()["Gus Zeller"] == published
    assert "never changed" in club("set", published, "id=120", status=1).err


def test_a_newcomer_added_to_the_opening_list_keeps_the_published_id(club):
    club("publish", "2026-01")
    published = club.ids()[GRAY]
    with (club.folder / "ratings.csv").open("a", encoding="utf-8") as file:
        file.write(f"120,{GRAY},1750\n")
    assert club.answer("replay") == ["opening-list-changed"]
    assert club.ids()[GRAY] == published
    assert club.causes("2026-01")[GRAY] == "changed file ratings.csv (direct)"


def test_a_merge_names_the_listed_rating_that_it_drops_once(club):
    assert f"{CRUZ}, 1800, is dropped. That of {AMES}, 2000, stays." in club("merge", CRUZ, AMES).err
    assert "dropped" not in club.run().err


def test_a_published_guess_at_an_id_does_not_join_the_name_alone(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [("Anna Ames", BOSE, 1)], white_id=[101])
    club("publish", "2026-01", "--guess")
    club.games("2026-02-10.csv", [("Anna Ames", BOSE, 0)])
    assert club.answer("different") == ["close-name"]
    assert club.games_rated() == {AMES: 1, "Anna Ames": 1, BOSE: 2}
