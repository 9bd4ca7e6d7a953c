"""Headers: which column of a sheet is which of ours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, zip_longest
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, Place, column_letters, question, quoted, some
from batch.model.names import clean, fold
from batch.model.names import words as words_of
from batch.readers.asking import row_facts, with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.values import YEARS_OF_BIRTH, rating_in, says_unrated
from batch.readers.parsing.vocabulary import ROUND_WORDS, Vocabulary

#: The last few would mean something else in a caption.
_ROUND_WORD = f"(?:{'|'.join(ROUND_WORDS)}|r|game|partie)"
_NUMBER_THEN_WORD = re.compile(f"(?P<number>[0-9]{{1,4}})(?:(?:st|nd|rd|th|a|e)?(?P<word>{_ROUND_WORD}))?")
_WORD_THEN_NUMBER = re.compile(f"(?P<word>{_ROUND_WORD})(?P<number>[0-9]{{1,4}})")
_PARTS = {
    "opponent": "opp|opponent|vs|gegner|rival|adversario|adversaire|tegenstander",
    "colour": "col|colour|color|clr|wb|farbe|couleur|kleur|cor",
    "result": "res|result|score|pts|points|erg|ergebnis|resultat|resultado|uitslag",
}
_PART = "|".join(f"(?P<{part}>{words})" for part, words in _PARTS.items())
_ROUND_PARTS = (
    re.compile(f"{_ROUND_WORD}(?P<number>[0-9]{{1,3}})(?:{_PART})"),
    re.compile(f"(?:{_PART}){_ROUND_WORD}?(?P<number>[0-9]{{1,3}})"),
)
#: "Rating (new)" and its like are not the rating that a player brought to the event.
_AFTERWARDS = re.compile(
    r"\( ?(\+|±|%|new|after|post|end|final|change|diff|perf|neu|nuev|nov|nouv|nieuw)", re.IGNORECASE
)
#: In the header of figures that look like ratings, but are results of the event, or years.
_NO_RATING = frozenset(
    "perf performance tpr rp leistung avg average aro "
    "year season jahr jg saison jaar seizoen annee ano temporada".split()
)
NEW_WORDS = frozenset("post after new neu neue nieuw nieuwe nuevo nueva novo nova nouveau nouvelle".split())
_BEFORE = re.compile("white|black|start(?:ing)?|opening|before|pre|old")
_MAY_BE_RATING = re.compile("(?:current|standard)?(?:ecf|fide|knsb|uscf|cfc|ranking|elo|rating|rtg){1,2}")
#: These mostly head ids or clubs, but may head the ratings that such a body gives.
_RATING_BODIES = ("uscf", "cfc", "club")
_LAST_YEAR_AT_SCHOOL = 13
_SMALL_WORDS = "of the with game der mit partie van met partij de du la les avec con partida da com".split()
_NATIONAL = re.compile("dwz|nwz|^nat|nat$|national|nrtg|(?:rtg|elo)n$|uscf|ecf|cfc|knsb|loc|club|grade")
_TOTALS = frozenset("total totals grandtotal sum summe gesamt totaal average mean durchschnitt".split())
#: Without one of these, a text needs only folding to be a header's key.
_MARK_THAT_MATTERS = re.compile("[+±%'’0]")
#: A title may stand before it, and its kind or its games after it.
LIKE_A_RATING = re.compile(
    r"(?:[a-z]{1,2} )?(?:[12][.,]?[0-9]{3}(?:[.,][0-9]+)?|[4-9][0-9]{2})(?: ?[A-Z*]|[-/P][0-9]{1,2})?"
)
#: A column looks like ratings if this share of its filled cells do, in its first rows.
_SHARE_OF_RATINGS = 0.8
_ROWS_SAMPLED = 50
#: Of the columns that look like ratings, so many are offered as answers.
_MOST_OFFERED = 4


class RoundHeader(NamedTuple):
    number: int
    #: Whether a word says that it is a round. A bare number may be an opponent's, in a grid.
    has_word: bool


def cell_at(row: list[str], column: int | None) -> str:
    """A row's cell without the spaces around it, or blank if there is no such column."""
    return row[column].strip() if column is not None and column < len(row) else ""


