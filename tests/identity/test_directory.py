from hypothesis import given
from hypothesis import strategies as st

from batch.identity.directory import Directory
from batch.model.arrays import objects
from batch.model.rating_list import Identities

NAMES = ["Jo Ames", "Al Bose", "Di Cole"]


@given(lists=st.lists(st.lists(st.sampled_from([*NAMES, ""]), max_size=4), max_size=6))
def test_a_list_is_looked_up_alike_whatever_was_indexed_and_added_before_it(lists):
    for names in lists:
        people = Identities.blank(len(names))
        people.name = objects(names)
        directory = Directory(people)
        for name in NAMES:
            assert directory.named(name) == [row for row, listed in enumerate(names) if listed == name]
        directory.add("Jo Ames")
