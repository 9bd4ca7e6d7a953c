import pytest

from batch.desk.wording import without_flags


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Pass --date, or rename it.", "Choose “Date”, or rename it."),
        ("Pass --date-order dmy.", "Choose “The day comes first”."),
        ('If it is, pass --column "rating=Old Elo".', "If it is, choose “Column Old Elo holds the rating”."),
        ("If not, --column rating=none.", "If not, “No column holds the rating”."),
        ("Correct it, or pass --skip-invalid.", "Correct it."),
        ("Ames--bose is new.", "Ames--bose is new."),
    ],
)
def test_options_are_named_as_the_desk_names_them(text, shown):
    assert without_flags(text) == shown
