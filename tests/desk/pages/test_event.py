import io

import openpyxl

from tests.readers.workbooks import xlsx

GAMES = "White,Black,Result\nAmes,Bose,1-0\n"
LIST = ("list.csv", "name,rating\nAmes,1600\nBose,1600\n")


def new_ratings(page):
    return {row[0].removesuffix(" new"): row[-1] for row in page.rows("changes")}


def test_pasted_cells_and_typed_lines_are_rated_with_the_k_given(desk):
    for pasted in (GAMES.replace(",", "\t"), "Ames - Bose 1-0"):
        page = desk().press("Rate", pasted=pasted, title="Quad", ratings=LIST, k=32)
        assert page.texts("//h1") == ["Quad"]
        assert new_ratings(page) == {"Ames": "1616", "Bose": "1584"}


def test_an_empty_form_and_a_bad_option_say_what_to_do(desk):
    assert "Choose a file, or paste" in desk().press("Rate").text
    page = desk().press("Rate", pasted=GAMES, rules="glicko2", k=20)
    assert "has no K" in page.text
    assert page.press("Rate again", k="").status == 200


def test_the_faulty_cell_is_marked_among_its_rows(desk):
    page = desk().press("Rate", events=("a.csv", f"{GAMES}Cruz,Dahl,2-0\n"))
    assert page.texts("//td[@class='marked']") == ["2-0"]
    assert "Bose" in page.texts("//table[@class='excerpt']//td")
    skipped = page.press("Leave out the games that have errors")
    assert new_ratings(skipped) == {"Ames": "1510", "Bose": "1490", "Cruz": "1500", "Dahl": "1500"}
    assert '"2-0"' in skipped.texts("//div[@class='notice done']")[0]
    assert skipped.follow("Take that back").status == 422


def test_skipping_is_not_offered_where_it_would_leave_nothing(desk):
    page = desk().press("Rate", events=("a.csv", GAMES.replace("1-0", "2-0")))
    assert "Leave out the games" not in page.text


def test_a_corrected_file_keeps_the_other_files_the_list_and_the_rules(desk):
    files = [("a.csv", GAMES.replace("1-0", "2-0")), ("b.csv", "White,Black,Result\nCruz,Dahl,1-0")]
    page = desk().press("Rate", events=files, ratings=LIST, k=10)
    page = page.press("Rate with these", events=("a.csv", GAMES))
    assert new_ratings(page) == {"Ames": "1605", "Bose": "1595", "Cruz": "1505", "Dahl": "1495"}
    assert new_ratings(page.press("Rate with these", keep="a.csv")) == {"Ames": "1605", "Bose": "1595"}


def test_what_was_pasted_can_be_mended_in_place(desk):
    page = desk().press("Rate", pasted=GAMES.replace("1-0", "2-0"), title="Quad")
    (pasted,) = page.tree.xpath("//textarea/text()")
    page = page.press("Rate with these", pasted=pasted.replace("2-0", "0-1"))
    assert (page.texts("//h1"), new_ratings(page)) == (["Quad"], {"Ames": "1490", "Bose": "1510"})


def test_a_fault_far_down_is_shown_under_the_header(desk):
    page = desk().press("Rate", pasted=GAMES + "Cruz,Dahl,1-0\n" * 9 + "Egan,Foss,2-0")
    assert page.texts("(//table[@class='excerpt'])[1]//th[@scope='row']") == ["1", "10", "11", "12"]


def test_the_order_of_dates_can_be_chosen(desk):
    page = desk().press("Rate", pasted="Date,White,Black,Result\n03/04/2026,Ames,Bose,1-0", period="2026-03")
    assert b"2026-03-04" in page.press("The month comes first").follow("games.csv").data


def test_the_encoding_can_be_chosen(desk):
    page = desk().press("Rate", events=("a.csv", GAMES.replace("Ames", "Wałęcki").encode("cp1250")))
    assert "Wałęcki" in new_ratings(page.press("Read it again", encoding="cp1250"))
    assert "Wa³êcki" in new_ratings(page.press("Read it again", encoding="cp1252"))


def test_the_columns_of_a_list_can_be_named(desk):
    page = desk().press("Rate", pasted=GAMES, ratings=("list.csv", "Wie,Hoe\nAmes,1700\nBose,1700\n"))
    page = page.press("Name the columns", column=["list.name=Wie", "list.rating=Hoe"])
    assert new_ratings(page) == {"Ames": "1710", "Bose": "1690"}


def test_the_sheet_of_a_list_can_be_chosen(desk):
    sheets = {
        name: [["Name", "Rating"], ["Ames", at], ["Bose", at]] for name, at in (("A", 1700), ("B", 1800))
    }
    page = desk().press("Rate", pasted=GAMES, ratings=("list.xlsx", xlsx(sheets)))
    assert new_ratings(page.press("Read only the sheet B"))["Ames"] == "1810"


def test_the_users_own_workbook_comes_back_up_to_date(desk):
    own = xlsx({"Members": [["Name", "Rating"], ["Ames", 1600], ["Bose", 1600]]})
    page = desk().press("Rate", pasted=GAMES, ratings=("Our club #1.xlsx", own))
    sheet = openpyxl.load_workbook(io.BytesIO(page.follow("Our club #1.xlsx").data))["Members"]
    assert [sheet["B2"].value, sheet["B3"].value] == [1610, 1590]


def test_peoples_text_stays_text(desk):
    hostile = "<b id=x>Ames</b>"
    for result in ("1-0", hostile):
        page = desk().press("Rate", events=("a.csv", f"White,Black,Result\n{hostile},Bose,{result}"))
        assert (hostile in page.text, page.tree.xpath("//*[@id='x']")) == (True, [])


def test_the_columns_of_games_with_no_header_can_be_named(desk):
    page = desk().press("Rate", events=("a.csv", "Ames,Bose,1\nCruz,Dahl,0\nAmes,Cruz,1\n"))
    page = page.press("Name the columns", column=["event.white=B", "event.black=A", "event.result=C"])
    assert new_ratings(page) == {"Ames": "1480", "Bose": "1510", "Cruz": "1520", "Dahl": "1490"}
