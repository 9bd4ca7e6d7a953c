import pytest

from tests.readers.reading import Read, fixture

GAMES = [("Ames", "Bose", 1), ("Bose", "Cole", 0.5)]


def games(text, **hints):
    return Read(*text.split("|"), **hints)


@pytest.mark.parametrize(
    "text",
    [
        "White,Black,Result|Ames,Bose,1-0|Bose,Cole,½-½",
        "Weiß;Schwarz;Ergebnis|Ames;Bose;1:0|Bose;Cole;remis",
        "Blancas;Resultado;Negras|Ames;1;Bose|Bose;0,5;Cole",
        "Wit,Zwart,Uitslag|Ames,Bose,1-0||,,|Bose,Cole,=|Total,,1.5",
        "Home,Result,Away|Ames,1-0,Bose|Bose,½-½,Cole",
        "Teilnehmer,Teilnehmer,Ergebnis|Ames,Bose,1 - 0|Bose,Cole,½ - ½",
        "White,Score,Score,Black|Ames,1,0,Bose|Bose,0.5,0.5,Cole",
        "White,Result,Black,Result|Ames,1,Bose,0|Bose,0.5,Cole,0.5",
        "White,White Points,Black,Black Points|Ames,1,Bose,0|Bose,0.5,Cole,0.5",
        "white,black,whitepts,blackpts,result|Ames,Bose,0,1,1-0|Bose,Cole,1,0,½-½",
        "White,Result,,,Black|Ames,1,-,0,Bose|Bose,½,-,½,Cole|Cole,0,-,0,Ames",
        "White,Black,Winner|Ames,Bose,Ames|Bose,Cole,draw",
        "White,Black,Result|Ames,Bose,ames|Bose,Cole,draw",
        "Winner,Loser,Result|Ames,Bose,|Bose,Cole,draw",
        "White,,Black,,Result|Name,Club,Name,Club,|Ames,X,Bose,Y,1-0|Bose,Y,Cole,X,½-½",
        "Player,Opponent,Colour,Result|Ames,Bose,W,W|Cole,Bose,B,D",
        "Day,White,Black,Result|Mon,Ames,Bose,1-0|Tue,Bose,Cole,½-½",
        "White,Black,Result,Rated|Ames,Bose,1-0,yes|Bose,Cole,½-½,|Ames,Cole,1-0,no",
        "White,Black,Result,Forfeit|Ames,Bose,1-0,no|Bose,Cole,½-½,|Ames,Cole,1-0,x",
        "White,Black,Result,Notes|Ames,Bose,1-0,|White,Black,Result,seen|Bose,Cole,½-½,",
        "Winner,Loser,Draw|Ames,Bose,|Bose,Cole,yes",
        "Winner,Loser,Notes|Ames,Bose,|Bose,Cole,draw",
        "Blancas,Negras,Resultado|Ames,Bose,V|Bose,Cole,E",
        "Ames,Bose,1|Bose,Cole,.5",
        "1,Ames,Bose,1-0|1,Bose,Cole,½-½",
        "Ames,1,Bose,0|Bose,0.5,Cole,0.5",
        "Erste,Zweite,Ausgang|Ames,Bose,1-0|Bose,Cole,½-½",
    ],
)
def test_ways_to_list_games(text):
    assert (games(text).played, games(text).doubts) == (GAMES, [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("White,Black,Result|Ames,Bose,1-0|Bose,Cole,01-Feb", ("excel-changed-result", "C3")),
        ("White,Black,Result|Ames,Bose,+|Bose,Cole,=", ("signs-as-results", "")),
        ("White,Black,Result|Ames,Bose,1-0|Ames Cole 1-0|Bose,Cole,=", ("unread-games", "row 3")),
        ("White,Black,Result,Blitz|Ames,Bose,1-0,0-1|Bose,Cole,=,", ("unread-games", "D1")),
        ("White,Black,Result,Notes|Ames,Bose,1-0,by default|Bose,Cole,=,", ("remark", "D2")),
        ("White,Black,Result|Ames,Bose,1-0|Bose,Cole,=|Dunn,,1", ("no-opponent", "C4")),
        ("White,Black,Result,Elo?|Ames,Bose,1-0,1900|Bose,Cole,=,1800", ("unused-column", "D1")),
        ("Date,White,Black,Result|03/04/2026,Ames,Bose,1|05/04/2026,Bose,Cole,=", ("guessed-date-order", "")),
        ("Date,White,Black,Result|2026-03-04,Ames,Bose,1|14/04/2026,Bose,Cole,=", ("excel-changed-date", "")),
        ("Date,White,Black,Result|,Ames,Bose,1|2026-04-05,Bose,Cole,=", ("undated-games", "A2")),
        ("Player,Opponent,Colour,Result|Bose,Ames,Black,1-0|Bose,Cole,White,=", ("result-side", "D2")),
    ],
)
def test_guesses_are_not_silent(text, doubt):
    assert (games(text).played, games(text).doubts) == (GAMES, [doubt])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("White,Black,Result|Ames,Bose,1½-½", ("bad-result", "C2")),
        ("White,Black,Result|Mean,Bose,1-x", ("bad-result", "C2")),
        ("White,Black,Result|Ames,Bose,0,5", ("bad-result", "C2")),
        ("White,Black,Result|Ames,Bose,#VALUE!", ("error-value", "C2")),
        ("White,Black,Result|Ames,#N/A,1-0", ("error-value", "B2")),
        ("White,Black,Result|Ames,,0-1", ("no-name", "B2")),
        ("Player,Opponent,Result|Ames,Bose,W|,Cole,L", ("no-name", "A3")),
        ('White,Black,Result|"Ames,Bose,1-0|Cole",Dunn,0-1', ("bad-value", "A2")),
        ("White,Black,Result,Date|Ames,Bose,1-0,14-Mar", ("bad-date", "D2")),
        ("White,Black,Result,Black Elo|Ames,Bose,1-0,1.98", ("bad-rating", "D2")),
        ("White,Black,Result|Ames,Bose,1-0|Black,White,Result|Ames,Bose,1-0", ("ambiguous-column", "row 3")),
        ("White,Black,Result,White|Ames,Bose,1-0,Cole", ("ambiguous-column", "D1")),
        ("Ames,Bose,wonn|Bose,Cole,1-0|Cole,Ames,1-0", ("bad-result", "C1")),
    ],
)
def test_errors_name_their_cell(text, fault):
    assert games(text).doubts == [fault]


