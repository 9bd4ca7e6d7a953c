import csv

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import batch
from batch.readers.options import Hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import PRESETS, load_rules

GAME = pd.DataFrame({"white": ["Ames, Jo"], "black": ["Bose, Tarun"], "result": ["1-0"]})


def ames(path, **options):
    return batch.rate(GAME, path, **options).changes.set_index("name").old_rating.get("Ames, Jo")


def offered(path):
    """The values of the options that the list's question offers."""
    findings = read_rating_list(path, path.name, load_rules("elo"), Hints()).findings
    (asked,) = (finding for finding in findings if finding.level == "question")
    return [option.value for option in asked.options]


def errors(path, **options):
    return batch.check(GAME, path, **options).query("level == 'error'")


@pytest.mark.parametrize(
    "rows",
    [
        ("Club list, March", "", " NAME ;Rtg.", "Ames, Jo;1.980", "Total;1980"),
        ("Relatienummer;Naam;Rating;Nv", "1;Ames, Jo;1980;12"),
        ("Name;Vorname;DWZ", "Ames;Jo;1980,0"),
        ("CFC#,Last,First,Rating", "1,Ames,Jo,1980P12"),
        ("ID_FIDE;Nombre;Elo_Actual;Max_Elo;Elo_2026-07", "1;Ames, Jo;1980;2100;1970"),
        ("ID_No,Name,Rtg_Nat,Fide_No,Rtg_Int", '1,"Ames, Jo",1980,0,2050'),
        ("ECF_code,full_name,revised_rapid,revised_standard", '100057D,"Ames, Jo",1700,1980'),
    ],
)
def test_lists_as_clubs_and_federations_keep_them(write, rows):
    assert ames(write("list.csv", *rows)) == 1980


def test_two_ratings_under_one_title_are_a_question(write):
    path = write("list.csv", "Name;Rating;", ";Rapid;Standard", "Ames, Jo;1700;1980")
    assert offered(path) == ["rating=Rating (Rapid)", "rating=Rating (Standard)"]
    assert ames(path, columns={"rating": "Rating (Standard)"}) == 1980


def test_the_rules_pick_among_a_federations_ratings(write):
    assert ames(write("a.csv", "ID_No,Name,Rtg_Nat,Rtg_Int", '1,"Ames, Jo",1980,2050'), rules="fide") == 2050
    assert ames(write("b.csv", "Name,SRtng,RRtng", '"Ames, Jo",1980,1700'), rules="fide-rapid") == 1700


def test_two_ratings_are_a_question_that_names_the_option(write):
    path = write("list.csv", "name,DWZ,Elo", '"Ames, Jo",1980,2050')
    assert offered(path) == ["rating=DWZ", "rating=Elo"]
    assert ames(path, columns={"rating": "Elo"}) == 2050
    written = batch.rate(GAME, path, columns={"list.rating": "B"}).ratings
    assert ames(written.assign(last_event="")) == written.rating[0] == 1981
    assert "unused-option" in errors(path, columns={"rating": "Grade"}).code.tolist()


def test_a_letter_must_say_whether_it_is_the_lists(write):
    path = write("list.csv", "name,Elo,Elo", '"Ames, Jo",1980,2050')
    assert offered(path) == ["list.rating=B", "list.rating=C"]
    assert "unused-option" in errors(path, columns={"rating": "B"}).code.tolist()


def test_a_letter_that_takes_the_only_column_of_names_is_an_error(write):
    path = write("list.csv", "name,Elo", '"Ames, Jo",1980')
    assert "bad-list" in errors(path, columns={"list.rating": "A"}).code.tolist()


def test_a_rating_under_an_unknown_header_is_pointed_out(write):
    assert offered(write("list.csv", "name,Strength", '"Ames, Jo",1980')) == [
        "rating=Strength",
        "rating=none",
    ]


def test_every_bad_cell_is_named(write):
    rows = "1,A,#N/A,,", "2,B,4001,,", "3,C,1500,many,", "4,D,1500,,-1", "01,E,1500,,"
    path = write("list.csv", "id,name,rating,games,k", *rows)
    assert sorted(errors(path).cell) == ["A6", "C2", "C3", "D4", "E5"]


def test_a_seasons_count_is_not_a_careers(write):
    path = write("list.csv", "name,rating,Played,Wins", '"Ames, Jo",1980,3,2')
    row = batch.rate(GAME, path).ratings.iloc[0]
    assert (pd.isna(row.games), row.Played, row.Wins) == (True, "3", "2")


def test_a_row_with_a_rating_but_nobody_is_not_dropped_in_silence(write):
    findings = batch.check(GAME, write("list.csv", "name,rating", '"Ames, Jo",1980', ",1700"))
    assert findings.query("code == 'row-passed-over'").cell.tolist() == ["row 3"]


def test_two_sheets_that_could_be_the_list(tmp_path):
    workbook = openpyxl.Workbook()
    for title, rating in (("Standard", 1980), ("Blitz", 1700)):
        sheet = workbook.create_sheet(title)
        sheet.append(["name", "rating"])
        sheet.append(["Ames, Jo", rating])
    workbook.save(path := tmp_path / "list.xlsx")
    assert offered(path) == ["Standard", "Blitz"]
    assert ames(path, sheets=["blitz"]) == 1700


