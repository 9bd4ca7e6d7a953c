from pathlib import Path

LIST = "name,rating\nAmes,1600\nBose,1600\n"


def test_a_new_book_has_the_files_that_the_command_makes(desk, elobatch, write):
    house = {"k": 16, "start_rating": 1200, "new_k": 40, "games_under": 10, "bands": "1400, 1600"}
    form = desk().follow("start a book")
    home = form.press("Make the book", name="Our Club", ratings=("list.csv", LIST), length="quarter", **house)
    assert "Add the first results" in home.text
    Path("list.csv").write_bytes(LIST.encode())
    options = "--period=quarter --bands=1400,1600 --set=start_rating=1200"
    options += " --set=k_tiers=[{k=40,games_under=10}] --set=k=16"
    elobatch("book", "init", "other", "--name", "Our Club", "--ratings", "list.csv", *options.split())
    for name in ("elobatch.toml", "ratings.csv", "decisions.csv"):
        assert Path("Our Club", name).read_bytes() == Path("other", name).read_bytes()
    write("other/events/2026-01-10.csv", "white,black,result", "Cruz,Dahl,1-0")
    rows = elobatch("book", "run", "other", "--write=none", "--format=csv").rows
    assert [row["new_rating"] for row in rows] == ["1220", "1180"]


def test_a_list_that_is_not_understood_makes_no_book_until_its_columns_are_named(desk):
    odd = ("list.csv", LIST.replace("name,rating", "Wie,Hoe"))
    page = desk().follow("start a book").press("Make the book", name="Club", ratings=odd)
    assert not Path("Club").exists()
    home = page.press("Name the columns", column=["list.name=Wie", "list.rating=Hoe"])
    assert "Ames 1600" in home.follow("Players").text


def test_a_book_is_not_made_over_another(club, desk):
    before = club.contents()
    assert "a book already" in desk().follow("start a book").press("Make the book", name="club").text
    assert club.contents() == before


def test_each_tab_stays_with_its_own_book(new_club, desk):
    first, second = new_club(folder="first"), new_club(folder="second")
    books = desk().follow("Books")
    tab = books.press("first")
    books.press("Open", folder=f'"{second.folder}"')
    tab.press("Add to the book", pasted="Ames - Bose 1-0", day="2026-01-10")
    assert list(first.contents("events")) == ["events/2026-01-10 Pasted games.txt"]
    assert not second.contents("events")
    assert "is not a book's folder" in books.press("Open", folder="nowhere").text
