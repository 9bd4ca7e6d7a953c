"""The walk in docs/book.md prints what it shows."""

import re
import shlex
import shutil


def test_the_walk_through_the_sample_club(root, elobatch, write):
    shutil.copytree(root / "sample_data", "club", ignore=shutil.ignore_patterns("reports", "published"))
    blocks = re.findall(r"```(console|csv)\n(.*?)```", (root / "docs/book.md").read_text("utf-8"), re.DOTALL)
    assert len(blocks) >= 8
    for kind, text in blocks:
        if kind == "csv":
            write("club/events/2026-02/challenge.csv", text)
        for command, *shown in map(str.splitlines, text.split("$ elobatch ")[1:]):
            done = elobatch(*shlex.split(command), status=int("question [" in "".join(shown)))
            printed = (done.out + done.err).replace("\\", "/")
            assert [line for line in shown if line != "..." and line not in printed] == []
