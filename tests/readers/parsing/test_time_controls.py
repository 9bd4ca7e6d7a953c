import pytest

from batch.readers.parsing.time_controls import coded_speed, stated_speed, titled_speed
from tests.readers.reading import Read

#: FIDE's Laws, appendices A and B: with 60 times the increment, blitz is up to 10 minutes and rapid under 60.
STATED = {
    "blitz": [
        "10 min",
        "3 min + 2 sec",
        "3+2",
        "180+2",
        "G/5;d0",
        "5'+3\"",
        "9 minutes, 1 second a move",
        "Blitz: 15+10",
    ],
    "rapid": [
        "10 min + 1 sec",
        "10 min + 5 sec",
        "G/15;d5",
        "G/25 d5",
        "15+10",
        "59 mins",
        "25 Minuten + 10 Sekunden pro Zug",
        "Game in 30",
        "900+10",
        "15m+5s",
        "half an hour",
        "15:00+10",
        "0:15:00 + 10",
    ],
    "standard": [
        "60 min",
        "30 min + 30 sec",
        "90+30",
        "G/90+30",
        "40/90, SD/30; inc 30",
        "40/5400+30:1800+30",
        "1h30 + 30s",
        "1,5 Std.",
        "90 min/40 moves + 30 min + 30 sec/move",
        "2 hours for 40 moves",
        "Standard: 45 min",
        "90' + 30''",
        "40/2, SD/1",
        "1:30+30",
        "36 moves in 75 mins then 15 mins quickplay",
        "90+30 (blitz tiebreaks)",
        "75 mins + 15 mins quickplay finish",
    ],
    "": ["", "see the website", "Rapid and blitz", "2026"],
}


@pytest.mark.parametrize(("text", "speed"), [(text, speed) for speed in STATED for text in STATED[speed]])
def test_time_controls_as_people_write_them(text, speed):
    assert stated_speed(f"Time control: {text}") == speed


@pytest.mark.parametrize(
    ("code", "speed"),
    [
        ("600", "blitz"),
        ("601", "rapid"),
        ("3599", "rapid"),
        ("1800+30", "standard"),
        ("40/5400+30:1800+30", "standard"),
        ("-", ""),
    ],
)
def test_the_code_is_in_seconds(code, speed):
    assert coded_speed(code) == speed


@pytest.mark.parametrize(
    ("title", "speed"),
    [
        ("Winter Festival - Classic", "standard"),
        ("Harbour Classic Blitz", "blitz"),
        ("Grand Rapids Open", ""),
        ("Friday 3+2", "blitz"),
        ("Schnellschach 2026", "rapid"),
    ],
)
def test_a_title_may_name_the_speed(title, speed):
    assert titled_speed(title) == speed


@pytest.mark.parametrize(
    "title",
    [
        "Open 2025/26",
        "League 20/21",
        "Under 12 M",
        "Seniors 50+ 2026",
        "Group G 2",
        "25/10/2026",
        "The 80's Cup",
    ],
)
def test_other_figures_in_a_title_are_no_time_control(title):
    assert titled_speed(title) == ""


@pytest.mark.parametrize(
    ("line", "speed"),
    [
        ("Time control,10 min + 5 sec", "rapid"),
        ("Rate of play: 90+30", "standard"),
        ("Bedenkzeit 5 Minuten", "blitz"),
        ("Tempo de reflexão: 15 min", "rapid"),
        ("TC: 3+2", "blitz"),
        ("5 rounds G/15;d5", "rapid"),
        ("Rapid", "rapid"),
        ("Time: 19:30", ""),
        ("Please come 15 min early", ""),
        ("Tie-break: blitz", ""),
    ],
)
def test_a_line_under_the_title(line, speed):
    assert Read("Club night", line, "No,Name,R1", "1,Ames,W2", "2,Bose,L1").events[0].time_control == speed
