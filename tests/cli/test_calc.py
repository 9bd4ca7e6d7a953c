import json
import subprocess
import sys

import pytest

from batch.rules.load import PRESETS

COMMANDS = [
    "game 1600 1750 win",
    "series 1600 1750:win 1500:0.5 1900:L",
    "expected 1600 1750",
    "performance --average 2000 --games 9 --score 6",
    "target 1600 1750 1700 1650 --gain 10",
]


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("command", COMMANDS)
def test_the_table_and_the_json_show_the_same_steps(command, rules, elobatch):
    arguments = ["calc", *command.split(), "--rules", rules, "--steps"]
    steps = json.loads(elobatch(*arguments, "--format", "json").out)["steps"]
    assert steps
    assert elobatch(*arguments).out.splitlines()[: len(steps)] == steps
    assert "nan" not in " ".join(steps).split()


def test_the_steps_of_a_game(elobatch):
    done = elobatch("calc", "game", 2054, 2220, "win", "--rules", "fide", "--k", 20, "--steps")
    assert done.out.splitlines() == [
        "Why this K: set for this run",
        "2054 against 2220: expected 0.2800, change 20 x (1 - 0.2800) = +14.40",
        "Rounding of the period's change, halves away from zero: -0.40",
        "expected: 0.28",
        "k: 20",
        "change: +14.40",
        "new rating: 2068",
    ]
    assert "not a federation's official figure" in done.err


@pytest.mark.parametrize(
    ("result", "rating"),
    [("1-0", 1510), ("W", 1510), ("½", 1500), ("0,5", 1500), ("=", 1500), ("Loss", 1490)],
)
def test_spellings_of_a_result(result, rating, elobatch):
    assert (
        json.loads(elobatch("calc", "game", 1500, 1500, result, "--format", "json").out)["new_rating"]
        == rating
    )


def test_the_rules_of_another_day(elobatch):
    done = elobatch("calc", "expected", 2700, 2200, "--rules", "fide", "--date", "2025-09-30")
    assert done.out == "expected: 0.92\n"


def test_a_target_out_of_reach(elobatch):
    arguments = "calc", "target", 1600, 1750, "--gain", 100
    assert "score needed: out of reach" in elobatch(*arguments).out
    assert json.loads(elobatch(*arguments, "--format", "json").out)["score"] is None


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("game 12OO 1300 win", "'12OO' is not a number"),
        ("game nan 1300 win", "not a rating"),
        ("game 1200 4001 win", "not a rating"),
        ("game 1200 1300 maybe", "not the result of a game"),
        ("game 1200 1300 +/-", "not the result of a game"),
        ("game 1200 1300 win --k -3", "K cannot be -3"),
        ("game 1200 1300 win --born 2010", "--born needs --date"),
        ("game 1200 1300 win --date 14.3.2026", "is not a date"),
        ("game 1200 1300 win --rd 50", "--rules glicko2"),
        ("series 1600 1750", "has no result"),
        ("series 1600 x:win", "'x' is not a number"),
        ("series 1600 1750:", "not the result of a game"),
        ("performance --average 2000 --games 5 --score 5.5", "more than the 5 games"),
        ("performance --average 2000 --games 0 --score 0", "not a count"),
        ("performance --average 2000 --games 5 --score 2.3", "not a multiple of 0.5"),
        ("target 1600 1750", "either --gain or --performance"),
        ("target 1600 1750 --gain 5 --performance 1800", "either --gain or --performance"),
    ],
)
def test_bad_input(command, words, elobatch):
    done = elobatch("calc", *command.split(), status=2)
    assert (words in done.err, done.out) == (True, "")


def test_pandas_is_not_loaded(root):
    script = (
        "import sys; from batch.cli import cli\n"
        f"for command in {COMMANDS}: cli(['calc', *command.split()], standalone_mode=False)\n"
        "print('pandas' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, cwd=root)
    assert done.stdout.split()[-1] == b"False"
