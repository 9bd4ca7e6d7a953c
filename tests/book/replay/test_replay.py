"""`init`, `run` and `explain`: periods, rule sets, settings and the standard book."""

import random
import shutil

import pytest

from batch.rules.load import PRESETS
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    FEBRUARY,
    GRAY,
    JANUARY,
    OPENING,
    codes,
    ratings_in,
    read_csv,
)


def busy_season(club):
    """Swisses and a dated league in January, February and April, with two newcomers."""
    chance, names = random.Random(5), [*OPENING, GRAY, "Hal Hart"]

    def one_round():
        order = chance.sample(names, len(names))
        return [(*order[at : at + 2], chance.choice([0, 0.5, 1])) for at in range(0, len(order), 2)]

    for day in ("01-10", "01-24", "02-14", "04-11"):
        club.crosstable(f"swiss-2026-{day}.csv", [one_round() for _ in range(4)])
    days = [f"2026-{month}-15" for month in ("01", "02", "04") for _ in range(4)]
    club.games("league.csv", one_round() + one_round() + one_round(), date=days)


@pytest.mark.parametrize(
    "options",
    [["--rules", name] for name in PRESETS] + [["--mode", "sequential"], ["--mode", "per-event"]],
    ids=lambda options: options[1],
)
def test_the_book_equals_rate_chained_on_its_own_lists(new_club, elobatch, options):
    club = new_club(*options)
    busy_season(club)
    opening = "club/ratings.csv"
    for period in ("2026-01", "2026-02", "2026-03", "2026-04"):
        elobatch(
            "rate",
            "club/events",
            "--ratings",
            opening,
            "--period",
            period,
            "--out",
            period,
            "--write",
            "csv",
            *options,
        )
        opening = f"{period}/ratings.csv"
        assert club.sheet(period) == read_csv(opening)
        assert read_csv(f"club/reports/{period}/changes.csv") == read_csv(f"{period}/changes.csv")


def test_each_month_opens_on_the_last(club):
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)
    assert club.ratings("2026-01") == oracle.periods(OPENING, JANUARY)


@pytest.mark.parametrize(
    ("length", "first", "empty"), [("quarter", "2026-Q1", "2026-Q4"), ("year", "2026", "2027")]
)
def test_quarters_and_years(new_club, length, first, empty):
    club = new_club("--period", length)
    club.games("2026-01-10.csv", JANUARY)
    club.games("2026-03-31.csv", FEBRUARY)
    club.games("2028-01-01.csv", [(AMES, DAHL, 0)])
    club.answer("as-written")
    assert club.ratings() == oracle.periods(OPENING, JANUARY + FEBRUARY, [(AMES, DAHL, 0)])
    club("publish", empty)
    assert ratings_in(read_csv(f"club/published/{empty}/ratings.csv")) == oracle.periods(
        OPENING, JANUARY + FEBRUARY
    )
    assert first in club("publish", "2026-01", status=2).err


def test_a_book_with_no_events_runs_and_publishes_its_opening_list(new_club):
    club = new_club()
    assert codes(club("run")) == ["empty-period"]
    assert "no games" in club("explain", "101").out
    club("publish", "2025-12")
    assert ratings_in(read_csv("club/published/2025-12/ratings.csv")) == OPENING
    assert club.causes("2025-12") == {}


def test_a_book_needs_no_opening_list(club):
    (club.folder / "ratings.csv").unlink()
    assert club.ratings() == oracle.periods({}, JANUARY, FEBRUARY)
    assert "--ratings" not in club.run().err


def test_the_opening_list_is_found_in_any_case_of_letters(club):
    (club.folder / "ratings.csv").rename(club.folder / "Ratings.CSV")
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_a_second_run_changes_no_file(club):
    def state():
        return {
            name: (data, (club.folder / name).stat().st_mtime_ns) for name, data in club.contents().items()
        }

    club("run")
    before = state()
    club("run")
    assert "reports/site/index.html" in before
    assert state() == before


def test_a_look_outside_the_book_leaves_the_site_alone(club):
    club("run")
    site = club.contents("reports/site")
    club("run", "--period", "2025-06")
    assert club.contents("reports/site") == site


