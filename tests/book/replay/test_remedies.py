"""A book's advice follows from a finding's fields, whatever its words are."""

from pathlib import Path

import pytest

from batch.book.folder.settings import BookFolder
from batch.book.replay.remedies import Adviser
from batch.model.answers import Option
from batch.model.findings import Place, warning
from batch.model.remedies import Proposal
from batch.model.tables import Tables
from tests.book.club import codes

PLACE = Place("events/open.csv")
IN_THE_SETTINGS = 'A book takes such options under [files."open.csv"] in elobatch.toml.'


@pytest.fixture
def advised(new_club):
    book = BookFolder.open(Path(new_club().name))
    return lambda finding: Adviser(book, Tables(), []).advised([finding])[0]


@pytest.mark.parametrize(
    ("remedy", "options", "wanted"),
    [
        ("Say how.", (Option("date-order", "dmy"),), f"Say how. {IN_THE_SETTINGS}"),
        ("Say how.", (Option("skip-invalid"),), "Say how."),
        ("The cell says --column.", (), "The cell says --column."),
    ],
)
def test_only_an_option_for_reading_a_file_is_sent_to_the_settings(advised, remedy, options, wanted):
    assert advised(warning("any", PLACE, "", remedy, options=options)).advice == wanted


def test_a_close_name_gets_proposals_in_place_of_its_remedy(advised):
    finding = advised(warning("close-name", PLACE, "", "Edit the list.", players=("Ann Ame", "Ann Ames")))
    assert finding.remedy == ""
    assert finding.proposals == (
        Proposal("If they are one person", "club", "merge", player="Ann Ame", other="Ann Ames"),
        Proposal("If they are two", "club", "separate", player="Ann Ame", other="Ann Ames"),
    )


def test_a_file_with_no_games_can_be_explained_or_left_out(club):
    club.file("open.csv", "White,Black,How", "Ames,Bose,1", "Cruz,Dahl,0")
    done = club.run(status=1)
    assert codes(done) == ["no-games"]
    assert f"{IN_THE_SETTINGS} To leave it out: elobatch book void club open.csv" in done.err
