"""Reading elobatch.toml."""

import pytest

from batch.book.folder.settings import BookFolder
from batch.model.findings import InputError
from batch.readers.options import Hints


def book_with(folder, *lines):
    (folder / "elobatch.toml").write_text("\n".join(lines), "utf-8")
    return BookFolder.open(folder)


def test_keys_that_are_left_out_have_their_defaults(tmp_path):
    book = book_with(tmp_path, "k = 24")
    assert (book.rules.name, book.rules.k, book.settings.period, book.settings.id_prefix) == (
        "elo",
        24,
        "month",
        "N-",
    )
    assert not book.carries


def test_an_id_prefix_has_at_most_eight_letters(tmp_path):
    assert book_with(tmp_path, 'id_prefix = "ABCDEFGH-"').settings.id_prefix == "ABCDEFGH-"
    with pytest.raises(InputError, match="id_prefix cannot be"):
        book_with(tmp_path, 'id_prefix = "ABCDEFGHI-"')


def test_every_fault_is_named_with_its_remedy(tmp_path):
    with pytest.raises(InputError) as raised:
        book_with(tmp_path, 'perod = "year"', 'late = "cary"', "event_ratings = 1", "[files]", '"a.csv" = 3')
    assert [finding.remedy for finding in raised.value.findings] == [
        "Did you mean period?",
        "Did you mean carry?",
        "Make it true or false.",
        "Make it a table.",
    ]


def test_a_later_table_for_a_file_adds_to_an_earlier_one(tmp_path):
    book = book_with(
        tmp_path,
        '[files."*.xlsx"]',
        'date_order = "dmy"',
        'layout = ""',
        '[files."cup [A].xlsx"]',
        'sheet = [2026, "Open"]',
    )
    assert book.hints("events/cup [A].xlsx") == Hints(sheets=("2026", "Open"), date_order="dmy")
    assert book.hints("events/cup A.xlsx") == Hints(date_order="dmy")
    assert book.hints("ratings.xlsx") == Hints()
