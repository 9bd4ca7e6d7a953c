import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, OPENING
from tests.readers.workbooks import xlsx

GAMES = [(AMES, BOSE, 1), (CRUZ, AMES, 0), (BOSE, AMES, 0.5)]


def shown(desk, club, name):
    return desk(club.folder).follow("Files").follow(name)


def games_read(page):
    return page.texts("//table[@class='read-games']//tr[td]")


@pytest.mark.parametrize(
    "columns",
    [{}, {"round": [1, 2, 3]}, {"round": [1, 2, 1]}, {"date": ["2026-01-20", "2026-01-10", "2026-01-05"]}],
)
def test_a_result_leads_to_its_own_game_among_a_pairs_several(new_club, desk, columns):
    club = new_club()
    club.games("2026-01-25.csv", GAMES, **columns)
    form = shown(desk, club, "2026-01-25.csv").follow(f"Correct {BOSE} ½–½ {AMES}")
    assert f"{BOSE} won" in form.press("Record it", value="win").notice
    assert club.ratings() == oracle.periods(OPENING, [*GAMES[:2], (BOSE, AMES, 1)])


def test_byes_and_forfeits_are_shown_and_counted(new_club, desk):
    club = new_club()
    club.games("2026-01-25.csv", [(AMES, BOSE, "+/-"), (CRUZ, "bye", 1), (CRUZ, AMES, 0.5)], round=[1, 1, 2])
    page = shown(desk, club, "2026-01-25.csv")
    assert games_read(page) == [f"1{AMES}1F–0F forfeit{BOSE}", f"1{CRUZ}bye (1)", f"2{CRUZ}½–½{AMES}"]
    assert page.texts("//table[@class='read-players']//tr[td]") == [f"{AMES}1½", f"{CRUZ}1½", f"{BOSE}0"]


def test_columns_are_pointed_at_and_that_can_be_taken_back(new_club, desk):
    club = new_club()
    club.file("2026-01-25.csv", (AMES, BOSE, 1), (CRUZ, AMES, 0))
    before = club.contents()["elobatch.toml"]
    form = shown(desk, club, "2026-01-25.csv").follow("It is read wrongly")
    assert form.press("Read it again", column__A="white", column__B="white").is_refusal
    read = form.press("Read it again", column__A="black", column__B="white", column__C="result")
    assert games_read(read) == [f"{BOSE}1–0{AMES}", f"{AMES}0–1{CRUZ}"]
    form = read.follow("It is read wrongly")
    assert form.value("column.A") == "black"
    form.press("Forget my choices")
    assert club.contents()["elobatch.toml"].strip() == before.strip()


def test_the_alphabet_and_the_order_of_dates_are_chosen(desk):
    text = "Date,White,Black,Result\n03/04/2026,Jo Wałęcki,Al Bose,1-0"
    form = desk().add(("a.csv", text.encode("cp1250"))).follow("It is read wrongly")
    read = form.press("Read it again", encoding="cp1252", date_order="mdy")
    assert ("Wa³êcki" in read.text, "on 4 March 2026" in read.text) == (True, True)


def test_the_sheet_of_a_list_is_chosen(desk):
    sheets = {name: [["Name", "Rating"], [AMES, at], [BOSE, at]] for name, at in (("A", 1700), ("B", 1800))}
    form = desk().add(("list.xlsx", xlsx(sheets))).follow("It is read wrongly")
    assert f"{AMES} 1800" in form.press("Read it again", sheet="B").text


def test_a_faulty_file_is_replaced_or_taken_out_and_a_copy_stays(club, desk):
    faulty = club.games("2026-03-10.csv", [(AMES, BOSE, "2-7")]).read_bytes()
    page = desk(club.folder).follow("See the file, or replace it")
    assert page.press("Replace it", files=("list.csv", f"name,rating\n{AMES},1500")).is_refusal
    read = page.press("Replace it", files=("mended.txt", f"{AMES} - {BOSE} 1-0"))
    assert (read.texts("//h2"), games_read(read)) == (["2026-03-10.txt"], [f"{AMES}1–0{BOSE}"])
    assert "no open questions" in read.press("Take the file out").text
    assert sorted(club.contents("events")) == ["events/2026-01-10.csv", "events/2026-02-10.csv"]
    assert club.contents("removed")["removed/2026-03-10.csv"] == faulty


@pytest.mark.parametrize("file", ["elobatch.toml", "events/../decisions.csv", "../club-list.csv"])
def test_only_the_list_and_the_results_are_shown_or_taken_out(club, desk, file):
    home = desk(club.folder)
    before = club.contents()
    assert home.open(f"file?file={file}").status == 404
    assert not home.open(f"file/point?file={file}").texts("//td")
    assert home.client.post(f"/book/1/file/remove?file={file}").status_code == 422
    assert club.contents() == before


def test_a_published_file_that_is_gone_is_still_shown(club, desk):
    club("publish", "2026-01")
    assert "Take the file out" not in shown(desk, club, "2026-01-10.csv").text
    club.remove("2026-01-10.csv")
    assert "rates them as they were published" in shown(desk, club, "2026-01-10.csv").text


def test_a_file_of_lines_is_shown_beside_them(desk, root):
    read = desk().add(("open.trf", (root / "tests/fixtures/events/open.trf").read_bytes()))
    assert games_read(read)
    assert read.texts("//td[@class='line']")[0].startswith("012")


def test_a_crosstables_header_and_rounds_are_pointed_at(desk):
    rows = [
        "Ours",
        "Who,When,Why",
        "a,b,c,d,e",
        "1,Ann Ames,x,W2,D3",
        "2,Bir Bose,y,L1,U",
        "3,Cy Cruz,z,U,D1",
    ]
    form = desk().add(("2026-01-10.csv", "\n".join(rows))).follow("It is read wrongly")
    columns = {"column__A": "number", "column__B": "name", "column__D": "rounds", "column__E": "rounds"}
    read = form.press("Read it again", header_row=3, **columns)
    assert games_read(read) == [f"1{AMES}1–0{BOSE}", f"2{AMES}½–½{CRUZ}"]
    form = read.follow("It is read wrongly")
    assert [*form.tree.xpath("//input[@checked]/@value"), form.value("column.E")] == ["3", "rounds"]


def test_each_sides_score_is_pointed_at_with_no_header(desk):
    form = (
        desk().add(("2026-01-10.csv", f"{AMES},0,{BOSE},1\n{CRUZ},1,{AMES},0")).follow("It is read wrongly")
    )
    columns = {
        "column__A": "white",
        "column__B": "white_score",
        "column__C": "black",
        "column__D": "black_score",
    }
    assert games_read(form.press("Read it again", header_row=0, **columns)) == [
        f"{AMES}0–1{BOSE}",
        f"{CRUZ}1–0{AMES}",
    ]


def test_a_list_that_was_taken_for_results_is_named_and_pointed_at(desk):
    asked = desk().add(("ours.csv", f"Wie,Hoe\n{AMES},1700\n{BOSE},1650\n"))
    read = asked.press("Go on", **{"/ours.csv": "results"}).press("It is the rating list")
    form = read.follow("It is read wrongly")
    assert (
        f"{BOSE} 1650" in form.press("Read it again", header_row=1, column__A="name", column__B="rating").text
    )