def filled(row: Sequence[str]) -> list[str]:
    """The cells that are not blank, without the spaces around them."""
    return [text for cell in row if cell and (text := cell.strip())]


@lru_cache(maxsize=8192)
def header_key(text: str) -> str:
    # Folding would make one word of "Rtg" and "Rtg+/-", or of "Score" and "Score %".
    text = clean(text[:200])
    if _MARK_THAT_MATTERS.search(text):
        text = re.sub(r"(?<=[^\W\d])[ .(]*(\+ ?/? ?[-–]|±|%)", " change", text)
        text = re.sub(r"^([0-9]+)[.,]0+$|['’]s\b", r"\1", text)
    return fold(text)


@lru_cache(maxsize=4096)
def round_header(text: str) -> RoundHeader | None:
    """The number in a header such as `3.Rd` or `3`."""
    has_decimals = re.search(r"[0-9][.,][0-9]*[1-9]", text.partition("(")[0])
    key = header_key(re.sub(r"(?<=[0-9])\s*[(\n].*", "", text, flags=re.DOTALL))
    match = _NUMBER_THEN_WORD.fullmatch(key) or _WORD_THEN_NUMBER.fullmatch(key)
    return RoundHeader(int(match["number"]), bool(match["word"])) if match and not has_decimals else None


@lru_cache(maxsize=4096)
def round_part(text: str) -> tuple[int, str] | None:
    """The round and the part in a header such as `R3 Opp` or `Result 3`."""
    for pattern in _ROUND_PARTS:
        if match := pattern.fullmatch(header_key(text)):
            return int(match["number"]), next(part for part in _PARTS if match[part])
    return None


def _role_of_its_gist(text: str, words: Vocabulary, kind: str) -> str | None:
    """`Rating (FIDE)` is a rating, and `Resultado de la partida` a result, but `Last game` is no name."""
    role = None if kind == "event" and _AFTERWARDS.search(text) else words.get(gist(text))
    return None if role in ("first_name", "last_name") and "(" not in text else role


@lru_cache(maxsize=8192)
def gist(text: str) -> str:
    """The key of what stands before any bracket, without the small words after its first."""
    first, *rest = text[:200].partition("(")[0].split() or [""]
    return header_key(" ".join([first, *(word for word in rest if fold(word) not in _SMALL_WORDS)]))


def is_total(text: str) -> bool:
    return header_key(text) in _TOTALS


