import html
import re
from pathlib import Path

import pytest

from tests.readers.reading import Read

PAGE = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^\| ([^|]+) \| <pre>(.*)</pre>", PAGE, re.MULTILINE))


def test_every_example_is_found():
    assert len(EXAMPLES) == PAGE.count("<pre>") > 10


@pytest.mark.parametrize("kind", EXAMPLES)
def test_ames_beats_bose(kind):
    read = Read(*html.unescape(EXAMPLES[kind]).split("<br>"))
    assert (read.played[0], read.doubts) == (("Ames", "Bose", 1), [])
