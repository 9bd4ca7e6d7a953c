"""Headers: which column of a sheet is which of ours."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from batch.model.findings import Finding, column_letters, error, quoted, some, warning
from batch.model.names import clean, fold
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.vocabulary import Vocabulary

_ROUND_WORD = "(?:rd|r|rnd|round|runde|ronda|ronde|rodada|rde|runda|turno|kolo|tur|тур|game|partie)"
_ROUND = re.compile(f"([0-9]{{1,4}})(?:(?:st|nd|rd|th|a|e)?({_ROUND_WORD}))?|({_ROUND_WORD})([0-9]{{1,4}})")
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
_TOTALS = frozenset("total totals grandtotal sum summe gesamt totaal average mean durchschnitt".split())


@lru_cache(maxsize=8192)
def header_key(text: str) -> str:
    # Folding would make one word of "Rtg" and "Rtg+/-", or of "Score" and "Score %".
    text = re.sub(r"(?<=[^\W\d])[ .(]*(\+ ?/? ?[-–]|±|%)", " change", clean(text[:200]))
    return fold(re.sub(r"^([0-9]+)[.,]0+$|['’]s\b", r"\1", text))


@lru_cache(maxsize=4096)
def round_header(text: str) -> tuple[int, bool] | None:
    """The number in a header such as `3.Rd` or `3`, and whether a word says that it is a round."""
    found = _ROUND.fullmatch(header_key(re.sub(r"(?<=[0-9])\s*[(\n].*", "", text, flags=re.DOTALL)))
    if not found or re.search(r"[0-9][.,][0-9]*[1-9]", text.partition("(")[0]):
        return None
    return int(found[1] or found[4]), bool(found[2] or found[3])


@lru_cache(maxsize=4096)
def round_part(text: str) -> tuple[int, str] | None:
    """The round and the part in a header such as `R3 Opp` or `Result 3`."""
    for pattern in _ROUND_PARTS:
        if found := pattern.fullmatch(header_key(text)):
            return int(found["number"]), next(part for part in _PARTS if found[part])
    return None


def _role_before_bracket(text: str, words: Vocabulary, kind: str) -> str | None:
    """`Rating (FIDE)` is a rating, and `Result (1-0)` a result."""
    if "(" not in text or (kind == "event" and _AFTERWARDS.search(text)):
        return None
    return words.get(header_key(text.split("(")[0]))


def is_total(text: str) -> bool:
    return header_key(text) in _TOTALS


@dataclass
class Header:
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
        keys = [header_key(cell) if cell else "" for cell in cells]
        for column, key in enumerate(keys):
            if key and (role := words.get(key) or _role_before_bracket(cells[column], words, kind)):
                header.roles.setdefault(role, []).append(column)
        for given, role, theirs in hints.columns_of(kind) if hints.columns else ():
            if not theirs:
                header.roles.pop(role, None)
                header.switched_off.add(role)
                header.hints_used.add(given)
            elif header_key(theirs) in keys:
                exact = [at for at, cell in enumerate(cells) if clean(cell) == theirs]
                header.assign(role, exact[0] if exact else keys.index(header_key(theirs)), given)
        return header

    def assign(self, role: str, column: int, hint: str) -> None:
        others = {name: [at for at in columns if at != column] for name, columns in self.roles.items()}
        self.roles = {name: columns for name, columns in others.items() if columns} | {role: [column]}
        self.hints_used.add(hint)

    def apply_letters(self, hints: Hints) -> None:
        """`--column rating=F`, where no header is called F."""
        for given, role, theirs in hints.columns_of(self.kind) if hints.columns else ():
            if (
                given not in self.hints_used
                and re.fullmatch("[A-Z]{1,2}", theirs)
                and hints.may_be_letter(given)
            ):
                for column in range(self.sheet.width):
                    if column_letters(self.sheet.file_column(column)) == theirs:
                        self.assign(role, column, given)

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    def get(self, role: str) -> int | None:
        return self.roles[role][0] if role in self.roles else None

    def title(self, column: int) -> str:
        return clean(self.cells[column]) if column < len(self.cells) else ""

    def describe(self, column: int) -> str:
        letters = column_letters(self.sheet.file_column(column))
        return (
            f"{quoted(self.title(column))} (column {letters})" if self.title(column) else f"column {letters}"
        )

    def option(self, role: str, column: int) -> str:
        """The --column that picks this column."""
        title = self.title(column)
        unique = title and sum(clean(cell) == title for cell in self.cells) == 1
        letter = column_letters(self.sheet.file_column(column))
        text = f"{role}={title}" if unique else f"{self.kind}.{role}={letter}"
        return f"--column {text}" if re.fullmatch(r"[\w.=]+", text) else f'--column "{text}"'

    def ambiguity(self, role: str, columns: list[int]) -> Finding:
        message = f"More than one column could be the {role}: {some(map(self.describe, columns))}."
        remedy = f"Say which, as in {self.option(role, columns[0])}."
        return error("ambiguous-column", self.sheet.place(self.row, columns[1]), message, remedy)

    def unused_ratings(self, role: str, rows: list[list[str]]) -> list[Finding]:
        """Where no column is known as the rating: a warning if one looks like it."""
        used = {column for columns in self.roles.values() for column in columns}
        for column in range(max(map(len, rows), default=0)) if role not in self.switched_off else ():
            cells = [
                row[column].strip() for row in rows[:50] if column < len(row) and row[column].strip("0 ")
            ]
            like = sum(
                bool(re.fullmatch(r"[12][.,]?[0-9]{3}([.,][0-9]+)?|[4-9][0-9]{2}", cell)) for cell in cells
            )
            if column not in used and like * 5 >= len(cells) * 4 > 0 and not round_header(self.title(column)):
                message = f"No column was taken as the rating, but {self.describe(column)} looks like one."
                remedy = f"If it is, pass {self.option(role, column)}; if not, --column {role}=none."
                return [warning("unused-column", self.sheet.place(max(self.row, 0), column), message, remedy)]
        return []


def stacked(upper: list[str], lower: list[str], words: Vocabulary) -> list[str]:
    """A header of two rows as one: both cells together where that is known, else the one that is."""
    width = max(len(upper), len(lower))
    cells, group = [], ""
    for top, bottom in zip(
        upper + [""] * (width - len(upper)), lower + [""] * (width - len(lower)), strict=True
    ):
        group = top if top.strip() else group
        choices = (f"{group} {bottom}" if bottom.strip() else top, bottom, top)
        known = (
            cell for cell in choices if header_key(cell) in words or round_header(cell) or round_part(cell)
        )
        cells.append(next(known, bottom if bottom.strip() else top))
    return cells