@dataclass
class Header:
    """A row of a sheet, read as a header. `roles` has the columns that could be each of ours."""

    sheet: Sheet
    row: int
    cells: list[str]
    roles: dict[str, list[int]] = field(default_factory=dict)
    hints_used: set[str] = field(default_factory=set)
    switched_off: set[str] = field(default_factory=set)
    kind: str = "event"  # or "list"

    @classmethod
    def read(
        cls, sheet: Sheet, row: int, cells: list[str], words: Vocabulary, hints: Hints, kind: str
    ) -> "Header":
        header = cls(sheet, row, cells, kind=kind)
        for column, title in enumerate(cells):
            role = title and (words.get(header_key(title)) or _role_of_its_gist(title, words, kind))
            if role and not header._is_belied(column):
                header.roles.setdefault(role, []).append(column)
        for hint in hints.columns_of(kind):
            named = [at for at, title in enumerate(cells) if header_key(title) == header_key(hint.theirs)]
            if not hint.theirs:
                header.roles.pop(hint.role, None)
                header.switched_off.add(hint.role)
                header.hints_used.add(hint.ours)
            elif named:
                exact = [at for at in named if header.title(at) == hint.theirs]
                header.assign(hint.role, (exact or named)[0], hint.ours)
        if not any(role.endswith("rating") for role in (*header.roles, *header.switched_off)):
            header._find_ratings()
        return header

    def _is_belied(self, column: int) -> bool:
        """Whether the cells show a Grade to be a year at school, or a column headed USCF to hold ratings."""
        key = header_key(self.cells[column])
        if key != "grade":
            return key in _RATING_BODIES and are_ratings(self.sheet.head[self.row + 1 :], column)
        cells = filled([cell_at(row, column) for row in self.sheet.head[self.row + 1 :]])
        numbers = map(int, re.findall("[0-9]{1,4}", " ".join(cells)))
        return any(cell.strip("0") for cell in cells) and max(numbers, default=0) <= _LAST_YEAR_AT_SCHOOL

    def _find_ratings(self) -> None:
        """A title such as ECF or USCF may head ids or places too, so its cells must look like ratings."""
        titled = [at for at, title in enumerate(self.cells) if _may_be_rating(title, self.kind)]
        below = self.sheet.head[self.row + 1 :] if titled else []
        if columns := [at for at in titled if at in self.unused_columns() and are_ratings(below, at)]:
            self.roles["rating"] = columns

    def assign(self, role: str, column: int, hint: str) -> None:
        """Give the column this role and no other, as the user asks."""
        others = {name: [each for each in columns if each != column] for name, columns in self.roles.items()}
        self.roles = {name: columns for name, columns in others.items() if columns} | {role: [column]}
        self.hints_used.add(hint)

    def apply_letters(self, hints: Hints) -> None:
        """Obey a hint such as rating=F, where no header is called F."""
        for hint in hints.columns_of(self.kind):
            letters = list(map(self.letters, range(self.sheet.width)))
            if hint.theirs in letters and hint.ours not in self.hints_used and hints.may_be_letter(hint.ours):
                self.assign(hint.role, letters.index(hint.theirs), hint.ours)

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    def get(self, *roles: str) -> int | None:
        """The column of the first of these roles that the header has."""
        return next((self.roles[role][0] for role in roles if role in self.roles), None)

    def heads_national_ratings(self, column: int) -> bool:
        """Whether its title says so, unless the user has named a column of ratings."""
        is_named = any(hint.endswith("rating") for hint in self.hints_used)
        return not is_named and bool(_NATIONAL.search(header_key(self.title(column))))

    def unused_columns(self) -> list[int]:
        used = {column for columns in self.roles.values() for column in columns}
        return [column for column in range(self.sheet.width) if column not in used]

    def title(self, column: int) -> str:
        return clean(cell_at(self.cells, column))

    def letters(self, column: int) -> str:
        return column_letters(self.sheet.file_column(column))

    @property
    def above(self) -> list[list[str]]:
        """The rows above it. Where a table has no header, `row` is the one above the table."""
        return self.sheet.head[: self.row + (not self.cells)]

    def place(self, column: int) -> Place:
        return self.sheet.place(max(self.row, 0), column)

    def describe(self, column: int) -> str:
        place = f"column {self.letters(column)}"
        return f"{quoted(self.title(column))} ({place})" if self.title(column) else place

    def option(self, role: str, column: int) -> Option:
        """The option that picks this column."""
        title = self.title(column)
        if title and sum(clean(cell) == title for cell in self.cells) == 1:
            return Option("column", f"{role}={title}")
        return Option("column", f"{self.kind}.{role}={self.letters(column)}")

    def answer(self, label: str, columns: dict[str, int]) -> Answer:
        """The answer that gives these roles their columns, in this sheet alone."""
        named = (self.option(role, at).value.removeprefix(f"{self.kind}.") for role, at in columns.items())
        option = Option("column", "\n".join(f"{self.kind}.{each}" for each in named))
        key = "-".join(["column", *map(self.letters, columns.values())]).lower()
        return Answer(key, label, in_sheet(self.sheet.source.sheet if self.kind == "event" else "", option))

    def facts(self, columns: list[int]) -> tuple[str, ...]:
        """For a question about these columns. A rating list's rows change, but it stays the same list."""
        titles = (f"{self.letters(column)} {header_key(self.title(column))}" for column in columns)
        return *titles, *(row_facts(self.sheet, self.row + 1) if self.kind == "event" else ())

    def ambiguity(self, role: str, columns: list[int]) -> Finding:
        described = some(map(self.describe, columns))
        message = f"More than one column could be the {role.replace('_', ' ')}: {described}. Which is it?"
        answers = [self.answer(f"It is {self.describe(column)}", {role: column}) for column in columns]
        facts = (role, *self.facts(columns))
        asked = question("ambiguous-column", self.place(columns[1]), message, facts, answers)
        return asked._replace(options=tuple(self.option(role, column) for column in columns))

    def unused_ratings(self, roles: Sequence[str], rows: list[list[str]]) -> list[Finding]:
        """Where no column is known as a rating: a question if some look like one. Each side has its role."""
        columns = [at for at in self.unused_columns() if _may_head_ratings(self.title(at), self.kind)]
        columns = [column for column in columns if are_ratings(rows, column)]
        if not columns or not self.switched_off.isdisjoint(roles):
            return []
        likely = [column for column in columns if not are_years(rows, column)]
        columns = likely or columns
        answers = [Answer("none", "The table has no ratings")]
        for chosen in combinations(columns[-_MOST_OFFERED:], min(len(roles), len(columns))):
            label = f"Take them from {' and '.join(map(self.describe, chosen))}"
            answers.append(self.answer(label, dict(zip(roles, chosen, strict=False))))
        if len(likely) == len(roles):
            answers.reverse()
        first = self.describe(columns[0])
        message = f"No column is headed as the rating, but {first} looks like one. Has the table ratings?"
        asked = with_guess("unused-column", self.place(columns[0]), message, self.facts(columns), *answers)
        switch_off = Option("column", f"{roles[0]}=none")
        # A list is given for its ratings, so to take none of several columns is no guess.
        guess = "" if self.kind == "list" and len(likely) > 1 else asked.guess
        return [asked._replace(options=(self.option(roles[0], columns[0]), switch_off), guess=guess)]


