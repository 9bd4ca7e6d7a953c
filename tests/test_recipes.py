"""The recipes in docs/architecture.md, followed on a copy of the package and run from end to end."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.book.club import read_csv

STEP = re.compile(
    r"^# (batch/\S+?)(?:, (?:at the end of (\w+)|(among the imports)))?\n(.*?)(?=^# batch/|^```)", re.M | re.S
)
RUN_ALL = """
import shlex, sys
from batch.cli import cli
for command in sys.argv[1:]:
    cli(shlex.split(command), standalone_mode=False)
"""


def follow(path, table, is_import, code):
    text = path.read_text("utf-8") if table or is_import else ""
    at = 0
    if table:
        at = re.search(rf"^{table}\b.*?^(?=[)\]}}]$)", text, re.M | re.S).end()
    elif is_import:
        at = text.index("from batch")
    path.write_text(text[:at] + code + text[at:], "utf-8")


@pytest.fixture(scope="module")
def changed_package(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    shutil.copytree(root / "batch", folder / "batch")
    steps = STEP.findall((root / "docs/architecture.md").read_text("utf-8"))
    assert len(steps) == 9
    for name, *step in steps:
        follow(folder / name, *step)
    return folder


def test_a_system_with_a_stored_column_a_layout_and_an_output(changed_package, elobatch, write):
    write("list.csv", "name,rating,scalps", "Ames,1200,4", "Bose,1100,")
    write("club/events/2026-01-10.txt", "Ames > Bose", "Cruz > Bose")
    write("club/events/2026-02-10.txt", "Ames > Cruz")
    commands = [
        "rate club/events --period 2026-01 --rules tally --ratings list.csv --write xlsx,md --out one",
        "rate club/events --period 2026-02 --rules tally --ratings one/ratings.xlsx --write csv --out two",
        "book init club --rules tally --ratings list.csv",
        "book set club Cruz scalps=7 --period 2026-02",
        "book publish club 2026-02 --through",
        "book run club",
    ]
    environment = os.environ | {"PYTHONPATH": str(changed_package)}
    subprocess.run([sys.executable, "-c", RUN_ALL, *commands], env=environment, check=True)

    def figures(folder):
        return [(row["name"], row["rating"], row["scalps"]) for row in read_csv(f"{folder}/ratings.csv")]

    assert Path("one/ratings.md").read_bytes() == b"- Ames: 1210\n- Bose: 1100\n- Cruz: 1010\n"
    assert figures("two") == [("Ames", "1220", "6"), ("Bose", "1100", "0"), ("Cruz", "1010", "1")]
    assert figures("club/published/2026-02") == [*figures("two")[:2], ("Cruz", "1010", "7")]
    assert Path("club/published/2026-02/ratings.md").read_bytes().startswith(b"- Ames: 1220\n")
