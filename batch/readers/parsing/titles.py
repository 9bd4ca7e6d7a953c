"""What the rows above a table say about its event: the title, the dates and the time control."""

import re
from collections.abc import Sequence

from batch.model.days import UNDATED
from batch.model.findings import Place, note, quoted, warning
from batch.model.names import clean, fold
from batch.model.tables import Event
from batch.readers.parsing.dates import date_in_name, dates_in, parse_date, parse_dates

_DATE_LABELS = frozenset(
    "date dates datum fecha fechas data eventdate eventdates sectiondates sectiondate start end "
    "startdate enddate played playedon termin".split()
)
_NAME_LABELS = frozenset(
    "event eventname tournament tournamentname turnier torneo torneio tournoi toernooi".split()
)
NOT_OF_THE_EVENT = re.compile(
    r"chess-results|https?:|last update|updated|printed|prepared|export|generated|created"
    r"|processed|monospaced|aktualisierung|actualizaci|atualiza|mise à jour|^stand\b|^sep=|^```",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"^(final |starting )?(rank(ing)?|cross ?table|standings|pairings|endtabelle|cuadro cruzado)\b"
    r"|^(round|runde|ronda|ronde|rodada) [0-9]",
    re.IGNORECASE,
)
_SPEEDS = {
    "standard": "standard|classical",
    "rapid": "rapid|schnell|r[aá]pid",
    "blitz": "blitz|rel[aâá]mpago",
}
_TIME_LABEL = re.compile("timecontrol|bedenkzeit|ritmo|controldetiempo|cadence|speeltempo")


def title_lines(rows: list[list[str]]) -> list[str]:
    """Each row that is not blank, as one line. A label and its value in two cells become `Label : value`."""
    lines = []
    for row in rows:
        cells = [text for cell in row if cell and (text := clean(cell[:500]))]
        if len(cells) > 1 and fold(cells[0]) in _DATE_LABELS | _NAME_LABELS:
            cells[0] = cells[0].rstrip(":") + " :"
        if cells:
            lines.append(" ".join(cells[:20]).lstrip("# "))
    return lines


def stated_speed(text: str) -> str:
    named = [speed for speed, words in _SPEEDS.items() if re.search(words, text, re.IGNORECASE)]
    return named[0] if len(named) == 1 else ""


def _set_dates(event: Event, texts: list[str], order: str | None, place: Place) -> bool:
    dates = parse_dates(texts, order)
    days = [day for day in dates.days if day is not None and day != UNDATED]
    if days:
        event.start, event.end = min(days), max(days)
        event.findings += dates.findings(place)
    return bool(days)


def _labelled(event: Event, lines: list[str], order: str | None) -> list[str]:
    """Take what `Label : value` lines state, and return the lines that may be titles."""
    place, dates, titles = event.source.place(), [], []
    for line in lines:
        label, colon, value = line.partition(":")
        key = fold(label) if colon else ""
        if key in _DATE_LABELS and "Received:" not in value:
            found = dates_in(value) or ([value] if parse_date(value) or parse_date(value, "mdy") else [])
            dates += found
            if not found:
                message = f"{quoted(line)} has no date that can be read."
                event.findings.append(warning("bad-date", place, message, "Write it as 2026-03-14."))
        elif _TIME_LABEL.match(key):
            event.time_control = stated_speed(line)
        elif key in _NAME_LABELS:
            event.title = value.strip()
        elif key == "section":
            event.section = value.strip()
        elif " :" not in line and not NOT_OF_THE_EVENT.search(line) and not _CAPTION.search(line):
            titles.append(line)
    if dates:
        _set_dates(event, dates, order, place)
    return titles


def describe(event: Event, lines: list[str], order: str | None, shared: Sequence[str] = ()) -> None:
    """Fill in the event from its title lines, and from those `shared` with the first table of its sheet.

    A labelled date comes first, then one in the file's name, then one in a title or the sheet's name.
    """
    earlier = _labelled(event, list(shared), order)
    event.section = ""
    titles = _labelled(event, lines, order)
    event.title = event.title or next(
        (line for line in earlier + titles if re.search(r"[^\W\d]{2}", line)), ""
    )
    if event.end == UNDATED:
        event.end, event.month_only = date_in_name(event.source.file.rpartition("/")[2])
        event.start = event.end
    for line in [*titles[:3], event.source.sheet, *earlier[:3]] if event.end == UNDATED else ():
        if _set_dates(event, dates_in(line), order, event.source.place()):
            message = f"The date was taken from {quoted(line)}."
            event.findings.append(note("date-from-title", event.source.place(), message))
            break