TRICKY = [
    "=1+1",
    "+49 30 1",
    "-",
    "@home",
    "'quoted",
    "'=x",
    "_x0041_",
    "0123",
    "1.50",
    "12",
    "-3",
    "1e5",
    "NA",
]
TRICKY += [
    "2026-01-02",
    "a,b;c\td",
    'say "hi"',
    "two\nlines",
    " lead",
    "trail ",
    "\x01\x1b[31m",
    "<b>",
    "#N/A",
    "TRUE",
]
NOTES = st.sampled_from(TRICKY) | st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=12)
NAMES = st.sampled_from(
    ["NA", "=1+1", "-Dash", "@At", "_x0041_ B", "李伟", "O'Neil, Jo", "Total", "Name", "(Guest)"]
)


@given(
    st.dictionaries(NAMES, st.tuples(st.integers(1400, 2600), NOTES), min_size=1),
    st.sampled_from(PRESETS),
    st.sampled_from(["ratings.csv", "ratings.xlsx"]),
)
def test_a_written_list_reads_back_equal(tmp_path_factory, idle, rules, file):
    folder = tmp_path_factory.mktemp("list")
    rows = [(f"00{at}", name, rating, note) for at, (name, (rating, note)) in enumerate(idle.items(), 1)]
    listed = pd.DataFrame([("A1", "Ames, Jo", 1800, ""), *rows], columns=["id", "name", "rating", "My notes"])
    first = batch.rate(GAME, listed, rules=rules, date="2026-01-05")
    first.write(folder, ["xlsx", "csv"])
    # A period with no games changes nothing but Glicko's deviation.
    again = batch.rate(GAME, folder / file, rules=rules, date="2026-01-05", period="2026-02").ratings
    pd.testing.assert_frame_equal(
        *(each.drop(columns="rd", errors="ignore") for each in (again, first.ratings))
    )
    kept = again.set_index("id").loc[[row[0] for row in rows], ["name", "rating", "My notes"]]
    assert list(kept.itertuples(name=None)) == rows


@pytest.mark.parametrize("file", ["ratings.csv", "ratings.xlsx"])
def test_every_tricky_text_reads_back(tmp_path, file):
    with (path := tmp_path / "list.csv").open("w", encoding="utf-8", newline="") as out:
        rows = [(f"Player {at:02}", 1500, note) for at, note in enumerate(TRICKY) if note != "'=x"]
        csv.writer(out, quoting=csv.QUOTE_ALL).writerows([("name", "rating", "=Notes"), *rows])
    batch.rate(GAME, path).write(tmp_path / "out")
    again = batch.rate(GAME, tmp_path / "out" / file, date="2020-01-01", period="2021").ratings
    assert again.set_index("name")["=Notes"][[row[0] for row in rows]].tolist() == [row[2] for row in rows]


@pytest.mark.parametrize("second", ["Name;Games;Rating", "Player;Games;Rating", "Games;Name;Rating"])
def test_a_second_table_with_other_columns_is_an_error(write, second):
    path = write("list.csv", "Name;Rating;Games", "Ames, Jo;1980;50", "", second, "Bose, Tarun;30;1600")
    assert errors(path).code.tolist() == ["ambiguous-column"]


def test_a_second_table_like_the_first_goes_on_and_its_caption_is_no_player(write):
    path = write("list.csv", "Name;Rating", "Bose, Tarun;1600", "", "Juniors", "Player;Elo", "Ames, Jo;1980")
    assert ames(path) == 1980 and len(batch.rate(GAME, path).ratings) == 2


def test_an_average_among_the_players_is_no_player(write):
    rows = ("Bose, Tarun;1600", "Average;1600", "Ames, Jo;1980", "Cole, Di;1500", "Dunn, Ed;1400")
    assert len(batch.rate(GAME, write("list.csv", "Name;Rating", *rows)).ratings) == 4


def test_a_column_that_was_switched_off_stays_off(write, tmp_path):
    ratings = write("list.csv", "Name,Rating,K", "Jo Ames,1900,1", "Al Bose,1900,2")
    event = write(
        "e.csv", "date,white,black,result", "2026-02-10,Jo Ames,Al Bose,½", "2026-03-10,Jo Ames,Al Bose,1"
    )
    batch.rate(event, ratings, period="2026-02", columns={"k": None}).write(tmp_path / "feb")
    for name in ("ratings.csv", "ratings.xlsx"):
        march = batch.rate(event, tmp_path / "feb" / name, period="2026-03")
        assert march.changes.change.tolist() == [10, -10]
        assert march.ratings["unused K"].astype(int).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("title", "values"),
    [("Updated", (2025, 2026)), ("Membership end", (2027, 2026)), ("Prev week", (1850, 1410))],
)
def test_years_and_earlier_ratings_are_no_rivals_of_the_rating(tmp_path, title, values):
    text = f'Name,Rating,{title}\n"Ames, Jo",1500,{values[0]}\n"Bose, Tarun",1400,{values[1]}\n'
    (tmp_path / "list.csv").write_text(text, "utf-8")
    assert ames(tmp_path / "list.csv") == 1500
