"""Tables by round."""

import pytest

from tests.readers.reading import Read

TWO_ROUNDS = [("Ames", "Bose", 1), ("Ames", "Bose", 0)]


@pytest.mark.parametrize(
    ("header", "ames", "bose"),
    [
        ("Rg.;Name;Elo;1.Rd;2.Rd", "2w1;2s½", "1s0;1w½"),
        ("Nr;Naam;Rating;Ronde 1;Ronde 2", "2w1;2z½", "1z0;1w½"),
        ("No.Ini.;Nombre;EloN;Ronda 1;Ronda 2", "2b1;2n½", "1n0;1b½"),
        ("Nº.;Nome;Elo;Rodada 1;Rodada 2", "2b1;2p½", "1p0;1b½"),
        ("Pl;Nom;Rapide;R 1;R 2", "+ 2B;= 2N", "- 1N;= 1B"),
        ("№;Имя;Рейт.;1.Тур;2.Тур", "2б1;2ч½", "1ч0;1б½"),
        ("Rank;Username;Rating;Round 1;Round 2", "W2W;D2B", "L1B;D1W"),
        ("Pl;Whoever;Rtg;1;2", "2w1;2b½", "1b0;1w½"),
        ("No;Name;Rtg;R1 Opp;R1 Col;R1 Res;R2 Opp;R2 Col;R2 Res", "2;W;1;2;B;0.5", "1;B;0;1;W;0.5"),
    ],
)
def test_languages_and_colours(header, ames, bose):
    read = Read(header, f"1;Ames;1900;{ames}", f"2;Bose;1800;{bose}")
    assert read.played == [("Ames", "Bose", 1), ("Bose", "Ames", 0.5)]
    assert (read.ratings, read.doubts) == ({"Ames": 1900, "Bose": 1800}, [])


@pytest.mark.parametrize("rounds", ["Rd 1,2,3", "I,II,III", "R1,R2,R3 12 Mar", "R1,,R3", "Fri,Sat,Sun"])
def test_no_round_is_lost_to_its_header(rounds):
    read = Read(f"No,Name,{rounds}", "1,Ames,W2,L2,D2", "2,Bose,L1,W1,D1")
    assert (read.played, read.rounds, read.doubts) == ([*TWO_ROUNDS, ("Ames", "Bose", 0.5)], [1, 2, 3], [])


def test_rounds_headed_by_their_dates():
    read = Read("No,Name,2026-03-30,2026-04-06", "1,Ames,W2,L2", "2,Bose,L1,W1")
    assert (read.played, read.days) == (TWO_ROUNDS, ["2026-03-30", "2026-04-06"])


def test_a_play_off_is_left_out_with_a_warning():
    read = Read("No,Name,R1,R2,Playoff", "1,Ames,W2,L2,D2", "2,Bose,L1,W1,D1")
    assert (read.played, read.doubts) == (TWO_ROUNDS, [("unread-games", "E1")])


def test_a_category_is_no_round():
    read = Read("No,Name,Cat,R1,R2", "1,Ames,W12,W2,L2", "2,Bose,D10,L1,W1")
    assert (read.played, read.findings) == (TWO_ROUNDS, [])


def test_split_cells_with_one_round_or_no_colour():
    assert Read("Rank;Name;1.Rd.;;;Pts", "1;Ames;2;b;1;1", "2;Bose;1;w;0;0").played == [("Bose", "Ames", 0)]
    assert Read("No,Name,R1,,R2,", "1,Ames,2,1,2,0", "2,Bose,1,0,1,1").played == TWO_ROUNDS


def test_the_opponent_is_whichever_number_mirrors():
    rows = ["1,3,Ames,{}w1", "2,1,Bose,{}b0", ",2,Cole,-1"]
    for opponents in ((2, 1, 0), (1, 3, 0)):
        read = Read("Rank,SNo.,Name,1.Rd", *map(str.format, rows, opponents))
        assert (read.played, read.doubts) == ([("Ames", "Bose", 1)], [])


@pytest.mark.parametrize(
    ("header", "cells", "name"),
    [
        ("Nom,Prénom", "Ames,Jo", "Ames, Jo"),
        ("Nombre,Apellidos", "Jo,Ames", "Ames, Jo"),
        ("First name,Last name", "Jo,Ames", "Ames, Jo"),
        ("Voornaam,Tussenvoegsel,Achternaam", "Jo,van,Ames", "van Ames, Jo"),
    ],
)
def test_names_in_parts(header, cells, name):
    assert Read(f"No,{header},R1", f"1,{cells},W2", f"2,{cells.replace('Jo', 'Al')},L1").names[0] == name


