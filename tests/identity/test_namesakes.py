import pytest

import batch
from tests.answering import answered, asked
from tests.identity.people import against_bose, listed, warnings


def two_sections(write, column, first, second, days=("2026-03-14", "2026-03-14")):
    lines = []
    for title, day, value, other in zip(
        ("Open", "Minor"), days, (first, second), ("Jo Ames", "Al Bose"), strict=True
    ):
        lines += [
            title,
            f"Date: {day}",
            f"No,Name,{column},R1",
            f"1,Sam Lee,{value},W2",
            f"2,{other},,L1",
            "",
        ]
    return write("congress.csv", *lines)


def people_called_lee(*arguments):
    """How many there may be. Two take a question, whose other answer makes them one."""
    if not asked(*arguments):
        return batch.rate(*arguments).ratings.name.tolist().count("Sam Lee")
    assert answered("namesake", "same", *arguments).ratings.name.tolist().count("Sam Lee") == 1
    return answered("namesake", "different", *arguments).ratings.name.tolist().count("Sam Lee")


@pytest.mark.parametrize(
    ("column", "first", "second", "people"),
    [("Rtg", 1900, 1501, 1), ("Rtg", 1900, 1500, 2), ("Born", 1990, 1991, 1), ("Born", 1990, 1992, 2)],
)
def test_400_points_or_two_years_apart_may_be_two_people(write, column, first, second, people):
    event = two_sections(write, column, first, second)
    assert people_called_lee(event) == people
    assert warnings(event) == (["namesake"] if people == 2 else [])


@pytest.mark.parametrize(("day", "people"), [("2026-03-15", 2), ("2026-11-14", 1)])
def test_a_weekend_is_one_occasion_but_a_junior_may_grow_in_a_season(write, day, people):
    assert people_called_lee(two_sections(write, "Rtg", 900, 1400, ("2026-03-14", day))) == people


def test_the_listed_one_is_the_one_with_the_nearer_rating(write):
    changes = answered(
        "namesake", "different", two_sections(write, "Rtg", 900, 2100), listed({"Sam Lee": 2080})
    ).changes
    assert changes.query("name == 'Sam Lee'").old_rating.tolist() == [2080, 900]


@pytest.mark.parametrize(
    ("teams", "code", "people"),
    [
        (("Oakfield A", "Oakfield B"), "", 1),
        (("SC Turm 1", "SC Turm II"), "", 1),
        (("Oakfield Knights", "Oakfield Rooks"), "", 1),
        (("Oakfield", "Elm Park"), "123456A ", 1),
        (("Oakfield", "Elm Park"), "", 2),
    ],
)
def test_one_name_in_two_teams(write, teams, code, people):
    rows = [
        f"{code}Sam Lee,{team},{other},Hill,1-0"
        for team, other in zip(teams, ("Jo Ames", "Al Bose"), strict=True)
    ]
    assert people_called_lee(write("e.csv", "white,white team,black,black team,result", *rows)) == people


def printed_at(rating):
    return against_bose("Jo Ames").assign(**{"white rating": rating})


@pytest.mark.parametrize(("reply", "opens_on"), [("same", 1900), ("different", 1500)])
def test_a_listed_name_with_a_rating_400_points_away(reply, opens_on):
    assert not asked(printed_at(1501), listed())
    changes = answered("ratings-apart", reply, printed_at(1500), listed()).changes
    assert changes.set_index("name").old_rating["Jo Ames"] == opens_on


def test_an_event_that_prints_all_its_ratings_on_another_scale_raises_no_question(write):
    rows = "1,Jo Ames,1400,2w1", "2,Al Bose,1310,1b0", "3,Di Cole,1190,4w1", "4,Ed Dunn,1100,3b0"
    assert len(batch.rate(write("e.csv", "No,Name,Rtg,R1", *rows), listed()).ratings) == 4


@pytest.mark.parametrize(("year", "people"), [(1961, 1), (1962, 2)])
def test_a_listed_name_with_another_year_of_birth(write, year, people):
    event = write("e.csv", "No,Name,Born,R1", f"1,Sam Lee,{year},2w1", "2,Al Bose,1970,1b0")
    assert people_called_lee(event, listed({"Sam Lee": 1900}).assign(birth_year=1960)) == people
