"""Which rows of a list are games, and what its captions say about the rows under them."""

import re

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted
from batch.model.names import clean
from batch.model.results import GAME_RESULT, parse_result
from batch.readers.asking import file_date, row_facts, unread
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.captions import date_in, date_near, round_in, whether_dates_stand_under
from batch.readers.layouts.game_list.header import player_columns
from batch.readers.options import Hints
from batch.readers.parsing.dates import parse_date
from batch.readers.parsing.headers import Header, cell_at, filled, header_key, is_total

#: "Standings after round 3" and "Ames has a bye in round 3" do not head that round.
_OF_ANOTHER_ROUND = re.compile(r"\D*\b(?:after|nach|na|après|tras|após|bye|postponed|next)\b", re.IGNORECASE)
#: A second header may have these in place of the first one's. White and Black may be names.
_HEADS_OF_SIDES = frozenset("winner loser player opponent home away player1 player2".split())
_CLAUSE = re.compile(r"[a-z]+ [a-z]+ .*[0-9].*")
_MOST_CELLS_OF_A_CAPTION = 3
#: A line with this many characters besides its date is about something else.
_LONGEST_BESIDE_A_DATE = 15
#: A section's name stands at most this many rows above its header.
_ROWS_ABOVE_A_HEADER = 3
_SHORTEST_PROSE = 61


