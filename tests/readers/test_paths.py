import os

import pandas as pd
import pytest

import batch

HEADER = "white,black,result"


def test_a_folder_is_read_in_depth_but_for_what_is_no_event(write, tmp_path):
    event = write("march/deep/er/open.csv", HEADER, "Ames,Bose,1-0")
    listed = write("march/list.csv", "name,rating", "Ames,1600", "Bose,1600")
    for name in (".hidden.csv", "~$open.xlsx", ".git/config", "notes.md", "house.toml", "Thumbs.db"):
        write(f"march/{name}", "not results")
    batch.rate(event, listed).write(tmp_path / "march/out")
    (tmp_path / "march/out/changes.csv").rename(tmp_path / "march/last month.csv")
    assert batch.rate(tmp_path / "march", listed).changes.new_rating.tolist() == [1610, 1590]


def test_a_users_own_games_csv_is_no_output_of_ours(write, tmp_path):
    write("march/games.csv", HEADER, "Ames,Bose,1-0")
    assert len(batch.rate(tmp_path / "march").games) == 1


def test_a_file_given_twice_is_read_once(write, tmp_path):
    path = write("march/open.csv", HEADER, "Ames,Bose,1-0")
    assert len(batch.rate([path, tmp_path / "march", tmp_path / "march" / "*.csv"]).games) == 1


def test_what_is_missing_or_no_event_is_named(write, tmp_path):
    write("march/letter.txt", "Dear rating officer")
    (tmp_path / "empty").mkdir()
    errors = batch.check([tmp_path / name for name in ("march", "empty", "gone.csv")]).query(
        "level == 'error'"
    )
    assert sorted(file.rpartition("/")[2] for file in errors.file) == ["empty", "gone.csv", "letter.txt"]


def codes(*arguments, **options):
    return batch.check(*arguments, **options).query("level == 'error'")["code"].tolist()


GAME = "white,black,result", "Ames,Bose,1-0"


def test_a_pattern_picks_up_no_lock_file_whoever_expands_it(write, tmp_path):
    files = [write("open.csv", *GAME), write("~$open.csv", "\0")]
    assert codes(files) == codes(tmp_path / "*.csv") == codes(tmp_path / "**" / "op?n.csv") == []


def test_a_macs_icon_is_passed_over_and_a_file_in_icloud_is_missed(write, tmp_path):
    write("open.csv", *GAME)
    write("Icon" if os.name == "nt" else "Icon\r")
    write(".club.toml.icloud", "bplist")
    assert codes(tmp_path) == []
    write(".march.xlsx.icloud", "bplist")
    assert batch.check(tmp_path)["message"][0] == "march.xlsx is in iCloud, and not on this computer."


@pytest.mark.parametrize(
    "patterns", [["*.yml"], ["meta.YML"], ["*/old [1]/*"], ["old [1]"], ["2026\\old [1]\\"]]
)
def test_ignored_files_are_not_read(write, tmp_path, patterns):
    write("2026/open.csv", *GAME)
    write("2026/old [1]/meta.yml", "title: Swiss")
    assert codes(tmp_path, ignore=["eta.yml"]) == ["no-games"]
    assert codes(tmp_path, ignore=patterns) == []


def test_ignoring_everything_is_an_error(write, tmp_path):
    write("open.csv", *GAME)
    assert codes(tmp_path, ignore=["*"]) == ["no-games"]


@pytest.mark.parametrize(
    ("path", "options", "day"),
    [
        ("2026-03/swiss/pairings.csv", {}, "2026-03-31"),
        ("2026-03/2026-03-14 Open/pairings.csv", {}, "2026-03-14"),
        ("2026-03/2026-02-28.csv", {}, "2026-02-28"),
        ("2026-03/pairings.csv", {"date": "2026-04-01"}, "2026-04-01"),
        ("backup of 2026-03/pairings.csv", {}, None),
    ],
)
def test_a_folders_name_dates_what_nothing_else_does(write, path, options, day):
    (date,) = batch.rate(write(path, *GAME), **options).games["date"]
    assert (None if pd.isna(date) else str(date)[:10]) == day


def test_markdown_in_a_folder_is_read_if_it_holds_results(write, tmp_path):
    write("week 1.md", "| White | Black | Result |", "|---|---|---|", "| Jo Ames | Al Bose | 1-0 |")
    write("week 2.md", "# Club night", "", "- Di Cole beat Ed Dunn")
    write("notes.md", "We won 1-0 against them, and the kettle is broken.")
    assert batch.rate(tmp_path).games.white.tolist() == ["Jo Ames", "Di Cole"]
    write("README.md", "Type each game like this:", "Flo Eze - Gus Fox 1-0")
    assert batch.check(tmp_path).query("level == 'question'").code.tolist() == ["set-aside"]
