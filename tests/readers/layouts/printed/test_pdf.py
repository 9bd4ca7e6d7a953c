"""PDFs that have text."""

from random import Random

import pytest

from batch.readers.cells.page import as_rows
from batch.readers.cells.pdf import read_pdf
from batch.readers.layouts.printed.pdf import pdf_page
from tests.readers import disguises, tournaments
from tests.readers.layouts.test_trf import player
from tests.readers.pdfs import drawing, pdf, table, wrapped_table
from tests.readers.reading import Read

HEADER = ["White", "Result", "Black"]
GAMES = [["Jo Ames", "1 - 0", "Al Bose"], ["Di Cole", "½ - ½", "Ed Dunn"]]
PLAYED = [("Jo Ames", "Al Bose", 1), ("Di Cole", "Ed Dunn", 0.5)]
PICTURE = b"BI /W 1 /H 1 /BPC 8 /CS /G ID a\nEI\n"


def latin(event):
    """The hand-made PDFs have one code page."""
    event.players = [each._replace(name=each.name.replace("Č", "C")) for each in event.players]
    return event


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("layout", [tournaments.us_cells, tournaments.sorted_by_name, tournaments.game_list])
@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_over_several_pages(seed, layout, repeats_header):
    event = latin(tournaments.swiss(Random(seed), 14, 5))
    header, *rows = layout(event)
    widths = [7 * max(len(str(cell)) for cell in column) + 10 for column in zip(header, *rows, strict=True)]
    starts = range(0, len(rows), 6)
    pages = [
        [
            (30, 800, "Lakeside Open"),
            *table([header] * (repeats_header or not start) + rows[start : start + 6], widths=widths),
            (30, 20, "Lakeside Chess Club"),
            (400, 20, f"Seite {number} von {len(starts)}"),
        ]
        for number, start in enumerate(starts, 1)
    ]
    read = Read(pdf(*pages))
    assert (disguises.unordered(read.played), read.doubts) == (disguises.games_of(event), [])
    assert [each.title for each in read.events] == ["Lakeside Open"]


@pytest.mark.parametrize("layout", [tournaments.vega, tournaments.wintd, tournaments.us_chess_web])
def test_a_programs_text_in_a_typewriters_letters(layout):
    event = latin(tournaments.swiss(Random(1), 8, 3))
    lines = [(20, 800 - 12 * number, line) for number, line in enumerate(layout(event).split("\n"))]
    read = Read(pdf(lines, font="Courier"))
    assert (disguises.unordered(read.played), read.doubts) == (disguises.games_of(event), [])


def test_each_round_may_have_columns_of_its_own():
    first = [(30, 780, "Round 1"), *table([HEADER, *GAMES])]
    second = [(30, 780, "Round 2"), *table([HEADER, *GAMES], widths=[200, 90, 90])]
    read = Read(pdf(first, second))
    assert (read.played, read.rounds) == (PLAYED * 2, [1, 1, 2, 2])


def test_a_game_that_ends_two_pages_is_no_footer():
    pages = [table([HEADER, [f"{name} Eze", "0 - 1", "Gus Fox"], GAMES[0]]) for name in ("Flo", "Ida")]
    assert Read(pdf(*pages)).played.count(PLAYED[0]) == 2


def test_the_time_of_printing_is_no_date_and_a_draw_is_no_page_number():
    first = [(30, 820, "14.05.2026, 18:29"), *table([["White", "Black", "Result"], ["Ames", "Bose", "1/2"]])]
    read = Read(pdf(first, [(30, 820, "With thanks to all.")]))
    assert (read.played, read.days) == ([("Ames", "Bose", 0.5)], [""])


@pytest.mark.parametrize("drop", [0, 0.5, 1], ids=["top", "middle", "bottom"])
def test_wrapped_cells_are_put_together(drop):
    rows = [
        ["Round", "White", "White\nrating", "Result", "Black"],
        ["1", "Jo Hill-\nPark", "1900", "1/2-\n1/2", "Al\nvan\nBose"],
        ["1", "Di Cole", "1800", "1 -\n0", "Ed Dunn"],
    ]
    read = Read(pdf(wrapped_table(rows, drop)))
    assert read.played == [("Jo Hill-Park", "Al van Bose", 0.5), ("Di Cole", "Ed Dunn", 1)]
    assert (read.ratings["Jo Hill-Park"], read.doubts) == (1900, [])


def test_wrapped_cells_may_be_drawn_after_all_others():
    rows = [HEADER, ["Jo\nAmes", "1 - 0", "Al Bose"], ["Di\nCole", "½ - ½", "Ed Dunn"]]
    texts = sorted(wrapped_table(rows, 1), key=lambda text: text[2] in ("Jo", "Ames", "Di", "Cole"))
    assert Read(pdf(texts)).played == PLAYED


def test_a_wrapped_name_may_be_drawn_line_by_line():
    rows = table([HEADER, *GAMES, ["Flo Eze", "0 - 1", "Gus Fox"]])
    rows = [(x, y - 8 * (y < 730), text) for x, y, text in rows]
    assert Read(pdf([*rows, (30, 731, "Amesbury")])).played[0] == ("Jo Ames Amesbury", "Al Bose", 1)


def test_a_caption_is_no_part_of_the_cell_under_it():
    rows = [HEADER, ["Round 1"], GAMES[0], ["Round 2"], GAMES[1]]
    read = Read(pdf(wrapped_table(rows, 1, padding=0)))
    assert (read.played, read.rounds) == (PLAYED, [1, 2])


def test_a_table_may_be_drawn_column_by_column():
    assert Read(pdf(sorted(wrapped_table([HEADER, *GAMES], 0), key=lambda text: text[0]))).played == PLAYED


