"""What the hidden sheet keeps stays with its player, whatever the user does to the list."""

import shutil

import openpyxl
import pytest

import batch
from tests.writers.own_workbook.workbooks import NOVEMBER, PLAYERS, workbook

#: Unlike ratings, so that each player's is their own.
LIST = ["Player", "Rating"], ["Jo Ames", 1900], ["Al Bose", 1700], ["Di Cole", 1500]
KEPT = ["id", "games", "last_played", "last_event"]


@pytest.fixture
def book(update):
    """After October, in which Ed Dunn was new. He is in row 5."""
    return update(workbook(*LIST))


@pytest.fixture
def next_list(write):
    """The list after a game between two strangers, by name."""
    games = write("strangers.csv", "date,white,black,result", "2026-11-06,Uma Vik,Wim Xu,1-0")

    def rate(ratings, **options):
        if isinstance(ratings, openpyxl.Workbook):
            ratings.save("edited.xlsx")
            ratings = "edited.xlsx"
        return batch.rate(games, ratings, **options).ratings.set_index("name")

    return rate


def set_rows(sheet, rows):
    sheet.delete_rows(2, sheet.max_row)
    for number, row in enumerate(rows, 2):
        for column, value in enumerate(row, 1):
            sheet.cell(number, column, value)
        sheet.cell(number, 1).data_type = "s"


def test_it_survives_a_sort(book, next_list):
    set_rows(book["Club"], sorted(list(book["Club"].values)[1:]))
    assert next_list(book).equals(next_list("out/ratings.csv"))


@pytest.mark.parametrize(
    "row", [["Edward Dunn", 1510], ["Dunn, Ed", 1600], ["Ed Marsh", 1510], ["Ed Dunn", None]], ids=str
)
def test_it_survives_a_new_name_or_a_new_rating(book, next_list, row):
    book["Club"]["A5"], book["Club"]["B5"] = row
    assert next_list(book).loc[row[0], KEPT].equals(next_list("out/ratings.csv").loc["=Ed Dunn", KEPT])


@pytest.mark.parametrize("row", [["Ed Dunne", 1600], ["Ted Marsh", 1510]], ids=str)
def test_where_it_may_be_the_same_player_the_run_stops_until_that_is_settled(book, next_list, row):
    book["Club"]["A5"], book["Club"]["B5"] = row
    with pytest.raises(batch.InputError) as refused:
        next_list(book)
    (finding,) = (finding for finding in refused.value.findings if finding.is_open)
    assert (finding.code, finding.place.sheet, finding.place.cell) == ("renamed-player", "elobatch", "row 11")
    book["elobatch"]["A11"] = row[0]
    assert next_list(book).loc[row[0], "games"] == 1


def test_one_who_joins_does_not_inherit_from_one_who_left(book, update, next_list):
    book["Club"]["A5"], book["Club"]["B5"] = "Flo Dunn", 1320
    assert next_list(book).loc["Flo Dunn", KEPT].tolist()[::3] == ["", ""]
    book["Results"].append(NOVEMBER)
    kept = update(book, "--period", "2026-11", out="november")["elobatch"]
    assert [cell.value for cell in kept["A"][7:]] == ["Jo Ames", "Al Bose", "Di Cole", "Flo Dunn"]


def test_one_who_never_played_leaves_nothing_to_ask_about(update, next_list):
    book = update(workbook(*LIST, ["Gus Fox", 1200]))
    book["Club"]["A5"] = "Hal Ives"
    assert next_list(book).loc["Hal Ives", "rating"] == 1200


def test_an_id_outlasts_a_new_name_and_rating(update, next_list):
    book = update(workbook(["Player", "Rating", "Id"], *([*row, at] for at, row in enumerate(LIST[1:], 7))))
    book["Club"]["A2"], book["Club"]["B2"] = "Hanna Zorn", 2000
    assert str(next_list(book).loc["Hanna Zorn", "last_played"].date()) == "2026-10-02"


def test_namesakes_keep_their_own(elobatch, write, next_list):
    workbook(*LIST).save("club.xlsx")
    header = "date,white,white_club,black,black_club,result"
    games = "2026-10-02,Sam Lee,Hill,Jo Ames,,1-0", "2026-10-09,Sam Lee,Dale,Al Bose,,0-1"
    event = write("e.csv", header, *games)
    elobatch("rate", event, "--ratings", "club.xlsx", "--update", "--out", "out", "--guess")
    book = openpyxl.load_workbook("out/club.xlsx")
    set_rows(book["Club"], list(book["Club"].values)[:0:-1])
    found = next_list(book)
    assert found.loc["Sam Lee", "club"].tolist() == ["Hill", "Dale"]
    assert found.equals(next_list("out/ratings.csv"))


