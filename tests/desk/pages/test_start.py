import os
import shutil
import sys
from pathlib import Path

from batch.book.api import Book
from batch.desk.remembered import announced, running_address

GAMES = ("2026-01-10 Quad.csv", "White,Black,Result\nAnn Ames,Bir Bose,1-0\n")
LIST = ("list.csv", "name,rating\nAnn Ames,1600\nBir Bose,1600\n")


def test_a_new_book_has_the_files_that_the_command_makes(desk, elobatch, tmp_path):
    form = desk().follow("Start a book")
    assert (
        "no games yet" in form.press("Make the book", name="Our Club", place=tmp_path, period="quarter").text
    )
    elobatch("book", "init", "other", "--name", "Our Club", "--period=quarter")
    for name in ("elobatch.toml", "decisions.csv"):
        assert Path("Our Club", name).read_bytes() == Path("other", name).read_bytes()


def test_a_book_is_not_made_over_anything(club, desk, tmp_path):
    before = club.contents()
    refused = desk().follow("Start a book").press("Make the book", name="club", place=tmp_path)
    assert (refused.is_refusal, refused.value("name")) == (True, "club")
    assert club.contents() == before


def test_an_event_is_kept_as_a_book_with_its_rules(desk, tmp_path):
    home = desk().add(GAMES, LIST).follow("Rules").press("Save the rules", k=32)
    assert "Keep 10 January 2026 Quad" in home.press("Quit").text
    kept = home.follow("Keep it as a book").press("Keep the book", name="Quads", place=tmp_path)
    assert "Keep it as a book" not in kept.text
    assert Book("Quads").figures().report.changes["new_rating"].tolist() == [1616, 1584]
    assert "The desk is closed" in kept.press("Quit").text


def test_opened_books_are_remembered_and_each_tab_stays_with_its_own(new_club, desk, tmp_path):
    first, second = new_club(folder="first"), new_club(folder="second")
    folders = desk().open(f"/folder?path={tmp_path}")
    tab = folders.follow("first")
    folders.press("Open", path=f'"{second.folder}"')
    tab.add(GAMES)
    assert (len(first.contents("events")), len(second.contents("events"))) == (1, 0)
    assert tab.follow("Start page").texts("//ul[@class='sheets']//a") == ["second", "first"]
    assert "first" in Path(os.environ["ELOBATCH_SETTINGS"], "books.json").read_text("utf-8")
    shutil.rmtree(second.folder)
    assert tab.follow("Start page").texts("//ul[@class='sheets']//a") == ["first"]
    assert "no such folder" in folders.press("Open", path="nowhere").text


def test_a_damaged_memory_is_an_empty_one(club, desk):
    Path(os.environ["ELOBATCH_SETTINGS"], "books.json").write_text("[1", "utf-8")
    assert desk(club.folder).follow("Start page").texts("//ul[@class='sheets']//a") == ["club"]


def test_a_settings_folder_that_cannot_be_made_stops_nothing(club, desk, write, monkeypatch):
    monkeypatch.setenv("ELOBATCH_SETTINGS", str(write("a-file") / "settings"))
    with announced("an address"):
        assert running_address() is None
    assert desk(club.folder).follow("Start page").status == 200


def test_the_sample_opens_as_a_copy_also_in_a_packaged_program(desk, root, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    assert "sample" not in desk().text
    shutil.copytree(
        root / "sample_data", "sample_data", ignore=shutil.ignore_patterns("reports", "published")
    )
    before = sorted(Path("sample_data").rglob("*"))
    home = desk().press("Try the sample club")
    assert "is published" in home.follow("Preview March 2026").press("Publish March 2026").notice
    assert sorted(Path("sample_data").rglob("*")) == before
