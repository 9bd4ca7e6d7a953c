"""A book's published games: finding them in the present files, and bringing back those that no file has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, iso
from batch.model.findings import count, note
from batch.model.tables import Tables
from batch.pipeline.filing import NO_PERIOD, Filing, Held
from batch.repeats.fingerprints import Filed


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
    present = pd.Index(filing.filed.key).value_counts()
    known = pd.Index(published.filed.key)
    is_first = ~known.duplicated()
    position = (
        np.flatnonzero(is_first)[known[is_first].get_indexer(pd.Index(filing.filed.key))]
        if len(known)
        else None
    )
    if position is None:
        return filing
    rows = np.flatnonzero(known[position] == filing.filed.key)
    for name, column in vars(published.held).items():
        getattr(filing.held, name)[rows] = column[position[rows]]
    filing.filed.inherit(rows, published.filed.take(position[rows]))

    is_lost = known.value_counts().reindex(known).to_numpy() > present.reindex(known, fill_value=0).to_numpy()
    is_lacking = np.isin(published.event, published.event[is_lost & published.is_told])
    if not is_lacking.any():
        return filing
    stored = published.read()
    lacking = stored.part(is_lacking, np.zeros(len(stored.events), bool))
    _as_editions(lacking)
    _prefer_published_readings(filing, lacking, published, files)
    return Filing(
        tables=Tables.join([filing.tables, lacking]),
        filed=Filed.concat([filing.filed, published.filed.take(is_lacking)]),
        held=Held.concat([filing.held, published.held.take(is_lacking)]),
        is_live=np.append(filing.is_live, np.ones(len(lacking.games), bool)),
        findings=filing.findings,
    )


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
    filing: Filing, lacking: Tables, published: PublishedGames, files: Mapping[str, str]
) -> None:
    """A file that has not changed is rated as it was published, however it would be read today.

    So is one that has lost its date by moving to another folder.
    """
    tables = filing.tables
    gone = {event.source.file for event in lacking.events}
    unchanged = {file for file in gone if file in files and files[file] == published.files.get(file)}
    moved_content = {published.files.get(file) for file in gone - files.keys()}
    moved = {
        file for file, digest in files.items() if digest in moved_content and file not in published.files
    }
    if not unchanged and not moved:
        return
    day = tables.game_days()
    file_of = np.array([source.file for source in tables.sources], object)[tables.games.source]
    lacking_keys = {event.key.removesuffix(event.edition) for event in lacking.events}
    is_lacking = np.array([event.key in lacking_keys for event in tables.events], bool)[tables.games.event]
    is_misread = np.isin(file_of, list(unchanged)) & (is_lacking | (filing.held.period == NO_PERIOD))
    filing.is_live[is_misread & (day <= published.last.last)] = False
    filing.is_live[
        np.isin(file_of, [*unchanged, *moved]) & (day == UNDATED) & (filing.held.period == NO_PERIOD)
    ] = False
    filing.is_live[is_misread & (day == UNDATED)] = False
    settled = unchanged - set(file_of[filing.is_live])
    tables.findings = [finding for finding in tables.findings if finding.place.file not in settled]