class GameRows:
    """Sorts a list's rows from the top down. Only those that lack a player or a result get a close look."""

    def __init__(self, header: Header, hints: Hints) -> None:
        self.header = header
        self.sheet = header.sheet
        self.players = list(player_columns(header).values())
        self.result = header.get("result")
        used = [column for role, columns in header.roles.items() if role != "remark" for column in columns]
        self.titles = {column: header_key(header.title(column)) for column in used}
        self.findings: list[Finding] = []
        # Each of these is by the row from which it holds.
        self.rounds: dict[int, str] = {}
        self.dates: dict[int, str] = {}
        self.sections: dict[int, str] = {}
        #: The dates in longer lines, by the words beside them.
        self.long_dates: dict[str, dict[int, str]] = {}
        #: The rows that stand alone. One that a header follows names a section.
        self.lone_rows: dict[int, str] = {}

        for row, cells in enumerate(map(filled, header.above)):
            text = clean(" ".join(cells))
            if 0 < len(cells) <= _MOST_CELLS_OF_A_CAPTION and not self._take_caption(row, text):
                self.sections[row] = text
        is_game = ~self._is_odd()
        for index in np.flatnonzero(~is_game).tolist():
            is_game[index] = self._is_game(index + header.row + 1)
        self.games = np.flatnonzero(is_game) + header.row + 1
        for row, text in list(self.lone_rows.items())[:MOST_OF_A_KIND]:
            message = f"{quoted(text)} is not a game."
            self.findings.append(note("row-passed-over", self.sheet.place(row), message))
        self._settle_captions(hints)

    def _is_odd(self) -> Array:
        below = slice(self.header.row + 1, None)
        first, second = (self.sheet.column(column, below) for column in self.players)
        is_odd: Array = ~(first.map(str.strip, bool) & second.map(str.strip, bool))
        if self.result is None:
            heads = _HEADS_OF_SIDES | {self.header.title(self.players[0]).lower().replace(" ", "")}
            is_odd |= first.map(lambda text: text.lower().replace(" ", "") in heads, bool)
        else:
            results = self.sheet.column(self.result, below)
            is_odd |= results.map(lambda text: not text.strip() or not parse_result(text), bool)
        return is_odd

    def _is_game(self, row: int) -> bool:
        cells = self.sheet.row(row)
        texts = filled(cells)
        if not texts:
            return False
        text = clean(" ".join(texts[:8]))
        names = [clean(cell_at(cells, column)) for column in self.players]
        if is_total(texts[0]) and not all(re.search(r"[^\W\d]", name) for name in names):
            return False
        if GAME_RESULT.fullmatch(clean(cell_at(cells, self.result))):
            return True
        lacks_a_player = not all(names) or round_in(" ".join(names)) or any(map(date_in, names))
        if lacks_a_player and len(texts) <= _MOST_CELLS_OF_A_CAPTION and self._take_caption(row, text):
            return False
        if all(cell[0] in "([" for cell in texts) or self._take_header(row, cells):
            return False
        ends_early = self.result is not None and len(cells) <= self.result
        is_prose = not all(names) and len(text) >= _SHORTEST_PROSE and ends_early
        # Such as "Absent: | Eze" and "Final | to be played by 3 May".
        is_remark = len(texts) == 2 and (texts[0].endswith(":") or _CLAUSE.fullmatch(texts[1]))
        if len(texts) > 1 and not is_prose and not is_remark:
            return any(names)
        if not GAME_RESULT.search(text):
            self.lone_rows[row] = text
        elif len(self.findings) < MOST_OF_A_KIND:
            message = f"{quoted(text)} looks like a game, but its players and result are out of place."
            self.findings.append(unread(self.sheet.place(row), message, row_facts(self.sheet, row - 1, row)))
        return False

    def _take_caption(self, row: int, text: str) -> bool:
        """Keep the round or the date that the row gives, and say whether it gives one."""
        if (number := round_in(text)) and not _OF_ANOTHER_ROUND.match(text):
            self.rounds[row] = number
        # A date with no year must be in one cell, since "4, Jan Novak" is a board and its player.
        is_one_cell = sum(map(bool, self.sheet.row(row))) == 1
        earlier = next(reversed(self.dates.values()), file_date(self.sheet.source))
        date = date_near(text, earlier if is_one_cell else "")
        # The year is taken from the file's name only if the first games then come before that date.
        if not self.dates and date != date_in(text) and (parse_date(date) or 0) > (parse_date(earlier) or 0):
            date = ""
        if date:
            if row in self.rounds or len(text) - len(date) <= _LONGEST_BESIDE_A_DATE:
                self.dates[row] = date
            else:
                self.long_dates.setdefault(re.sub(r"[\W\d]", "", text.replace(date, "")), {})[row] = date
        return row in self.rounds or row in self.dates

    def _take_header(self, row: int, cells: list[str]) -> bool:
        """Whether the row is a further header. Its section's name is then kept."""
        keys = {column: header_key(cell_at(cells, column)) for column in self.titles}
        known = _HEADS_OF_SIDES | set(self.titles.values()) - {""}
        # With no word for the result, Mr Black has yet to play Ms White.
        is_unplayed = self.result is not None and self.titles[self.result] and not keys[self.result]
        if is_unplayed or not known.issuperset(keys[column] for column in self.players):
            return False
        if keys != self.titles:
            message = "A second header has its columns in another order."
            remedy = "Put the second table on a sheet of its own."
            self.findings.append(error("ambiguous-column", self.sheet.place(row), message, remedy))
        if self.lone_rows and row - next(reversed(self.lone_rows)) <= _ROWS_ABOVE_A_HEADER:
            _, self.sections[row] = self.lone_rows.popitem()
        return True

    def _settle_captions(self, hints: Hints) -> None:
        for alike in self.long_dates.values():
            # Words that head the first games, and come again with other dates, are a caption's.
            if len(set(alike.values())) > 1 and not (self.games < min(alike)).any():
                self.dates = dict(sorted((self.dates | alike).items()))
        # A title above the header is the whole list's, unless others of its kind follow among the games.
        for captions in (self.dates, self.sections):
            if not any(row > self.header.row or row in self.rounds for row in captions):
                captions.clear()
        alone = [row for row in self.dates if row not in self.rounds]
        if not alone:
            # A round's date is not the next round's.
            self.dates = dict.fromkeys(self.rounds, "") | self.dates
            return
        file_rows = self.sheet.file_rows(np.array(alone)).tolist()
        dates = dict(zip(file_rows, (self.dates[row] for row in alone), strict=True))
        games = self.sheet.file_rows(self.games).tolist()
        facts = row_facts(self.sheet, *self.games[:1].tolist())
        if asked := whether_dates_stand_under(self.sheet.source, dates, games, facts, hints):
            self.findings.append(asked)
            row_above = dict(zip(alone, [-1, *alone], strict=False))
            self.dates = dict(sorted((row_above.get(row, row), date) for row, date in self.dates.items()))


def captioned(captions: dict[int, str], rows: Array) -> CodedColumn | None:
    """For each of these rows, the last of the captions above it."""
    if not any(captions.values()):
        return None
    captions_above = np.searchsorted(list(captions), rows).astype(np.int32)
    return CodedColumn(captions_above, ["", *captions.values()]).take(slice(None))
