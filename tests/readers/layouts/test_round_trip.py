"""A random tournament, written in every layout, reads back as the same games."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers import documents
from tests.readers import tournaments as layouts
from tests.readers.reading import Read
from tests.readers.workbooks import SAVERS

SEEDS = st.integers(0, 10**6).map(Random)
SWISSES = st.builds(layouts.swiss, SEEDS, st.integers(4, 16), st.integers(2, 11))
GRIDS = st.builds(layouts.all_play_all, SEEDS, st.integers(3, 14), st.integers(1, 3))
TABLES = [layout for layout in layouts.CROSSTABLES + layouts.LISTS if layout is not layouts.grid]
NO_COLOURS = (layouts.us_cells, layouts.swiss_perfect, layouts.wintd, layouts.grid)
NO_COLOURS += (layouts.wintd_from_a_pdf, layouts.us_chess_rows)
NO_ROUNDS = (documents.ecf_cards, layouts.headerless, layouts.grid)


def check(read, event, layout):
    def stated(number, white, black, score):
        if layout in NO_COLOURS and black < white:
            white, black, score = black, white, 1 - score
        return 0 if layout in NO_ROUNDS else number, white, black, score

    names = [player.name for player in event.players]
    played = [game for game in event.games if not game.forfeit]
    assert read.doubts == [] or (layout is layouts.headerless and read.doubts == [("columns", "")])
    assert Counter(stated(n, *game) for n, game in zip(read.rounds, read.played, strict=True)) == Counter(
        stated(game.round, names[game.white], names[game.black], game.score) for game in played
    )
    assert [status for status, _, _ in read.unrated].count("forfeit") == len(event.games) - len(played)
    if layout is not layouts.headerless:
        active = {event.players[at] for game in played for at in (game.white, game.black)}
        if layout is documents.typed_lines:
            active = {player for player in active if player.rating}
        assert active <= set(read.ratings.items()) <= set(event.players)


@pytest.mark.parametrize("layout", TABLES)
@given(SWISSES, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_delimited_text(layout, event, separator, encoding, windows):
    text = layouts.as_csv(layout(event), separator).replace("\n", "\r\n" if windows else "\n")
    check(Read(text.encode(encoding)), event, layout)


@pytest.mark.parametrize("kind", SAVERS)
@pytest.mark.parametrize("layout", TABLES)
@settings(max_examples=4)
@given(SWISSES)
def test_workbooks(layout, kind, event):
    check(Read(SAVERS[kind]({"Sheet1": layout(event)})), event, layout)


@pytest.mark.parametrize("layout", layouts.TEXTS)
@given(SWISSES)
def test_pairing_programs(layout, event):
    check(Read(layout(event)), event, layout)


@pytest.mark.parametrize("layout", documents.DOCUMENTS)
@given(SWISSES, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n"]))
def test_documents(layout, event, encoding, line_end):
    check(Read(layout(event).replace("\n", line_end).encode(encoding)), event, layout)


@given(GRIDS, st.sampled_from(["csv", *SAVERS]))
def test_grids(event, kind):
    rows = layouts.grid(event)
    check(Read(layouts.as_csv(rows) if kind == "csv" else SAVERS[kind]({"A": rows})), event, layouts.grid)


@given(GRIDS, GRIDS)
def test_grids_under_one_header(first, second):
    larger, smaller = sorted(map(layouts.grid, (first, second)), key=len, reverse=True)
    read = Read(layouts.as_csv(larger + smaller[1:]))
    stated = [
        (event.players[game.white].name, event.players[game.black].name, game.score)
        for event in (first, second)
        for game in event.games
    ]
    assert (Counter(read.played), len(read.events), read.doubts) == (Counter(stated), 2, [])
