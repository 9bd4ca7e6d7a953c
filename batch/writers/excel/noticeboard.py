"""noticeboard.xlsx: the list and each event's standings, as the public may see them."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import pandas as pd

from batch.model.days import iso
from batch.model.findings import count
from batch.report.placing import FIGURES
from batch.report.public import OUR_COLUMNS, public_list, public_names
from batch.report.public_events import (
    PERFORMANCE_KEY,
    highlights,
    open_claims,
    public_prizes,
    public_standings,
    shown_performance,
)
from batch.report.report import Report
from batch.report.standings import figure_columns
from batch.writers.csv_json import records
from batch.writers.excel.notices import Notice, write_notices
from batch.writers.formats import Contents, TooLong

#: More than this is no longer pinned up, and is slow to write.
MOST_ROWS = 10_000
MOST_EVENTS = 200

LIST_SHEET = "Rating list"
PRIZE_SHEET = "Prizes"
_LONGEST_SHEET_NAME = 31  # Excel's limit
_NOT_IN_A_SHEET_NAME = re.compile(r"[\\/?*\[\]:\x00-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NEVER_SHOWN = (*OUR_COLUMNS, "birth_date", "last_event")


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    tables = []
    if len(report.ratings) > MOST_ROWS:
        tables.append(TooLong("Ratings", "noticeboard"))
    if len(report.events) > MOST_EVENTS or report.events["players"].sum() > MOST_ROWS:
        tables.append(TooLong("Standings", "noticeboard"))
    return tables


def _without_empty(columns: "dict[str, pd.Series[Any]]", optional: list[str]) -> pd.DataFrame:
    """A table of these columns, less the optional ones that have nothing in them."""
    table = pd.DataFrame(columns)
    is_empty = (table[optional].isna() | (table[optional] == "")).all()
    return table.drop(columns=list(is_empty.index[is_empty]))


def _list_notice(contents: Contents) -> Notice:
    report = contents.report
    players = public_list(report, contents.public_columns).sort_values(["inactive", "rank"], kind="stable")
    marks = players["status"].replace("established", "").mask(players["inactive"] == "yes", "inactive")
    own = {
        name[:1].upper() + name[1:].replace("_", " "): players[name]
        for name in players.columns
        if name not in _NEVER_SHOWN
    }
    columns = {
        "Rank": players["rank"],
        "Name": public_names(report, players["id"], players["name"]),
        "Rating": players["rating"],
        "Change": players["change"].where(players["played"].gt(0) | players["change"].ne(0)),
        "Correction": players.get("correction", pd.Series("", players.index)),
        "Games": players["played"].where(players["played"] > 0),
        "Note": marks,
    }
    columns |= {name: column for name, column in own.items() if name not in columns}
    table = _without_empty(columns, ["Correction", "Note"])

    keys = {
        "new": "New: rated for the first time.",
        "provisional": "Provisional: the rating rests on only a few games.",
        "inactive": f"Inactive: no game in {count(report.inactive_months, 'month')}, and so no rank.",
    }
    remarks = [text for mark, text in keys.items() if (marks == mark).any()]
    if "Correction" in table:
        remarks.append("Correction: how far late or corrected results have moved the last published rating.")
    day = iso(report.about.day)
    subtitle = f"Rating list at {day}" if day else "Rating list"
    return Notice(LIST_SHEET, report.about.title, [subtitle], table, remarks, bold_column="Rating")


def _standings_table(rows: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Place": rows["place"],
        "Name": rows["name"],
        "Rating": rows["old_rating"],
        "Points": rows["points"],
        **{FIGURES[name].title: rows[name] for name in figure_columns(rows)},
        "Performance": shown_performance(rows),
        "Change": rows["change"],
        "Band": rows["band"],
        "Place in band": rows["band_place"],
    }
    return _without_empty(columns, ["Performance", "Band", "Place in band"])


def _sheet_name(event: str, taken: set[str]) -> str:
    """The event's name, as far as Excel allows it, and unlike all that are `taken`, which gains it."""
    name = " ".join(_NOT_IN_A_SHEET_NAME.sub(" ", event).split()).strip("' ") or "Event"
    suffixes = (f" ({number})" if number > 1 else "" for number in range(1, len(taken) + 2))
    names = (_shortened(name, _LONGEST_SHEET_NAME - len(suffix)) + suffix for suffix in suffixes)
    chosen = next(name for name in names if name.casefold() not in taken)
    taken.add(chosen.casefold())
    return chosen


def _shortened(name: str, length: int) -> str:
    """Without its middle, since sections differ at the end. Excel counts an emoji as two characters."""
    room = length - sum(ord(letter) > 0xFFFF for letter in name[:length] + name[length:][-length:])
    if len(name) <= room:
        return name
    half = max((room - 1) // 2, 1)
    return f"{name[:half].rstrip()}…{name[-half:].lstrip()}"


def _event_notices(report: Report) -> Iterator[Notice]:
    standings = public_standings(report)
    sentences = highlights(standings, report.unlisted)
    events = records(report.events)
    taken = {LIST_SHEET.casefold(), PRIZE_SHEET.casefold(), "history"}  # Excel keeps the last for itself
    for number in standings["event_number"].unique().tolist():
        event = events[number]
        table = _standings_table(standings[standings["event_number"] == number])
        days = " to ".join(dict.fromkeys(day for day in (event["start"], event["end"]) if day))
        facts = ", ".join(filter(None, ("Standings", days, count(len(table), "player"))))
        remarks = ["Rating: as it was before the event."]
        if "Performance" in table:
            remarks.append(PERFORMANCE_KEY)
        lines = [facts, *sentences.get(number, [])]
        yield Notice(_sheet_name(event["event"], taken), event["event"], lines, table, remarks, "Points")


def _prize_notice(report: Report) -> Notice:
    """One sheet to read out, which names each event and each prize once."""
    prizes = public_prizes(report)
    events = prizes["event"].unique().tolist()
    columns = {
        "Event": prizes["event"].mask(prizes.duplicated("event_number") | (len(events) == 1), ""),
        "Prize": prizes["prize"].mask(prizes.duplicated(["event_number", "prize"]), ""),
        "Place": prizes["placed"],
        "Name": prizes["name"],
        "Points": prizes["points"],
        "Also wins": prizes["also"],
    }
    remarks = [
        f"{report.events['event'][number]}: {sentence}" if len(events) > 1 else sentence
        for number, sentences in open_claims(report).items()
        for sentence in sentences
    ]
    title = events[0] if len(events) == 1 else report.about.title
    return Notice(
        PRIZE_SHEET, title, ["Prizes"], _without_empty(columns, ["Event", "Also wins"]), remarks, "Name"
    )


def write_noticeboard(contents: Contents, file: BinaryIO) -> None:
    report = contents.report
    pointers = {long.table: [long.pointer] for long in too_long(report)}

    def pointing(table: str, sheet: str) -> Notice:
        return Notice(sheet, report.about.title, pointers[table], pd.DataFrame(), [])

    notices = [pointing("Ratings", LIST_SHEET) if "Ratings" in pointers else _list_notice(contents)]
    notices += [pointing("Standings", "Standings")] if "Standings" in pointers else _event_notices(report)
    if 0 < len(report.prizes) <= MOST_ROWS:
        notices.append(_prize_notice(report))
    write_notices(notices, report.about, file)
