"""PDFs that have text."""

from random import Random

import pytest

from tests.readers import disguises, tournaments
from tests.readers.pdfs import pdf, table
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


def test_a_wrapped_name_is_put_together():
    rows = table([HEADER, *GAMES, ["Flo Eze", "0 - 1", "Gus Fox"]])
    rows = [(x, y - 8 * (y < 730), text) for x, y, text in rows]
    assert Read(pdf([*rows, (30, 731, "Amesbury")])).played[0] == ("Jo Ames Amesbury", "Al Bose", 1)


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
