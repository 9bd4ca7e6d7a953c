"""`diff` names every changed input that can reach a player, and no other."""

import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, OPENING, codes

FIRST, SECOND, APART = [(AMES, BOSE, 0)], [(BOSE, CRUZ, 0)], [(EGAN, FOSS, 0)]
DIRECT, THROUGH = "direct", "through an opponent"


@pytest.fixture(params=["simultaneous", "per-event", "sequential"])
def club(request, new_club):
    """Ames meets Bose, who a month later meets Cruz. Egan and Foss meet only each other."""
    club = new_club("--mode", request.param)
    club.setting("k", 200)
    club.games("2026-01-10.csv", FIRST)
    club.games("2026-02-10.csv", SECOND)
    club.games("2026-02-12.csv", APART)
    club("publish", "2026-02")
    return club


def edit_list(club):
    path = club.folder / "ratings.csv"
    path.write_text(path.read_text("utf-8").replace("2000", "2200"), "utf-8")


#: The change, the start of its cause, and how it reaches Bose.
CHANGES = {
    "late": (
        lambda club: club.games("2026-01-20.csv", [(BOSE, AMES, 0.5)]),
        "late file events/2026-01-20.csv",
        DIRECT,
    ),
    "changed": (
        lambda club: club.games("2026-01-10.csv", [(AMES, BOSE, 1)]),
        "changed file events/2026-01-10.csv",
        DIRECT,
    ),
    "correct": (
        lambda club: club("correct", "2026-01-10.csv", AMES, BOSE, "win"),
        "decision 1 (correct",
        DIRECT,
    ),
    "void": (lambda club: club("void", "2026-01-10.csv"), "decision 1 (void", DIRECT),
    "date": (lambda club: club("date", "2026-01-10.csv", "2026-03-01"), "decision 1 (date", DIRECT),
    "set": (lambda club: club("set", AMES, "rating=2200", "--period", "2026-01"), "decision 1 (set", THROUGH),
    "list": (edit_list, "changed file ratings.csv", THROUGH),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_reaches_its_players_and_their_later_opponents(club, change):
    make, cause, bose = CHANGES[change]
    make(club)
    club.games("2026-02-12.csv", [(EGAN, FOSS, 1)])
    club.take_likeliest()
    causes = club.causes("2026-02")
    assert [causes.pop(name) for name in (EGAN, FOSS)] == ["changed file events/2026-02-12.csv (direct)"] * 2
    assert {name: text.rpartition(" (")[2][:-1] for name, text in causes.items()} == {
        AMES: DIRECT,
        BOSE: bose,
        CRUZ: THROUGH,
    }
    assert all(text.startswith(cause) and ";" not in text for text in causes.values())


def test_the_figures_of_a_setting_that_reaches_everybody(club):
    club.setting("k", 100)
    club.setting("late", '"carry"')
    assert club.answer("always") == ["rules-changed"]
    then, now = (oracle.period(oracle.period(OPENING, FIRST, k=k), SECOND + APART, k=k) for k in (200, 100))
    rows = club("diff", "2026-02", "--format", "csv").rows
    found = {row["name"]: [float(row[key]) for key in ("published", "current", "difference")] for row in rows}
    assert found == {name: [then[name], now[name], now[name] - then[name]] for name in then if name != DAHL}
    assert {row["cause"] for row in rows} == {"setting k for everybody: 200.0 to 100.0 (direct)"}


def test_an_undone_decision_and_a_repeated_one_are_causes(club):
    club("adjust", DAHL, 5, "--period", "2026-01")
    club("correct", "2026-02-12.csv", EGAN, FOSS, "draw")
    club("publish", "2026-02", "--revise")
    club("undo")
    club("adjust", DAHL, 5, "--period", "2026-01")
    causes = club.causes("2026-02")
    assert causes[DAHL].startswith("decision 4 (adjust")
    assert causes[EGAN].startswith("decision 2 (correct") and causes[EGAN].endswith("undone (direct)")


def test_what_cannot_move_a_rating_is_no_cause(club):
    club("separate", AMES, DAHL)
    club("set", AMES, "club=Rooks", "--period", "2026-01")
    club("set", AMES, "sex=F", "--period", "2026-01")
    club("adjust", AMES, 9, "--period", "2026-03")
    club.games("2026-01-20.csv", [(AMES, DAHL, "+/-")])
    club.file("2026-01-10.csv", "white;black;result;white_rating", f"{AMES};{BOSE};0-1;1934")
    club("adjust", AMES, 5, "--period", "2026-02")
    assert club.causes("2026-02") == {AMES: f"decision 5 (adjust {AMES} [101], 5, 2026-02) (direct)"}


@pytest.mark.parametrize(
    ("mode", "reached"), [("simultaneous", set()), ("per-event", {FOSS}), ("sequential", {DAHL, FOSS})]
)
def test_a_correction_spreads_only_through_later_steps(new_club, mode, reached):
    club = new_club("--mode", mode)
    club.crosstable("2026-01-10.csv", [[(AMES, CRUZ, 1)], [(AMES, BOSE, 1)], [(AMES, DAHL, 1)]])
    club.games("2026-01-20.csv", [(AMES, FOSS, 1)])
    club("publish", "2026-01")
    club("correct", "2026-01-10.csv", AMES, BOSE, "loss")
    for name in (CRUZ, DAHL, FOSS):
        club("adjust", name, 50, "--period", "2026-01")
    assert {name for name, cause in club.causes("2026-01").items() if "correct" in cause} == {
        AMES,
        BOSE,
    } | reached


def test_a_late_result_in_a_later_copy_is_that_files_doing(new_club):
    club = new_club()
    games, days = [*FIRST, *SECOND, *APART, (DAHL, AMES, 1)], ["2026-01-05"] * 3 + ["2026-02-05"]
    club.games("first.csv", games[:3], date=days[:3])
    club("publish", "2026-01")
    club.games("second.csv", [(AMES, BOSE, 1), *games[1:]], date=days)
    club.answer("replaces")
    assert club.causes("2026-01") == dict.fromkeys((AMES, BOSE), "late file events/second.csv (direct)")


@pytest.mark.parametrize("rules", ["fide", "uscf", "glicko2"])
def test_no_difference_is_left_without_a_cause(new_club, rules):
    club = new_club("--rules", rules)
    club.crosstable("2026-01-10.csv", [FIRST + APART, SECOND, [(CRUZ, DAHL, 0)]])
    club("publish", "2026-01")
    club.games("2025-11-20.csv", [(AMES, "Gus Gray", 0), (AMES, FOSS, 0)])
    causes = club.causes("2026-01")
    assert AMES in causes
    assert all("late file" in cause or "starts in 2025-11" in cause for cause in causes.values())


def test_an_answer_that_changes_a_published_game_is_a_cause(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [(AMES, BOSE, 1), (AMES, BOSE, 1)], round=[1, 1])
    (asked,) = club.questions()
    club.answer(asked.answers[0].key)
    club("publish", "2026-01")
    club("undo")
    club.answer(asked.answers[1].key)
    causes = club.causes("2026-01")
    assert causes.keys() == {AMES, BOSE}
    assert all(cause.startswith("decision 3 (answer") for cause in causes.values())


def test_only_a_published_period_has_a_diff(club):
    assert "Nobody differs" in club("diff", "2026-02").out
    assert codes(club("diff", "2026-01", status=1)) == ["not-published"]
