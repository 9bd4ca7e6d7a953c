"""The games of a record of format 1, which stored how they were rated but not how they were read."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from batch.book.published.readings import reading_block
from batch.book.published.records import Published, Record, Snapshot
from batch.book.published.snapshots import FILED_COLUMNS
from batch.decisions.event_names import file_of, names_key
from batch.model.arrays import Array, objects, row_hash
from batch.model.days import UNDATED, Period
from batch.model.results import Status
from batch.model.tables import NOBODY, Entries, Event, Games, Source, Tables
from batch.pipeline.events import dated
from batch.pipeline.filing import Held
from batch.repeats.fingerprints import Filed, game_keys, text_fingerprints


def readings_of_format_1(
    published: Published, tables: Tables, files: Mapping[str, str]
) -> list[Callable[..., Snapshot]]:
    """What `published_games` takes. `tables` are the present files, whose digests are `files`."""
    present = {event.key: event for event in dated(tables, UNDATED).events}
    snapshots = {}
    seen = np.zeros(0, np.uint64)
    for record in sorted(published.records, key=lambda record: -record.number):
        own = {
            period: published.block(name) for period, name in record.games.items() if period not in snapshots
        }
        marks = [seen]
        for period, games in own.items():
            # A game that a revision has moved is still in its old period in an older record.
            mark = row_hash(
                games["result"], games["day"], text_fingerprints(games["events"].tolist())[games["event"]]
            )
            snapshots[period] = record, games, ~np.isin(mark, seen) & (games["status"] != Status.PENDING)
            marks.append(mark)
        seen = np.concatenate(marks)
    # An event that went on has a later end in each of its periods.
    ends = {
        key: end
        for _, (_, games, _) in sorted(snapshots.items())
        for key, end in zip(games["events"].tolist(), games["event_ends"].tolist(), strict=True)
    }
    parts, filed_parts, held_parts = [], [], []
    for period, (record, games, is_kept) in sorted(snapshots.items()):
        events = [_event(key, ends[key], record) for key in games["events"].tolist()]
        if is_kept.any():
            filed_ends = np.array([_filed_end(event, present, record, files) for event in events])
            part = _tables(games, events, published.names(record))
            parts.append(part.part(is_kept, np.zeros(len(events), bool)))
            filed_parts.append(_filed(games, filed_ends).take(is_kept))
            held_parts.append(_held(games, part.of_events("end"), Period.parse(period)).take(is_kept))
    if not parts:
        return []
    whole = Tables.join(parts)
    filed = Filed.concat(filed_parts)
    event = text_fingerprints(event.key for event in whole.events)[whole.games.event]
    filed.key = game_keys(filed.result, filed.dated, event)
    block = reading_block(whole, filed, Held.concat(held_parts))
    return [lambda *_: block]


def results_once_in(published: Published, event: str) -> Array:
    """The `Filed.result` of the games that any list has held under this EVENT."""
    results = [np.zeros(0, np.uint64)]
    for name in {name for record in published.records for name in record.games.values()}:
        games = published.block(name, "events", "event", "result")
        is_named = np.array([names_key(event, key) for key in games["events"].tolist()], bool)
        results.append(games["result"][is_named[games["event"]]])
    return np.unique(np.concatenate(results))


def _filed(games: Snapshot, event_ends: Array) -> Filed:
    days = np.where(games["day"] == UNDATED, event_ends[games["event"]], games["day"]).astype(np.int32)
    return Filed(**{name: games[name] for name in FILED_COLUMNS}, dated=days, key=games["result"])


def _held(games: Snapshot, event_ends: Array, period: Period) -> Held:
    held = Held.blank(len(games["event"]))
    held.period[:] = period.number
    held.rated_on = games["rated_on"]
    is_earlier = (games["day"] == UNDATED) & (held.rated_on < event_ends[games["event"]])
    held.earlier_day[is_earlier] = held.rated_on[is_earlier]
    return held


def _event(key: str, end: int, record: Record) -> Event:
    file = file_of(key, record.inputs.files)
    return Event(Source(file), section=key[len(file) + 1 :], start=end, end=end, crosstable=False)


def _filed_end(event: Event, present: Mapping[str, Event], record: Record, files: Mapping[str, str]) -> int:
    """The day that the event's file gave it. That is not the day of its rating if a decision dated it."""
    now = present.get(event.key)
    is_unchanged = files.get(event.source.file) == record.inputs.files.get(event.source.file)
    return now.end if now and (is_unchanged or now.end == UNDATED) else event.end


def _tables(snapshot: Snapshot, events: list[Event], names: Mapping[str, str]) -> Tables:
    """The games under the players' published names and ids."""
    size = len(snapshot["event"])
    ids = snapshot["ids"].astype(object)
    sides = snapshot["event"].astype(np.int64) * len(ids) + snapshot["player"]
    distinct, first, entry = np.unique(sides.T.ravel(), return_index=True, return_inverse=True)
    event, player = np.divmod(distinct, len(ids))
    entries = replace(
        Entries.blank(len(distinct)),
        event=event.astype(np.int32),
        source=event.astype(np.int32),
        row=np.full(len(distinct), -1, np.int32),
        id=ids[player],
        name=objects(names.get(player_id, "") for player_id in ids[player]),
        rating=snapshot["printed"].T.ravel()[first],
    )
    is_on_last_day = snapshot["rated_on"] == snapshot["event_ends"][snapshot["event"]]
    has_event_date = is_on_last_day & (snapshot["day"] == UNDATED)
    games = replace(
        Games.blank(size),
        **{name: snapshot[name] for name in ("event", "round", "points", "status", "coloured")},
        source=snapshot["event"],
        row=np.full(size, -1, np.int32),
        entry=np.where(ids[snapshot["player"]] == "", NOBODY, entry.reshape(-1, 2).T).astype(np.int32),
        day=np.where(has_event_date, UNDATED, snapshot["rated_on"]).astype(np.int32),
    )
    return Tables([event.source for event in events], events, entries, games)
