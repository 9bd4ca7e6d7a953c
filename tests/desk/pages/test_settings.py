import pytest

from batch.book.desk_api import DeskBook
from tests.book.club import AMES, BOSE, CRUZ, DAHL, GRAY

TIERS = "k_tiers=[{k=40,games_under=10},{k=10,rating_from=1900,peak_under=2400,games_from=5}]"


def settings_of(club):
    return DeskBook(club.folder).as_set().settings


def test_saving_a_form_as_it_stands_changes_nothing(new_club, desk):
    club = new_club("--set", TIERS, "--set=k=16", "--set=newcomers=performance", "--bands=1400,1600")
    before = settings_of(club)
    desk(club.folder).follow("Rules").press("Save the rules").follow("Settings").press("Save the settings")
    desk(club.folder).follow("Prizes").press("Save the prizes")
    assert settings_of(club) == before
    assert b"# starts the ids" in club.contents()["elobatch.toml"]


def test_house_rules_are_those_of_the_command(club, new_club, desk):
    twin = new_club(
        "--set=k_tiers=[{k=40,games_under=10}]", "--set=k=16", "--set=start_rating=1200", folder="twin"
    )
    house = {"elo__start_rating": 1200, "tier1": 40, "tier1__if0": "games_under", "tier1__at0": 10}
    desk(club.folder).follow("Rules").press("Save the rules", k=16, glicko2__tau=1, **house)
    assert settings_of(club).set == settings_of(twin).set
    assert (settings_of(club).k, club.ratings("2026-01")[GRAY]) == (0, 1236)


@pytest.mark.parametrize(
    ("tab", "typed"),
    [
        ("Rules", {"k": "many"}),
        ("Rules", {"tier1": "40"}),
        ("Rules", {"rules": "glicko2", "k": "20"}),
        ("Rules", {"elo__floor": "-5"}),
        ("Prizes", {"bands": "low"}),
        ("Prizes", {"federation": "England"}),
        ("Settings", {"id_prefix": "n/"}),
        ("Settings", {"period": "year"}),
    ],
)
def test_what_cannot_be_obeyed_is_refused_and_stays_in_the_form(club, desk, tab, typed):
    club("publish", "2026-01")
    before = club.contents()["elobatch.toml"]
    refused = desk(club.folder).follow(tab).press(f"Save the {tab.lower()}", **typed)
    assert (refused.is_refusal, club.contents()["elobatch.toml"]) == (True, before)
    assert {field: refused.value(field.replace("__", ".")) for field in typed} == typed


def test_rules_from_a_period_leave_the_earlier_ones(club, desk):
    before = club.ratings("2026-01"), club.ratings("2026-02")
    home = desk(club.folder).follow("Rules").press("Save the rules", k=40, start="2026-02")
    assert "The rules change, from February 2026" in home.follow("Rules").text
    assert (club.ratings("2026-01") == before[0], club.ratings("2026-02") == before[1]) == (True, False)


def test_a_change_for_every_period_is_asked_about_once_a_list_is_published(club, desk):
    club("publish", "2026-01")
    assert "From when do they hold?" in desk(club.folder).follow("Rules").press("Save the rules", k=40).text


def test_a_rule_file_is_checked_and_used(club, desk):
    form = desk(club.folder).follow("Rules")
    assert "ours.toml" in form.press("Use this file", files=("ours.toml", "kay = 40")).notice
    assert settings_of(club).rules == "elo"
    form.follow("Rules").press("Use this file", files=("ours.toml", "k = 40")).follow("Rules").press(
        "Save the rules"
    )
    assert club.ratings("2026-01")[AMES] == 1974


def test_prizes_are_set_for_the_book_and_for_one_file_and_fide_gets_its_report(new_club, desk):
    club = new_club()
    club.crosstable(
        "2026-01-10 Open.csv", [[(AMES, BOSE, 0), (CRUZ, DAHL, 1)], [(BOSE, CRUZ, 0), (DAHL, AMES, 0)]]
    )
    form = desk(club.folder).follow("Prizes")
    home = form.press("Save the prizes", tie_break1="progressive", bands="1750", city="Leeds")
    own = home.follow("Files").follow("2026-01-10 Open.csv").follow("Its own prizes")
    preview = own.press("Save the prizes", bands="1950", arbiter="Jo Judge").follow("Preview January 2026")
    assert [row[2] for row in preview.rows("prizes")] == [CRUZ, BOSE, AMES, CRUZ, BOSE, DAHL]
    assert b"under 1950" in preview.follow("prizes.csv").data
    reports = preview.follow("Reports to FIDE")
    lines = reports.follow(reports.texts("//li/a")[0]).data.splitlines()
    assert {b"022 Leeds", b"102 Jo Judge"} <= set(lines)