def test_very_many_errors_are_counted():
    read = Read("White,Black,Result", *["Ames,Bose,2-0"] * 1200)
    assert read.errors.count(("bad-result", "")) == 1 and len(read.errors) == 1002
    assert "200 more rows" in read.text


def test_what_does_not_count():
    read = games("White,Black,Result|Ames,bye,1-0|BYE,Bose,0-1|Cole,,bye|Ames,Cole,def-1|Bose,Cole,tbc")
    byes = [("bye", name, 1) for name in ("Ames", "Bose", "Cole")]
    assert read.unrated == [*byes, ("forfeit", "Ames", 0), ("pending", "Bose", 0)]
    assert (sorted(read.names), read.doubts) == (["Ames", "Bose", "Cole"], [])


def test_players_called_white_and_black():
    read = games("White,Black,Result|Black,White,1-0|White,Black,|White,Black,0-1")
    assert (read.played, read.doubts) == ([("Black", "White", 1), ("White", "Black", 0)], [])


def test_names_in_parts_and_ids_alone():
    parts = "White first name,White last name,Black first name,Black last name,Result|Jo,Ames,Al,Bose,1-0"
    assert games(parts).played == [("Ames, Jo", "Bose, Al", 1)]
    assert games("white_id,black_id,result|007,12.0,1-0").entries.id.tolist() == ["007", "12"]


@pytest.mark.parametrize(
    "text", ['White,Black,Result|Ames,Bose,"1-0, ½-½"', "White,Black,Game 1,Game 2|Ames,Bose,1,="]
)
def test_several_games_in_a_row(text):
    assert games(text).played == [("Ames", "Bose", 1), ("Ames", "Bose", 0.5)]
    assert games(text).doubts == []


def test_a_pairing_list():
    read = fixture("pairings.csv")
    assert (read.played, read.rounds, read.days) == ([("Ames, Jo", "Bose, Al", 1)], [1], ["2026-03-07"])
    assert read.unrated == [("bye", "Cole, Di", 0.5), ("forfeit", "Cole, Di", 0), ("bye", "Bose, Al", 1)]
    assert (read.ratings, read.findings) == ({"Ames, Jo": 1900, "Bose, Al": 1800, "Cole, Di": 0}, [])


@pytest.mark.parametrize(
    "text",
    [
        "Date,White,Black,Result|2026-03-30,A,B,1|,C,D,1|2026-04-06,A,C,1|,B,D,1",
        "White,Black,Result|30 March 2026|A,B,1|C,D,1|Monday 6 April 2026|A,C,1|B,D,1",
        "2026-03-30|White,Black,Result|A,B,1|C,D,1|2026-04-06|White,Black,Result|A,C,1|B,D,1",
    ],
)
def test_a_date_typed_once_holds_for_the_games_below(text):
    assert (games(text).days, games(text).doubts) == (["2026-03-30"] * 2 + ["2026-04-06"] * 2, [])


