import pytest

from batch.readers.options import Hints


@pytest.mark.parametrize(
    "options",
    [
        {"sheet": ("Open",), "column": ("Rating=DWZ", "club=none")},
        {"sheets": ["Open"], "columns": {"rating": "DWZ", "club": None}},
        {"sheet": "Open", "columns": {"rating": "DWZ", "club": "off"}, "rules": "fide"},
    ],
)
def test_commands_calls_and_settings_give_the_same_hints(options):
    hints = Hints.from_options(options | {"encoding": "cp1250", "layout": "grid", "date_order": "mdy"})
    assert hints == Hints("cp1250", ("Open",), "grid", "mdy", (("rating", "DWZ"), ("club", "")))
