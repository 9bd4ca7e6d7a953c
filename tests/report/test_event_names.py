import pytest

from batch.report.event_names import event_name


@pytest.mark.parametrize(
    ("name", "file", "shown"),
    [
        ("pairings", "events/Ladder/pairings.csv", "Ladder"),
        ("Runde 3, B", "events/Pokal/2026-03/Runde 3.xlsx#B", "Pokal, B"),
        ("2026-03-14", "events/Blitz/2026-03-14.csv", "Blitz, 2026-03-14"),
        ("pairings", "events/2026-03/pairings.csv", "pairings"),
        ("spring-swiss", "events/Juniors/spring-swiss.csv", "spring-swiss"),
        ("Spring Open", "events/Juniors/results.csv", "Spring Open"),
    ],
)
def test_a_file_that_says_nothing_takes_its_folders_name(name, file, shown):
    assert event_name(name, file).text == shown
