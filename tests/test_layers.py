import re
import subprocess
import sys

import pytest

STAGES = ["rules", "engine", "readers", "identity", "checks", "views", "writers", "book", "cli"]


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_no_stage_imports_a_later_one(root, stage):
    source = "".join(path.read_text("utf-8") for path in (root / "batch" / stage).rglob("*.py"))
    imported = set(re.findall(r"(?:from|import) batch\.(\w+)", source))
    assert imported
    assert imported.isdisjoint(STAGES[STAGES.index(stage) + 1 :])


def test_help_loads_no_numpy():
    program = "import sys, batch.cli; batch.cli.cli(['--help'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "Usage:" in done.stdout
    assert "numpy" not in done.stdout.split()
