import quopri
from random import Random

import pytest

from batch.readers.limits import MOST_NESTING
from tests.readers import tournaments
from tests.readers.documents import html_table, markdown_table
from tests.readers.reading import Read

HEADER = ["White", "Black", "Result"]
GAMES = html_table([HEADER, ["Ames", "Bose", "1-0"]])
WON = [("Ames", "Bose", 1)]


@pytest.mark.parametrize(
    "page",
    [
        GAMES,
        GAMES.upper().replace("AMES", "Ames").replace("BOSE", "Bose"),
        GAMES.removesuffix("</table>"),
        GAMES.replace("<tr><td>Ames", "</tr><td>Ames"),
        GAMES.replace("<td>", "<td><font><b><div>"),
        GAMES.replace("Ames", "<table><tr><td><div></div><td><a href='a.html'>Am<b>es</b></a></table>"),
        GAMES.replace("Bose", "Bose<span style='display: none'>bose al</span>"),
        f'<?xml version="1.0" encoding="iso-8859-1"?><html>{GAMES}</html>',
        f"<html><body></body></html><html>{GAMES}</html>",
        f"<script>var t = '{GAMES.replace('Ames', 'Cole')}'</script><!-- {GAMES} -->{GAMES}",
        f"<table><tr><td>Menu<td>{GAMES}<td>News</table>",
        f"Our results, with thanks to all.\n\n{GAMES}",
        '<html><pre>[White "Ames"]\n[Black "Bose"]\n[Result "1-0"]</pre>',
        "<ul><li>Ames &ndash; Bose 1-0</ul><p>Well played.</p>",
        "<html><pre>Pos NAME  Rtg  Pts   1\n  1 <a>Ames</a>  1900 1.0  +W2\n  2 Bose  1800 0.0  -B1</pre>",
    ],
)
def test_pages_whole_or_not(page):
    read = Read(page, file="event.xls")
    assert (read.played, read.doubts) == (WON, [])


def test_a_page_saved_as_a_single_file():
    body = quopri.encodestring(f'<html><p class="a">{GAMES.replace("Ames", "Åmes")}'.encode()).decode()
    read = Read(
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="X"\n\n--X',
        f"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n{body}\n--X--",
    )
    assert read.played == [("Åmes", "Bose", 1)]


@pytest.mark.parametrize(
    ("declared", "used", "name"),
    [
        ("iso-8859-2", "iso-8859-2", "Šťastný"),
        ("iso-8859-1", "cp1252", "Muñoz Šimek"),
        ("utf-8", "cp1252", "Jörg"),
    ],
)
def test_the_encoding_that_a_page_declares(declared, used, name):
    read = Read(f'<meta charset="{declared}">{GAMES.replace("Ames", name)}'.encode(used))
    assert (read.names[0], read.doubts) == (name, [])


def test_a_tag_in_a_cell_does_not_make_a_page():
    assert Read("White,Black,Result,Link", "Ames,Bose,1-0,<table><tr>").played == WON


def test_nothing_that_the_page_refers_to_is_read(write):
    other = write("other.html", GAMES.replace("Ames", "Cole")).as_uri()
    read = Read(
        f'<!DOCTYPE html [<!ENTITY e SYSTEM "{other}">]><html>&e;<iframe src="{other}"></iframe>{GAMES}'
    )
    assert read.played == WON


def test_tables_that_are_never_closed_keep_their_order_and_captions():
    unclosed = GAMES.replace("</table>", "</td></tr>")
    read = Read(f"<h2>Round 1</h2>{unclosed}<h2>Round 2</h2>{unclosed.replace('Bose', 'Cole')}")
    assert (read.played, read.rounds) == ([*WON, ("Ames", "Cole", 1)], [1, 2])


def test_cells_that_span_keep_the_columns_in_line():
    read = Read(
        "<table><tr><td>Round<td colspan=2>White<td>Black<td>Result",
        "<tr><td rowspan=2>3<td>Ames<td>FM<td>Bose<td>1-0<tr><td colspan=2>Cole<td>Dunn<td>0-1</table>",
    )
    assert (read.played, read.rounds) == ([*WON, ("Cole", "Dunn", 0)], [3, 3])