@pytest.mark.parametrize(
    "text",
    [
        "Event,White,Black,Result|Open,A,B,1|OPEN,C,D,1|Minor,E,F,1",
        "Event,White,Black,Result|Open,A,B,1|,C,D,1|Minor,E,F,1",
        "Open|White,Black,Result|A,B,1|C,D,1||Minor|White,Black,Result|E,F,1",
    ],
)
def test_events_of_one_list(text):
    assert (games(text).sections, games(text).tables.games.event.tolist()) == (["Open", "Minor"], [0, 0, 1])


def test_dates_that_are_not_those_of_the_games_below():
    assert games("Updated 2026-05-01|White,Black,Result|A,B,1|2026-03-30|C,D,1").days == ["2026-03-30"] * 2
    read = games("Round 1 on 2026/03/30|White,Black,Result|A,B,1|Round 2|A,C,1")
    assert (read.rounds, read.doubts) == ([1, 2], [("undated-games", "row 5")])


def test_d_is_a_loss_beside_v():
    assert games("Joueur,Adversaire,Résultat|A,B,V|A,C,D").played == [("A", "B", 1), ("A", "C", 0)]


def test_no_winner_may_be_a_draw():
    assert games("White,Black,Winner|Ames,Bose,Ames|Ames,Cole,").doubts == [("unread-games", "C3")]


def test_rounds():
    assert games("Round,White,Black,Result|R1,A,B,1|,C,D,1|2.1,A,C,1").rounds == [1, 1, 2]


def test_the_options():
    dated = "Date,White,Black,Result|03/04/2026,Ames,Bose,1-0"
    assert (games(dated, date_order="mdy").days, games(dated, date_order="mdy").doubts) == (
        ["2026-03-04"],
        [],
    )
    assert games(dated, columns=["date=none"]).days == [""]
    named = games("x,y,z|Ames,Bose,1-0", columns=["white=y", "black=x", "result=z"])
    assert (
        named.played == games("Ames,Bose,1-0", columns=["white=B", "black=A"]).played == [("Bose", "Ames", 1)]
    )


def test_no_header_and_nobody_on_both_sides():
    read = games("Ames,Bose,1-0|Cole,Dunn,0-1|Ames,Dunn,1-0")
    assert (read.played[2], read.doubts) == (("Ames", "Dunn", 1), [("columns", "")])


@pytest.mark.parametrize(
    "text",
    [
        "Pool,White,Result|main,Ames,1-0|main,Bose,0-1|plate,Cole,1-0",
        "Black,White,Who|Ames,Bose,1|Bose,Ames,0",
    ],
)
def test_no_guess_goes_against_a_header(text):
    assert (games(text).played, games(text).doubts) == ([], [("no-games", "")])


def test_names_clubs_and_points_look_like_games():
    rows = "Ames,Lions,1|Bose,Tigers,0.5|Cole,Bears,0"
    assert games(rows).doubts == [("columns", "")]
    assert games(f"Name,Club,Points|{rows}").errors == [("no-games", "")]
    assert games("White,Black,Black score|Ames,Bose,1|Bose,Ames,0").errors == [("no-games", "")]


@pytest.mark.parametrize("winner", ["Challenger", "Jo won", "Ames wins"])
def test_a_ladder_names_the_winner_by_side_or_in_words(winner):
    read = games(f"Challenger,Defender,Who won?|Jo Ames,Al Bose,{winner}|Al Bose,Di Cole,Defender")
    assert (read.played, read.doubts) == ([("Jo Ames", "Al Bose", 1), ("Al Bose", "Di Cole", 0)], [])


def test_a_five_after_a_whole_result_is_no_split_draw():
    read = games("White,Black,Result|Ames,Bose,1-0,5|Bose,Cole,½-½")
    assert (read.played, read.errors) == (GAMES, [])


def test_ratings_in_brackets_are_no_part_of_the_names():
    read = games("White,Black,Result|Ames (1650),Bose (1800),1-0|Bose (1800),Cole (1400),½-½")
    assert (read.played, read.ratings) == (GAMES, {"Ames": 1650, "Bose": 1800, "Cole": 1400})


def test_years_in_brackets_go_on_telling_namesakes_apart():
    read = games("White,Black,Result|Ames (1985),Ames (2012),1-0")
    assert read.played == [("Ames (1985)", "Ames (2012)", 1)]


def test_the_pairings_of_a_first_round_are_not_all_won():
    assert games("Round,Erste,Zweite|1,Ames,Bose|1,Bose,Cole").errors == [("no-games", "")]
