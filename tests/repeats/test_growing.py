"""A league's growing file has each game rated once, in the month in which it first came."""

import pytest

from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    EGAN,
    FOSS,
    GRAY,
    OPENING,
    RESULTS,
    Club,
    codes,
)

ROUNDS = [
    [(AMES, BOSE, 0), (CRUZ, DAHL, 1), (EGAN, GRAY, 0)],
    [(AMES, CRUZ, 0), (BOSE, EGAN, 0.5), (DAHL, GRAY, 0)],
    [(AMES, DAHL, 1), (BOSE, GRAY, 0), (CRUZ, "Hal Hart", 0)],
    [(BOSE, AMES, 0), (DAHL, CRUZ, 1), (GRAY, EGAN, 1)],
]
MONTHS = [ROUNDS[0] + ROUNDS[1], ROUNDS[2], ROUNDS[3]]
DAYS = ["2026-01-05"] * 3 + ["2026-01-12"] * 3 + ["2026-02-16"] * 3 + ["2026-03-16"] * 3


def send(club, layout, name, month):
    games = [game for games in MONTHS[:month] for game in games]
    if layout == "dated":
        club.games(name, games, date=DAYS[: len(games)])
    elif layout == "list":
        club.games(name, games)
    else:
        club.crosstable(name, ROUNDS[: month + 1])


@pytest.mark.parametrize(
    ("old_file", "late"), [("kept", "carry"), ("deleted", "replay"), ("replaced", "carry")]
)
@pytest.mark.parametrize("layout", ["dated", "list", "crosstable"])
def test_a_league_sent_and_published_each_month(new_club, layout, old_file, late):
    club = new_club("--late", late)
    asked = 0
    for month in (1, 2, 3):
        send(club, layout, "league.csv" if old_file == "replaced" else f"league-2026-0{month}.csv", month)
        if old_file == "replaced" and layout != "dated":
            club("date", "league.csv", f"2026-0{month}-28")
        if old_file == "deleted" and month > 1:
            club.remove(f"league-2026-0{month - 1}.csv")
        asked += club.take_likeliest()
        if month < 3:
            club("publish", f"2026-0{month}")
    assert club.ratings() == oracle.periods(OPENING, *MONTHS)
    assert club.causes("2026-01") == club.causes("2026-02") == {}
    assert asked <= 1
    club("publish", "2026-03")
    assert codes(club.run()) == []


@pytest.mark.parametrize("layout", ["dated", "list", "crosstable"])
def test_a_league_sent_each_month_and_never_published(new_club, layout):
    club = new_club()
    for month in (1, 2, 3):
        send(club, layout, f"league-2026-0{month}.csv", month)
    assert club.take_likeliest() == 1
    assert club.ratings() == oracle.periods(OPENING, *MONTHS)


@pytest.mark.parametrize(
    "options",
    [["--mode", "per-event"], ["--mode", "sequential"], ["--rules", "uscf"], ["--rules", "fide"]],
    ids=str,
)
@pytest.mark.parametrize(
    ("layout", "deleted"), [("dated", False), ("crosstable", False), ("crosstable", True)]
)
def test_a_later_copy_leaves_a_published_month_as_it_was(new_club, options, layout, deleted):
    club = new_club(*options)
    send(club, layout, "league-2026-01.csv", 1)
    club.games("open-2026-01.csv", [(AMES, GRAY, 0), (CRUZ, BOSE, 1), (GRAY, AMES, 0.5), (GRAY, CRUZ, 1)])
    club("publish", "2026-01")
    before = club.sheet("2026-01", "changes")
    send(club, layout, "league-2026-02.csv", 2)
    if deleted:
        club.remove("league-2026-01.csv")
    club.take_likeliest()
    assert club.sheet("2026-01", "changes") == before


@pytest.mark.parametrize("deleted", [False, True])
def test_a_newcomer_does_not_open_on_the_rating_that_a_later_copy_prints(new_club, deleted):
    club = new_club()
    club.crosstable("league-2026-01.csv", ROUNDS[:2], OPENING)
    club("publish", "2026-01")
    club.crosstable("league-2026-02.csv", ROUNDS[:3], oracle.periods(OPENING, MONTHS[0]))
    if deleted:
        club.remove("league-2026-01.csv")
    club.take_likeliest()
    assert club.ratings() == oracle.periods(OPENING, *MONTHS[:2])