@pytest.mark.parametrize(
    ("above", "day"),
    [
        ("<p>Servertime 19.11.2026 08:14:02</p>", ""),
        ("<h2>Open</h2><time class='entry-date'>19 November 2026</time>", ""),
        ("<h2>Open</h2><p>Last update 19.11.2026</p>", ""),
        ("---\ntitle: Open\ndate: 2026-11-19\n---\n", ""),
        ("<table><tr><td>Date<td>2026/03/13 to 2026/03/14</table><h2>Results</h2>", "2026-03-14"),
        ("<p>It was played on 14 March 2026 in the library.</p><h2>Results</h2>", "2026-03-14"),
        ("<b>Pairings round 3 (Saturday, 14 March 2026)</b><br>", "2026-03-14"),
    ],
)
def test_the_day_of_play_and_not_that_of_the_page(above, day):
    assert Read(above + GAMES).days == [day]


def test_groups_that_count_their_rounds_again_are_sections():
    def group(name, *players):
        standings = html_table([["Rank", "Name", "Points"], [1, players[0], 2], [2, players[1], 0]])
        rounds = (f"<h3>Round {n}</h3>{html_table([HEADER, [*players, '1-0']])}" for n in (1, 2))
        return f"<h2>{name}</h2>{standings}{''.join(rounds)}"

    read = Read(group("Open", "Ames", "Bose") + group("Minor", "Cole", "Dunn"))
    assert (read.sections, read.rounds, read.findings) == (["Open", "Minor"], [1, 2, 1, 2], [])
    assert Read(group("Open", "Ames", "Bose") + group("Minor", "Cole", "Dunn"), sheets=("Minor",)).names == [
        "Cole",
        "Dunn",
    ]


def test_pairings_that_repeat_the_crosstable_count_once():
    event = tournaments.swiss(Random(2), 10, 4)
    read = Read(html_table(tournaments.by_round(event)[3:-2]) + html_table(tournaments.game_list(event)))
    assert len(read.played) == sum(not game.forfeit for game in event.games)
    assert [code for code, _ in read.notes] == ["sheet-passed-over"]


@pytest.mark.parametrize(("repeats", "rated"), [(5, 11), (6, 6)])
def test_a_few_like_games_may_be_a_play_off(repeats, rated):
    names = ["Ames", "Bose", "Cole", "Dunn"]
    grid = [[at + 1, name, *"0" * at, "x", *"1" * (3 - at)] for at, name in enumerate(names)]
    games = [[first, second, "1-0"] for first in names for second in names if first < second]
    page = html_table([["No", "Name", 1, 2, 3, 4], *grid]) + html_table([HEADER, *games[:repeats]])
    assert len(Read(page).played) == rated


def test_a_game_typed_beside_the_tables_is_asked_about_unless_it_is_in_them():
    assert Read(GAMES + "<p>Bose - Ames 0-1</p>").doubts == []
    assert Read(GAMES + "<p>Cole - Ames 0-1</p>").doubts == [("unread-games", "row 3")]


def test_a_table_of_results_that_is_not_understood_is_asked_about():
    read = Read(GAMES + html_table([[1, 7, 4, "1-0"], [2, 3, 8, "0-1"]]))
    assert (read.played, [code for code, _ in read.doubts]) == (WON, ["unread-games"])


def test_pairings_whose_results_are_not_found_are_not_passed_over_in_silence():
    read = Read(GAMES + html_table([["White", "Black", "How"], ["Cole", "Dunn", 1], ["Eze", "Fox", 0]]))
    assert [answer.key for answer in read.findings[0].answers] == ["pass-over", "columns-a-b-c"]


def test_papi_pairings():
    header = ["Ech.", "Blancs", "", "Res.", "Noirs", ""]
    read = Read(html_table([header, [1, "Ames", "1900 F", "X - X", "Bose", "1199 E"]]))
    assert (read.played, read.ratings) == ([("Ames", "Bose", 0.5)], {"Ames": 1900, "Bose": 1199})
    assert read.entries.is_national.tolist() == [False, True]


