"""Whatever the notation, a table that proves its reading is read, and no other gives games."""

from random import Random

import pytest

from tests.readers import disguises, tournaments
from tests.readers.reading import Read

SEEDS = range(30)


def read(rows, **hints):
    return Read(tournaments.as_csv(rows, ";"), **hints)


def every_reading(rows):
    """The games at once, or else under each answer about the signs."""
    first = read(rows)
    asked = [finding for finding in first.findings if finding.is_open]
    if not asked:
        return [disguises.unordered(first.played)]
    assert [finding.code for finding in asked] == ["signs"]
    answered = [read(rows, also_read=(answer.effect.value,)) for answer in asked[0].answers[:-1]]
    assert not any(each.doubts for each in answered)
    return [disguises.unordered(each.played) for each in answered]


@pytest.mark.parametrize("seed", SEEDS)
def test_rounds_that_add_up_are_read(seed):
    random = Random(seed)
    event = disguises.swiss(random)
    table = disguises.by_round(random, event, disguises.notation(random))
    assert every_reading(disguises.among_notes(random, *table)) == [disguises.games_of(event)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_grid_that_adds_up_is_read(seed):
    random = Random(seed)
    event = tournaments.all_play_all(random, random.randint(5, 12), 1)
    table = disguises.grid(random, event, disguises.notation(random))
    assert every_reading(disguises.among_notes(random, *table)) == [disguises.games_of(event)]


@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_totals_the_right_reading_is_taken_or_offered(seed):
    random = Random(seed)
    event = disguises.swiss(random)
    table = disguises.by_round(random, event, disguises.notation(random), totals=False)
    assert disguises.games_of(event) in every_reading(disguises.among_notes(random, *table))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_spoilt_cell_never_changes_a_game_in_silence(seed):
    random = Random(seed)
    event = disguises.swiss(random)
    header, rows = disguises.by_round(random, event, disguises.notation(random))
    column = random.randrange(3, len(header) - 2)
    random.choice(rows)[column] = random.choice([*(row[column] for row in rows), "", "?", "99"])
    spoilt = read([header, *rows])
    assert (
        spoilt.errors or spoilt.questions or disguises.unordered(spoilt.played) == disguises.games_of(event)
    )
    assert len(spoilt.played) >= len(event.games) - 2


@pytest.mark.parametrize("seed", SEEDS)
def test_shuffled_cells_give_no_games(seed):
    random = Random(seed)
    signs = disguises.notation(random)
    if seed % 2:
        header, rows = disguises.by_round(random, disguises.swiss(random), signs)
    else:
        header, rows = disguises.grid(random, tournaments.all_play_all(random, 8, 1), signs)
    for column in range(2, len(header)):
        for row, cell in zip(rows, random.sample([row[column] for row in rows], len(rows)), strict=True):
            row[column] = cell
    shuffled = read([header, *rows])
    assert shuffled.played == [] and shuffled.errors


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_of_chance_figures_give_no_games(seed):
    random = Random(seed)
    size = random.randint(4, 12)
    values = random.choice([[0, 1], [0, 0.5, 1], ["x", ""], range(size + 1), ["P", "A", "L"]])
    width = random.choice([size, random.randint(2, 12)])
    rows = []
    for number, name in enumerate(tournaments.LAST[:size], 1):
        cells = random.choices(values, k=width)
        rows.append([number, name, *cells, sum(cell for cell in cells if not isinstance(cell, str))])
    assert read(rows).played == []