def test_a_grid_whose_rows_follow_the_standings(new_club):
    club = new_club()
    header = "No,Name,1,2,3,4"
    club.file(
        "grid-2026-01.csv",
        header,
        f"1,{AMES},*,1,½,",
        f"2,{BOSE},0,*,,0",
        f"3,{CRUZ},½,,*,1",
        f"4,{DAHL},,1,0,*",
    )
    club.file(
        "grid-2026-02.csv",
        header,
        f"1,{DAHL},*,1,0,1",
        f"2,{AMES},0,*,½,1",
        f"3,{CRUZ},1,½,*,0",
        f"4,{BOSE},0,0,1,*",
    )
    club.answer("continues")
    january = [(AMES, BOSE, 1), (AMES, CRUZ, 0.5), (BOSE, DAHL, 0), (CRUZ, DAHL, 1)]
    assert club.ratings() == oracle.periods(OPENING, january, [(DAHL, AMES, 1), (CRUZ, BOSE, 0)])


def test_a_game_that_was_pending_is_rated_when_its_result_comes(new_club):
    club = new_club("--late", "carry")
    club.games("league.csv", [*ROUNDS[0], (FOSS, AMES, "")], date=["2026-01-05"] * 4)
    club("publish", "2026-01")
    club.games("league.csv", [*ROUNDS[0], (FOSS, AMES, 1)], date=["2026-01-05"] * 4)
    assert club.ratings("2026-02") == oracle.periods(OPENING, ROUNDS[0], [(FOSS, AMES, 1)])


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("layout", ["dated", "list", "crosstable"])
def test_a_correction_follows_its_game_and_not_the_return_game(new_club, layout, deleted):
    club = new_club()
    send(club, layout, "league-2026-01.csv", 1)
    club("correct", "league-2026-01.csv", AMES, BOSE, "draw")
    for month in (2, 3):
        club("publish", f"2026-0{month - 1}")
        send(club, layout, f"league-2026-0{month}.csv", month)
        if deleted:
            club.remove(f"league-2026-0{month - 1}.csv")
        club.take_likeliest()
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 0.5), *MONTHS[0][1:]], *MONTHS[1:])


@pytest.mark.parametrize(
    "again",
    [
        [
            [tuple("Gus Grey" if each == GRAY else each for each in game) for game in games]
            for games in ROUNDS[:3]
        ],
        [[(AMES, BOSE, 1), *ROUNDS[0][1:]], ROUNDS[1]],
    ],
    ids=["a name respelt", "a result corrected"],
)
def test_a_near_copy_in_another_month_is_not_rated_twice_in_silence(new_club, again):
    club = new_club()
    club.crosstable("league-2026-01.csv", ROUNDS[:2])
    club.crosstable("league-2026-02.csv", again)
    assert club.answer("replaces") == ["same-games"]
    assert sum(club.games_rated().values()) == 2 * sum(map(len, again))


def test_two_events_with_the_same_games_can_be_kept_apart(new_club):
    club = new_club()
    club.games("2026-01-05.csv", ROUNDS[0])
    club.games("2026-02-05.csv", ROUNDS[0] + ROUNDS[1])
    assert codes(club.run(status=1)) == ["same-games"]
    club.setting("files", '{ "2026-01-05.csv" = { supersede = false } }')
    assert codes(club.run()) == []
    assert club.ratings() == oracle.periods(OPENING, ROUNDS[0], ROUNDS[0] + ROUNDS[1])


def test_a_published_file_written_over_by_another_event_keeps_its_games(new_club):
    club = new_club()
    club.file(
        "night.csv", "Date: 2026-01-05", "white,black,result", f"{AMES},{BOSE},1-0", f"{CRUZ},{DAHL},1-0"
    )
    club("publish", "2026-01")
    club.file(
        "night.csv", "Date: 2026-02-05", "white,black,result", f"{AMES},{BOSE},0-1", f"{CRUZ},{DAHL},1-0"
    )
    months = [(AMES, BOSE, 1), (CRUZ, DAHL, 1)], [(AMES, BOSE, 0), (CRUZ, DAHL, 1)]
    assert club.ratings() == oracle.periods(OPENING, *months)
    assert club.causes("2026-01") == {}


