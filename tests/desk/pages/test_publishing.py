from tests.book import oracle
from tests.book.club import AMES, BOSE, FEBRUARY, JANUARY, OPENING


def published(club):
    return sorted(path.name for path in club.folder.glob("published/*"))


def test_it_shows_who_would_move_and_publishes_only_when_told(club, desk):
    preview = desk(club.folder).follow("Publish February 2026")
    shown = {row[0]: float(row[-1]) for row in preview.rows("changes")}
    assert shown[BOSE] == oracle.periods(OPENING, JANUARY, FEBRUARY)[BOSE]
    assert published(club) == []
    assert "with 1 earlier list" in preview.press("Publish February 2026").text
    assert published(club) == ["2026-01", "2026-02"]


def test_the_earlier_lists_may_be_left(club, desk):
    desk(club.folder).follow("Publish February 2026").press("Publish February 2026", through=[])
    assert published(club) == ["2026-02"]


def test_what_has_changed_since_it_was_shown_is_not_published(club, desk):
    preview = desk(club.folder).follow("Publish January 2026")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    shown_again = preview.press("Publish January 2026")
    assert ("has changed since you looked" in shown_again.text, published(club)) == (True, [])
    shown_again.press("Publish January 2026")
    assert published(club) == ["2026-01"]


def test_a_revision_is_made_once(club, desk):
    club("publish", "2026-01")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    preview = desk(club.folder).follow("Revise January 2026")
    assert sorted((row[0], row[3]) for row in preview.rows("changes")) == [(AMES, "+20.0"), (BOSE, "-20.0")]
    preview.press("Publish the revision")
    preview.press("Publish the revision")
    assert "Publish the revision" not in preview.open(preview.address).text
    assert published(club) == ["2026-01", "2026-01-r2"]
