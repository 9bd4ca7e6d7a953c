"""A rating list in any kind of file, with or without a header."""

import json

import numpy as np
import pytest

import batch
from batch.readers.options import Hints, parse_columns
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import load_rules
from tests.readers.documents import html_table
from tests.readers.pdfs import pdf, table
from tests.readers.workbooks import xlsx

CLUB = {"Ames, Jo": 1900, "Al Bose": 1800, "Di Cole-Park": 985, "Ed Dunn": 1600}
ROWS = [list(member) for member in CLUB.items()]
HEADER = ["Name", "Rating"]


def each(form):
    return "".join(form.format(*row, number) + "\n" for number, row in enumerate(ROWS, 1))


@pytest.fixture
def read(tmp_path):
    def read(content, **hints):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rating_list(tmp_path / "list", "list", load_rules("elo"), Hints(**hints))

    return read


def ratings(listed):
    return dict(zip(listed.people.name, np.nan_to_num(listed.players.rating).tolist(), strict=True))


def questions(listed):
    return [finding.code for finding in listed.findings if finding.is_open]


LISTS = {
    "page": f"<html><h1>Ratings</h1>{html_table([['Home', 'News']])}{html_table([HEADER, *ROWS])}</html>",
    "two tables": f"<html>{html_table([HEADER, *ROWS[:2]])}<h2>Juniors</h2>{html_table([HEADER, *ROWS[2:]])}",
    "items": f"<html><body><h1>March 2026</h1><ol>{each('<li>{0} ({1})</li>')}</ol></body></html>",
    "markdown": "# Ratings\n\n| Name | Rating |\n|---|---|\n" + each("| **{0}** | {1} |"),
    "numbered": "Harbour Club 2026\n\n" + each("{2}. {0} {1}"),
    "dots": "Ratings of March 2026\n" + each("{0} ..... {1}"),
    "lined up": "Harbour Club\n\nName            Rating  Games\n" + each("{0:16}{1:6}     30"),
    "records": json.dumps({"club": {"members": [{"name": name, "elo": rating} for name, rating in ROWS]}}),
    "keys": json.dumps(CLUB),
    "keyed records": json.dumps({name: {"rating": rating} for name, rating in ROWS}),
    "no header": each("{2};{0};{1}"),
    "unknown header": "Sija;Pelaaja;Selo\n" + each("{2};{0};{1}"),
    "blocks": xlsx(
        {"A": [["Ratings"], ["#", *HEADER] * 2, [1, *ROWS[0], 3, *ROWS[2]], [2, *ROWS[1], 4, *ROWS[3]]]}
    ),
    "bare blocks": xlsx({"A": [[*ROWS[0], "", *ROWS[2]], [*ROWS[1], "", *ROWS[3]]]}),
    "pdf": pdf(
        *([(30, 800, "Ratings"), *table([HEADER, *part], widths=[150, 70])] for part in (ROWS[:2], ROWS[2:]))
    ),
}


@pytest.mark.parametrize("kind", LISTS)
def test_every_kind_gives_the_same_list(read, kind):
    listed = read(LISTS[kind])
    assert (ratings(listed), questions(listed)) == (CLUB, [])


def test_blocks_with_the_same_players_are_two_lists(read):
    content = "Name;Rating;;Name;Rating\n" + each("{0};{1};;{0};1500")
    assert questions(read(content)) == ["ambiguous-sheet"]
    assert set(ratings(read(content, sheets=("table 2",))).values()) == {1500}


def test_figures_that_could_be_something_else_are_a_question(read):
    assert questions(read("Jo Ames,1990\nAl Bose,2004")) == ["unused-column"]
    assert questions(read(each("{0};{1};1750"))) == ["ambiguous-column"]
    assert ratings(read(each("{0};1750;{1}"), columns=(("list.rating", "C"),))) == CLUB


def test_an_unrated_player_may_come_first(read):
    assert ratings(read("0;Flo Eze;\n" + each("{2};{0};{1}"))) == {"Flo Eze": 0} | CLUB


def test_pointing_at_the_header(read):
    content = "Name;Rating\nx;y\n" + each("{1};{0}")
    assert ratings(read(content, header_row=2, columns=(("name", "B"), ("rating", "A")))) == CLUB


def test_blocks_are_not_updated_in_place(write, tmp_path):
    (tmp_path / "list.xlsx").write_bytes(LISTS["blocks"])
    result = batch.rate(
        write("games.csv", "White,Black,Result", "Al Bose,Ed Dunn,1-0"), tmp_path / "list.xlsx"
    )
    with pytest.raises(batch.InputError, match="not one table"):
        result.write(tmp_path / "out", update=True)


@pytest.mark.parametrize("caption", ["Juniors", "Former members", "Group B", "Under 12", "* = provisional"])
def test_a_caption_is_no_player_but_a_lone_name_is(read, caption):
    listed = read(xlsx({"List": [HEADER, *ROWS[:2], [caption], ["Vini Junior"], *ROWS[2:]]}))
    assert (ratings(listed), questions(listed)) == (CLUB | {"Vini Junior": 0}, [])


