import math

import pytest

from tests.readers.reading import Read


def places(title, *cells):
    games = ("Ames;2w1;NOR", "Bose;1b0;", "Cole;4w1;", "Dunn;3b0;")
    read = Read(f"{title};Name;1.Rd;FED", *map(";".join, zip(cells, games, strict=True)))
    assert len(read.played) == 2 and read.entries.federation[0] == "NOR"
    return read.entries.place.tolist()


@pytest.mark.parametrize(
    "cells", [("1", "2", "", "4"), ("1.", "2-3", "2-3", "4."), ("1st", "=2", "=2", "4th")]
)
def test_shared_places_as_people_write_them(cells):
    assert places("Rk.", *cells) == [1, 2, 2, 4]


@pytest.mark.parametrize("title", ["No", "SNo.", "#", ""])
def test_a_start_number_is_no_place(title):
    assert all(map(math.isnan, places(title, "1", "2", "3", "4")))