def test_a_column_that_the_user_adds_takes_over_what_was_kept(book, update):
    book["Club"]["C1"], book["Club"]["C2"] = "Games", 80
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", out="november")
    assert [cell.value for cell in book["Club"]["C"]] == ["Games", 80, None, None, 1]
    assert "games" not in [cell.value for cell in book["elobatch"][7]]


def test_a_column_that_was_switched_off_stays_the_users(update, next_list):
    book = update(
        workbook(["Name", "Rating", "Games"], *([*row, 3] for row in PLAYERS)), "--column", "games=none"
    )
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", out="november")
    assert [cell.value for cell in book["Club"]["C"]] == ["Games", 3, 3, 3, None]
    assert next_list(book).loc["=Ed Dunn", "games"] == 1
    assert next_list(book, columns={"games": "Games"}).loc["Jo Ames", "games"] == 3


def test_what_other_rules_need_stays_kept(update, next_list):
    book = update(workbook(*LIST), "--rules", "glicko2")
    deviation = next_list(book, rules="glicko2").loc["Jo Ames", "rd"]
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", out="november")
    assert next_list(book, rules="glicko2").loc["Jo Ames", "rd"] == deviation < 350


@pytest.mark.parametrize(("sheet", "title"), [("Members", "Rating"), ("Club", "Elo")])
def test_a_renamed_list_keeps_its_hidden_sheet(book, update, next_list, sheet, title):
    book["Club"]["B1"] = title
    book["Club"].title = sheet
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", out="november")
    assert book.sheetnames == [sheet, "Results", "elobatch"]
    assert next_list(book).loc["=Ed Dunn", "games"] == 1


def test_each_list_in_a_workbook_has_its_own(book, elobatch, write, next_list):
    rapid = book.create_sheet("Rapid")
    for row in (["Player", "Rating"], ["Jo Ames", 1200], ["=Ed Dunn", 1300]):
        rapid.append(row)
    rapid["A3"].data_type = "s"
    book.save("two.xlsx")
    assert "Di Cole" in next_list("two.xlsx").index
    games = write("rapid.csv", "date,white,black,result", "2026-10-20,Jo Ames,=Ed Dunn,1-0")
    elobatch("rate", games, "--ratings", "two.xlsx", "--sheet", "Rapid", "--update", "--out", "both")
    days = [
        next_list("both/two.xlsx", sheets=[name]).loc["Jo Ames", "last_played"].day
        for name in ("Club", "Rapid")
    ]
    assert days == [2, 20]
    with pytest.raises(batch.InputError, match="More than one sheet"):
        next_list("both/two.xlsx")


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_it_is_not_taken_for_results(update, rules):
    book = update(workbook(*LIST), "--rules", rules)
    book["Results"].append(NOVEMBER)
    book.save("next.xlsx")
    result = batch.rate("next.xlsx", "next.xlsx", rules=rules, period="2026-11")
    assert len(result.games) == 1
    assert set(result.findings.query("sheet == 'elobatch'")["level"]) <= {"note"}


def test_its_text_stays_text(book):
    assert (book["elobatch"]["A11"].value, book["elobatch"]["A11"].data_type) == ("=Ed Dunn", "s")


@pytest.fixture
def released(root, elobatch):
    """The first release has updated out/club.xlsx under Glicko-2, with hidden columns."""
    shutil.copytree(root / "tests/fixtures/folder-format-1", ".", dirs_exist_ok=True)


def test_a_workbook_with_hidden_columns_opens_whole_and_goes_on(released, elobatch, write, next_list):
    assert next_list("out/club.xlsx", rules="glicko2").equals(next_list("out/ratings.csv", rules="glicko2"))
    games = write("november.csv", "date,white,black,result", "2026-11-02,Flo Eze,Ed Dunn,1-0")
    elobatch("rate", games, "--ratings", "out/club.xlsx", "--rules", "glicko2", "--update", "--out", "next")
    found = next_list("next/club.xlsx", rules="glicko2")
    assert found.equals(next_list("next/ratings.csv", rules="glicko2"))
    assert found.loc["Ed Dunn", "games"] == 2
    sheet = openpyxl.load_workbook("next/club.xlsx")["Club"]
    assert (sheet.tables["Players"].ref, sheet["J6"].value) == ("A1:J6", "Flo Eze")


def test_a_list_sorted_without_its_hidden_columns_is_refused(released, next_list):
    book = openpyxl.load_workbook("out/club.xlsx")
    book["Club"]["A2"], book["Club"]["A3"] = "Al Bose", "Jo Ames"
    with pytest.raises(batch.InputError, match="hidden cells in the row of Al Bose"):
        next_list(book)