@pytest.mark.parametrize("title", ["New", "DWZ neu", "Mar", "2026-03-01"])
def test_ratings_that_may_be_later_are_a_question(read, title):
    content = f"Name;Rating;{title}\n" + each("{0};1500;{1}")
    asked = [finding for finding in read(content).findings if finding.is_open]
    assert [finding.code for finding in asked] == ["ambiguous-column"]
    for chosen, expected in ((title, CLUB), ("Rating", dict.fromkeys(CLUB, 1500))):
        listed = read(content, columns=parse_columns([f"list.rating={chosen}"]))
        assert (ratings(listed), questions(listed)) == (expected, [])


@pytest.mark.parametrize("title", ["Previous", "Best"])
def test_other_ratings_are_no_question(read, title):
    listed = read(f"Name;Rating;{title}\n" + each("{0};{1};1500"))
    assert (ratings(listed), questions(listed)) == (CLUB, [])


def test_a_header_over_the_first_block_alone(read):
    listed = read(xlsx({"List": [HEADER, [*ROWS[0], "", *ROWS[2]], [*ROWS[1], "", *ROWS[3]]]}))
    assert (ratings(listed), questions(listed)) == (CLUB, [])


@pytest.mark.parametrize(
    "content",
    [
        "Club list\n\n" + each(" {2}. {0:20} {1:4}  (+12)"),
        f"<html><body><ul><li>Fixtures 2026</li></ul><ul>{each('<li>{0} – {1}</li>')}</ul></body></html>",
        json.dumps({"players": {name: {"elo": rating, "history": [1200, rating]} for name, rating in ROWS}}),
        "Name;Elo\n" + each("{0};{1} (+12)") + "\nMedia del club;1571.25",
        "Name;Elo\n" + each("{0};{1}!!"),
        "Name;OTB rapid;OTB standard\n" + each("{0};1200;{1}"),
        "Name;Rapide;Elo\n" + each("{0};1200;{1}"),
        "Name;Quick;Regular\n" + each("{0};1200;{1}"),
        "Name;Rok nar.;Elo\n" + each("{0};1990;{1}"),
        "Name;Last game;First game;Elo\n" + each("{0};March;May;{1}"),
        "Name;Elo\n" + each("{0};{1}") + "Season;2026\nK factor;32\nLast updated;2026",
        "As of March 2026\n" + each("{0} {1}"),
        each("{0}: {1}") + "Copyright 2026",
        "Name;Elo\n" + each("{0};{1}") + "\nMittelwert;1571",
        "Name;Elo;Last week\n" + each("{0};{1};1500"),
        "Oakfield Chess Club 2026\n" + each("{0} {1}"),
    ],
)
def test_what_else_a_list_may_hold(read, content):
    listed = read(content)
    assert (ratings(listed), questions(listed)) == (CLUB, [])


def test_a_last_player_whose_rating_is_the_mean(read):
    assert ratings(read("Name,Elo\nAmes,1900\nBose,1800\nCole,1700\n\nDunn,1800"))["Dunn"] == 1800


def test_a_player_named_like_a_month(read):
    assert ratings(read("Jo May 1950\nAl Bose 1800\nDi Cole 1700"))["Jo May"] == 1950


def test_what_tells_namesakes_apart_stays_in_their_names(read):
    names = ["Sam Lee (4)", "Sam Lee (6)", "Jo Ames (3)", "Jo Ames (5)"]
    assert list(ratings(read("Name,Elo\n" + "".join(f"{name},900\n" for name in names)))) == names


def test_a_mean_with_no_label_under_an_unrated_player(read):
    assert questions(read("Name,Elo\nAmes,1900\nBose,1800\nCole,\n,1850")) == []


def test_a_table_of_two_columns_is_not_lost_beside_one_of_three(read):
    wide = html_table([[*HEADER, "Club"], *([*row, "Ash"] for row in ROWS[:2])])
    listed = read(f"<html>{wide}<h2>Juniors</h2>{html_table([HEADER, *ROWS[2:]])}</html>")
    assert questions(listed) == ["ambiguous-sheet"]


def test_the_van_of_a_dutch_name(read):
    listed = read("Voornaam,Tussenvoegsel,Achternaam,Rating\nJo,van den,Berg,1900\nAl,,Bos,1800")
    assert ratings(listed) == {"van den Berg, Jo": 1900, "Bos, Al": 1800}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("Name,Rating\nJo Ames\n,1900\nAl Bose\n,1800", "bad-list"),
        ("Sloinne,Name,Rating\nAmes,Jo,1900\nBose,Al,1800", "ambiguous-column"),
        ("Name,Rating,Updated\nJo Ames,1900,1850\nAl Bose,1400,1410", "ambiguous-column"),
        ("Name,Reg\nJo Ames,1001\nAl Bose,1002", "unused-column"),
        ("Name,Zahl,Elo\nJo Ames,1900,1850\nAl Bose,1400,0", "ambiguous-column"),
    ],
)
def test_a_list_that_would_lose_ratings_or_names_stops(read, content, code):
    assert set(questions(read(content))) == {code}


@pytest.mark.parametrize(("other", "guess"), [("1990", "column-c"), ("1200", "")])
def test_the_guess_is_the_only_column_that_is_like_ratings_and_not_like_years(read, other, guess):
    listed = read("Name;Eins;Zwei\n" + each(f"{{0}};{other};{{1}}"))
    assert [finding.guess for finding in listed.findings if finding.is_open] == [guess]


def test_a_fuller_column_whose_numbers_are_far_from_the_ratings_is_no_rival(read):
    assert questions(read("Name,Zahl,Elo\nJo Ames,1001,1850\nAl Bose,1002,0")) == []