@pytest.mark.parametrize("name", ["spring open.csv", "-$5 #1 [ü].csv"])
def test_an_undated_event_is_a_question(club, name):
    club.games(name, [(AMES, DAHL, 0)])
    assert club.answer("on:2026-01-20") == ["undated"]
    assert club.ratings() == oracle.periods(OPENING, [*JANUARY, (AMES, DAHL, 0)], FEBRUARY)


def test_errors_of_all_periods_come_in_one_pass(club):
    club.games("2026-01-20.csv", [(AMES, DAHL, "2-7"), (BOSE, CRUZ, 1)])
    club.games("2026-03-20.csv", [(AMES, AMES, 1), (BOSE, CRUZ, 0)])
    assert codes(club.run(status=1)) == ["bad-result", "self-paired"]
    rows = club.run("--skip-invalid").rows
    wanted = oracle.periods(OPENING, [*JANUARY, (BOSE, CRUZ, 1)], FEBRUARY, [(BOSE, CRUZ, 0)])
    assert ratings_in(rows, "new_rating")[BOSE] == wanted[BOSE]


def test_explain_gives_each_period_of_a_player(club):
    rows = club("explain", "Gray", "--format", "csv").rows
    assert [(row["period"], row["opponent"]) for row in rows if row["kind"] == "game"] == [
        ("2026-01", "Ed Egan"),
        ("2026-02", "Flo Foss"),
    ]
    closing = [float(row["rating"]) for row in rows if row["kind"] == "closing"]
    assert closing == [
        oracle.periods(OPENING, JANUARY)[GRAY],
        oracle.periods(OPENING, JANUARY, FEBRUARY)[GRAY],
    ]
    assert club("explain", GRAY).out.rstrip().endswith(f": {closing[-1]:.0f}")
    assert codes(club("explain", "Nobody", status=1)) == ["no-such-player"]


def test_hints_say_how_to_read_a_file(club):
    club.file("odd.csv", "When,Host,Guest,Outcome", f"02/01/2026,{AMES},{DAHL},0-1")
    with (club.folder / "elobatch.toml").open("a", encoding="utf-8") as file:
        file.write('[files."odd.csv"]\ndate_order = "mdy"\n')
        file.write('columns = { white = "Host", black = "Guest", result = "Outcome", date = "When" }\n')
        file.write('[files."missing.csv"]\nencoding = "cp1250"\n')
    assert club.ratings() == oracle.periods(OPENING, JANUARY, [*FEBRUARY, (AMES, DAHL, 0)])
    assert codes(club.run()) == ["unused-option"]


def test_init_keeps_its_hints_and_refuses_one_that_fits_nothing(new_club, elobatch):
    players = [("name", "Old", "New"), (AMES, 1000, 2000), (BOSE, 1000, 1900)]
    club = new_club("--column", "rating=New", players=players)
    club.games("2026-01-10.csv", JANUARY[:1])
    assert club.ratings() == oracle.periods({AMES: 2000, BOSE: 1900}, JANUARY[:1])
    assert codes(elobatch("book", "init", "club", status=1)) == ["bad-book"]
    done = elobatch("book", "init", "other", "--ratings", "club-list.csv", "--column", "rating=Nwe", status=1)
    assert "unused-option" in codes(done)


def test_a_change_of_rules_brings_their_own_mode(club):
    club.setting("rules", '"uscf"')
    assert "uscf, per-event." in club("run", "--write", "none").out


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(
            ("rules", '"elo2"'),
            ("rules", '"none.toml"'),
            ("rules", '"a\\u0000.toml"'),
            ("mode", '"fast"'),
            ("k", "-1"),
        ),
        *(
            ("late", "1"),
            ("periods", '"month"'),
            ("id_prefix", '"1"'),
            ("set", "{ kk = 1 }"),
            ("files", "{ a = 1 }"),
        ),
        *(
            ("files", '{ a = { encoding = "x" } }'),
            ("standard_book", '"."'),
            ("standard_book", '"nowhere"'),
            ("name", "["),
        ),
    ],
)
def test_a_bad_setting_is_refused(club, key, value):
    club.setting(key, value)
    assert codes(club.run(status=1)) in (["bad-book"], ["bad-rules"])