def test_a_game_that_is_struck_out_is_asked_about():
    assert Read(GAMES.replace("1-0", "<s>1-0</s>")).doubts == [("set-aside", "row 2")]


def test_the_layout_option_reaches_a_page():
    assert Read(GAMES, layout="games").played == Read(GAMES, layout="html").played == WON


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (html_table([["Rk.", "Name", "Pts"], [1, "Ames", 3]]), "standings"),
        ("<html><frameset><frame src='a.html'></frameset></html>", "copy the table"),
        ("<html><p>Page not found</p></html>", '"Page not found"'),
    ],
)
def test_a_page_with_no_games_says_what_it_is(page, words):
    read = Read(page)
    assert read.errors == [("no-games", "")]
    assert words in read.text


def test_the_limit_on_nesting():
    assert Read("<div>" * (MOST_NESTING - 5) + GAMES).played == WON
    assert Read("<div>" * (MOST_NESTING - 4) + GAMES).errors == [("limit", "")]


def test_markdown_places_are_lines():
    table = markdown_table([HEADER, ["[Ames](a.md)", "*Bose*", "**1-0**"], ["Cole", "Dunn", "1-O"]])
    read = Read("# Open", "", table)
    assert (read.played, read.errors) == (WON, [("bad-result", "line 6")])


def test_markdown_with_no_outer_bars_and_a_game_not_yet_played():
    read = Read("White | Black | Result", ":-- | :-: | --:", "Ames | Bose | 1-0", "Cole | Dunn | ...")
    assert (read.played, read.unrated, read.doubts) == (WON, [("pending", "Cole", 0)], [])


CROSSTABLE = [["No", "Name", "R1", "R2"], [1, "Ames", "3w1", "2b1"], [2, "Bose", "4b1", "1w0"]]
CROSSTABLE += [[3, "Cole", "1b0", "4w1"], [4, "Dunn", "2w0", "3b0"]]


def test_a_crosstable_that_is_shown_after_each_round_counts_once():
    earlier = html_table([row[:3] for row in CROSSTABLE])
    read = Read(f"<h3>Saturday</h3>{earlier}<h3>Sunday</h3>{html_table(CROSSTABLE)}")
    assert (len(read.played), read.doubts) == (4, [])


def test_pairings_that_repeat_a_part_of_the_crosstable_are_asked_about():
    header = ["White", "Black", "Result"]
    second = html_table([header, ["Bose", "Ames", "0-1"], ["Cole", "Dunn", "1-0"]])
    third = html_table([header, ["Ames", "Dunn", "0-1"]])
    page = f"<h3>Table</h3>{html_table(CROSSTABLE)}<h3>Round 2</h3>{second}<h3>Round 3</h3>{third}"
    assert [code for code, _ in Read(page).doubts] == ["repeated-row"]
    chosen = Read(page, sheets=("Table",))
    assert (len(chosen.played), chosen.doubts) == (4, [])


def test_rounds_in_tables_with_no_header():
    first = html_table([["Ames", "1:0", "Bose"], ["Cole", "½:½", "Dunn"]])
    second = html_table([["Bose", "-:+", "Cole"], ["Dunn", "0:1", "Ames"]])
    read = Read(f"<h3>Runde 1</h3>{first}<h3>Runde 2</h3>{second}")
    assert (read.rounds, read.sections) == ([1, 1, 2], [""])


def test_the_labels_of_a_spreadsheet_that_was_saved_as_a_page():
    rows = [["", *"ABCD"], [1, "No", "Name", 1, 2], [2, 1, "Ames", "x", 1], [3, 2, "Bose", 0, "x"]]
    assert Read(html_table(rows)).played == WON


def test_games_one_under_another_in_one_row():
    page = "<table><tr><td>White<td>Result<td>Black<tr><td>Ames<br>Cole<td>1-0<br>0-1<td>Bose<br>Dunn</table>"
    assert Read(page).played == [*WON, ("Cole", "Dunn", 0)]


