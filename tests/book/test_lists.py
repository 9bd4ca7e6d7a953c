"""Several lists in one book."""

import shutil

import pytest

import batch
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    FEBRUARY,
    FOSS,
    GRAY,
    JANUARY,
    OPENING,
    codes,
    ratings_in,
    read_csv,
)

IDE = "Hal Idestam"  # who plays only blitz
BLITZ = [(AMES, FOSS, 0), (GRAY, DAHL, 0.5), (IDE, AMES, 1)]
AFTER_JANUARY = oracle.period(OPENING, JANUARY)
MAIN = oracle.period(AFTER_JANUARY, FEBRUARY)


def only(ratings, games):
    return {name: ratings[name] for game in games for name in game[:2] if name in ratings}


def from_main(games, k=32):
    return oracle.period(only(AFTER_JANUARY, games), games, k=k)


def on(club, name, period=None):
    table = batch.Book(club.folder).figures(period, list=name).report.ratings
    return dict(zip(table["name"], table["rating"], strict=True))


def answer(club, code, key):
    book = batch.Book(club.folder)
    (asked,) = [finding for finding in book.finding_list() if finding.is_open]
    assert asked.code == code
    book.answer({asked.id: key})


@pytest.fixture
def club(club):
    club("add-list", "blitz", "--k", "32")
    club.games("blitz/2026-02-12.csv", BLITZ)
    return club


def test_each_list_has_its_own_games_and_players_and_both_are_published(club):
    club("publish", "2026-02", "--through")
    folder = club.folder / "published/2026-02"
    main, blitz = read_csv(folder / "ratings.csv"), read_csv(folder / "blitz/ratings.csv")
    assert ratings_in(main) == MAIN and len(main) == len(MAIN)
    assert ratings_in(blitz) == from_main(BLITZ) and len(blitz) == len(from_main(BLITZ))
    assert {row["id"] for row in main + blitz if row["name"] == GRAY} == {club.ids()[GRAY]}
    assert club("diff", "2026-02", "--list", "blitz", "--format", "csv").rows == []


def test_a_blitz_rating_goes_its_own_way_with_or_without_the_cache(club):
    later = {month: [(AMES, DAHL, month % 2), (CRUZ, IDE, 1)] for month in range(3, 9)}
    expected = from_main(BLITZ) | {CRUZ: MAIN[CRUZ]}
    for month, games in later.items():
        club.games(f"blitz/2026-0{month}-12.csv", games)
        club.run()
        expected = oracle.period(expected, games, k=32)
    assert on(club, "blitz") == expected and on(club, "main") == MAIN
    shutil.rmtree(club.folder / "reports")
    assert on(club, "blitz") == expected


def test_a_correction_on_the_main_list_reaches_the_start_and_is_named(club):
    club("publish", "2026-02", "--through")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    january = oracle.period(OPENING, [(AMES, BOSE, 1), *JANUARY[1:]])
    assert on(club, "blitz") == oracle.period(only(january, BLITZ), BLITZ, k=32)
    players = batch.Book(club.folder).diff("2026-02", list="blitz").players.set_index("name")
    assert players["cause"][AMES] == "the main list's ratings (direct)"
    club("publish", "2026-02", "--revise")
    assert ratings_in(read_csv(club.folder / "published/2026-02-r2/blitz/ratings.csv")) == on(club, "blitz")


def test_decisions_about_figures_are_for_one_list_and_those_about_people_for_all(club):
    club("set", AMES, "rating=1700", "--list", "blitz", "--period", "2026-02")
    club("adjust", DAHL, "5", "--list", "blitz", "--period", "2026-02")
    club("rules", "--from", "2026-02", "--k", "10", "--list", "blitz")
    club("set", IDE, "name=Hal Ide")
    opening = only(AFTER_JANUARY, BLITZ) | {AMES: 1700}
    expected = oracle.period(opening, BLITZ, k=10, adjust={DAHL: 5})
    expected["Hal Ide"] = expected.pop(IDE)
    assert on(club, "blitz") == expected and on(club, "main") == MAIN
    club("adjust", DAHL, "5", "--list", "bullet", "--period", "2026-02", status=2)


@pytest.mark.parametrize(
    ("folder", "name", "meant"), [("blitz/", "Cy Crus", CRUZ), ("", "Hal Idestamm", IDE)]
)
def test_a_name_close_to_one_on_the_other_list_is_a_question(club, folder, name, meant):
    club.games(f"{folder}2026-03-12.csv", [(name, DAHL, 1)])
    answer(club, "close-name", "same")
    assert meant in on(club, folder.strip("/") or None)


