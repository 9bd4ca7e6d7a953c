import pytest

from batch.identity import likeness
from batch.identity.likeness import close_names, could_be


def are_close(new, *known):
    return bool(close_names([*known, new], len(known)))


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("Ames", "Jo Ames"),
        ("Jo", "Jo Ames"),
        ("Mr Ames", "Jo Ames"),
        ("J. M. Ames", "Ames, Jo"),
        ("Jo Ames (1900)", "Jo Ames"),
        ("Jo Ames (1900)", "Jo Ames (1910)"),
        ("Rob Smith", "Robert Smith"),
        ("Bob Smith", "Smith, Robert"),
        ("R. Smyth", "Robert Smith"),
        ("J McDonald", "John MacDonald"),
        ("Alex Petroff", "Alexander Petrov"),
        ("Geoff Reed", "Geoffrey Reid"),
        ("García López", "García López, María José"),
        ("María García", "García López, María José"),
    ],
)
def test_a_shorter_form_is_close(new, known):
    assert are_close(new, known)


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("Al Ames", "Jo Ames"),
        ("A. Ames", "Jo Ames"),
        ("Jo Smith", "Jo Ames"),
        ("Player 11", "Player 12"),
        ("Bill Smith", "Robert Smith"),
        ("C. Smith", "Karen Smith"),
        ("Bob Stone", "Robert Smith"),
    ],
)
def test_relatives_and_numbered_players_are_not(new, known):
    assert not are_close(new, known)


@pytest.mark.parametrize(("letters", "is_close"), [(24, True), (23, False)])
def test_seven_letters_in_eight_must_agree(letters, is_close):
    """Three slips leave 21 of 24 letters, and 20 of 23."""
    name = "abcdefghijklmnopqrstuvwxy"[:letters]
    assert are_close("gjm" + name[3:], name) == is_close


@pytest.mark.parametrize(("letters", "is_alike"), [(28, True), (27, False)])
def test_beside_an_id_three_letters_in_four_of_a_word_must_agree(letters, is_alike):
    word = "abcdefghijklmnopqrstuvwxyabc"[:letters]
    assert could_be(f"Jo zzzzzzz{word[7:]}", f"Jo {word}") == is_alike


@pytest.mark.parametrize(("relatives", "is_close"), [(5, True), (6, False)])
def test_a_surname_that_more_than_five_have_points_to_nobody(relatives, is_close):
    first_names = ["Anna", "Boris", "Cyril", "Edith", "Fatima", "Gustav"]
    assert are_close("Li", *(f"{name} Li" for name in first_names[:relatives])) == is_close


@pytest.mark.parametrize(
    ("name", "is_close"), [("Ana Bel Cid Dorothea", True), ("Ana Bel Cid Eva Dorothea", False)]
)
def test_in_a_long_list_initials_are_tried_in_names_of_up_to_four_words(monkeypatch, name, is_close):
    monkeypatch.setattr(likeness, "ALL_PAIRS", 0)
    assert are_close(name.replace("Dorothea", "D."), name) == is_close


@pytest.mark.parametrize(("between", "is_close"), [(3, True), (4, False)])
def test_in_a_long_list_a_name_is_compared_with_four_neighbours(monkeypatch, between, is_close):
    monkeypatch.setattr(likeness, "ALL_PAIRS", 0)
    others = [f"m{letter * 20}m" for letter in "wxyz"[:between]]
    assert are_close("zbcdefghijklmnopqrstuz", "abcdefghijklmnopqrstua", *others) == is_close


@pytest.mark.parametrize(("known", "is_close"), [(19_000, True), (19_001, False)])
def test_up_to_twenty_million_pairs_are_all_compared(known, is_close):
    """A thousand newcomers are compared with each other too."""
    names = ["Robert Smith", *["X"] * (known - 1), "Rob Smith", *[""] * 999]
    assert ((known, 0) in close_names(names, known)) == is_close


@pytest.mark.parametrize(
    ("new", "known", "is_close"),
    [
        ("Hal Merryweather", "Meriwether, Hal", True),
        ("Stefan Filips", "Stephan Phillips", True),
        ("Mara Lindgram", "Mara Lindgren", True),
        ("Mira Lindgram", "Mara Lindgren", False),
        ("Jo Aims", "Jo Ames", True),
        ("Jo Aird", "Jo Ames", False),
        ("Tim Lindgren", "Tom Lindgren", True),
        ("Ted Lindgren", "Tom Lindgren", False),
    ],
)
def test_two_slips_are_close_if_their_words_have_room_for_them(new, known, is_close):
    assert are_close(new, known) == is_close


@pytest.mark.parametrize(
    ("new", "known"),
    [("Prof. Dr. med. Jo Ames", "Ames, Jo"), ("WFM Jo Ames", "Jo Ames"), ("Jo Oeoe", "Jo Öö")],
)
def test_a_title_or_a_spelt_out_accent_hides_no_member_among_many_like_names(new, known):
    others = [f"{word} Ames" for word in "Al Di Ed Flo Gus Hal".split()] + [
        f"Jo {word}" for word in "Bose Cole Dunn Eze Fox Gray".split()
    ]
    assert (13, 12) in close_names([*others, known, new], 13)


@pytest.mark.parametrize("pattern", ["Player {}", "user{}", ""])
def test_a_series_of_names_is_not_looked_at_pair_by_pair(monkeypatch, pattern):
    looked_at = []
    monkeypatch.setattr(likeness, "_differ_by_number", lambda *keys: looked_at.append(keys))
    names = ["Robert Smith", *map(pattern.format, range(1000, 1600)), "Robret Smith"]
    assert close_names(names, 0) == [(601, 0)]
    assert len(looked_at) == 1


def test_wim_is_a_first_name_and_may_be_a_title():
    assert close_names(["Kees Smit", "Wim Smit"], 1) == []
    assert close_names(["Jo Ames", "WIM Jo Ames"], 1) == [(1, 0)]


def test_the_points_of_the_day_do_not_make_another_player():
    assert close_names(["Jo Ames (1.0 pts)", "Jo Ames (2.5 pts)"], 1) == [(1, 0)]
