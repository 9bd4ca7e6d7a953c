"""What the user may tell the readers where a file leaves room for doubt."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from batch.model.findings import NOWHERE, Finding, OptionError, error
from batch.model.list_columns import LIST_COLUMNS

LAYOUTS = ("rounds", "grid", "games", "both-sides", "trf", "pgn")
DATE_ORDERS = ("dmy", "mdy", "ymd")

SIDE_COLUMNS = ("id", "fide_id", "rating", "club", "first_name", "score")
EVENT_COLUMNS = (
    *("number", "name", "first_name", "last_name", "id", "fide_id", "rating", "club", "points", "birth_year"),
    *("white", "black", "result", "event", "section", "date", "round", "player", "opponent", "colour"),
    *("winner", "loser", "draw", "rated", "forfeit", "remark"),
    *(f"{side}_{column}" for side in ("white", "black", "player", "opponent") for column in SIDE_COLUMNS),
)


@dataclass(frozen=True)
class Hints:
    encoding: str | None = None
    sheets: tuple[str, ...] = ()
    layout: str | None = None
    date_order: str | None = None
    #: (ours, theirs). Ours may start with "list." or "event.". An empty theirs switches the column off.
    columns: tuple[tuple[str, str], ...] = ()
    #: They are for both events and a rating list, so a column's letter must say which it means.
    for_both: bool = False

    def __post_init__(self) -> None:
        from batch.model.findings import nearest

        try:
            b"a".decode(codecs.lookup(self.encoding or "utf-8").name, "ignore")
        except (LookupError, ValueError):
            raise OptionError(
                f"There is no encoding {self.encoding!r}. Try cp1252, cp1250 or cp1251."
            ) from None
        for what, value, known in (
            ("layout", self.layout, LAYOUTS),
            ("date order", self.date_order, DATE_ORDERS),
        ):
            if value is not None and value not in known:
                raise OptionError(f"There is no {what} {value!r}. Choose from: {', '.join(known)}.")
        for ours, _ in self.columns:
            kind, _, role = ours.rpartition(".")
            roles = {
                "list": tuple(LIST_COLUMNS),
                "event": EVENT_COLUMNS,
                "": (*LIST_COLUMNS, *EVENT_COLUMNS),
            }.get(kind, ())
            if role not in roles:
                raise OptionError(
                    f"--column: we have no column {ours!r}. {nearest(role, roles or LIST_COLUMNS)}"
                )

    def may_be_letter(self, ours: str) -> bool:
        return not (self.for_both and ours in LIST_COLUMNS and ours in EVENT_COLUMNS)

    def columns_of(self, kind: str) -> list[tuple[str, str, str]]:
        """(as given, role, theirs) for a "list" or an "event"."""
        roles = LIST_COLUMNS if kind == "list" else EVENT_COLUMNS
        found = [(ours, ours.removeprefix(f"{kind}."), theirs) for ours, theirs in self.columns]
        return [hint for hint in found if hint[1] in roles]


def parse_columns(pairs: Iterable[str] | Mapping[str, str | None]) -> tuple[tuple[str, str], ...]:
    """`OURS=THEIRS` texts, or a mapping, as `Hints.columns`."""
    texts = (
        [f"{ours}={theirs or ''}" for ours, theirs in pairs.items()] if isinstance(pairs, Mapping) else pairs
    )
    columns = []
    for text in texts:
        ours, equals, theirs = (part.strip() for part in text.partition("="))
        if not equals:
            raise OptionError(f"--column {text}: write it as OURS=THEIRS, such as --column rating=DWZ.")
        columns.append((ours.lower(), "" if theirs.lower() in ("none", "off") else theirs))
    return tuple(columns)


def unused_hints(hints: Hints, used: set[str]) -> list[Finding]:
    """A misspelt --column or --sheet must not pass for one that was obeyed."""
    columns = [f"--column {ours}={theirs}" for ours, theirs in hints.columns if theirs and ours not in used]
    sheets = [f"--sheet {name}" for name in hints.sheets if f"sheet {name}" not in used]
    remedy = "Check its spelling against the file."
    remedy += " A letter needs list. or event. in front, as in list.rating=C." * (
        hints.for_both and bool(columns)
    )
    return [
        error("unused-option", NOWHERE, f"{option} fits nothing in the files.", remedy)
        for option in columns + sheets
    ]
