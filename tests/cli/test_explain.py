import json

import pytest

from batch.rules.load import PRESETS


@pytest.fixture
def explain(elobatch, write):
    write(
        "list.csv", "id,name,rating", "1,Ada Ames,2054", "2,Bo Bose,2220", "3,Al Ames,1600", "4,Cy Cole,1700"
    )
    write(
        "games.csv",
        "round,white,black,result",
        "1,Ada Ames,Bo Bose,1-0",
        "2,Al Ames,Ada Ames,0-1",
        "3,Ada Ames,BYE,1",
    )

    def run(player, *options, status=0):
        return elobatch("explain", player, "games.csv", "--ratings", "list.csv", *options, status=status)

    return run


def test_a_statement_shows_each_term(explain):
    done = explain("Ada Ames", "--rules", "fide")
    for words in ("+14.40", "+1.60", "gap limited to 400", "not counted: bye", "Why this K", "= 2070"):
        assert words in done.out
    assert "newest rules" in done.err


@pytest.mark.parametrize("rules", PRESETS)
def test_a_statement_runs_from_the_old_rating_to_the_one_that_rate_gives(rules, explain, elobatch):
    lines = explain("1", "--rules", rules, "--format", "csv").rows
    options = "--ratings", "list.csv", "--rules", rules, "--write", "none", "--format", "csv"
    [row] = [row for row in elobatch("rate", "games.csv", *options).rows if row["id"] == "1"]
    assert (lines[0]["rating"], lines[-1]["rating"]) == ("2054", row["new_rating"])
    total = 2054 + sum(float(line["change"] or 0) for line in lines)
    assert total == pytest.approx(float(row["new_rating"]), abs=5e-6)


def test_a_what_if_says_so(explain):
    done = explain("Bose", "--rules", "fide", "--mode", "sequential")
    assert "what-if" in done.out
    assert "FIDE does not rate in sequential mode" in done.err


def test_an_idle_player(explain):
    lines = json.loads(explain("Cole", "--format", "json").out)
    assert [(line["kind"], line["rating"]) for line in lines] == [("opening", 1700), ("closing", 1700)]


@pytest.mark.parametrize(
    ("player", "words"), [("Ames", "more than one player"), ("Bo Boze", "Did you mean Bo Bose")]
)
def test_a_name_that_fits_no_one_player(player, words, explain):
    assert words in explain(player, status=1).err