def test_a_raised_figure_is_a_footnote_or_part_of_a_half():
    half = "<sup>1</sup>/<sub>2</sub>"
    page = GAMES.replace("Ames", "Ames<sup>1</sup>").replace("1-0", f"{half}-{half}")
    assert Read(page).played == [("Ames", "Bose", 0.5)]


def test_a_markdown_rule_with_single_dashes():
    assert Read("White | Black | Result", ":-|:-:|-:", "Ames | Bose | 1-0").names == ["Ames", "Bose"]


def test_each_heading_dates_its_own_table():
    headings = ("Week of 3 March 2026", "Club night on Tuesday 7 April 2026 at the library", "5 May")
    read = Read("<h1>Ladder</h1>" + "".join(f"<h3>{heading}</h3>{GAMES}" for heading in headings))
    assert (read.days, read.doubts) == (["2026-03-03", "2026-04-07", "2026-05-05"], [])


def test_the_first_of_equal_headings_is_not_the_title_of_the_others():
    grid = html_table([["No", "Name", 1, 2], [1, "Ames", "x", 1], [2, "Bose", 0, "x"]])
    read = Read(f"<h2>Blitz 3 March 2026</h2>{grid}<h2>Blitz 7 April 2026</h2>{grid}")
    assert read.days == ["2026-03-03", "2026-04-07"]


def test_a_timetable_is_no_table_of_results():
    assert (
        Read(html_table([["Round", "Day", "At"], [1, "Sat", "10:00"], [2, "Sat", "14:00"]]) + GAMES).doubts
        == []
    )


def test_a_side_that_heads_several_columns():
    header = "<tr><td colspan=4>White<td>Result<td colspan=4>Black"
    read = Read(f"<table>{header}<tr><td>4<td>FM<td>Ames<td>1900<td>1-0<td>6<td><td>Bose<td>1800</table>")
    assert (read.played, read.ratings, read.doubts) == (WON, {"Ames": 1900, "Bose": 1800}, [])


def test_a_player_whose_cell_spans_two_games():
    page = "<table><tr><td>White<td>Black<td>Result<tr><td rowspan=2>Ames<td>Bose<td>1-0<tr><td>Cole<td>0-1"
    assert Read(page).played == [*WON, ("Ames", "Cole", 0)]


@pytest.mark.parametrize("result", ['<img src="a.gif" alt="1-0">', '<input value="1-0">'])
def test_a_result_that_is_no_text(result):
    assert Read(GAMES.replace("1-0", result)).played == WON


def test_a_small_grid_and_a_list_of_its_games_are_asked_about():
    grid = [["No", "Name", 1, 2, 3], [1, "Ames", "x", 1, 1], [2, "Bose", 0, "x", ""], [3, "Cole", 0, "", "x"]]
    games = [["White", "Black", "Result"], ["Ames", "Bose", "1-0"], ["Cole", "Ames", "0-1"]]
    assert [code for code, _ in Read(html_table(grid) + html_table(games)).doubts] == ["repeated-row"]


def test_a_forfeit_that_the_crosstable_shows_as_a_game_is_asked_about():
    header = ["White", "Black", "Result"]
    first = html_table([header, ["Ames", "Cole", "1-0"], ["Dunn", "Bose", "0-1"]])
    second = html_table([header, ["Bose", "Ames", "0-1"], ["Cole", "Dunn", "+/-"]])
    page = f"{html_table(CROSSTABLE)}<h2>Pairings</h2><h3>Round 1</h3>{first}<h3>Round 2</h3>{second}"
    assert [code for code, _ in Read(page).doubts] == ["remark"]
    chosen = Read(page, sheets=("Pairings",))
    assert (len(chosen.played), chosen.doubts) == (3, [])


@pytest.mark.parametrize(
    "hidden",
    [
        "<span hidden>AMES</span>",
        "<div style='display:none'>AMES</div>",
        "<small style='visibility: hidden'><b>AMES</b></small>",
        "<span class='sr-only'>Player</span>",
        "<i class='key'>AMES</i>",
    ],
)
def test_hidden_text_is_no_part_of_a_name(hidden):
    style = "<style>p, .key {display: none} @media print {b {color: red} .name {display: none}}</style>"
    page = GAMES.replace("Ames", f"{hidden}Ames").replace("Bose", f"<span class='name'>Bose</span>{hidden}")
    assert Read(f"<html>{style}{page}</html>").played == WON


