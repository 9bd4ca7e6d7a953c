"""The rows of a sheet that hold neither a game nor a player, and what they say of single games."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import quoted
from batch.model.names import clean, fold, word_key, words
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import Doubt, Tables
from batch.readers.asking import players_of, row_facts, unread, whether_to_rate
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.typed.worded import VERB
from batch.readers.parsing.headers import filled
from batch.readers.parsing.signs import PLAY_OFF, speaks_against_a_game

#: A row of more cells than this is no caption or footnote.
_MOST_CELLS_OF_A_CAPTION = 3
#: So many of the first rows are looked at, and as many of the last.
_MOST_CAPTIONS = 200


class OtherRows(NamedTuple):
    rows: Array
    #: The texts of those that are captions or footnotes.
    captions: dict[int, str]

    @classmethod
    def of(cls, sheet: Sheet, tables: Tables) -> "OtherRows":
        file_rows = sheet.file_rows(np.arange(sheet.height))
        taken = np.append(tables.games.row, tables.entries.row)
        rows = np.flatnonzero(np.bincount(taken, minlength=file_rows.max() + 1)[file_rows] == 0)
        looked_at = rows[:_MOST_CAPTIONS].tolist() + rows[_MOST_CAPTIONS:][-_MOST_CAPTIONS:].tolist()
        cells = {row: filled(sheet.row(row)) for row in looked_at}
        short = (row for row in cells if 0 < len(cells[row]) <= _MOST_CELLS_OF_A_CAPTION)
        return cls(rows, {row: clean(" ".join(cells[row])) for row in short})


def _owners(tables: Tables) -> dict[str, str]:
    """The words that are in just one player's name, each with the key of that name."""
    players = {word_key(name): set(words(name)) for name in set(tables.entries.name)}
    times = Counter(word for own in players.values() for word in own)
    return {word: key for key, own in players.items() for word in own if times[word] == 1 and len(word) > 2}


def ask_about_footnotes(sheet: Sheet, tables: Tables, others: OtherRows) -> None:
    """A line that names two of the players may speak against their game, or tell one that the table lacks."""
    telling = {
        row: text
        for row, text in others.captions.items()
        if GAME_RESULT.search(text) or VERB.search(text) or speaks_against_a_game(text)
    }
    if not telling:
        return
    owners = _owners(tables)
    keys = np.array(list(map(word_key, tables.entries.name)))
    asked_about = {finding.place for finding in tables.findings if finding.answers}
    for row, text in telling.items():
        named = {owners[word] for word in words(text) if word in owners}
        place = sheet.place(row)
        if len(named) != 2 or place in asked_about:
            continue
        have_met = np.isin(tables.games.entry, np.flatnonzero(np.isin(keys, list(named)))).all(axis=0)
        if speaks_against_a_game(text):
            for game in np.flatnonzero(have_met & (tables.games.status == Status.PLAYED)).tolist():
                white, black = players_of(tables, game)
                message = f"It says {quoted(text)}. Does the game of {white} against {black} count?"
                asked = whether_to_rate("remark", place, message, [fold(text)], is_likely=False)
                tables.doubts.append(Doubt(asked, np.array([game])))
        elif not have_met.any() or PLAY_OFF.search(text):
            message = f"{quoted(text)} looks like a game that the table lacks."
            tables.findings.append(unread(place, message, row_facts(sheet, row)))
