import pytest

from batch.model.names import fold
from batch.model.placeholders import is_nobody


@pytest.mark.parametrize(
    "text",
    "BYE|Bye (1 pt)|Half-point bye|pairing allocated bye|Won by default|Default A|No show 2|Did not play|N.N."
    "|Unknown player|???|spielfrei 1|nicht besetzt|kampflos gewonnen|Afwezig met bericht|Vrije ronde"
    "|Absent excusé|Sans adversaire|No se presentó|Sin oponente|Falta de comparência|Ninguém".split("|"),
)
def test_a_placeholder_is_nobody(text):
    assert is_nobody(fold(text))


@pytest.mark.parametrize(
    "name",
    ["Anna Bye", "A. Bye", "Bye, A.", "de Bye", "Nan No", "Tom Walker", "Ann", "Gary Player", "Jo White"],
)
def test_a_name_that_holds_such_a_word_is_somebody(name):
    assert not is_nobody(fold(name))