@lru_cache(maxsize=4096)
def _may_head_ratings(title: str, kind: str) -> bool:
    """A list's new rating is the one that the next period opens on."""
    others = _NO_RATING | NEW_WORDS if kind == "event" else _NO_RATING
    return not round_header(title) and others.isdisjoint(words_of(title))


@lru_cache(maxsize=4096)
def _may_be_rating(title: str, kind: str) -> bool:
    """An event's players brought the rating from before it, but a list's has moved on from there."""
    key = _BEFORE.sub("", header_key(title)) if kind == "event" else header_key(title)
    says_only_when = key != header_key(title) and not key
    return (says_only_when or bool(_MAY_BE_RATING.fullmatch(key))) and _may_head_ratings(title, kind)


def are_ratings(rows: list[list[str]], column: int) -> bool:
    cells = [cell for row in rows[:_ROWS_SAMPLED] if not says_unrated(cell := cell_at(row, column))]
    ratings = [cell for cell in cells if LIKE_A_RATING.fullmatch(cell)]
    return bool(cells) and len(ratings) / len(cells) >= _SHARE_OF_RATINGS


def are_years(rows: list[list[str]], column: int) -> bool:
    """Whether all the column's numbers could be years of birth."""
    return all(number in YEARS_OF_BIRTH for row in rows if (number := rating_in(cell_at(row, column))) > 0)


def stacked(upper: list[str], lower: list[str], words: Vocabulary) -> list[str]:
    """A header of two rows as one: both cells together where that is known, else the one that is."""

    def is_known(cell: str) -> bool:
        return bool(header_key(cell) in words or round_header(cell) or round_part(cell))

    cells = []
    group = ""  # An upper cell may span several lower ones.
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        group = top if top.strip() else group
        known = filter(is_known, (f"{group} {bottom}", bottom, top))
        cells.append(next(known, bottom) if bottom.strip() else top)
    return cells