def test_of_two_columns_of_names_the_one_that_tells_players_apart():
    read = Read("No,Name,Player,R1", "1,Lions,Ames,W2", "2,Lions,Bose,L1")
    assert (read.names, read.notes) == (["Ames", "Bose"], [("columns", "C1")])


@pytest.mark.parametrize("other", ["rtg+/-", "Rating (new)", "New rating", "Post", "RtgN", "Rp"])
def test_the_rating_is_the_one_brought_to_the_event(other):
    read = Read(f"No,Name,{other},Rtg,R1", "1,Ames,1910,1900,W2", "2,Bose,1790,1800,L1")
    assert (read.ratings, read.doubts) == ({"Ames": 1900, "Bose": 1800}, [])


def test_ratings_before_and_after_and_running_totals():
    read = Read(
        "No,Name,Rtg,R1,Pts,R2,Pts", "1,Ames,1900->1910,W2,1,D2,1.5", "2,Bose,1800 → 1790,L1,0,D1,0.5"
    )
    assert (read.ratings, read.findings) == ({"Ames": 1900, "Bose": 1800}, [])


def test_two_ratings_need_a_choice():
    lines = ["No,Name,RtgI,RtgN,R1", "1,Ames,1910,1900,W2", "2,Bose,1790,1800,L1"]
    assert Read(*lines).questions == [("ambiguous-column", "D1")]
    assert ("column", "rating=RtgI") in Read(*lines).options
    assert Read(*lines, columns=["rating=RtgN"]).ratings == {"Ames": 1900, "Bose": 1800}
    assert Read(*lines, columns=["rating=none"]).ratings == {}


def test_unknown_headers_are_named_by_word_or_letter():
    lines = ["Lfd,Wer,Zahl,R1,R2", "1,Ames,1900,W2,L2", "2,Bose,1800,L1,W1"]
    assert Read(*lines).doubts == [("unused-column", "C1")]
    for columns in (["name=Wer", "rating=Zahl"], ["name=B", "rating=C"]):
        assert Read(*lines, columns=columns).ratings == {"Ames": 1900, "Bose": 1800}


@pytest.mark.parametrize(
    "lines",
    [
        "Open|No,Name,R1|1,Ames,W2|2,Bose,L1||Minor|No,Name,R1|1,Cole,L2|2,Dunn,W1",
        "No,Name,R1|Open,,|1,Ames,W2|2,Bose,L1|,Minor,|1,Cole,L2|2,Dunn,W1",
        "Section,No,Name,R1|Open,1,Ames,W2|Open,2,Bose,L1|Minor,1,Cole,L2|Minor,2,Dunn,W1",
    ],
)
def test_sections(lines):
    read = Read(*lines.split("|"))
    assert (read.sections, read.played) == (["Open", "Minor"], [("Ames", "Bose", 1), ("Cole", "Dunn", 0)])


def test_a_header_repeated_on_each_page_starts_no_section():
    read = Read("No,Name,R1", "1,Ames,W3", "2,Bose,B", "No,Name,R1", "3,Cole,L1")
    assert (len(read.events), read.played) == (1, [("Ames", "Cole", 1)])


def test_a_number_before_a_name_and_a_rating_after_it():
    read = Read("Player,R1", "1. Jo Ames (1650),W2", "2. Al Bose (1500),L1")
    assert (read.played, read.ratings) == ([("Jo Ames", "Al Bose", 1)], {"Jo Ames": 1650, "Al Bose": 1500})


def test_prizes_totals_and_footers_are_no_players():
    read = Read("No,Name,R1", "1,Ames,W2", "2,Bose,L1", ",Total,1", "", "Prizes", "1,Ames,$100", "2,Bose,$50")
    assert (read.names, read.findings) == (["Ames", "Bose"], [])


def test_a_row_for_the_bye_is_no_player():
    read = Read("No,Name,R1", "1,BYE,L2", "2,Ames,W1", "3,Bose,W4", "4,Cole,L3")
    assert (read.names, read.played) == (["Ames", "Bose", "Cole"], [("Bose", "Cole", 1)])
    assert read.unrated == [("bye", "Ames", 1)]


def test_an_unreadable_game_against_the_bye_blames_no_one_else():
    read = Read("No,Name,R1", "1,Ames,W?", "2,BYE,L1")
    assert (read.errors, read.tables.games.entry.tolist()) == ([("bad-result", "C2")], [[0], [-1]])


def test_a_list_of_games_under_a_crosstable():
    lines = ["No,Name,R1", "1,Ames,W2", "2,Bose,L1", "", "White,Black,Result", "Ames,Bose,0-1"]
    assert (Read(*lines).played, Read(*lines).doubts) == ([("Ames", "Bose", 1)], [("unread-games", "row 6")])
    assert Read(*lines, layout="games").played == [("Ames", "Bose", 0)]