def test_dating_a_later_copy_does_not_rate_the_earlier_one_too(new_club):
    club = new_club()
    send(club, "dated", "first.csv", 1)
    send(club, "dated", "second.csv", 2)
    club("date", "second.csv", "2026-02-28")
    club.answer("continues")
    assert club.ratings() == oracle.periods(OPENING, *MONTHS[:2])


def test_a_newcomer_of_a_carried_round_is_not_in_the_published_month(new_club):
    club = new_club("--late", "carry")
    club.crosstable("league-2026-01.csv", ROUNDS[:2])
    club("publish", "2026-01")
    club.crosstable("league-2026-01.csv", ROUNDS[:3])
    assert club.causes("2026-01") == {}
    assert club.ratings() == oracle.periods(OPENING, *MONTHS[:2])


def test_the_files_of_single_rounds_stay_published_when_the_first_is_voided(new_club):
    club = new_club("--late", "carry")
    for number, games in enumerate(ROUNDS[:3], 1):
        rows = [(number, white, black, RESULTS[score]) for white, black, score in games]
        club.file(
            f"round-{number}.csv", "Winter League", "Date: 2026-01-31", "round,white,black,result", *rows
        )
    club("correct", "round-2.csv", AMES, CRUZ, "win")
    club("publish", "2026-01")
    club("void", "round-1.csv")
    club("void", "round-3.csv")
    assert club.ratings() == oracle.periods(OPENING, [(AMES, CRUZ, 1), *ROUNDS[1][1:]])
    assert "late" not in codes(club.run(), "note")


def test_a_corrected_copy_in_the_same_month_is_one_question(new_club):
    club, corrected = new_club(), [(AMES, BOSE, 1), *ROUNDS[0][1:]]
    club.crosstable("a-2026-01-10.csv", ROUNDS[:2])
    club.crosstable("b-2026-01-10.csv", [corrected, ROUNDS[1]])
    (asked,) = club.questions()
    club.answer(next(each.key for each in asked.answers if "b-2026-01-10.csv replaces" in each.label))
    assert club.ratings() == oracle.periods(OPENING, corrected + ROUNDS[1])


@pytest.mark.parametrize("late", ["replay", "carry"])
@pytest.mark.parametrize("publish", [False, True])
def test_joined_rounds_stay_in_their_own_months(elobatch, write, late, publish):
    club = Club(elobatch, write, "league", players=[("name", "rating"), (AMES, 1800), (BOSE, 1800)])
    club.setting("late", f'"{late}"')
    for month, result in ((1, "1-0"), (2, "½-½"), (3, "0-1")):
        rows = "round,white,black,result", f"{month},{AMES},{BOSE},{result}"
        club.file(f"{month}.csv", "Winter League", f"Date: 2026-0{month}-10", *rows)
        if publish:
            club("publish", f"2026-0{month}")
    # +10, then 20 x (0.5 - 0.53), then 20 x (0 - 0.53), each rounded.
    assert [club.ratings(f"2026-0{month}")[AMES] for month in (1, 2, 3)] == [1810, 1809, 1798]
    if not publish:
        club("date", "2.csv", "2026-01-20")
        assert club.run("--period", "2026-01").rows[0]["games"] == "2"


@pytest.mark.parametrize(("reply", "kept"), [("continues", 0), ("replaces", 1)])
def test_a_published_row_that_is_gone_is_not_taken_for_the_return_game(new_club, reply, kept):
    club = new_club()
    club.games("ladder.csv", ROUNDS[0], date=DAYS[:3])
    club("publish", "2026-01")
    club.games("ladder.csv", ROUNDS[0][1:] + ROUNDS[3], date=DAYS[1:3] + DAYS[6:9])
    club.answer(reply)
    assert club.ratings() == oracle.periods(OPENING, ROUNDS[0][kept:], ROUNDS[3])
