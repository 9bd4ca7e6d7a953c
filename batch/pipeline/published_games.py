"""A book's published games: finding them in the present files, and bringing back those that no file has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, iso
from batch.model.findings import count, note
from batch.model.tables import Tables
from batch.pipeline.filing import NO_PERIOD, Filing, Held
from batch.repeats.fingerprints import Filed, game_keys, text_fingerprint


@dataclass
class PublishedGames:
    """The arrays have a value for each pairing that a list has held."""

    filed: Filed
    held: Held
    is_told: Array
    #: A number that is the same for the pairings of one event.
    event: Array
    #: Loads these pairings as they were read, row for row.
    read: Callable[[], Tables]
    #: The digest of each file as the last list was published.
    files: Mapping[str, str]
    last: Period


def hold_published(filing: Filing, published: PublishedGames, files: Mapping[str, str]) -> Filing:
    """The filing with its published games marked, and with the published events that it lacks in part."""
    if not len(published.filed):
        return filing
    _keep_dates_of_moved_files(filing, published, files)
    keys, first, times = np.unique(published.filed.key, return_index=True, return_counts=True)
    position = pd.Index(keys).get_indexer(pd.Index(filing.filed.key))
    rows = np.flatnonzero(position >= 0)
    twins = first[position[rows]]
    for name, column in vars(published.held).items():
        getattr(filing.held, name)[rows] = column[twins]
    filing.filed.inherit(rows, published.filed.take(twins))

    lost = keys[times > np.bincount(position[rows], minlength=len(keys))]
    has_lost = published.event[np.isin(published.filed.key, lost) & published.is_told]
    is_lacking = np.isin(published.event, has_lost)
    if not is_lacking.any():
        return filing
    stored = published.read()
    lacking = stored.part(is_lacking, np.zeros(len(stored.events), bool))
    unchanged = [file for file in files if files[file] == published.files.get(file)]
    _prefer_published_readings(filing, lacking, published.filed.key[is_lacking], unchanged, published.last)
    _as_editions(lacking)
    return replace(
        filing,
        tables=Tables.join([filing.tables, lacking]),
        make_filed=partial(Filed.concat, [filing.filed, published.filed.take(is_lacking)]),
        held=Held.concat([filing.held, published.held.take(is_lacking)]),
        is_live=np.append(filing.is_live, np.ones(len(lacking.games), bool)),
    )


def _keep_dates_of_moved_files(filing: Filing, published: PublishedGames, files: Mapping[str, str]) -> None:
    """A file's name or folder may give it a date. One that has only moved keeps the date that it had."""
    tables = filing.tables
    filed = filing.filed
    old_names = {digest: file for file, digest in published.files.items() if file not in files}
    is_unknown = (filed.day == UNDATED) & ~np.isin(filed.key, published.filed.key)
    for number in np.unique(tables.games.event[is_unknown]).tolist():
        event = tables.events[number]
        file = event.source.file
        old_name = (
            file if published.files.get(file) == files.get(file) else old_names.get(files.get(file, ""))
        )
        if old_name is None:
            continue
        old_key = text_fingerprint(old_name + event.key.removeprefix(file))
        days = published.filed.dated[(published.event == old_key) & (published.filed.day == UNDATED)]
        if len(days):
            day = int(days.max())
            start = day if UNDATED in (day, event.end) else day - (event.end - event.start)
            tables.events[number] = replace(event, start=start, end=day)
            rows = np.flatnonzero((tables.games.event == number) & (filed.day == UNDATED))
            filed.dated[rows] = day
            filed.key[rows] = game_keys(filed.result[rows], filed.dated[rows], tables.games.event[rows])


def _as_editions(tables: Tables) -> None:
    days = tables.game_days()
    for number, rows in groups(tables.games.event).items():
        event = tables.events[number]
        pairings = count(len(rows), "pairing")
        message = f"No file has it as it was published, so the book rates its {pairings} from its record."
        kept = note("published-event-gone", event.source.place(), message)
        tables.events[number] = replace(
            event, edition=event.edition or f"@{iso(days[rows].min())}", findings=[kept]
        )


def _prefer_published_readings(
    filing: Filing, lacking: Tables, keys: Array, unchanged: list[str], last: Period
) -> None:
    """A file that has not changed is rated as it was published, however it would be read today.

    `keys` are those of the `lacking` games.
    """
    tables = filing.tables
    events = [event for event in lacking.events if event.source.file in unchanged]
    if not events:
        return
    day = tables.game_days()
    file_of = np.array([source.file for source in tables.sources], object)[tables.games.source]
    is_known = np.isin(filing.filed.key, keys)
    for event in events:
        # A file that was written over before the last list has had games of other days since.
        first_day, last_day = (event.start, event.end) if event.edition else (0, last.last)
        is_of_then = (day == UNDATED) | ((first_day <= day) & (day <= last_day))
        is_misread = is_of_then & (filing.held.period == NO_PERIOD)
        filing.is_live[(file_of == event.source.file) & (is_known | is_misread)] = False
    settled = {event.source.file for event in events} - set(file_of[filing.is_live])
    tables.findings = [finding for finding in tables.findings if finding.place.file not in settled]
