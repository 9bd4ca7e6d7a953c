"""A book of format 1, with `seen` marks and decisions that name paths, becomes one of format 2.

The last release of format 1 wrote the fixture, with invented players. Never make it again.
"""

import itertools
import shutil

import pytest

from batch.book.published.records import sealed
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, OPENING, Club, codes, ratings_in, read_csv
from tests.book.test_safety import at_each_write, put_back

LEAGUE = [(AMES, BOSE, 0), (CRUZ, DAHL, 0.5), (EGAN, FOSS, 0.5), (AMES, CRUZ, 1)]
JANUARY = [*LEAGUE, ("Ann Amess", FOSS, 0), (BOSE, DAHL, 1)]
FEBRUARY = [(BOSE, EGAN, 1), (DAHL, FOSS, 1), (DAHL, AMES, 1)]
MARCH = [(EGAN, AMES, 0), (CRUZ, BOSE, 1)]


@pytest.fixture
def club(root, elobatch, write):
    club = Club(elobatch, write, "club")
    shutil.rmtree(club.folder)
    shutil.copytree(root / "tests" / "fixtures" / "book-format-1-seen", club.folder)
    return club


def test_looking_changes_nothing_and_only_the_doubt_that_was_open_is_asked(club):
    before = club.contents()
    done = club("check", status=1)
    assert codes(done) == ["close-name"] and "Ed Egann is new" in done.err
    assert club.causes("2026-01") == club.causes("2026-02") == {}
    assert club.contents() == before


def test_the_first_answer_migrates_it_and_leaves_the_published_lists_alone(club):
    published = club.contents("published")
    club.answer("same")
    assert "format = 2" in (club.folder / "elobatch.toml").read_text("utf-8")
    assert club.contents("published") == published
    log = read_csv("club/decisions.csv")
    assert [row["value"].partition("=")[2] for row in log if row["action"] == "answer"] == [
        "different",
        "rate",
        "rate",
    ]
    assert all(row["games"] for row in log if row["event"])
    assert ratings_in(read_csv("club/published/2026-02/ratings.csv")) == oracle.periods(
        OPENING, JANUARY, FEBRUARY
    )
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, MARCH)


@pytest.mark.parametrize("publishes", [False, True])
def test_its_decisions_follow_their_games_and_those_outlive_their_files(club, publishes):
    club.answer("same")
    if publishes:
        club("publish", "2026-03")
    april = [(FOSS, EGAN, 1)]
    club.games("results.csv", april, date=["2026-04-06"])
    (club.folder / "events/match.csv").rename(club.folder / "events/old match.csv")
    club.remove("league-2026-01-25.csv")
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, MARCH, april)
    for name in ("league-2026-02-22.csv", "night-2026-01-12.csv", "old match.csv"):
        club.remove(name)
    assert club.ratings("2026-04") == oracle.periods(OPENING, JANUARY, FEBRUARY, MARCH, april)


def test_killed_at_any_write_it_is_as_before_the_answer_or_as_after(club, monkeypatch):
    (asked,) = club.questions()
    moments = []
    with monkeypatch.context() as patch:
        at_each_write(patch, lambda: moments.append(club.contents()))
        club("answer", f"{asked.id}=same")
    after = club.contents()["decisions.csv"]
    states = set()
    for contents, _ in itertools.groupby(moments):
        put_back(club, contents)
        is_answered = contents["decisions.csv"] == after
        states.add((is_answered, b"format = 2" in contents["elobatch.toml"]))
        assert club.questions() == ([] if is_answered else [asked])
        if not is_answered:
            club("answer", f"{asked.id}=same")
        assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, MARCH)
        assert club.contents()["decisions.csv"] == after
    assert states == {(False, False), (True, False), (True, True)}


def test_an_id_that_was_taken_beside_a_slip_gives_its_owner_no_alias(new_club):
    """Format 1 rated the same slip with no id, in a later period, as a newcomer."""
    club = new_club()
    club.games("2026-01-10.csv", [("Anna Ames", BOSE, 1)], white_id=[101])
    (asked,) = club.questions()
    inherited = club.folder / "decided" / "format-1.json"
    inherited.parent.mkdir()
    inherited.write_bytes(sealed({"answers": {asked.id: "id"}}))
    club.games("2026-02-10.csv", [("Anna Ames", BOSE, 0)])
    assert club.answer("different") == ["close-name"]
    assert club.games_rated() == {AMES: 1, "Anna Ames": 1, BOSE: 2}
