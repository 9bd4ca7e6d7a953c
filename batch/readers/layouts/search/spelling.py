"""A table's cells, spelt again in the usual notation once the meaning of their signs is settled."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array
from batch.model.findings import Finding, note, question, quoted
from batch.model.results import DRAW, Result, Status, points_text
from batch.readers.layouts.crosstable.cells import parse_round_cell
from batch.readers.layouts.crosstable.table import Table, Texts
from batch.readers.layouts.search.mirrors import Mirror, named_back, split_cell
from batch.readers.layouts.search.signs import Reading, Solution, Told, plain_sign
from batch.readers.options import LEFT_OUT, in_sheet
from batch.readers.parsing.values import is_error_value, parse_points

#: A question with more answers than this would help nobody.
MOST_ANSWERS = 16


def _rises(totals: Sequence[str]) -> list[str]:
    """What each round added to one player's running total."""
    rises = []
    before = 0.0
    for text in totals:
        total = parse_points(text)
        if total is not None and math.isnan(total):
            total = None
        rises.append("" if total is None else points_text(total - before))
        before = before if total is None else total
    return rises


def further_signs(table: Table) -> list[list[Sequence[str]]]:
    """What may go with each round's cells: nothing, the cells under them, or the rises in a running total."""
    under: list[Sequence[str]] = list(table.second_texts())
    beside: list[Sequence[str]] = [table.cells(max(result.span) + 1) for result in table.results]
    further: list[list[Sequence[str]]] = [[[""] * len(table.rows)] * len(under)]
    if table.is_grid:
        return further
    if any(map(any, under)):
        further += [under, _all_rises(under)]
    if len(table.results) > 1 and max(table.results[0].span) + 1 < min(table.results[1].span):
        further.append(_all_rises(beside))
    return further


def _all_rises(rounds: list[Sequence[str]]) -> list[Sequence[str]]:
    return list(zip(*map(_rises, zip(*rounds, strict=True)), strict=True))


class Signs:
    """The opponent's number and the sign in each cell, by column of results and then by player."""

    def __init__(self, table: Table, mirror: Mirror, under: list[Sequence[str]]) -> None:
        self.table = table
        self.mirror = mirror
        self.texts = table.texts
        self.numbers: list[list[int]] = []
        self.signs: list[list[str]] = []
        for result, texts, below in zip(table.results, self.texts, under, strict=True):
            numbers = [result.number] * len(texts)
            if mirror.opponent:
                # A span starts with the opponent's column.
                own, *further = map(table.cells, result.span)
                cells = [split_cell(mirror.opponent, text) for text in own]
                numbers = [number for number, _ in cells]
                texts = tuple(map(" ".join, zip((rest for _, rest in cells), *further, below, strict=True)))
            self.numbers.append(numbers)
            self.signs.append(list(map(plain_sign, texts)))

    def _replies(self) -> tuple[Array, Array, Array]:
        """For each cell: whether it has a mirror, and the column and the player of that."""
        roster = self.mirror.roster
        numbers = np.array(self.numbers)
        columns, players = np.mgrid[: len(numbers), : len(roster.rows)]
        opponents = roster.players(numbers)
        if self.mirror.opponent:
            by_position = roster._replace(rows=np.arange(len(roster.rows)))
            return named_back(by_position, numbers.T).T, columns, opponents
        own_columns = np.argsort(opponents[:, 0])[players]
        is_filled = np.array([list(map(bool, texts)) for texts in self.texts])
        return is_filled & is_filled[own_columns, opponents] & (players != opponents), own_columns, opponents

    def told(self, figures: dict[int, Array]) -> Told:
        is_mirrored, columns, opponents = self._replies()
        signs = np.array(self.signs, object)
        players = np.nonzero(is_mirrored)[1]
        own = signs[is_mirrored]
        replies = signs[columns, opponents][is_mirrored]
        is_first = players < opponents[is_mirrored]
        is_spare = np.array([list(map(bool, texts)) for texts in self.texts]) & ~is_mirrored
        if not self.mirror.opponent:
            is_spare &= np.indices(signs.shape)[1] != opponents
        pairs = Counter(zip(own[is_first], replies[is_first], strict=True))
        return Told(players, own.tolist(), pairs, is_spare.sum(axis=0), figures)

    def spelt(self, reading: Reading) -> Texts:
        """As `Table.respelt`. A cell whose sign has no meaning stays as it is."""
        meanings = {sign: reading.meaning(sign) for sign in set().union(*self.signs)}
        own_numbers = self.mirror.roster.numbers.tolist()
        is_mirrored = self._replies()[0].tolist()
        spelt = []
        for column, texts in enumerate(self.texts):
            cells = []
            has_games = any(is_mirrored[column])
            for player, text in enumerate(texts):
                number, sign = self.numbers[column][player], self.signs[column][player]
                meaning = meanings[sign]
                if not self.mirror.opponent:
                    text = "" if number == own_numbers[player] else text and _in_a_grid(meaning, text)
                elif not is_mirrored[column][player] and _is_bye(text, number, sign, meaning):
                    text = _as_a_bye(text, meaning) if has_games else text
                elif meaning:
                    text = _in_a_round(number, reading.colours.letter(sign), meaning)
                cells.append(text)
            spelt.append(tuple(cells))
        return spelt


