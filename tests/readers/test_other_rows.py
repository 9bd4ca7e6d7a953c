import pytest

from tests.readers.reading import Read

LIST = ["White,Black,Result", "Jo Ames,Al Bose,1-0", "Di Cole,Ed Dunn,0-1"]
SWISS = ["No,Name,R1", "1,Jo Ames,2w1", "2,Al Bose,1b0", "3,Di Cole,4w0", "4,Ed Dunn,3b1"]


@pytest.mark.parametrize("table", [LIST, SWISS])
@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("Ames beat Dunn in a later game", ["unread-games"]),
        ("Play-off: Jo Ames - Ed Dunn 1-0", ["unread-games"]),
        ("The game Ames - Bose was won by default", ["remark"]),
        ("Ames beat Bose in fine style", []),
        ("Ames won a default in May", []),
        ("Absent in round 2: Ames and Bose", []),
        ("Ames and Dunn tied for first place", []),
        ("Ames tied with Dunn for first place", []),
        ("Ames beat Bose by forfeit and wins on tie-break", ["remark"]),
        ("Ames beat Cole 1-0 in an extra game and wins on tie-break", ["unread-games"]),
        ("Ames beat Dunn on tie-break", []),
        ("If Ames beats Dunn next week she wins", []),
        ("Ames v Bose was postponed and played later", []),
        ("Ames v Bose was a friendly game", ["set-aside"]),
    ],
)
def test_a_footnote_that_names_two_players(table, line, codes):
    assert [code for code, _ in Read(*table, "", line).doubts] == codes


def test_a_caption_far_down_a_list():
    games = [row for at in range(300) for row in (f"Ames {at},Bose {at},1-0", "")]
    assert Read(LIST[0], *games, "Defaults", LIST[2]).questions == [("set-aside", "row 602")]


def test_a_footnote_that_a_forfeit_in_the_list_explains():
    assert Read(*LIST, "Al Bose,Jo Ames,+/-", "", "Ames defaulted against Bose").doubts == []
