"""The folders import downwards only, and the commands start without the heavy libraries."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

#: From the lowest up. A folder imports only from lower layers.
LAYERS = [
    {"model"},
    {"identity", "repeats", "rules"},
    {"readers", "engine"},
    {"checks", "decisions"},
    {"pipeline"},
    {"report"},
    {"writers"},
    {"book", "calculators"},
    {"api"},
    {"desk"},
    {"cli"},
]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}


@pytest.fixture(scope="module")
def imports(root):
    """For each of our modules, the modules that it imports anywhere in its text."""
    paths = [path for path in (root / "batch").rglob("*.py") if not path.stem.startswith("__")]
    trees = {
        ".".join(path.relative_to(root).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
        for path in paths
    }
    found = {module: set() for module in trees}
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                submodules = {f"{node.module}.{alias.name}" for alias in node.names} & trees.keys()
                found[module] |= {node.module, *submodules}
    return found


def folder(module):
    return module.split(".")[1]


def test_a_folder_imports_only_from_lower_layers(imports):
    pairs = [(module, other) for module in imports for other in imports[module] if other in imports]
    across = [(module, other) for module, other in pairs if folder(module) != folder(other)]
    assert len(across) > 100
    assert [pair for pair in across if HEIGHT[folder(pair[1])] >= HEIGHT[folder(pair[0])]] == []


def test_there_is_no_circle_of_imports(imports):
    assert set(TopologicalSorter(imports).static_order()) >= imports.keys()


def test_only_the_commands_import_click(imports):
    assert {folder(module) for module in imports if "click" in imports[module]} == {"cli"}


def test_no_text_below_the_commands_names_a_flag(root):
    """The desk and Python show the same texts, and have no flags."""
    paths = [path for path in (root / "batch").rglob("*.py") if path.parent.name != "cli"]
    texts = [
        (path.name, node.value)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(texts) > 1000
    assert [text for text in texts if re.search(r"(?<![\w!(-])--[a-z]", text[1])] == []


@pytest.mark.parametrize("command", [[], ["rate"], ["book", "run"]])
def test_help_loads_no_numpy(command):
    call = f"batch.cli.cli({[*command, '--help']}, standalone_mode=False)"
    program = f"import sys, batch.cli; {call}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "Usage:" in done.stdout
    assert "numpy" not in done.stdout.split()
