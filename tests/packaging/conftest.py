from importlib import import_module

import pytest


@pytest.fixture
def script(root, monkeypatch):
    """Import one of the scripts in packaging/, which is no package: a library has that name."""
    monkeypatch.syspath_prepend(root / "packaging")
    return import_module
