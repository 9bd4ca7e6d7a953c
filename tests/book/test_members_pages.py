"""What the site tells a member after the officer has decided something."""

import shutil

import pytest

from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, GRAY, codes

OPPONENT = "An opponent came to this period with a corrected rating."


def page_of(club, name):
    player = club.ids()[name]
    club("run")
    return (club.folder / f"reports/site/players/p-{player}.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("decision", "reason"),
    [
        (["adjust", AMES, 50, "--period", "2026-01"], "has adjusted this player"),
        (["set", AMES, "rating=2100", "--period", "2026-01"], "entry on the list"),
        (["merge", GRAY, AMES], "which entries belong to this player"),
    ],
)
def test_a_page_gives_the_true_reason(club, decision, reason):
    club("publish", "2026-02", "--through")
    club(*decision)
    page = page_of(club, AMES)
    assert page.count(reason) == 1
    assert OPPONENT not in page
    assert "results has changed" not in page


def test_an_opponent_is_named_as_the_reason_only_if_their_rating_was_corrected(club):
    club("publish", "2026-02", "--through")
    club("adjust", BOSE, 100, "--period", "2026-01")
    assert OPPONENT in page_of(club, CRUZ)
    club("set", EGAN, "k=40", "--period", "2026-01")
    club("publish", "2026-01", "--revise")
    assert OPPONENT not in page_of(club, EGAN)


def test_a_later_adjustment_is_not_told_as_carrying_over(club):
    club("publish", "2026-02", "--through")
    club("correct", "2026-01-10.csv", AMES, BOSE, "draw")
    club("adjust", AMES, 50, "--period", "2026-02")
    page = page_of(club, AMES)
    assert "has adjusted this player" in page
    assert "carries over" not in page


def test_a_game_that_was_corrected_before_any_list_is_marked(club):
    club("correct", "2026-01-10.csv", AMES, BOSE, "draw")
    assert "<mark>corrected</mark>" in page_of(club, BOSE)
    assert "<mark>corrected</mark>" not in page_of(club, DAHL)
    assert [row["mark"] for row in club("explain", AMES, "--format", "csv").rows if row["opponent"]] == [
        "corrected"
    ]


def test_an_events_address_stays_when_others_are_added(new_club):
    def addresses():
        club("run")
        return {
            path.name: path.read_text("utf-8") for path in (club.folder / "reports/site/events").iterdir()
        }

    club = new_club()
    club.games("Spring Cup.csv", [(AMES, BOSE, 1)], date=["2026-03-20"])
    assert list(addresses()) == ["2026-03-20-spring-cup.html"]
    club.games("a/Spring Cup.csv", [(CRUZ, DAHL, 1)], date=["2026-03-02"])
    club.games("b/Spring Cup.csv", [(EGAN, FOSS, 1)], date=["2026-03-02"])
    pages = addresses()
    assert len(pages) == 3
    assert AMES in pages["2026-03-20-spring-cup.html"]


def test_the_officer_is_told_which_published_files_name_someone_unlisted(club):
    club("publish", "2026-02", "--through")
    published = club.contents("published")
    told = club("set", GRAY, "unlisted=yes").err
    assert "published/2026-01/public, published/2026-02/public" in told
    assert "still-public" in codes(club("run"))
    assert club.contents("published") == published

    shutil.copytree(club.folder / "reports/unlisted", club.folder / "published", dirs_exist_ok=True)
    assert not any(b"Gray" in data for path, data in club.contents("published").items() if "/public/" in path)
    assert "still-public" not in codes(club("run"))
    assert club.contents("reports/unlisted") == {}
