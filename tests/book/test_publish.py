"""`publish`, and what late events and decisions do under each policy."""

import shutil

import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, DAHL, FEBRUARY, FOSS, JANUARY, OPENING, codes, ratings_in, read_csv

LATE = [(FOSS, AMES, 1)]
CORRECTED = [(AMES, BOSE, 1), *JANUARY[1:]]


def corrections(club, period=None):
    rows = club.sheet(period, "changes")
    return {row["name"]: float(row["correction"]) for row in rows if float(row.get("correction", 0))}


def moved(then, now):
    return {name: now[name] - then[name] for name in then if now[name] != then[name]}


def test_a_published_list_is_never_written_over(club):
    assert codes(club("publish", "2026-01", "--revise", status=1)) == ["not-published"]
    club("publish", "2026-01")
    first = club.contents("published/2026-01")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    assert codes(club("publish", "2026-01", status=1)) == ["already-published"]
    club("publish", "2026-01", "--revise")
    assert club.contents("published/2026-01") == first
    assert ratings_in(read_csv("club/published/2026-01/ratings.csv")) == oracle.periods(OPENING, JANUARY)
    assert ratings_in(read_csv("club/published/2026-01-r2/ratings.csv")) == oracle.periods(OPENING, CORRECTED)
    assert club.causes("2026-01") == corrections(club) == {}


def test_a_mistyped_year_or_a_book_with_errors_is_not_published(club):
    club("publish", "2062-01", status=2)
    club.games("undated.csv", LATE)
    club("publish", "2026-01", status=1)
    assert not (club.folder / "published").exists()


def test_the_public_copy_has_only_the_columns_that_the_settings_name(new_club):
    players = [
        ("name", "rating", "birth_date", "Phone", "Team"),
        (AMES, 2000, "1987-06-23", "555-0199", "Rooks"),
    ]
    club = new_club(players=players)
    club.setting("public_columns", '["Team"]')
    club.games("2026-01-10.csv", JANUARY)
    club("publish", "2026-01")
    club("run")
    for folder in ("published/2026-01/public", "reports/site"):
        text = b"".join(club.contents(folder).values()).decode("utf-8")
        assert ("Rooks" in text, "555-0199" in text, "1987" in text) == (True, False, False)


def test_replay_rates_a_late_event_in_its_own_period(club):
    club("publish", "2026-01")
    club.games("2026-01-20.csv", LATE)
    assert "late" in codes(club.run(), "note")
    assert club.ratings() == oracle.periods(OPENING, JANUARY + LATE, FEBRUARY)
    assert corrections(club) == moved(
        oracle.periods(OPENING, JANUARY), oracle.periods(OPENING, JANUARY + LATE)
    )


def test_an_event_is_late_only_until_a_list_has_taken_it_in(club):
    club("publish", "2026-01")
    club.games("2026-01-20.csv", LATE)
    club("publish", "2026-02")
    assert "late" not in codes(club.run(), "note")
    club.setting("late", '"carry"')
    assert club.causes("2026-02") == {}


def test_carry_rates_a_late_event_in_the_first_unpublished_period_for_good(club):
    club.setting("late", '"carry"')
    club("publish", "2026-01")
    club.games("2026-01-20.csv", LATE)
    wanted = oracle.periods(OPENING, JANUARY, FEBRUARY + LATE)
    assert (club.ratings(), corrections(club)) == (wanted, {})
    club("publish", "2026-02")
    for policy in ('"carry"', '"replay"'):
        club.setting("late", policy)
        assert club.ratings("2026-03") == wanted
        assert club.causes("2026-01") == club.causes("2026-02") == {}


def test_carry_lands_a_decision_in_the_first_unpublished_period(club):
    club.setting("late", '"carry"')
    club("publish", "2026-01")
    club("publish", "2026-02")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    then, now = (oracle.periods(OPENING, first, FEBRUARY) for first in (JANUARY, CORRECTED))
    assert (club.ratings("2026-02"), club.ratings()) == (then, now)
    assert corrections(club) == moved(then, now)
    club("run", "--period", "2026-01")
    assert ratings_in(read_csv("club/reports/2026-01/ratings.csv")) == oracle.periods(OPENING, JANUARY)
    closing = [row for row in club("explain", AMES, "--format", "csv").rows if row["kind"] == "closing"]
    assert [(row["period"], float(row["rating"])) for row in closing] == [
        ("2026-01", then[AMES]),
        ("2026-03", now[AMES]),
    ]