def test_a_rating_under_a_name_is_refused():
    rows = [HEADER, ["Jo Ames\n1900", "1 - 0", "Al Bose\n1800"]]
    assert Read(pdf(wrapped_table(rows, 0.5))).errors == [("not-a-table", "")]


def test_a_result_over_an_opponent_is_not_read_since_it_may_hide_a_forfeit():
    rows = [["No", "Name", "1"], ["1", "Jo Ames", "1\n2"], ["2", "Al Bose", "0\n1"]]
    read = Read(pdf(wrapped_table(rows, 0.5)))
    assert read.errors or read.doubts


@pytest.mark.parametrize(("gap", "texts"), [(0.9, ["Jo Ames1900"]), (1.1, ["Jo Ames", "1900"])])
def test_cells_may_nearly_touch(gap, texts):
    (page,) = read_pdf(pdf([(30, 740, "Jo Ames"), (68.9 + gap, 740, "1900")]), "a")
    assert [phrase.text for phrase in page.lines[0].phrases] == texts


def test_bold_type_may_be_drawn_twice():
    texts = [(x + shift, y, text) for x, y, text in table([HEADER, *GAMES]) for shift in (0, 0.3)]
    assert Read(pdf(texts)).played == PLAYED


@pytest.mark.parametrize(
    ("left", "text", "name"),
    [(230, "Smythe", "Al Bose Smythe"), (232, "Minor", "Al Bose"), (230, "Round 2", "Al Bose")],
)
def test_a_page_may_end_within_a_row(left, text, name):
    first = table([HEADER, GAMES[0]], widths=[100] * 3)
    second = [(left, 780, text), *table([GAMES[1]], widths=[100] * 3)]
    assert Read(pdf(first, second)).played == [("Jo Ames", name, 1), PLAYED[1]]


def test_each_table_of_a_page_has_its_own_caption():
    rows = [["Pairings of round 1"], HEADER, GAMES[0], ["Pairings of round 2"], HEADER, GAMES[1]]
    assert Read(pdf(table([[*row, "", ""][:3] for row in rows]))).rounds == [1, 2]


def test_the_address_of_a_printed_page_is_left_out():
    page, _ = pdf_page(pdf([*table([HEADER, *GAMES]), (30, 20, "file:///list.html"), (500, 20, "1/1")]), "a")
    assert len(as_rows(page.blocks)) == 3


@pytest.mark.parametrize(
    ("rows", "doubts"),
    [
        ([["Forfeit"], ["yes"]], [("unread-games", "")]),
        ([["Date"], ["2026-03-14"]], [("unread-games", "")]),
        ([["Round 2", "", ""], ["Flo Eze", "0 - 1", "Gus Fox"]], []),
    ],
)
def test_columns_that_did_not_fit_on_the_page_are_asked_about(rows, doubts):
    assert Read(pdf(table([HEADER, *GAMES], widths=[90] * 3), table(rows, widths=[90] * 3))).doubts == doubts


def test_a_scan_is_refused_and_a_scanned_page_is_asked_about():
    assert Read(pdf(PICTURE)).errors == [("not-a-table", "")]
    read = Read(pdf(table([HEADER, *GAMES]), PICTURE))
    assert (read.played, read.doubts) == (PLAYED, [("unread-games", "")])


@pytest.mark.parametrize(
    "make",
    [
        lambda: pdf(*[b""] * 201),
        lambda: pdf(b" " * 10_000_001),
        lambda: pdf(b"", extra=b" " * 100_000_001),
        lambda: pdf(b"/X Do " * 3000),
        lambda: pdf([(0, 0, "a" * 30_001)]),
    ],
    ids=["pages", "drawing", "unpacked", "forms", "letters"],
)
def test_the_limits(make):
    assert Read(make()).errors == [("limit", "")]


@pytest.mark.parametrize(("step", "lines"), [(8.5, 2), (9.5, 1), (17.5, 1), (18.5, 2)])
def test_how_far_apart_the_lines_of_a_cell_may_be(step, lines):
    (page,) = read_pdf(pdf([(30, 740, "1"), (60, 740, "Jo"), (60, 740 - step, "Ames")]), "a")
    assert len(page.lines) == lines


def test_a_trf_that_was_printed():
    lines = ["012 Open", player(1, "Ames, Jo", 1900, 1, "2 w 1"), player(2, "Bose, Al", 1800, 0, "1 b 0")]
    read = Read(pdf([(20, 700 - 14 * at, line) for at, line in enumerate(lines)], font="Courier"))
    assert (read.played, read.ratings["Ames, Jo"], read.doubts) == ([("Ames, Jo", "Bose, Al", 1)], 1900, [])


@pytest.mark.parametrize(("scale", "is_cut_off"), [(b"0.5", True), (b"0.75", False)])
def test_rounds_that_a_browser_may_have_cut_off(scale, is_cut_off):
    rows = [["No", "Name", "1.Rd", "2.Rd"], [1, "Jo Ames", "2w1", "2b1"], [2, "Al Bose", "1b0", "1w0"]]
    read = Read(pdf(b"%s 0 0 %s 0 0 cm\n" % (scale, scale) + drawing(table(rows))))
    assert (len(read.played), read.questions) == (2, [("unread-games", "")] * is_cut_off)


def test_typed_games_in_two_columns():
    rows = [
        ["Jo Ames 1 x 0 Al Bose", "Al Bose 0 x 1 Di Cole"],
        ["Di Cole ½ x ½ Ed Dunn", "Ed Dunn 1 x 0 Jo Ames"],
    ]
    assert Read(pdf(table(rows))).played == [*PLAYED, ("Al Bose", "Di Cole", 0), ("Ed Dunn", "Jo Ames", 1)]
