import re

from tests.book.club import AMES, BOSE, CRUZ, DAHL, codes


def marks(done):
    return re.findall(r"\((Q-[0-9A-F]{8})\)$", done.err, re.MULTILINE)


def test_a_question_that_was_seen_comes_back_only_if_its_facts_change_or_on_undo(club):
    club.games("2026-03-10.csv", [(AMES, BOSE, 1), (CRUZ, DAHL, 1)], note=["void?", ""])
    (mark,) = marks(club.run())
    before = club.ratings()
    club("seen", mark.lower())
    done = club.run()
    assert codes(done) == [] and "void?" not in done.err and club.ratings() == before
    assert "void?" in (club.folder / "decisions.csv").read_text("utf-8")
    assert [row["level"] for row in club.sheet(table="findings") if row["code"] == "remark"] == ["note"]

    club.games("2026-03-10.csv", [(AMES, BOSE, 1), (CRUZ, DAHL, 1)], note=["void?", "cancelled"])
    assert codes(club.run()) == ["remark"]
    club("undo")
    assert codes(club.run()) == ["remark", "remark"]


def test_only_an_open_question_can_be_seen(club):
    assert "no open question" in club("seen", "Q-00000000", status=1).err
    club("seen", "everything", status=2)


def test_a_merge_names_the_rating_that_it_drops(club):
    assert "Cy Cruz, 1800, is dropped" in club("merge", CRUZ, AMES).err
    assert "dropped" not in club.run().err