@pytest.mark.parametrize(
    "decision",
    [["void", "2026-01-10.csv"], ["correct", "2026-01-10.csv", AMES, BOSE, "unplayed"]],
    ids=lambda words: words[0],
)
def test_games_come_back_to_their_period_when_a_published_decision_is_undone(club, decision):
    club.setting("late", '"carry"')
    club("publish", "2026-01")
    club(*decision)
    club("publish", "2026-02")
    club("undo")
    assert club.ratings("2026-03") == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_a_published_event_keeps_its_period_until_a_decision_moves_it(club):
    club("publish", "2026-01")
    (club.folder / "events/2026-01-10.csv").rename(club.folder / "events/2026-02-01.csv")
    assert club.causes("2026-01") == {}
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)
    club("date", "2026-02-01.csv", "2026-02-01")
    assert club.ratings() == oracle.periods(OPENING, JANUARY + FEBRUARY)
    club("publish", "2026-02")
    assert club.ratings() == oracle.periods(OPENING, JANUARY + FEBRUARY)


def test_a_voided_game_does_not_claim_a_later_one_like_it(club):
    club.games("2026-01-20.csv", LATE)
    club("publish", "2026-01")
    club("void", "2026-01-20.csv")
    club.games("2026-03-20.csv", [*LATE, (DAHL, BOSE, 1)])
    assert club.ratings("2026-01") == oracle.periods(OPENING, JANUARY)
    assert codes(club.run()) == []


def test_a_published_sheet_saved_in_excel_changes_nothing(club):
    club("publish", "2026-01")
    (club.folder / "published/2026-01/ratings.csv").write_text("id;name\n1E+05;x\n", "utf-8")
    assert club.causes("2026-01") == corrections(club) == {}


def test_each_damaged_part_of_a_record_is_refused_by_name(club):
    club("publish", "2026-01")
    club.setting("late", '"carry"')
    club.games("2026-01-10.csv", CORRECTED)
    club.answer("replaces")
    parts = club.contents("published/2026-01/record")
    assert len(parts) == 7
    for name, data in parts.items():
        middle = len(data) // 2
        for damaged in (b"", data[:middle], data[:middle] + bytes(200) + data[middle + 200 :]):
            (club.folder / name).write_bytes(damaged)
            done = (
                club("explain", AMES, status=1) if name.endswith(".gz") else club("diff", "2026-01", status=1)
            )
            assert codes(done) == ["bad-record"]
            assert name in done.err
        (club.folder / name).write_bytes(data)


def test_a_copied_folder_does_not_pass_for_another_period(club):
    club("publish", "2026-01")
    shutil.copytree("club/published/2026-01", "club/published/2026-02")
    assert codes(club.run(status=1)) == ["bad-record"]


def test_through_publishes_each_unpublished_period_as_single_commands_would(club, new_club):
    other = new_club(folder="other")
    for book in (club, other):
        book.games("2026-01-10.csv", JANUARY)
        book.games("2026-02-10.csv", FEBRUARY)
        book.games("2026-04-10.csv", [(AMES, "Hy Hale", 1)])
        book("publish", "2026-01")
    club("publish", "2026-04", "--through")
    for month in ("2026-02", "2026-03", "2026-04"):
        other("publish", month)
        for file in ("ratings.csv", "record/record.json"):
            ours, theirs = ((book.folder / "published" / month / file).read_bytes() for book in (club, other))
            assert ours == theirs
    assert "published already" in club("publish", "2026-04", "--through", status=1).err


def test_through_publishes_nothing_if_a_later_period_has_an_error(club):
    club.games("2026-03-10.csv", [(AMES, BOSE, "2-0")])
    club("publish", "2026-03", "--through", status=1)
    assert not list(club.folder.glob("published/2*"))


def test_a_record_is_the_same_from_checkpoints_as_from_a_whole_replay(club):
    for month in range(3, 9):
        club.games(f"2026-{month:02}-10.csv", [(AMES, BOSE, month % 2)])
    club("publish", "2026-07")
    club("correct", "2026-02-10.csv", BOSE, "Cy Cruz", "win")
    club.run()
    club("publish", "2026-08")
    with_cache = club.contents("published/2026-08/record").keys()
    record = (club.folder / "published/2026-08/record/record.json").read_bytes()
    shutil.rmtree(club.folder / "published/2026-08")
    shutil.rmtree(club.folder / "reports")
    club("publish", "2026-08")
    assert club.contents("published/2026-08/record").keys() == with_cache
    assert (club.folder / "published/2026-08/record/record.json").read_bytes() == record
