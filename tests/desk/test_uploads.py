import pytest

from batch.desk.uploads import Tray, plain_name
from batch.model.findings import OptionError


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Frühjahr Open [A].csv", "Frühjahr Open [A].csv"),
        ("../../decisions.csv", "decisions.csv"),
        ("C:\\Users\\Jo\\open.xlsx", "open.xlsx"),
        ("/etc/open.csv", "open.csv"),
        (".hidden.csv", "hidden.csv"),
        ("..", "file"),
        ("what?.csv", "what.csv"),
        ("NUL.csv", "NUL_.csv"),
        ("a\0b.csv", "ab.csv"),
        ("x" * 300 + ".csv", "x" * 100 + ".csv"),
    ],
)
def test_a_name_is_made_plain(sent, kept):
    assert plain_name(sent) == kept


def test_two_files_of_one_name_are_refused_unless_they_are_one(tmp_path):
    tray = Tray(tmp_path)
    assert tray.put("a.csv", b"1") == tray.put("a.csv", b"1")
    with pytest.raises(OptionError, match="Rename"):
        tray.put("a.csv", b"2")
