"""Questions as the commands and the Python API put them. Every gain is Elo's, with K = 20, to the point."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import batch
from batch.cli import cli, findings
from tests.answering import asked
from tests.book.club import ratings_in, read_csv

HEADER = "date,white,black,result"
SLIP = "2026-03-07,Gus Foxx,Al Bose,1-0"
CLEAN = "2026-03-07,Jo Ames,Di Cole,1/2"
RUN = "march.csv", "--ratings", "list.csv"
AS_CSV = "--write", "none", "--format", "csv"
#: Bose is 400 points above a newcomer, who gains 20 x 10/11.
AS_ONE = {"Gus Fox": 1910, "Al Bose": 1890, "Jo Ames": 1700, "Di Cole": 1700}
AS_TWO = {"Gus Foxx": 1518, "Al Bose": 1882, "Jo Ames": 1700, "Di Cole": 1700}


@pytest.fixture
def slip(elobatch, write):
    """The id of the question about Gus Foxx."""
    listed = write("list.csv", "name,rating", "Gus Fox,1900", "Al Bose,1900", "Jo Ames,1700", "Di Cole,1700")
    (question,) = asked(write("march.csv", HEADER, CLEAN, SLIP), listed)
    return question.id


def new_ratings(rows):
    return {row["name"]: float(row["new_rating"]) for row in rows}


def test_a_question_stops_the_run_and_shows_its_answers(elobatch, slip):
    done = elobatch("rate", *RUN, status=1)
    assert re.fullmatch("Q-[0-9A-F]{8}", slip)
    assert done.err.splitlines()[-5:] == [
        f"question [close-name] {slip} march.csv, B3: Gus Foxx is new, and the name is close to Gus Fox. "
        "Are they one person?",
        "  same       Yes, this is Gus Fox",
        "  different  No, Gus Foxx is a newcomer",
        "1 question. Nothing was written.",
        f"To answer, add --answer {slip}=KEY, where KEY is the word before the answer.",
    ]
    assert (done.out, Path("reports").exists()) == ("", False)


@pytest.mark.parametrize(("key", "expected"), [("same", AS_ONE), ("different", AS_TWO)])
def test_an_answer_holds_for_the_run_and_the_new_list_remembers_it(elobatch, write, slip, key, expected):
    done = elobatch("rate", *RUN, "--answer", f"{slip}={key}", "--out", "out", "--format", "csv")
    assert new_ratings(done.rows) == expected
    assert not re.search("(?m)^(warning|question)", done.err)
    april = write("april.csv", HEADER, "2026-04-04,Gus Foxx,Jo Ames,1-0")
    opening = batch.rate(april, "out/ratings.csv").changes.set_index("name").old_rating.to_dict()
    assert len(opening) == 2
    assert opening.items() <= expected.items()


@pytest.mark.parametrize(
    "command", [["check"], ["explain", "Bose"], ["compare", "--k", 10, "--k", 20], ["backtest", "--k", 20]]
)
def test_every_command_that_rates_asks_and_takes_an_answer_or_a_guess(elobatch, slip, command):
    assert f"question [close-name] {slip}" in elobatch(*command, *RUN, status=1).err
    assert "warning" not in elobatch(*command, *RUN, "--answer", f"{slip}=same").err
    assert f"warning [close-name] {slip}" in elobatch(*command, *RUN, "--guess").err


@pytest.mark.parametrize("answer", ["same", "{}", "{}=maybe", "{}=same:1", "Q-123=same"])
def test_an_answer_that_cannot_be_used_is_a_usage_error(elobatch, slip, answer):
    elobatch("rate", *RUN, "--answer", answer.format(slip), status=2)
    assert not Path("reports").exists()


def test_an_answer_to_no_question_is_not_passed_over_in_silence(elobatch, slip):
    stray = "--answer", "Q-00000001=same"
    warning = "warning [unused-answer] No question here has the id Q-00000001"
    assert warning in elobatch("rate", *RUN, *stray, status=1).err
    assert warning in elobatch("rate", *RUN, *stray, "--answer", f"{slip}=same", *AS_CSV).err


@pytest.mark.parametrize("command", ["compare", "backtest"])
def test_an_answer_that_only_one_rule_set_needs_is_used(elobatch, write, slip, command):
    blitz = write("blitz.csv", f"{HEADER},time control", f"{CLEAN},5+3")
    (speed,) = asked(blitz, "list.csv", rules="fide")
    both = "--rules", "elo", "--rules", "fide", "--k", 20
    done = elobatch(command, blitz, "--ratings", "list.csv", *both, "--answer", f"{speed.id}=rate")
    assert "unused-answer" not in done.err


def test_a_guess_never_joins_two_people(elobatch, slip):
    done = elobatch("rate", *RUN, "--guess", *AS_CSV)
    assert new_ratings(done.rows) == AS_TWO
    assert "Guessed: No, Gus Foxx is a newcomer." in done.err
    assert new_ratings(elobatch("rate", *RUN, "--guess", "--answer", f"{slip}=same", *AS_CSV).rows) == AS_ONE


def test_a_guess_stops_where_no_answer_is_likelier_and_skipping_leaves_the_game_out(elobatch, write):
    table = write("e.csv", "No,Name,R1", "1,Ames,2w1", "2,Bose,1b0.5", "3,Cole,4w1", "4,Dunn,3b0")
    assert "question [not-mirrored]" in elobatch("rate", table, "--guess", status=1).err
    rows = elobatch("rate", table, "--skip-invalid", *AS_CSV).rows
    assert {row["name"] for row in rows if row["games"] == "1"} == {"Cole", "Dunn"}


def test_skipping_settles_no_doubt_about_who_is_who(elobatch, slip):
    assert "--skip-invalid" not in elobatch("rate", *RUN, "--skip-invalid", status=1).err


def test_skipping_is_suggested_for_a_slip_but_not_for_a_sheet_that_may_be_misread(elobatch, write):
    bad = [f"2026-03-0{day},Jo Ames,Al Bose,oops" for day in (1, 2, 3)]
    assert "--skip-invalid" in elobatch("rate", write("one.csv", HEADER, CLEAN, bad[0]), status=1).err
    done = elobatch("rate", write("most.csv", HEADER, CLEAN, *bad), status=1)
    assert "bad-result" in done.err
    assert "--skip-invalid" not in done.err


def test_all_the_questions_are_listed_at_once_as_json(elobatch, write, slip):
    write("march.csv", HEADER, SLIP, "2026-03-07,Visitor,Di Cole,0-1", "2026-03-14,Gus Foxx,Jo Ames,0-1")
    rows = json.loads(elobatch("check", *RUN, "--format", "json", status=1).out)
    close, odd = (row for row in rows if row["level"] == "question")
    assert (close["id"], close["code"], close["cell"]) == (slip, "close-name", "B2")
    assert close["answers"] == [
        {"key": "same", "label": "Yes, this is Gus Fox", "needs": None},
        {"key": "different", "label": "No, Gus Foxx is a newcomer", "needs": None},
    ]
    assert [answer["needs"] for answer in odd["answers"]] == [None, None, "player"]


def test_an_id_survives_a_new_file_name_and_moved_rows(write, slip):
    moved = write("old/renamed.csv", "Club night", HEADER, SLIP, CLEAN)
    listed = write(
        "members.csv", "name,rating", "Di Cole,1700", "Jo Ames,1700", "Al Bose,1900", "Gus Fox,1900"
    )
    assert [question.id for question in asked(moved, listed)] == [slip]
    assert asked(write("other.csv", HEADER, SLIP.replace("Foxx", "Foxe")), listed)[0].id != slip


def in_a_terminal(monkeypatch, typed, *arguments):
    monkeypatch.setattr(findings, "is_interactive", lambda: True)
    return CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False)


def test_a_terminal_asks_each_question_until_its_answer_can_be_used(monkeypatch, write, slip):
    write("march.csv", HEADER, SLIP, "2026-03-07,Visitor,Di Cole,1/2")
    typed = "yes\nsame\nplayer\nJo Amos\nplayer\nJo Ames\n"
    done = in_a_terminal(monkeypatch, typed, "rate", *RUN, "--out", "out")
    assert done.exit_code == 0, done.stderr
    assert "(1 more question after this)" in done.stderr
    assert f'{slip} has no answer "yes"' in done.stderr
    assert ratings_in(read_csv("out/ratings.csv")) == AS_ONE


def test_a_terminal_asks_again_for_a_date_that_cannot_be_read(monkeypatch, elobatch, write):
    write("e.csv", "white,black,result", "Ames,Bose,1-0")
    done = in_a_terminal(monkeypatch, "on\nsoon\non\n2026-03-14\n", "rate", "e.csv", "--every", "month")
    assert '"soon" is not a date' in done.stderr
    assert Path("reports/2026-03/ratings.csv").is_file()


def test_leaving_a_prompt_writes_nothing(monkeypatch, slip):
    assert in_a_terminal(monkeypatch, "", "rate", *RUN).exit_code == 1
    assert not Path("reports").exists()


def test_a_terminal_asks_nothing_while_an_error_would_stop_the_run_anyway(monkeypatch, write, slip):
    write("march.csv", HEADER, SLIP, "2026-03-07,Di Cole,Di Cole,1-0")
    done = in_a_terminal(monkeypatch, "same\n", "rate", *RUN)
    assert (done.exit_code, "Your answer" in done.stderr) == (1, False)


def test_a_book_records_what_is_answered_in_a_terminal(monkeypatch, elobatch, write, slip):
    elobatch("book", "init", "club", "--ratings", "list.csv")
    write("club/events/march.csv", HEADER, CLEAN, SLIP)
    assert in_a_terminal(monkeypatch, "same\n", "book", "run", "club").exit_code == 0
    assert new_ratings(elobatch("book", "run", "club", *AS_CSV).rows) == AS_ONE


@pytest.mark.parametrize(("key", "expected"), [("same", AS_ONE), (None, AS_TWO)])
def test_python_takes_answers_and_guesses(slip, key, expected):
    options = {"answers": {slip: key}} if key else {"guess": True}
    result = batch.rate("march.csv", "list.csv", **options)
    assert new_ratings(result.changes.to_dict("records")) == expected
    assert result.findings.set_index("code").level["close-name"] == ("note" if key else "warning")
    compared = batch.compare("march.csv", "list.csv", k=[20, 40], **options)
    assert compared.set_index("name")["k=20"].to_dict() == expected


def test_python_refuses_an_answer_that_is_not_offered(slip):
    with pytest.raises(ValueError, match="has no answer"):
        batch.rate("march.csv", "list.csv", answers={slip: "maybe"})
