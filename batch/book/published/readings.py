"""Each published game as it was read, so that it outlives its file. There is a block for each period."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from batch.book.published.records import Published, Snapshot, block_name
from batch.model.arrays import Array, Columns, first_positions, groups, look_up, objects
from batch.model.days import UNDATED, Period
from batch.model.results import Status
from batch.model.tables import NOBODY, Entries, Event, Games, Scoring, Source, Tables
from batch.pipeline.filing import NO_PERIOD, Held
from batch.pipeline.plan import Plan
from batch.pipeline.published_games import PublishedGames
from batch.repeats.compare import told_games
from batch.repeats.fingerprints import Filed, text_fingerprints

#: These are for the run that reads a file, and are not stored.
_PASSING = ("fault", "findings", "speeds")
T = TypeVar("T", bound=Columns)


def _packed(columns: Mapping[str, Array]) -> Array:
    """The columns as one array of records, since each array of a block costs a moment to load."""
    plain = {
        name: (column.astype(str) if column.dtype == object else column).T
        for name, column in columns.items()
        if name not in _PASSING
    }
    size = len(next(iter(plain.values())))
    records = np.zeros(size, [(name, column.dtype, column.shape[1:]) for name, column in plain.items()])
    for name, column in plain.items():
        records[name] = column
    return records


def _unpacked(records: Array, blank: T) -> T:
    """A column that was added to the program after the block was stored stays blank."""
    for name in vars(blank).keys() & set(records.dtype.names or ()):
        getattr(blank, name)[...] = records[name].T
    return blank


def reading_block(tables: Tables, filed: Filed, held: Held) -> Snapshot:
    """`pairings` is all that is needed to find the games among the present ones."""
    keys = text_fingerprints(event.key for event in tables.events)
    finding = {"is_told": told_games(tables), "event_key": keys[tables.games.event]}
    sources, position = np.unique(np.append(tables.games.source, tables.entries.source), return_inverse=True)
    games = replace(tables.games, source=position[: len(tables.games)].astype(np.int32))
    entries = replace(tables.entries, source=position[len(tables.games) :].astype(np.int32))
    about = {
        "sources": [tables.sources[source] for source in sources],
        "events": [
            {name: value for name, value in vars(event).items() if name not in _PASSING}
            for event in tables.events
        ],
    }
    return {
        "pairings": _packed(vars(filed) | vars(held) | finding),
        "games": _packed(vars(games)),
        "entries": _packed(vars(entries)),
        "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
    }


def readings_to_store(
    plan: Plan, last: Period, named: dict[bytes, str]
) -> Iterator[tuple[str, Snapshot | None]]:
    """The games that are rated up to this period, and those that were published before, void or not.

    Each block comes with its name. `named` gains that by the block's rows, and it is not made a second time.
    """
    filing = plan.filing
    was_published = filing.held.period != NO_PERIOD
    is_rated = plan.period_of != NO_PERIOD
    is_kept = (is_rated & (was_published | (plan.period_of <= last.number))) | (
        was_published & plan.decided.is_void
    )
    is_kept &= (plan.uncorrected.status != Status.PENDING) | (plan.tables.games.status != Status.PENDING)
    held = Held(
        np.where(is_rated, plan.period_of, filing.held.period),
        plan.tables.game_days(),
        filing.held.earlier_day,
        np.where(is_rated, plan.on_list, filing.held.list),
    )
    games = replace(
        plan.uncorrected, day=np.where(held.earlier_day == UNDATED, plan.tables.games.day, UNDATED)
    )
    tables = replace(plan.tables, games=games, doubts=[])
    rows = np.flatnonzero(is_kept)
    for positions in groups(held.period[rows]).values():
        own = rows[positions]
        block = None
        if own.tobytes() not in named:
            part = _cut_to_their_games(tables.part(own, np.zeros(len(tables.events), bool)))
            block = reading_block(part, filing.filed.take(own), held.take(own))
            named[own.tobytes()] = block_name(block)
        yield named[own.tobytes()], block


def _cut_to_their_games(part: Tables) -> Tables:
    """A list that grows would otherwise give each of its earlier periods a new block."""
    for number, rows in groups(part.games.event).items():
        days = part.games.day[rows]
        if (days != UNDATED).all() and not part.events[number].crosstable:
            part.events[number] = replace(part.events[number], start=int(days.min()), end=int(days.max()))
    return part


def published_games(published: Published, blocks: list[Callable[..., Snapshot]]) -> PublishedGames | None:
    """Each of `blocks` loads the arrays that it is asked for, or all."""
    if published.last is None:
        return None
    pairings = [block("pairings")["pairings"] for block in blocks]
    empty = Tables()
    records = np.concatenate(pairings or [reading_block(empty, Filed.of(empty), Held.blank(0))["pairings"]])
    return PublishedGames(
        filed=Filed(**{name: records[name].T.copy() for name in Filed.__dataclass_fields__}),
        held=_unpacked(records, Held.blank(len(records))),
        is_told=records["is_told"],
        event=records["event_key"],
        read=lambda: _as_whole_events(Tables.join([_tables(block()) for block in blocks])),
        files=published.last.inputs.files,
        last=published.last.period,
    )


def _tables(block: Snapshot) -> Tables:
    about: dict[str, Any] = json.loads(block["about"].tobytes())
    return Tables(
        sources=[Source(*source) for source in about["sources"]],
        events=list(map(_event, about["events"])),
        entries=_unpacked(block["entries"], Entries.blank(len(block["entries"]))),
        games=_unpacked(block["games"], Games.blank(len(block["games"]))),
    )


def _event(stored: dict[str, Any]) -> Event:
    stored["source"] = Source(*stored["source"])
    stored["scoring"] = Scoring(*stored["scoring"])
    return Event(**stored)


def _as_whole_events(tables: Tables) -> Tables:
    """Join the parts of each event that was stored with several periods."""
    number, _ = pd.factorize(objects(event.key for event in tables.events))
    events = []
    for parts in groups(number).values():
        own = [tables.events[part] for part in parts]
        events.append(
            replace(own[-1], start=min(part.start for part in own), end=max(part.end for part in own))
        )
    entries = replace(tables.entries, event=number[tables.entries.event].astype(np.int32))
    printed = pd.DataFrame(
        {name: getattr(entries, name) for name in ("event", "row", "column", "name", "id")}
    )
    entry = printed.groupby(list(printed), sort=False).ngroup().to_numpy(np.int32)
    games = replace(
        tables.games,
        event=number[tables.games.event].astype(np.int32),
        entry=look_up(entry, tables.games.entry, missing=NOBODY),
    )
    first = first_positions(entry, int(entry.max(initial=-1)) + 1)
    return replace(tables, events=events, entries=entries.take(first), games=games)