@pytest.mark.parametrize(
    "page",
    [
        GAMES.replace("1-0", "<span hidden>1-0</span>"),
        f"<table><tr><td>Menu<td><div hidden>{GAMES}</div></table>",
        "<html><p><span hidden>Ames - Bose 1-0</span></p></html>",
    ],
)
def test_a_game_that_is_shown_on_a_click_is_not_lost(page):
    assert Read(page).played == WON


def test_vegas_start_number_title_and_withdrawal_are_no_part_of_a_name():
    row = "<tr><td><span class='idn'> {} </span><span class='title male'>{}</span> <a>{}</a><td>1900<td>{}"
    rows = row.format(1, "IM", "Ames,Jo", "+W2") + row.format(2, "", "Bose,Al (W)", "-B1")
    assert Read(f"<table><tr><th>Player<th>Rtg<th>1{rows}</table>").played == [("Ames,Jo", "Bose,Al", 1)]


@pytest.mark.parametrize("span", ["2", "0", "9"])
def test_a_cell_reaches_down_to_the_end_of_its_group_of_rows(span):
    read = Read(
        "<table><thead><tr><th>Player<th>Opponent<th>Result<th>Date</thead>"
        f"<tbody><tr><td rowspan={span}>Ames<td>Bose<td>win<td rowspan={span}>2026-02-24"
        "<tr><td>Cole<td>loss</tbody><tbody><tr><td>Dunn<td>Eze<td>draw<td>2026-03-03</tbody></table>"
    )
    assert read.played == [*WON, ("Ames", "Cole", 0), ("Dunn", "Eze", 0.5)]
    assert (read.days, read.doubts) == (["2026-02-24", "2026-02-24", "2026-03-03"], [])


@pytest.mark.parametrize(
    ("charset", "encoding", "name"),
    [
        ("ISO-8859-13", "iso8859-13", "Kalniņš"),
        ("windows-1250", "cp1250", "Kováč"),
        ("macintosh", "mac-roman", "Müller"),
        ("iso-8859-1", "cp1252", "Šulc"),
        ("utf-8", "cp1252", "Müller, Jörg"),
        ("iso-8859-2", "utf-8", "Kováč"),
    ],
)
def test_a_page_is_in_its_declared_charset_unless_its_bytes_say_otherwise(charset, encoding, name):
    head = f"<script>{' ' * 5000}</script><meta charset='{charset}'>"
    assert Read(f"<html>{head}{GAMES.replace('Ames', name)}</html>".encode(encoding)).names[0] == name


def test_front_matter_of_any_length():
    photos = "  - file: hall.jpg\n    width: 800\n" * 150
    assert Read(f"---\ntitle: Ash 1-0 up\nphotos:\n{photos}---\nAmes - Bose 1-0\n").played == WON
    assert Read(f"---\nphotos:\n{photos}Ames - Bose 1-0\n").played == WON


def test_games_between_two_rules_are_no_front_matter():
    assert Read("---", "Board 1: Ames - Bose 1-0", "---").played == WON


def test_a_heading_that_is_left_open_ends_with_its_cell():
    first = html_table([["Ames", "1:0", "Bose"], ["Cole", "½:½", "Dunn"]]).replace("1:0", "1:0<h3>")
    second = html_table([["Bose", "1:0", "Cole"], ["Dunn", "0:1", "Ames"]])
    assert Read(f"<h3>Runde 1</h3>{first}<h3>Runde 2</h3>{second}").rounds == [1, 1, 2, 2]


def test_the_charset_of_a_single_files_part():
    body = quopri.encodestring(GAMES.replace("Ames", "Šťastný").encode("iso8859-2")).decode()
    read = Read(
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="X"\n\n--X',
        "Content-Type: text/html; charset=iso-8859-2",
        f"Content-Transfer-Encoding: quoted-printable\n\n{body}\n--X--",
    )
    assert read.names == ["Šťastný", "Bose"]