def _is_bye(text: str, number: int, sign: str, meaning: Result | None) -> bool:
    """A lone 1 is a bye too, where other cells have signs."""
    return not number or (text.strip() == "1" and not sign and not meaning)


def _as_a_bye(text: str, meaning: Result | None) -> str:
    if text and meaning and meaning.status != Status.PENDING:
        return f"0:{points_text(meaning.points)}"
    games = parse_round_cell(text)
    return text if is_error_value(text) or (games and not games[0].opponent) else "bye"


def _in_a_round(opponent: int, colour: str, meaning: Result) -> str:
    if meaning.status == Status.PENDING:
        return f"A{opponent}"
    if meaning.status == Status.FORFEIT:
        return f"X{opponent}" if meaning.points else f"F{opponent}"
    return f"{opponent}{colour or ':'}{points_text(meaning.points)}"


def _in_a_grid(meaning: Result | None, text: str) -> str:
    if meaning is None:
        return text
    if meaning.status == Status.FORFEIT:
        return "+" if meaning.points else "-"
    return "" if meaning.status == Status.PENDING else points_text(meaning.points)


def _shown(sign: str) -> str:
    return quoted(sign) if sign else "no sign"


def _in_words(reading: Reading) -> str:
    parts = []
    for pair, result in reading.results.items():
        if pair[0] == pair[1]:
            parts.append(f"{_shown(pair[0])} is {'a draw' if result == DRAW else 'no game'}")
        else:
            won, lost = pair if result.points else pair[::-1]
            how = " by forfeit" if result.status == Status.FORFEIT else ""
            parts.append(f"{_shown(won)} is a win{how} and {_shown(lost)} a loss")
    return ", ".join(parts)


def _key(reading: Reading) -> str:
    meanings = sorted(
        f"{pair} {result.status:d} {result.points:g}" for pair, result in reading.results.items()
    )
    return f"signs-{zlib.crc32(' '.join(meanings).encode('utf-8', 'replace')):08x}"


def _settled(solution: Solution, table: Table, answered: Sequence[str]) -> tuple[Reading, Finding]:
    """The reading that is proved or that the user chose, with a note. Otherwise any, with a question."""
    sheet = table.header.sheet
    place = sheet.place(table.rows[0], table.results[0].span[0])
    chosen = [reading for reading in solution.readings if _key(reading) in answered]
    first = (chosen or solution.readings)[0]
    if chosen or solution.is_proved:
        return first, note("signs", place, f"In these cells, {_in_words(first)}.")
    answers = [
        Answer(_key(each), f"Here {_in_words(each)}", in_sheet(place.sheet, Option("also-read", _key(each))))
        for each in solution.readings
    ]
    none = Answer(
        "no-games", "They are not results of games, so leave them out", in_sheet(place.sheet, LEFT_OUT)
    )
    message = "These cells tell each game from both sides, but nothing proves their signs. What do they mean?"
    facts = sorted(answer.key for answer in answers)
    return first, question("signs", place, message, facts, [*answers, none])


def respelt(table: Table, signs: Signs, solution: Solution, answered: Sequence[str]) -> Table:
    """The table in the usual notation. `answered` has the key of any reading that the user chose."""
    reading, finding = _settled(solution, table, answered)
    return replace(table, respelt=signs.spelt(reading), findings=[*table.findings, finding])