def test_a_player_from_the_other_list_opens_on_a_printed_rating_and_a_member_on_the_main_one(club):
    club.games("2026-03-10.csv", [(IDE, BOSE, 1)], white_rating=[1800])
    club.games("blitz/2026-03-12.csv", [(CRUZ, AMES, 1)], white_rating=[1234])
    assert on(club, "main") == oracle.period(MAIN | {IDE: 1800}, [(IDE, BOSE, 1)])
    assert on(club, "blitz") == oracle.period(from_main(BLITZ) | {CRUZ: MAIN[CRUZ]}, [(CRUZ, AMES, 1)], k=32)


def test_games_of_stated_speeds_sort_themselves_and_the_rest_is_asked(club):
    games = [(AMES, CRUZ, 1), (BOSE, DAHL, 0), (CRUZ, FOSS, 1)]
    club.games("2026-03-10.csv", games, time_control=["90+30", "3+2", ""])
    answer(club, "which-list", "list-main")
    assert on(club, "main") == oracle.period(MAIN, games[::2])
    assert on(club, "blitz") == oracle.period(from_main(BLITZ) | {BOSE: MAIN[BOSE]}, games[1:2], k=32)


@pytest.mark.parametrize("file", ["2026-03-10 Friday blitz.csv", "2026/blitz/2026-03-10.csv"])
def test_a_name_that_only_suggests_a_list_is_a_question(club, file):
    club.games(file, [(AMES, DAHL, 1)])
    answer(club, "which-list", "list-blitz")
    assert on(club, "main") == MAIN
    (club.folder / "events" / file).rename(club.folder / "events/2026-03-10.csv")
    assert on(club, "main") == MAIN


def test_the_same_games_under_two_lists_are_a_question(club):
    club.games("2026-02-12.csv", BLITZ)
    answer(club, "same-games", "another")
    assert on(club, "blitz") == from_main(BLITZ)
    assert on(club, "main") == oracle.period(AFTER_JANUARY, FEBRUARY + BLITZ)


def test_a_later_table_outside_the_folder_is_a_question(club):
    games = [*BLITZ, (CRUZ, AMES, 1)]
    club.games("2026-02-12 final.csv", games)
    answer(club, "same-games", "continues")
    answer(club, "which-list", "list-blitz")
    assert on(club, "blitz") == from_main(games) and on(club, "main") == MAIN


@pytest.mark.parametrize("target", ["events/2026-02-12.csv", "gone.txt"])
def test_published_games_keep_their_list_when_their_file_moves_or_goes(club, target):
    club("publish", "2026-02", "--through")
    (club.folder / "events/blitz/2026-02-12.csv").rename(club.folder / target)
    assert on(club, "blitz") == from_main(BLITZ) and on(club, "main") == MAIN


@pytest.mark.parametrize("key", ["keep", "move"])
def test_a_published_event_in_another_lists_folder_is_a_question(club, key):
    club("publish", "2026-02", "--through")
    (club.folder / "events/2026-02-10.csv").rename(club.folder / "events/blitz/2026-02-10.csv")
    answer(club, "other-list", key)
    assert on(club, "main") == (MAIN if key == "keep" else AFTER_JANUARY)
    assert on(club, "blitz") == from_main(BLITZ + FEBRUARY * (key == "move"))


def test_a_new_list_leaves_published_games_of_its_speed_where_they_are(club):
    club.games("2026-02-20.csv", [(AMES, CRUZ, 0)], time_control=["15+10"])
    club("publish", "2026-02", "--through", "--guess")
    club("add-list", "rapid")
    assert club.causes("2026-02") == {} and on(club, "rapid") == {}


def test_one_game_on_each_list_may_look_alike(club):
    club("publish", "2026-02", "--through")
    games = [FEBRUARY[0], (DAHL, CRUZ, 1)]
    club.games("2026-02-10 late.csv", games, time_control=["3+2"] * 2)
    book = batch.Book(club.folder)
    book.answer({finding.id: "another" for finding in book.finding_list() if finding.is_open})
    assert on(club, "main") == MAIN and on(club, "blitz") == from_main(BLITZ + games)


def test_a_list_with_its_own_opening_ratings(club, write):
    rows = ["name,rating,rd,unlisted", '"Ames, Ann",1750,60,', "Cy Crus,1600,70,", "Uma Quill,1400,80,yes"]
    club("add-list", "rapid", "--rules", "glicko2", "--ratings", write("rapid.csv", *rows))
    answer(club, "close-name", "same")
    club.games("rapid/2026-04-12.csv", [(BOSE, DAHL, 1)])
    table = batch.Book(club.folder).figures("2026-03", list="rapid").report.ratings
    assert table[["id", "name", "rating"]].to_numpy()[:2].tolist() == [
        ["101", AMES, 1750],
        ["103", CRUZ, 1600],
    ]
    # The deviation grows in one idle month, and not in each one since the book began.
    assert table["rd"][0] == pytest.approx((60**2 + (0.06 * 173.7178) ** 2) ** 0.5, abs=0.01)
    assert on(club, "main") == MAIN
    club("run")
    assert not any(b"Quill" in data for data in club.contents("reports/site").values())


