import json

import pytest

from batch.readers.limits import MOST_NESTING
from tests.readers.reading import Read


def backup(players, *rounds):
    people = {key: {"firstName": name, "rating": 1999} for key, name in players.items()}
    tournament = {"name": "Open", "date": "2026-10-07T18:30:00.000Z", "playerIds": [], "roundList": rounds}
    return Read(json.dumps({"players": people, "tournaments": {"t": tournament}}))


def pairing(white, black, result, rating=1500):
    return {"whiteId": white, "blackId": black, "result": result, "whiteOrigRating": rating}


def test_coronate_has_byes_withdrawals_and_ratings_from_before_the_event():
    first = [pairing("a", "b", "whiteWon", 1600)]
    second = [pairing("a", "________DUMMY________", "draw", 1610)]
    read = backup({"a": "Ames", "b": "Bose"}, first, second, [])
    assert (read.played, read.unrated) == ([("Ames", "Bose", 1)], [("bye", "Ames", 0.5)])
    assert (read.ratings["Ames"], read.days, read.doubts) == (1600, ["2026-10-07"], [])


def test_coronate_keeps_namesakes_apart():
    read = backup(
        {"a": "Ames", "b": "Ames", "c": "Cole"}, [pairing("a", "c", "draw")], [pairing("b", "c", "draw")]
    )
    assert read.entries.id.tolist() == ["a", "b", ""]


def test_sevilla_has_a_section_for_each_group_and_lists_the_absent():
    def group(name, white, black):
        games = [{"Round": 1, "White": white, "Black": black, "Res": "1-0"}]
        absent = [{"Round": 1, "Player": f"{white} Jr", "Reason": "Abs with msg"}]
        return {"Name": name, "RoundHist": [{"Date": "17/09/2026", "Game": games, "Abs": absent}]}

    read = Read(
        json.dumps({"Name": "Club", "GroupReport": [group("A", "Ames", "Bose"), group("B", "Cole", "Dunn")]})
    )
    assert (read.sections, read.days) == (["Club, A", "Club, B"], ["2026-09-17"] * 2)
    assert read.unrated == [("bye", "Ames Jr", 0), ("bye", "Cole Jr", 0)]


def test_a_plain_list_of_records():
    assert Read('[{"white": "Ames", "black": "Bose", "result": 0.5}]').played == [("Ames", "Bose", 0.5)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('{"name": "settings"}', ("not-a-table", "")),
        ('{"GroupReport": [3, {"RoundHist": "x"}]}', ("no-games", "")),
        ('{"GroupReport":\n[{"Na', ("damaged", "line 2")),
        ("[" * MOST_NESTING + "]" * MOST_NESTING, ("not-a-table", "")),
        ('{"a":' * 10 * MOST_NESTING + "1" + "}" * 10 * MOST_NESTING, ("limit", "")),
        ("[" * 100_000, ("limit", "")),
    ],
    ids=range(6),
)
def test_other_json_is_refused(text, error):
    assert Read(text).errors == [error]


@pytest.mark.parametrize("form", ['{{"games": [{0}, {0}]}}', "{0}\n{0}\n"])
def test_records_under_a_key_or_one_to_a_line(form):
    assert (
        Read(form.format('{"white": "Ames", "black": "Bose", "result": "1-0"}')).played
        == [("Ames", "Bose", 1)] * 2
    )


def test_ecf_return_matches_markup_and_boards_with_nobody():
    def card(*boards):
        return {"data": [dict(zip(("hname", "result", "aname"), board, strict=True)) for board in boards]}

    first = card(
        ("Ames", "1 - 0", "O&#039;Dea"), ("Cole", "1 - 0", "Dunn"), ("Not Named", "0 - 0(def)", "Not Named")
    )
    second = card(("O'Dea", "0 - 1", "<a href='x'>Ames</a>"), ("Dunn", "0 - 1", "Cole"))
    read = Read(json.dumps([first, second]))
    assert (len(read.played), set(read.names), read.doubts) == (4, {"Ames", "O'Dea", "Cole", "Dunn"}, [])


@pytest.mark.parametrize("levels", [MOST_NESTING - 1, MOST_NESTING + 1, 900])
def test_deep_objects_are_refused_though_they_can_be_parsed(levels):
    assert Read('{"a":' * levels + "1" + "}" * levels).errors in ([("limit", "")], [("not-a-table", "")])


def test_brackets_in_a_string_are_no_nesting():
    game = {"note": '\\"' + "[" * 2 * MOST_NESTING + "\\", "white": "Ames", "black": "Bose", "result": "1-0"}
    assert Read(json.dumps([game])).played == [("Ames", "Bose", 1)]


def test_coronates_times_are_in_utc():
    tournament = {"date": "2026-11-01T02:00:00.000Z", "roundList": [[pairing("a", "b", "draw")]]}
    players = {"a": {"firstName": "Ames"}, "b": {"firstName": "Bose"}}
    read = Read(json.dumps({"players": players, "tournaments": {"t": tournament}}))
    assert [code for code, _ in read.doubts] == ["time-zone"]
