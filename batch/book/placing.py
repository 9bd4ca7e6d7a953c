"""Which period each game is rated in. Once published, a game keeps its period unless a decision moves it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from batch.book.decisions import Decision
from batch.book.event_decisions import named_events
from batch.book.pairing_keys import Keys, holders, match
from batch.book.record import Published, Record
from batch.columns import Array, groups
from batch.days import Period, months_of
from batch.findings import Finding, count, note
from batch.results import Status
from batch.schedule import rating_days
from batch.tables import Tables


@dataclass
class _Earlier:
    """The games of the published periods, each as its latest list had them."""

    keys: Keys
    event: Array
    month: Array
    pending: Array
    event_keys: list[str]
    records: dict[int, Record]  # by month


def _earlier(published: Published) -> _Earlier:
    names: dict[str, int] = {}
    keys, events, months, pending, records = [], [], [], [], {}
    # A period that was not published itself stands in the next list that was.
    for record in published.latest.values():
        for period, name in ((Period.parse(text), name) for text, name in record.games.items()):
            if period.month not in records:
                block, records[period.month] = published.block(name), record
                keys.append(Keys(**{field: block[field] for field in Keys.__dataclass_fields__}))
                events.append(
                    np.array([names.setdefault(key, len(names)) for key in block["events"].tolist()], int)[
                        block["event"]
                    ]
                )
                months.append(np.full(len(block["event"]), period.month))
                pending.append(block["status"] == Status.PENDING)
    event, month, waiting = map(np.concatenate, (events, months, pending))
    return _Earlier(Keys.concat(keys), event, month, waiting, list(names), records)


def _same_games(earlier: _Earlier, tables: Tables, keys: Keys) -> Iterator[tuple[int, Array, Array, str]]:
    """(event, its games that were published, their months, its key then).

    A file may have been renamed since.
    """
    now = {event.key: at for at, event in enumerate(tables.events)}
    old_games, new_games = groups(earlier.event), groups(tables.games.event)
    in_place = [(old, now[key]) for old, key in enumerate(earlier.event_keys) if key in now]
    free, found = np.ones(len(keys), bool), set[int]()

    def matched(old: int, new: int, share: float) -> Iterator[tuple[int, Array, Array, str]]:
        if old in found or old not in old_games or new not in new_games:
            return
        before, after = old_games[old], new_games[new][free[new_games[new]]]
        was, has = earlier.keys.take(before), keys.take(after)
        if len(after) and (match(was, has) >= 0)[was.played | ~was.played.any()].mean() >= share:
            at = match(was, has, any_day=True)
            # A game that had no result when its period was published is not held there.
            at[earlier.pending[before] & has.played[at]] = -1
            found.add(old)
            free[after[at[at >= 0]]] = False
            yield new, after[at[at >= 0]], earlier.month[before[at >= 0]], earlier.event_keys[old]

    for old, new in in_place:
        yield from matched(old, new, 0.5)
    lost = ~np.isin(earlier.event, list(found))
    for old, new in (
        holders(earlier.keys.take(lost), earlier.event[lost], keys, tables.games.event) if lost.any() else ()
    ):
        yield from matched(old, new, 0.75)


def _dates(decisions: list[Decision], tables: Tables) -> dict[int, str]:
    dated = (each for each in decisions if each.action == "date")
    return {at: each.value for each in dated for at in named_events(each.event, tables.events)}


def place_games(
    tables: Tables, keys: Keys, published: Published, decisions: list[Decision]
) -> tuple[Array, list[Finding]]:
    """Each game's period, as its first month."""
    book, games = published.book, tables.games
    own = months_of(rating_days(tables, book.rules)) // book.months * book.months
    if published.last is None:
        return own, []
    earlier, month, known = _earlier(published), own.copy(), np.zeros(len(games), bool)
    dated = _dates(decisions, tables)
    dated_then = {
        at: _dates(record.decisions, tables)
        for at, record in earlier.records.items()
        if any(each.action == "date" for each in record.decisions)
    }
    for event, at, months, key in _same_games(earlier, tables, keys):
        known[at] = True
        for then in np.unique(months).tolist():
            renamed = key != tables.events[event].key
            if renamed or dated.get(event) == dated_then.get(then, {}).get(event):
                month[at[months == then]] = then
    findings = []
    for at, total in zip(
        *np.unique(games.event[(month != own) & keys.played], return_counts=True), strict=True
    ):
        message = f"{count(total, 'game')} stay in the period in which they were published."
        findings.append(
            note("kept-in-period", tables.events[at].source.place(), message, "`book date` moves the event.")
        )
    late = ~known & (month <= published.last.period.month)
    if book.carries:
        month[late] = published.last.period.next.month
    for at, total in zip(
        *np.unique(games.event[late & (games.status == Status.PLAYED)], return_counts=True), strict=True
    ):
        how = (
            f"carried to {published.last.period.next}"
            if book.carries
            else "rated in their own period. `book diff` shows the effect"
        )
        findings.append(
            note(
                "late",
                tables.events[at].source.place(),
                f"{count(total, 'game')} came after publication, and are {how}.",
            )
        )
    return month, findings
