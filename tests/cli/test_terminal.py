import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from batch.cli.findings import show_findings
from batch.cli.flags import flag, shell_word
from batch.model.answers import Answer, Option
from batch.model.findings import NOWHERE, error, note, question, warning
from batch.model.replies import Replies


def shown(capsys, findings, **options):
    show_findings(findings, **options)
    return re.findall(r"(?m)^\w+ \[(.+?)\]", capsys.readouterr().err)


def who(name):
    return question("close-name", NOWHERE, "Who?", [name], [Answer("different", "A newcomer")], "different")


def test_what_is_routine_gets_one_line_and_what_stops_the_run_comes_last(capsys):
    findings = [error("bad-result", NOWHERE, "Bad.", ""), who("ames"), who("bose")]
    findings += [warning("rating-differs", NOWHERE, "So."), note("columns", NOWHERE, "These.")] * 30
    assert shown(capsys, findings) == ["columns", "rating-differs", "close-name", "close-name", "bad-result"]
    assert len(shown(capsys, findings, everything=True)) == 63


@pytest.mark.parametrize("guesses", [False, True])
def test_every_question_and_every_guess_is_shown(capsys, guesses):
    findings = Replies(guesses=guesses).concluded(who(str(number)) for number in range(30))
    assert shown(capsys, findings) == ["close-name"] * 30


@pytest.mark.parametrize(
    "value", ["rating=DWZ", "rating=Local rtg", "rating=$(x) `y`", 'name=O\'Tierney "Ted"']
)
@pytest.mark.skipif(os.name == "nt", reason="shlex reads as a POSIX shell does")
def test_an_option_is_one_word_for_the_shell(value):
    assert shlex.split(flag(Option("column", value))) == ["--column", value]


def run(*arguments, **options):
    command = [sys.executable, "-m", "batch", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8", check=False, **options)


def test_arguments_and_redirected_names_stay_as_they_are(write):
    write("Open A.csv", "white,black,result", "Ames,Bose,1-0")
    event = write("Open [A].csv", "white,black,result", "Wałęcki,Bose,1-0")
    in_a_code_page = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert (
        "Wałęcki" in run("rate", event, "--write", "none", stdout=subprocess.PIPE, env=in_a_code_page).stdout
    )


@pytest.mark.skipif(
    not Path("/dev/full").exists() or os.name == "nt", reason="It needs a device that is always full."
)
@pytest.mark.parametrize("style", ["table", "csv"])
def test_a_full_disk_behind_standard_output(write, style):
    event = write("event.csv", "white,black,result", "Ames,Bose,1-0")
    with Path("/dev/full").open("wb") as full:
        done = run("rate", event, "--write", "none", "--format", style, stdout=full)
    assert done.returncode == 1
    assert done.stderr.startswith("The output could not be written in full")
    assert done.stderr.count("\n") == 1


def test_a_closed_pipe_behind_standard_output(write):
    event = write("event.csv", "white,black,result", "Ames,Bose,1-0")
    reader, writer = os.pipe()
    os.close(reader)
    done = run("rate", event, "--write", "none", stdout=writer)
    os.close(writer)
    assert done.returncode == 1
    assert "Error" not in done.stderr


def test_a_missing_library_is_named(root):
    event = root / "sample_data/events/2026-01/new-year-open.xlsx"
    program = "import sys; sys.modules['python_calamine'] = None; from batch.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "check", str(event)], capture_output=True, text=True, check=False
    )
    assert done.stderr.startswith("The library python_calamine is missing.")


@pytest.mark.parametrize(
    "word",
    [
        *("Ames, Jo [7]", "O'Tierney & Co", 'Jo "Ace" Ames', "a\\", "1|2>3"),
        pytest.param(
            "%OS% $(echo x) `y`",
            marks=pytest.mark.skipif(os.name == "nt", reason="Wine's cmd keeps a ^ between two quoted parts"),
        ),
    ],
)
def test_a_suggested_word_passes_through_this_systems_shell(word):
    command = f'{shell_word(sys.executable)} -c "import sys; print(sys.argv[1:])" {shell_word(word)}'
    assert subprocess.run(
        command, shell=True, capture_output=True, text=True, check=True
    ).stdout.strip() == repr([word])


def test_what_a_windows_shell_would_act_on_stands_outside_the_quotation_marks():
    assert shell_word("%OS% $(x)", windows=True) == '^%"OS"^%" "^$"(x)"'