def test_fides_rapid_list_takes_the_standard_rating_as_a_stand_in(new_club):
    club = new_club("--rules", "fide", players=[("name", "rating", "k"), (AMES, 2000, 20), (BOSE, 2000, 20)])
    club("add-list", "rapid")
    club("set", BOSE, "rating=2040", "--list", "rapid")
    club.games("rapid/2026-02-10.csv", [(BOSE, AMES, 1)])
    club("set", BOSE, "k=20", "--list", "rapid")
    assert on(club, "rapid")[BOSE] == 2049  # 20 x (1 - 0.56)


def test_edited_rules_of_a_published_list_are_a_question(club):
    club("publish", "2026-02", "--through")
    path = club.folder / "elobatch.toml"
    path.write_text(path.read_text("utf-8").replace("k = 32", "k = 16"), "utf-8")
    answer(club, "rules-changed", "from-now")
    club.games("blitz/2026-03-12.csv", BLITZ[:1])
    assert on(club, "blitz") == oracle.period(from_main(BLITZ), BLITZ[:1], k=16)
    path.write_text(path.read_text("utf-8").partition("[lists.blitz]")[0], "utf-8")
    club.run(status=1)


def test_a_late_blitz_event_is_carried(new_club):
    club = new_club("--late", "carry")
    club("add-list", "blitz")
    club.games("2026-01-10.csv", JANUARY)
    club("publish", "2026-01")
    club.games("blitz/2026-01-12.csv", BLITZ)
    assert on(club, "blitz", "2026-01") == {} and on(club, "blitz", "2026-02") == from_main(BLITZ, k=20)


def test_a_game_on_any_list_brings_a_leaver_back_to_all(club):
    club("leave", BOSE, "--period", "2026-03")
    club.games("blitz/2026-03-12.csv", [(BOSE, AMES, 1)])
    assert BOSE in {row["Name"] for row in club.sheet(table="pairing-list")}


def test_one_site_shows_each_rating_on_a_members_page(club):
    club("run", "--period", "2026-01")
    club("run")
    site = club.folder / "reports/site"
    page = (site / "players/p-101.html").read_text("utf-8")
    assert f'<a href="../blitz/players/p-101.html">Blitz {from_main(BLITZ)[AMES]}</a>' in page
    assert f">Main list {MAIN[AMES]}</a>" in (site / "blitz/players/p-101.html").read_text("utf-8")
    assert 'href="blitz/index.html"' in (site / "index.html").read_text("utf-8")
    assert ratings_in(read_csv(club.folder / "reports/2026-02/blitz/ratings.csv")) == from_main(BLITZ)
    assert not (club.folder / "reports/2026-01").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["Blitz"],
        ["main"],
        ["public"],
        ["../up"],
        ["two words"],
        ["rapid", "--k", "0"],
        ["rapid", "--rules", "x"],
    ],
)
def test_a_list_that_cannot_be_added_leaves_no_trace(club, arguments):
    before = club.contents()
    club("add-list", *arguments, status=2)
    assert club.contents() == before


def test_an_opening_list_with_errors_is_refused(club, write):
    before = club.contents()
    assert codes(club("add-list", "rapid", "--ratings", write("r.csv", "name,rating", "Jo,high"), status=1))
    assert club.contents() == before


def test_publishing_through_equals_publishing_one_by_one(club, write):
    ratings = write("rapid.csv", "name,rating,rd", f"{AMES},1750,60")
    club("add-list", "rapid", "--rules", "glicko2", "--ratings", ratings)
    club("publish", "2026-02")
    club.games("2026-02-20.csv", [("Uma Quill", AMES, 1)])
    club.games("rapid/2026-04-12.csv", [("Zed Zorn", AMES, 1)])
    other = batch.Book(shutil.copytree(club.folder, "other/club"))
    club("publish", "2026-04", "--through")
    for period in ("2026-01", "2026-03", "2026-04"):
        other.publish(period)
    for name, data in club.contents("published").items():
        assert (other.folder / name).read_bytes() == data, name


def test_a_further_pairing_list_has_every_member(club):
    club("add-list", "rapid", "--rules", "fide-rapid")
    club.games("rapid/2026-02-14.csv", [(AMES, BOSE, 1)])
    club("publish", "2026-02")
    rows = read_csv(club.folder / "published/2026-02/blitz/pairing-list.csv")
    assert {row["Name"]: int(row["Rtg_Nat"]) for row in rows} == MAIN | from_main(BLITZ)


def test_a_rule_file_is_copied_for_each_list(new_club, write):
    club = new_club("--rules", write("own.toml", 'system = "elo"', "floor = 1990"))
    club("add-list", "juniors")
    assert club.contents()["rules.juniors.toml"] == club.contents()["rules.toml"]
    club.games("juniors/2026-01-10.csv", [(AMES, BOSE, 0)])
    assert ratings_in(club.run("--list", "juniors").rows, "new_rating")[AMES] == 1990
