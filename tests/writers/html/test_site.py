import csv
import re

import pytest

import batch
from batch.writers.html import site
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, Club
from tests.writers.html.reading import text_of


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pages(club):
    return {path: path.read_text("utf-8") for path in (club / "reports/site").rglob("*.*")}


def test_nothing_private_is_published(club):
    everything = "".join(pages(club).values())
    assert "Hillside" in everything
    assert "555-0199" not in everything
    # Whitlock was born in 1949, and no rating in the sample is that.
    assert "1949" not in "".join(text for path, text in pages(club).items() if "Whitlock" in text)


def test_a_guest_is_an_opponent_but_on_no_list(club):
    folder = club / "reports/site"
    assert "Visitor" not in (folder / "index.html").read_text("utf-8") + (folder / "ratings.csv").read_text(
        "utf-8"
    )
    assert any("Visitor" in text for path, text in pages(club).items() if path.parent.name == "players")


def test_every_link_stays_in_the_site_and_leads_somewhere(club):
    links = [
        (path, to) for path, text in pages(club).items() for to in re.findall(r'(?:href|src)="([^"#]+)', text)
    ]
    targets = {(path.parent / to).resolve() for path, to in links if to != "data:,"}
    assert targets == {path.resolve() for path in pages(club)}


def test_the_list_for_pairing_programs(club):
    listed = {row["id"]: row for row in rows_of(club / "reports/2026-03/ratings.csv")}
    rows = {row["ID_No"]: row for row in rows_of(club / "reports/2026-03/pairing-list.csv")}
    assert rows["113"] == {
        "ID_No": "113",
        "Name": "Whitlock, Edna",
        "Sex": "F",
        "Fed": "",
        "ClubName": listed["113"]["Club"],
        "Birthday": "1949",
        "Rtg_Nat": listed["113"]["rating"],
        "Fide_No": "",
        "Rtg_Int": "",
    }


def test_old_periods_of_a_large_book_have_only_totals(root, elobatch, write, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAIRINGS", 1)
    elobatch(
        "book", "init", "big", "--ratings", write("list.csv", "id,name,rating", "1,Ames,1500", "2,Bose,1500")
    )
    write("big/events/e.csv", "date,white,black,result", "2026-01-05,Ames,Bose,1-0", "2026-02-05,Ames,Bose,½")
    assert "only totals for 2026-01" in elobatch("book", "run", "big").err
    page = (tmp_path / "big/reports/site/players/p-1.html").read_text("utf-8")
    assert "1 out of 1: from 1500 to 1510" in page
    assert page.count('class="statement"') == 1


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        (("1,Ames,1600,2b1,2w+", "2,Bose,1700,1w0,1b-"), ["2b1", "2w+", "1w0", "1b−"]),
        (("1,Ames,1600,W2,X2", "2,Bose,1700,L1,F1"), ["W2", "X2", "L1", "F1"]),
    ],
)
def test_a_crosstable_shows_its_cells_and_changes(write, tmp_path, rows, cells):
    page = batch.rate(write("e.csv", "No,Name,Rtg,R1,R2", *rows)).write(tmp_path / "out", ["html"])[0]
    table = page.read_text("utf-8").partition('id="event-1"')[2].partition("</table>")[0]
    assert text_of(table).endswith("1 Ames 2 {} {} 1600 +13 2 Bose 0 {} {} 1700 -13".format(*cells))


@pytest.mark.parametrize(("january", "only_totals"), [(99_999, set()), (100_000, {"2026-01"})])
def test_the_latest_100_000_pairings_have_statements(january, only_totals):
    assert site._periods_with_only_totals({"2026-01": january, "2026-02": 1}) == only_totals


@pytest.fixture
def book(elobatch, write):
    """January and February are published. Ames has won twice, which is 2007 and then 2014 by hand."""
    book = Club(elobatch, write, "club")
    book.games("2026-01-10.csv", [(AMES, BOSE, 1), (CRUZ, DAHL, 1)])
    book.games("2026-02-10.csv", [(AMES, BOSE, 1), (BOSE, EGAN, 0.5)])
    book("publish", "2026-01")
    book("publish", "2026-02")
    return book


def site_of(book):
    book("run", "--write", "html")
    folder = book.folder / "reports/site"
    return {
        path.relative_to(folder).as_posix(): text_of(path.read_text("utf-8"))
        for path in folder.rglob("*.html")
    }


def test_a_new_game_goes_to_the_draft_and_the_published_list_stays(book):
    book.games("2026-03-10.csv", [(AMES, FOSS, 0)])
    shown = site_of(book)
    assert "1 Ann Ames 2007" in shown["lists/2026-01.html"]
    assert "1 Ann Ames 2014" in shown["index.html"]
    assert "1 Ann Ames 1995" in shown["draft.html"]
    assert "not yet published" in shown["draft.html"]
    book("publish", "2026-03")
    assert "draft.html" not in site_of(book)


