"""What a published list rests on has gone or changed."""

from tests.book.club import AMES, BOSE, codes


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_missing_opening_list_is_an_error_once_a_list_rests_on_it(club):
    club("publish", "2026-01")
    (club.folder / "ratings.csv").rename(club.folder / "ratings (1).csv")
    assert "opening-list-gone" in codes(club("publish", "2026-02", status=1), "error")
    assert not (club.folder / "published" / "2026-02").exists()


def test_a_changed_opening_rating_is_a_question_until_the_next_list(club):
    club("publish", "2026-01")
    edit(club.folder / "ratings.csv", "1900", "1950")
    assert f"1 player: {BOSE}." in club.run(status=1).err
    assert club.answer("replay") == ["opening-list-changed"]
    club("publish", "2026-02")
    assert codes(club.run()) == []


def test_an_opening_list_that_was_only_saved_again_asks_nothing(club):
    club("publish", "2026-01")
    edit(club.folder / "ratings.csv", ",", ";")
    assert codes(club.run()) == []


def test_a_published_decision_that_left_the_log_is_a_question_and_an_undone_one_is_not(club):
    log = club.folder / "decisions.csv"
    empty = log.read_bytes()
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    club("publish", "2026-01")
    club("undo")
    assert codes(club.run()) == []
    log.write_bytes(empty)
    done = club.run(status=1)
    assert codes(done) == ["no-decisions"] and "decision 1 (correct" in done.err
