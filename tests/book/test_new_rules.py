"""The rules change from a period on."""

import pytest

import batch
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, FEBRUARY, JANUARY, OPENING, codes

MARCH = [(AMES, CRUZ, 0), (CRUZ, BOSE, 1)]


def test_changes_add_up_in_the_order_of_their_periods(club):
    club.games("2026-03-10.csv", MARCH)
    club.run()
    club("rules", "--from", "2026-03", "--mode", "sequential")
    club("rules", "--from", "2026-02", "--k", "40")
    february = oracle.period(oracle.period(OPENING, JANUARY), FEBRUARY, k=40)
    assert club.ratings() == oracle.period(february, MARCH[:1], MARCH[1:], k=40)
    statements = batch.Book(club.folder).explain(BOSE).statements
    assert [statement.about.rules for statement in statements] == [
        "elo, simultaneous",
        "elo, simultaneous, K 40",
        "elo, sequential, K 40",
    ]


def test_rules_for_next_season_add_no_periods_and_move_nothing(club):
    club("publish", "2026-02", "--through")
    club("rules", "--from", "2026-09", "--k", "40")
    assert batch.Book(club.folder).figures().period == "2026-02"
    assert club.causes("2026-02") == {}


def test_new_rules_for_a_published_period_are_named_as_the_cause(club):
    club("publish", "2026-02", "--through")
    club("rules", "--from", "2026-02", "--k", "40")
    assert club.causes("2026-01") == {}
    assert club.causes("2026-02")[BOSE].startswith("decision 1 (rules k=40, 2026-02)")


def test_a_new_system_says_what_it_starts_on(club):
    done = club("rules", "--from", "2026-02", "--rules", "glicko2", "--set", "start_rd=200")
    assert "Everyone starts on rd 200 and volatility 0.06." in done.err
    assert "new-rules" in codes(club.run(), "note")


def test_a_federations_k_does_not_outlive_its_rules(new_club):
    club = new_club("--rules", "fide", players=[("name", "rating", "k"), (AMES, 2000, 40), (BOSE, 2000, 40)])
    club.games("2026-01-10.csv", [(AMES, BOSE, 1)])
    club.games("2026-02-10.csv", [(AMES, BOSE, 0)])
    club("rules", "--from", "2026-02", "--rules", "elo")
    assert club.ratings() == oracle.period({AMES: 2020, BOSE: 1980}, [(AMES, BOSE, 0)])


def test_a_rule_file_is_kept_as_it_was(club, write):
    path = write("house.toml", 'name = "House"', "k = 10", "[[k_tiers]]", "k = 30", "rating_from = 1")
    club("rules", "--from", "2026-02", "--rules", path)
    path.unlink()
    assert club.ratings() == oracle.period(oracle.period(OPENING, JANUARY), FEBRUARY, k=30)
    assert batch.Book(club.folder).figures().report.about.rules == "House, simultaneous"


def test_edited_settings_hold_under_a_decided_change(club):
    club("publish", "2026-01")
    club("rules", "--from", "2026-02", "--set", "start_rating=1200")
    club.setting("k", 32)
    book = batch.Book(club.folder)
    book.answer({book.check()["id"][0]: "from-now"})
    club.games("2026-02-20.csv", [("Zed Zorn", AMES, 1)])
    january = oracle.period(OPENING, JANUARY) | {"Zed Zorn": 1200}
    assert club.ratings() == oracle.period(january, [*FEBRUARY, ("Zed Zorn", AMES, 1)], k=32)


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["2026-02"], 2),
        (["2026-W05", "--k", "40"], 2),
        (["2062-02", "--k", "40"], 2),
        (["2026-02", "--rules", "glico"], 2),
        (["2026-02", "--k", "0"], 1),
        (["2026-02", "--set", "speed=1"], 1),
        (["2026-02", "--rules", "glicko2"], 1),  # the later K could not hold
    ],
)
def test_rules_that_cannot_hold_are_refused(club, options, status):
    club("rules", "--from", "2026-06", "--k", "40")
    before = club.contents()["decisions.csv"]
    club("rules", "--from", *options, status=status)
    assert club.contents()["decisions.csv"] == before
