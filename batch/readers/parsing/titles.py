"""What the rows above a table say about its event: the title, the dates and the time control."""

import re
from collections.abc import Sequence

from batch.model.answers import TYPED_DATE, Answer
from batch.model.days import UNDATED
from batch.model.findings import Finding, note, quoted
from batch.model.names import clean, fold
from batch.model.tables import Event
from batch.readers.asking import with_guess
from batch.readers.parsing.dates import Dates, date_in_name, dates_in, is_date, parse_date, parse_dates
from batch.readers.parsing.time_controls import named_speed, stated_speed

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
_TIME_LABEL = re.compile(
    "timecontrol|timelimit|rateofplay|bedenkzeit|zeitkontrolle|speeltempo|bedenktijd|cadence|ritmo"
    "|controldetiempo|controledetempo|tempode(?:reflexao|jogo)"
)
#: These label a time control only before a colon, and may label other things too.
_SHORT_TIME_LABELS = frozenset("tc time clock tempo speed format type ratingtype modus".split())
_US_TIME_CONTROL = re.compile(r"\bG/[0-9]")


def title_lines(rows: list[list[str]]) -> list[str]:
    """Each row that is not blank, as one line. A label and its value in two cells become `Label : value`."""
    lines = []
    for row in rows:
        cells = [text for cell in row if cell and (text := clean(cell[:500]))]
        if len(cells) > 1 and ((key := fold(cells[0])) in _DATE_LABELS or key in _NAME_LABELS):
            cells[0] = cells[0].rstrip(":") + " :"
        if cells:
            lines.append(" ".join(cells[:20]).lstrip("# "))
    return lines


def set_dates(event: Event, dates: Dates) -> bool:
    """Let the event run from the first of these dates to the last. False if none could be read."""
    if days := [day for day in dates.days if day and day != UNDATED]:
        event.start = min(days)
        event.end = max(days)
        event.findings += dates.questions(event.source.place())
    return bool(days)


def when_played(event: Event, message: str, fact: str) -> Finding:
    """The question about a date of the event that cannot be used."""
    answers = (Answer("pass-over", "Go by the event's other dates, if it has any"), TYPED_DATE)
    return with_guess("bad-date", event.source.place(), f"{message} When was it played?", [fact], *answers)


def _speed_in(line: str, is_title: bool) -> str:
    """The speed that a line states in another way than `Time control: ...`. A title only suggests one."""
    label, colon, value = line.partition(":")
    if colon and fold(label) in _SHORT_TIME_LABELS:
        # "Time: 19:30" is when it starts.
        return "" if ":" in value else stated_speed(value)
    if _TIME_LABEL.match(fold(line)):
        return stated_speed(line)
    if is_title or colon:
        return ""
    if _US_TIME_CONTROL.search(line):
        return stated_speed(line)
    return named_speed(line) if line.isalpha() else ""


def _take_labels(event: Event, lines: Sequence[str], order: str | None) -> list[str]:
    """Take what `Label : value` lines state, and return the lines that may be titles."""
    dates = []
    titles = []
    for line in lines:
        label, colon, value = line.partition(":")
        key = fold(label) if colon else ""
        if key in _DATE_LABELS and "Received:" not in value:
            own = dates_in(value) if any(map(is_date, dates_in(value))) else [value]
            dates += own
            if not any(parse_date(text) or parse_date(text, "mdy") for text in own):
                message = f"{quoted(line)} has no date that can be read."
                event.findings.append(when_played(event, message, fold(value)))
        elif _TIME_LABEL.match(key):
            event.time_control = stated_speed(line)
        elif key in _NAME_LABELS:
            event.title = value.strip()
        elif key == "section":
            event.section = value.strip()
        elif " :" not in line and not NOT_OF_THE_EVENT.search(line) and not _CAPTION.search(line):
            titles.append(line)
        event.time_control = event.time_control or _speed_in(line, is_title=titles[:1] == [line])
    if dates:
        set_dates(event, parse_dates(dates, order))
    return titles


def describe(event: Event, lines: list[str], order: str | None, shared: Sequence[str] = ()) -> None:
    """Fill in the event from its title lines, and from those `shared` with the first table of its sheet.

    A labelled date comes first, then one in the file's name, then one in a title or the sheet's name.
    """
    shared_titles = _take_labels(event, shared, order)
    event.section = ""
    own_titles = _take_labels(event, lines, order)
    if not event.title:
        with_a_word = (line for line in shared_titles + own_titles if re.search(r"[^\W\d]{2}", line))
        event.title = next(with_a_word, "")
    if event.end == UNDATED:
        event.end, event.month_only = date_in_name(event.source.file.rpartition("/")[2])
        event.start = event.end
    for line in (*own_titles[:3], event.source.sheet, *shared_titles[:3]):
        if event.end == UNDATED and set_dates(event, parse_dates(dates_in(line), order)):
            message = f"The date was taken from {quoted(line)}."
            event.findings.append(note("date-from-title", event.source.place(), message))
