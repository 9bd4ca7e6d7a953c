import pytest

from tests.book.club import AMES, BOSE, CRUZ, DAHL
from tests.readers.pdfs import pdf, table
from tests.readers.workbooks import xlsx

GAMES = f"White,Black,Result\n{AMES},{BOSE},1-0\n"
LIST = f"name,rating\n{AMES},1600\n{BOSE},1600\n"


def new_ratings(page):
    return {row[0].removesuffix(" new"): row[-1] for row in page.rows("changes")}


def test_results_and_a_list_are_told_apart_and_shown_beside_their_cells(desk):
    read = desk().add(("members.csv", LIST), ("2026-01-10.csv", GAMES))
    assert read.texts("//h3")[::2] == ["10 January 2026", "The opening rating list"]
    assert "2 players and 1 game, on 10 January 2026" in read.text
    assert read.texts("//table[@class='read-games']//td") == [AMES, "1–0", BOSE]
    assert read.texts("(//table[@class='excerpt'])[1]//td")[-3:] == [AMES, BOSE, "1-0"]
    assert new_ratings(read.follow("Go on")) == {AMES: "1610", BOSE: "1590"}


@pytest.mark.parametrize("pasted", [GAMES.replace(",", "\t"), f"{AMES} - {BOSE} 1-0"])
def test_pasted_cells_and_lines_are_read(desk, pasted):
    read = desk().press("Add, and see what is read", pasted=pasted, title="Quad", day="2026-01-10")
    assert new_ratings(read.follow("Go on")) == {AMES: "1510", BOSE: "1490"}


def test_an_empty_form_says_what_to_do_and_keeps_what_was_typed(desk):
    refused = desk().press("Add, and see what is read", title="Quad")
    assert ("Choose a file" in refused.notice, refused.value("title")) == (True, "Quad")


def test_an_upload_stays_in_events(club, desk):
    before = set(club.contents())
    desk(club.folder).add(("../2026-03-01.csv", GAMES))
    added = {name for name in set(club.contents()) - before if not name.startswith("reports/.cache/")}
    assert added == {"events/2026-03-01.csv"}


def test_a_file_is_not_replaced_unasked(club, desk):
    before = club.contents("events")
    asked = desk(club.folder).add(("new.csv", GAMES), ("2026-01-10.CSV", GAMES))
    asked = asked.press("Go on", **{"/2026-01-10.CSV": "replaces:../ratings.csv"})
    assert club.contents("events") == before
    asked.press("Go on", **{"/2026-01-10.CSV": "results"})
    added = {"events/new.csv": GAMES.encode(), "events/2026-01-10 (2).CSV": GAMES.encode()}
    assert club.contents("events") == before | added


def test_a_corrected_file_is_rated_in_place_of_one_that_was_left_out(new_club, desk):
    club = new_club()
    faulty = club.games("2026-03/open.csv", [(AMES, BOSE, "1-1x")]).read_bytes()
    club("void", "2026-03/open.csv")
    desk(club.folder).add(("open.csv", GAMES)).press("Go on", **{"/open.csv": "replaces:2026-03/open.csv"})
    assert club.contents("events") == {"events/2026-03/open.csv": GAMES.encode()}
    assert club.contents("removed") == {"removed/open.csv": faulty}
    assert club.ratings()[AMES] == 2007


def test_a_corrected_file_under_another_name_is_a_question(new_club, desk):
    club = new_club()
    club.games("2026-03-10 open.csv", [(AMES, BOSE, 0), (CRUZ, DAHL, 1)])
    read = desk(club.folder).add(("2026-03-10 open new.csv", f"{GAMES}{CRUZ},{DAHL},1-0\n"))
    read.follow("Go on").press("Yes, events/2026-03-10 open new.csv replaces events/2026-03-10 open.csv")
    assert (club.ratings()[AMES], club.ratings()[CRUZ]) == (2007, 1807)


def test_only_a_sound_list_replaces_the_opening_list_and_only_until_one_is_published(club, desk):
    home = desk(club.folder)
    before = club.contents()["ratings.csv"]
    asked = home.add(("list.csv", LIST.replace("1600", "many", 1)))
    assert "keeps the opening list" in asked.press("Go on", **{"/list.csv": "list"}).notice
    shown = home.follow("Files").follow("ratings.csv")
    for wrong in (GAMES, "No,Name,Rating,R1\n1,Ann Ames,1500,W2\n2,Bir Bose,1500,L1\n", "\0\1\2"):
        assert shown.press("Replace it", files=("open.csv", wrong)).is_refusal
    assert club.contents()["ratings.csv"] == before

    home.follow("To do").add(("list.txt", LIST)).press("Go on", **{"/list.txt": "list"})
    assert club.contents("removed") == {"removed/ratings.csv": before}
    assert club.ratings("2026-01")[AMES] == 1590
    club("publish", "2026-01")
    assert (
        "published list rests"
        in home.follow("To do").add(("list.csv", before)).press("Go on", **{"/list.csv": "list"}).notice
    )


def test_a_workbook_with_games_and_a_list_is_asked_about(desk):
    sheets = {
        name: [line.split(",") for line in text.splitlines()] for name, text in (("A", GAMES), ("B", LIST))
    }
    read = desk().add(("2026-01-10.xlsx", xlsx(sheets))).press("Go on", **{"/2026-01-10.xlsx": "both"})
    assert new_ratings(read.follow("Go on")) == {AMES: "1610", BOSE: "1590"}


def test_of_two_lists_one_is_chosen(desk):
    asked = desk().add(("a.csv", LIST), ("b.csv", LIST.replace("1600", "1700")))
    assert asked.press("Go on", **{"/a.csv": "list", "/b.csv": "list"}).is_refusal
    assert f"{AMES} 1700" in asked.press("Go on", **{"/a.csv": "nothing", "/b.csv": "list"}).text


def test_our_own_list_is_a_list_and_our_other_sheets_are_left(club, desk):
    club("run")
    files = [(name, club.contents()[f"reports/2026-02/{name}"]) for name in ("ratings.xlsx", "games.csv")]
    read = desk().add(*files)
    assert ("it left games.csv" in read.notice, read.texts("//h2")) == (True, ["ratings.xlsx"])


def test_results_and_a_list_may_be_pdfs(desk):
    games, listed = (pdf(table([line.split(",") for line in text.splitlines()])) for text in (GAMES, LIST))
    read = desk().add(("2026-01-10.pdf", games), ("members.pdf", listed))
    assert read.texts("//table[@class='excerpt']//td").count(AMES) == 2
    assert new_ratings(read.follow("Go on")) == {AMES: "1610", BOSE: "1590"}