def test_signs_that_excel_turned_into_numbers():
    read = Read("No,Name,1,2", "1,Ames,2,3", "2,Bose,-1,-4", "3,Cole,-4,1", "4,Dunn,3,2")
    assert read.played == [
        ("Ames", "Bose", 1),
        ("Cole", "Dunn", 0),
        ("Ames", "Cole", 0.5),
        ("Bose", "Dunn", 0),
    ]
    assert read.doubts == [("signs-as-results", ""), ("excel-changed-result", "C2")]


def test_cells_that_excel_turned_into_times():
    read = Read("No,Name,R1,R2", "1,Ames,02:01,02:00", "2,Bose,01:00,01:01")
    assert (read.played, read.doubts) == (TWO_ROUNDS, [("excel-changed-result", "C2")])


@pytest.mark.parametrize(
    ("ames", "bose", "fault"),
    [
        ("Ames,1900,2w1", "1b½", ("not-mirrored", "D2")),
        ("Ames,1900,2w1", "1b-", ("not-mirrored", "D2")),
        ("Ames,1900,2w1", "1b", ("not-mirrored", "D2")),
        ("Ames,1900,2w+", "1b+", ("not-mirrored", "D2")),
        ("Ames,1900,2w1", "-1", ("not-mirrored", "D2")),
        ("Ames,1900,7w1", "", ("no-such-opponent", "D2")),
        ("Ames,1900,1w1", "", ("self-paired", "D2")),
        ("Ames,1900,2w?", "1b0", ("bad-result", "D2")),
        ("Ames,1900,#REF!", "1b0", ("error-value", "D2")),
        ("Ames,#N/A,2w1", "1b0", ("error-value", "C2")),
        ("Ames,19000,2w1", "1b0", ("bad-rating", "C2")),
        (",1900,2w1", "1b0", ("no-name", "B2")),
    ],
)
def test_errors_name_their_cell(ames, bose, fault):
    assert Read("No,Name,Rtg,R1", f"1,{ames}", f"2,Bose,1800,{bose}").doubts == [fault]


def test_an_id_that_excel_shortened():
    assert Read("No,Name,ID,R1", "1,Ames,1.23E+11,W2", "2,Bose,7,L1").errors == [("bad-value", "C2")]


def test_warnings_leave_the_game_rated():
    read = Read("No,Name,R1,Pts", "1,Ames,2w1,1", "2,Bose,1w0,0.5")
    assert (read.played, read.doubts) == (
        [("Ames", "Bose", 1)],
        [("same-colour", "C2"), ("points-differ", "D3")],
    )


def test_what_the_title_rows_say():
    titles = ["Lakeside Open ", "Time control (Rapid) : 15 min", "Date : 2026/02/28 to 2026/03/01"]
    read = Read(*titles, "Last update 05.04.2026 10:00:00", "No,Name,R1", "1,Ames,W2", "2,Bose,L1")
    (event,) = read.events
    assert (event.title, event.time_control, event.end - event.start) == ("Lakeside Open", "rapid", 1)
    assert read.days == ["2026-03-01"]


@pytest.mark.parametrize(
    ("title", "file", "day", "codes"),
    [
        ("Last update 05.04.2026 10:00:00", "a.csv", "", []),
        ("Open", "2026-02-14 open.csv", "2026-02-14", []),
        ("Open of 14 March 2026", "a.csv", "2026-03-14", ["date-from-title"]),
        ("Date: soon", "a.csv", "", ["bad-date"]),
    ],
)
def test_the_date_of_an_event(title, file, day, codes):
    read = Read(title, "No,Name,R1", "1,Ames,W2", "2,Bose,L1", file=file)
    assert (read.days, [finding.code for finding in read.findings]) == ([day], codes)


def test_a_result_against_opponent_0_is_a_round_sat_out():
    read = Read("#,Name,Rd 1,Rd 2", "1,Ames,L0,W2", "2,Bose,W3,L1", "3,Cole,L2,W0")
    assert read.played == [("Bose", "Cole", 1), ("Ames", "Bose", 1)] and not read.doubts
    assert read.unrated == [("bye", "Cole", 1)]


@pytest.mark.parametrize(("ames", "bose"), [("2w1", "1b1"), ("2w1", "1b-"), ("2w0", "1b+")])
def test_two_cells_must_agree_both_in_their_points_and_in_whether_it_was_played(ames, bose):
    read = Read("No,Name,R1", f"1,Ames,{ames}", f"2,Bose,{bose}", "3,Cole,4w1", "4,Dunn,3b0")
    assert (read.played, [code for code, _ in read.doubts]) == ([("Cole", "Dunn", 1)], ["not-mirrored"])
