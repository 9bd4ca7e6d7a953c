import pytest

from batch.identity.lookup import find_player
from batch.model.arrays import objects
from batch.model.findings import InputError
from batch.model.rating_list import Identities


def refusal(names, text):
    people = Identities.blank(len(names))
    people.name = objects(names)
    with pytest.raises(InputError) as refused:
        find_player(people, text)
    return str(refused.value)


def test_three_names_are_suggested():
    assert refusal([f"Lindgren {letter}" for letter in "ABCD"], "Lindgrem").count("Lindgren") == 3


@pytest.mark.parametrize(("letters", "is_suggested"), [(20, True), (23, False)])
def test_a_name_is_suggested_if_seven_letters_in_ten_agree(letters, is_suggested):
    """14 of 20 letters agree, and 16 of 23, which is 69.6 in a hundred."""
    name = "abcdefghijklmnopqrstuvw"[:letters]
    slips = letters // 3
    assert ("Did you mean" in refusal([name], "z" * slips + name[slips:])) == is_suggested


def test_eight_of_those_who_fit_are_named():
    assert refusal([f"Lee {letter}" for letter in "ABCDEFGHI"], "Lee").count("Lee ") == 1 + 8
