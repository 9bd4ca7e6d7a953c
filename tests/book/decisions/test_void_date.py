import shutil

from tests.book.club import AMES, BOSE, CRUZ, FEBRUARY, JANUARY, OPENING, codes, commands_in


def copy(club, name, new_name):
    shutil.copy(club.folder / "events" / name, club.folder / "events" / new_name)


def test_a_copy_that_comes_after_the_decision_is_a_question_with_its_answer(club, elobatch):
    club("void", "2026-02-10.csv")
    copy(club, "2026-02-10.csv", "2026-02-10 (1).csv")
    done = club.run()
    assert codes(done) == ["copy-of-void"]
    elobatch(*commands_in(done)[0])
    assert codes(club.run()) == [] and club.ratings()[CRUZ] == 1807


def test_voiding_one_of_two_copies_asks_nothing(club):
    copy(club, "2026-02-10.csv", "2026-02-10 (1).csv")
    club("void", "2026-02-10 (1).csv")
    assert codes(club.run()) == []


def test_the_same_games_on_another_day_are_no_copy(club):
    club("void", "2026-02-10.csv")
    club.games("2026-02-17.csv", FEBRUARY)
    assert codes(club.run()) == []


def test_patterns_void_and_date_many_files(new_club):
    club = new_club()
    club.games("old/a.csv", JANUARY[:1])
    club.games("old/b.csv", JANUARY[1:2])
    club.games("drafts/2026-02-10.csv", FEBRUARY)
    club("date", "old/*", "2026-01-10")
    club("void", "drafts/*.csv")
    ratings = club.ratings()
    assert (ratings[AMES], ratings[CRUZ]) == (1987, 1807) and ratings[BOSE] == OPENING[BOSE] + 13
    assert "there is no event" in club("void", "none/*", status=1).err


def test_the_settings_pass_files_over(club):
    club.file("2026-03/players.csv", "name", AMES)
    club.run(status=1)
    club.setting("ignore", '["*/players.csv"]')
    assert codes(club.run()) == []
