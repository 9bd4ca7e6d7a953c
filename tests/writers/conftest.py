import shutil

import pytest
from click.testing import CliRunner

import batch
from batch.cli import cli
from tests.writers.small_event import GAMES, LIST

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture(scope="session")
def club(root, tmp_path_factory):
    """The sample book, run, with a hostile name, a guest and private columns, and one report beside it."""
    folder = tmp_path_factory.mktemp("site") / "club"
    shutil.copytree(root / "sample_data", folder, ignore=shutil.ignore_patterns("reports", "published"))
    header, *rows = (folder / "ratings.csv").read_text("utf-8").splitlines()
    rows = [f"{header},Phone,guest", *(f"{row},555-0199," for row in rows), "../x,Visitor,2300,,,,,,yes"]
    rows.append(f"a/b,{HOSTILE},1000,,,,,,")
    (folder / "ratings.csv").write_text("\n".join(rows), "utf-8")
    games = f'<i>Night</i>\nwhite,black,result\n{HOSTILE},Visitor,0-1\n{HOSTILE},"Pryce, Gwilym",0-1\n'
    (folder / "events/2026-03-20.csv").write_text(games, "utf-8")
    assert CliRunner().invoke(cli, ["book", "run", str(folder)], catch_exceptions=False).exit_code == 0
    batch.rate(folder / "events", folder / "ratings.csv", period="2026-03").write(
        folder.parent / "one", ["html"]
    )
    return folder


@pytest.fixture
def out(write, tmp_path):
    batch.rate(write("e.csv", *GAMES), write("list.csv", *LIST)).write(tmp_path / "out")
    return tmp_path / "out"
