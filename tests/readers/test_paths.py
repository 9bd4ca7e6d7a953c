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
