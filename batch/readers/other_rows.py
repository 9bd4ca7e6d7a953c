"""The rows of a sheet that hold neither a game nor a player, and what they say of single games."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import count, quoted
from batch.model.names import clean, fold, word_key, words
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import Doubt, Tables
from batch.readers.asking import row_facts, unread, whether_to_rate
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.typed.line import LONGEST_LINE
from batch.readers.layouts.typed.worded import VERB
from batch.readers.parsing.headers import filled
from batch.readers.parsing.signs import PLAY_OFF, speaks_against_a_game
from batch.readers.parsing.vocabulary import VERSUS

#: A row of more cells than this is no caption or footnote.
_MOST_CELLS_OF_A_CAPTION = 3
#: So many of the first rows are looked at, and as many of the last.
_MOST_CAPTIONS = 200
_LINK = re.compile(f" (?:{VERSUS}|against|[-–]) |{VERB.pattern}|{GAME_RESULT.pattern}")
#: It tells of the standings, or of what may happen.
_NO_GAME = re.compile(r"\b(?:on|by) tie.?break|\btied with .* for |^if ", re.IGNORECASE)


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


def _tells_in_words(text: str) -> bool:
    return bool(VERB.search(text)) and not _NO_GAME.search(text)


def _owners(tables: Tables) -> dict[str, str]:
    """The words that are in just one player's name, each with the key of that name."""
    players = {word_key(name): set(words(name)) for name in set(tables.entries.name)}
    times = Counter(word for own in players.values() for word in own)
    return {word: key for key, own in players.items() for word in own if times[word] == 1 and len(word) > 2}


def _paired_in(text: str, owners: dict[str, str]) -> set[str]:
    """The two players on either side of a v, a dash, a verb or a result, if the text has such a pair."""
    for link in _LINK.finditer(text):
        sides = (text[: link.start()], text[link.end() :])
        first, second = ({owners[word] for word in words(side) if word in owners} for side in sides)
        if len(first) == len(second) == 1 and first != second:
            return first | second
    return set()


def ask_about_footnotes(sheet: Sheet, tables: Tables, others: OtherRows) -> None:
    """A line that pairs two of the players may speak against their game, or tell one that the table lacks."""
    telling = {
        row: text
        for row, text in others.captions.items()
        if len(text) <= LONGEST_LINE and _LINK.search(text)
        if GAME_RESULT.search(text) or speaks_against_a_game(text) or _tells_in_words(text)
    }
    if not telling:
        return
    owners = _owners(tables)
    keys = np.array(list(map(word_key, tables.entries.name)))
    has_unread_games = any(finding.code == "unread-games" and finding.answers for finding in tables.findings)
    is_undoubted = tables.games.status == Status.PLAYED
    for asked, rows in tables.doubts:
        is_undoubted[rows] &= asked.code not in ("remark", "set-aside")
    for row, text in telling.items():
        if not (pair := _paired_in(text, owners)):
            continue
        place = sheet.place(row)
        own = np.flatnonzero(np.isin(keys, list(pair)))
        games = np.flatnonzero(np.isin(tables.games.entry, own).all(axis=0))
        if not speaks_against_a_game(text):
            if not has_unread_games and (not len(games) or PLAY_OFF.search(text)):
                message = f"{quoted(text)} looks like a game that the table lacks."
                tables.findings.append(unread(place, message, row_facts(sheet, row)))
        elif len(games) and is_undoubted[games].all():
            message = f"It says {quoted(text)}. Rate the {count(len(games), 'game')} of these two players?"
            asked = whether_to_rate("remark", place, message, [fold(text)], is_likely=len(games) > 1)
            tables.doubts.append(Doubt(asked, games))