@pytest.mark.parametrize("late", ["replay", "carry"])
def test_a_correction_is_shown_once_with_the_published_figure(book, late):
    book.setting("late", f'"{late}"')
    book("correct", "2026-01-10.csv", CRUZ, DAHL, "loss", "--reason", "A phone rang")
    book.games("2026-03-10.csv", [(AMES, FOSS, 0)])
    shown = site_of(book)
    page = shown["players/p-103.html"]
    assert page.count("published 1807, corrected 1787") == 1
    assert "against Di Dahl on 2026-01-10 was published as a win, and has been corrected to a loss" in page
    assert page.count("Opening rating") == 1
    assert {"replay": "Di Dahl corrected 1700 0", "carry": "Di Dahl since corrected 1700 1"}[late] in page
    assert "Cy Cruz 1807 1787" in shown["lists/2026-01.html"]
    assert "corrected" not in shown["players/p-101.html"]
    assert "phone" not in "".join(shown.values())
    told = " ".join(book("explain", CRUZ).out.split())
    assert told.count("published 1807, corrected 1787") == 1
    assert "A phone rang" in told


def test_a_correction_reaches_a_later_opponent_and_outlives_a_revision(book):
    book("correct", "2026-01-10.csv", AMES, BOSE, "loss", "--reason", "Wrong way round")
    book("publish", "2026-01", "--revise")
    shown = site_of(book)
    assert "January 2026: published 1893, corrected 1913" in shown["players/p-102.html"]
    assert "up to February 2026: published 1879, corrected 1898" in shown["players/p-102.html"]
    # Egan's draw is worth 6.88 against 1893, and 7.17 against 1913. No whole point has changed.
    assert "corrected" not in shown["players/p-105.html"]


def test_games_that_were_added_or_taken_out_are_named(book):
    book("void", "2026-02-10.csv")
    book.games("2026-02-20.csv", [(EGAN, FOSS, 1)])
    page = site_of(book)["players/p-105.html"]
    assert "Bir Bose on 2026-02-10 was published as a draw, and has been taken out" in page
    assert "Flo Foss on 2026-02-20 has been added as a win" in page


@pytest.mark.parametrize("late", ["replay", "carry"])
def test_an_unlisted_name_leaves_the_old_pages_too(book, late):
    book.setting("late", f'"{late}"')
    assert "players/p-102.html" in site_of(book)
    book("correct", "2026-01-10.csv", AMES, BOSE, "draw")
    book("set", BOSE, "unlisted=yes")
    shown = site_of(book)
    assert "Bose" not in "".join(shown.values())
    assert "players/p-102.html" not in shown
    assert "Unlisted player" in shown["players/p-101.html"]


def test_a_league_over_two_months_has_one_page_named_by_its_folder(book):
    games = [(CRUZ, DAHL, 0), (DAHL, FOSS, 0.5), (FOSS, CRUZ, 0)]
    book.games("Winter League/pairings.csv", games, date=["2026-03-02", "2026-03-09", "2026-04-06"])
    (page,) = [text for path, text in site_of(book).items() if text.startswith("Winter League")]
    assert re.findall(r"([1-3]) \w+ (Cruz|Dahl|Foss) (\S+) 2 ", page) == [
        ("1", "Dahl", "1½"),
        ("2", "Cruz", "1"),
        ("3", "Foss", "½"),
    ]
    assert "2026-03-02 Cy Cruz 0–1 Di Dahl 2026-03-09 Di Dahl ½–½ Flo Foss 2026-04-06 Flo Foss 0–1" in page


@pytest.mark.parametrize(("second_round", "pages"), [(1, 2), (2, 1)])
def test_files_in_monthly_folders_are_one_competition_if_the_rounds_go_on(book, second_round, pages):
    book.games("Cup/2026-03/pairings.csv", [(CRUZ, FOSS, 1)], date=["2026-03-02"], round=[1])
    book.games("Cup/2026-04/pairings.csv", [(CRUZ, EGAN, 1)], date=["2026-04-02"], round=[second_round])
    assert sum(text.startswith("Cup") for text in site_of(book).values()) == pages


@pytest.mark.parametrize(("months", "ranks"), [(1, "12  3 "), (2, "12345 "), (3, "123456"), (0, "123456")])
def test_the_book_says_how_soon_a_player_is_inactive(elobatch, write, months, ranks):
    book = Club(elobatch, write, "club")
    book.setting("inactive_months", months)
    book.games("2026-01-31.csv", [(CRUZ, DAHL, 1)])
    book.games("2026-02-01.csv", [(AMES, BOSE, 1), (BOSE, EGAN, 0.5)])
    book("publish", "2026-02")
    rows = rows_of(book.folder / "published/2026-02/public/ratings.csv")
    assert "".join(row["rank"] or " " for row in rows) == ranks


def test_only_the_ids_that_the_book_made_up_are_hidden(new_club):
    club = new_club(folder="ids", players=[("id", "name", "rating"), ("A123456", AMES, 2000)])
    club.setting("id_prefix", '"CLUB"')
    club.games("2026-01-10.csv", [(AMES, BOSE, 1)])
    made_up = club.ids()[BOSE]
    club("run")
    shown = text_of((club.folder / "reports/site/index.html").read_text("utf-8"))
    assert (made_up[:4], "A123456" in shown, made_up in shown) == ("CLUB", True, False)