FIDE_LIST = [("id", "name", "rating", "k"), (1, AMES, 2000, 40), (2, BOSE, 2000, 40), (3, CRUZ, 2000, 40)]


@pytest.mark.parametrize(
    ("first_day", "bose"),
    [
        # Started in January, on equal ratings: 2000 + 40 x (2 - 1).
        ("2026-01-30", 2040),
        # Started in February, when Ames has 2040. The table gives 0.44 for 40 points less: 2000 + 40 x 1.12.
        ("2026-02-01", 2045),
    ],
)
def test_fide_uses_the_list_in_force_when_the_event_started(new_club, first_day, bose):
    club = new_club("--rules", "fide", players=FIDE_LIST)
    club.games("2026-01-10.csv", [(AMES, CRUZ, 1), (CRUZ, AMES, 0)])
    club.games("match.csv", [(BOSE, AMES, 1), (AMES, BOSE, 0)], date=[first_day, "2026-02-02"])
    assert club.ratings("2026-01")[BOSE] == 2000
    assert club.ratings()[BOSE] == bose


def test_fide_rates_a_long_event_month_by_month(new_club):
    club = new_club("--rules", "fide", players=FIDE_LIST)
    club.games("match.csv", [(BOSE, AMES, 1), (AMES, BOSE, 0)], date=["2026-01-05", "2026-02-20"])
    assert club.ratings("2026-01")[BOSE] == 2020
    assert club.ratings()[BOSE] == 2038  # 40 points ahead: 40 x (1 - 0.56) = 17.6


def test_fide_survives_an_error_in_the_month_whose_list_it_needs(new_club):
    club = new_club("--rules", "fide", players=FIDE_LIST)
    club.games("2025-12-10.csv", [(AMES, CRUZ, 1)])
    club.file("2026-01-10.csv", "Time control: blitz", "white,black,result", f"{AMES},{CRUZ},0-1")
    club.games("match.csv", [(BOSE, AMES, 1), (AMES, BOSE, 0)], date=["2026-01-30", "2026-02-02"])
    assert codes(club.run(status=1)) == ["time-control"]


@pytest.fixture
def rapid(new_club):
    standard = new_club("--rules", "fide", folder="standard", players=FIDE_LIST)
    standard.games("2026-01-10.csv", [(AMES, CRUZ, 1), (CRUZ, AMES, 0)])
    rapid = new_club("--rules", "fide-rapid", players=[("id", "name", "rating", "k"), (1, BOSE, 2040, 20)])
    rapid.setting("standard_book", '"../standard"')
    rapid.games("2026-02-10.csv", [(BOSE, AMES, 1)])
    return rapid, standard


def test_the_standard_book_stands_in_and_is_named_as_a_cause(rapid):
    rapid, standard = rapid
    assert rapid.ratings()[BOSE] == 2050  # Ames stands in at 2040
    rapid("publish", "2026-02")
    standard("void", "2026-01-10.csv")
    assert rapid.ratings()[BOSE] == 2049  # at 2000: 20 x (1 - 0.56)
    assert rapid.causes("2026-02") == {
        AMES: "the standard book's ratings (direct)",
        BOSE: "the standard book's ratings (through an opponent)",
    }


def test_a_namesake_with_another_fide_id_does_not_stand_in(rapid):
    rapid, standard = rapid
    standard("set", AMES, "fide_id=9001")
    rapid.games("2026-02-10.csv", [(BOSE, AMES, 1)], black_fide_id=[9002])
    assert rapid.ratings() == {BOSE: 2040}


def test_errors_in_the_standard_book_stop_the_run(rapid):
    rapid, standard = rapid
    standard.games("undated.csv", [(AMES, BOSE, 1)])
    assert codes(rapid.run(status=1)) == ["bad-book"]


def test_the_sample_data_is_a_book(elobatch, root):
    shutil.copytree(root / "sample_data", "club", ignore=shutil.ignore_patterns("reports", "published"))
    assert codes(elobatch("book", "run", "club"), "error") == []
    elobatch("book", "publish", "club", "2026-03")
    assert elobatch("book", "diff", "club", "2026-03", "--format", "csv").rows == []
