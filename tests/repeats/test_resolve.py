"""An exact copy counts once. Other files that share games are a question, and each answer is a reading."""

import pytest

import batch
from tests.repeats.games import ALL_PLAY_ALL, HEADER, corrected, draws, games_by_answer

EIGHT = ALL_PLAY_ALL[:8]
EITHER = {"replaces": 8, "is-replaced": 8, "another": 16}


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("copy-2026-03-01.csv", EIGHT, {None: 8}),
        ("other-order-2026-03-01.csv", EIGHT[::-1], {None: 8}),
        ("other-games-2026-03-01.csv", ALL_PLAY_ALL[8:], {None: 21}),
        ("undated.csv", EIGHT, EITHER),
        ("month-2026-03.csv", EIGHT, EITHER),
        ("half-2026-03-01.csv", EIGHT[:4], {"continues": 8, "is-replaced": 4, "another": 12}),
        ("fix-2026-03-01.csv", ["Ames,Bose,1-0", *EIGHT[1:]], EITHER),
    ],
)
def test_the_same_games_in_two_files(write, name, rows, expected):
    first = write("open-2026-03-01.csv", HEADER, *EIGHT)
    assert games_by_answer([first, write(name, HEADER, *rows)]) == expected


def test_dated_lists_that_overlap(write):
    rows = [f"2026-03-{day:02},{row}" for day, row in enumerate(ALL_PLAY_ALL, 1)]
    first = write("a.csv", f"date,{HEADER}", *rows[:12])
    for start, expected in ((8, {"continues": 21, "another": 25}), (11, {"continues": 21, "another": 22})):
        assert games_by_answer([first, write("b.csv", f"date,{HEADER}", *rows[start:])]) == expected
    assert games_by_answer([first, write("b.csv", f"date,{HEADER}", *rows[12:])]) == {None: 21}


def test_a_play_off_may_go_as_the_game_did(write):
    event = write("open-2026-03-01.csv", HEADER, "Ames,Bose,1-0", "Cruz,Dunn,1-0")
    play_off = write("play-off-2026-03-01.csv", HEADER, "Bose,Ames,0-1")
    assert games_by_answer([event, play_off])["another"] == 3


def test_events_of_two_speeds_are_two_events(write):
    paths = [
        write(f"{speed} 2026-03-01.csv", f"Spring {speed}", HEADER, *EIGHT) for speed in ("Rapid", "Blitz")
    ]
    assert games_by_answer(paths) == {None: 16}


def test_copies_under_two_titles_are_a_question(write):
    paths = [write(f"{title} 2026-03-01.csv", title, HEADER, *EIGHT) for title in ("Open", "Junior Cup")]
    assert games_by_answer(paths)["another"] == 16


def disagreeing(write, one, other):
    """Two files, of which the second has a win for Ames in place of a draw, and the question about them."""
    paths = [
        write(f"{one} 2026-03-01.csv", HEADER, *draws(6)),
        write(f"{other} 2026-03-01.csv", HEADER, *corrected(draws(6), 1)),
    ]
    with pytest.raises(batch.InputError) as refused:
        batch.rate(paths, guess=True)
    return paths, refused.value.findings[0]


@pytest.mark.parametrize(("right", "score"), [("a", 3), ("b", 3.5)])
def test_each_of_two_files_that_disagree_can_be_the_right_one(write, right, score):
    paths, asked = disagreeing(write, "a", "b")
    (key,) = (answer.key for answer in asked.answers if f"{right} 2026-03-01.csv replaces" in answer.label)
    assert batch.rate(paths, answers={asked.id: key}).changes.set_index("name")["score"]["Ames"] == score


def test_the_question_keeps_its_id_when_the_files_are_renamed(write):
    assert disagreeing(write, "a", "b")[1].id == disagreeing(write, "z", "c")[1].id


@pytest.mark.parametrize(
    ("rows", "expected"),
    [(EIGHT[:2], {None: 2}), (EIGHT[1::-1], {"replaces": 2, "is-replaced": 2, "another": 4})],
    ids=["row for row", "in another order"],
)
def test_undated_evenings_that_go_alike_are_no_exact_copies(write, rows, expected):
    paths = [write("first.csv", HEADER, *EIGHT[:2]), write("second.csv", HEADER, *rows)]
    assert games_by_answer(paths) == expected


def test_the_question_counts_the_changes_that_it_does_not_show(write):
    rows = draws(20)
    paths = write("a 2026-03-01.csv", HEADER, *rows), write("b 2026-03-01.csv", HEADER, *corrected(rows, 8))
    assert "and 5 more" in batch.check(paths).message[0]
