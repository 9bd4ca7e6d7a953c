"""The README and the manual are run, and held against the code."""

import ast
import re
import shlex
import shutil

import click
import pytest

from batch.cli import cli


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def clone(root, tmp_path, elobatch):
    ignore = shutil.ignore_patterns("reports", "published")
    shutil.copytree(root / "sample_data", tmp_path / "sample_data", ignore=ignore)
    return tmp_path


def test_the_readmes_commands_print_what_it_shows(root, clone, elobatch):
    first = blocks(root / "README.md", "sh")[0].partition("bin/elobatch ")[2]
    elobatch(*shlex.split(first))
    assert (clone / "reports/2026-01/ratings.xlsx").is_file()
    sessions = "".join(blocks(root / "README.md", "console")).split("$ elobatch ")[1:]
    assert len(sessions) >= 7
    for command, *shown in map(str.splitlines, sessions):
        printed = elobatch(*shlex.split(command)).out
        assert [line for line in shown if line != "..." and line not in printed] == []
    assert (clone / "sample_data/reports/site/index.html").is_file()


@pytest.mark.parametrize(("page", "name"), [("README.md", "Abara"), ("docs/python.md", "Bose")])
def test_the_python_examples_run(root, clone, capsys, page, name):
    exec(blocks(root / page, "python")[0], {})
    assert name in capsys.readouterr().out


def test_the_example_of_ratings_over_time_ends_in_a_plot(root, clone, capsys, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec(blocks(root / "docs/python.md", "python")[1], {})
    assert "Abara" in capsys.readouterr().out
    assert (clone / "ratings.png").read_bytes().startswith(b"\x89PNG")


def test_links_lead_to_files(root):
    pages = [root / "README.md", root / "sample_data/README.md", *(root / "docs").rglob("*.md")]
    links = [(page, to) for page in pages for to in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert len(links) > 10
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []


def test_every_finding_is_in_the_manual(root):
    calls = (
        node
        for path in (root / "batch").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and re.search(r"\b(error|question|warning|note|refusal)\)?$", ast.unparse(node.func))
    )
    codes = {call.args[0].value for call in calls if call.args and isinstance(call.args[0], ast.Constant)}
    listed = set(re.findall(r"`([a-z-]+)`", (root / "docs/findings.md").read_text("utf-8")))
    assert len(codes) > 40
    assert codes - listed == set()


def commands(group=cli):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


def test_every_command_and_option_has_help_and_is_in_the_manual(root):
    manual = "".join(page.read_text("utf-8") for page in (root / "docs").rglob("*.md"))
    for command in commands():
        assert command.help
        assert re.search(rf"[ `]{command.name}\b", manual)
        for option in (each for each in command.params if isinstance(each, click.Option)):
            assert option.help, option
            assert option.opts[0] in manual, (command.name, option.opts[0])
