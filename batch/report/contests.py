"""A period's contests, and the tables of their places and prizes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from batch.model.arrays import groups
from batch.model.rating_list import Identities
from batch.pipeline.rate_period import Outcome, Prepared, prepare
from batch.report.contest import Contest, Field
from batch.report.entrants import Entrants
from batch.report.prize_giving import GivingOf

PRIZE_COLUMNS = "event prize place id name points also".split()


def contests_of(outcome: Outcome, giving_of: GivingOf, of_every_event: bool = False) -> list[Contest]:
    """One for each of the period's events that has prizes. It takes in the rounds of earlier periods."""
    prepared = outcome.prepared
    events = prepared.tables.events
    givings = {number: giving_of(event.source.file) for number, event in enumerate(events)}
    givings = {number: giving for number, giving in givings.items() if giving.has_prizes or of_every_event}
    if not givings:
        return []
    fields = dict(_fields(prepared))
    if outcome.continued and (tables := outcome.continued()).events:
        setup = replace(prepared.setup, opening=Identities.blank(0))
        numbers = {event.key: number for number, event in enumerate(events)}
        for number, field in _fields(prepare(tables, prepared.identified.rating_list, setup)):
            key = tables.events[number].key
            first = outcome.first_ratings.get(key, field.ratings)
            ratings = np.append(first, field.ratings[len(first) :])
            fields[numbers[key]] = field._replace(ratings=ratings, is_continued=True)
    return [Contest(fields[number], giving, number) for number, giving in givings.items() if number in fields]


def _fields(prepared: Prepared) -> Iterator[tuple[int, Field]]:
    """Each event that has entrants and pairings, with its number."""
    entrants = Entrants(prepared)
    rows = groups(prepared.tables.games.event)
    for number, own in groups(entrants.table["event_number"].to_numpy()).items():
        if number in rows:
            yield number, Field(entrants, own, rows[number], prepared.identified.rating_list.players.rating)


def placings_frame(contests: list[Contest]) -> pd.DataFrame:
    """Each entrant's `band`. Under tie-breaks, also their `tie_place` and a column for each figure.

    Where `is_continued`, those are of the whole event, while the period's standings have only its own games.
    """
    tables = []
    for contest in contests:
        columns = {
            "event_number": contest.number,
            "id": contest.people.id,
            "is_continued": contest.is_continued,
            "band": contest.band,
            "tie_place": contest.places if contest.placing else np.nan,
            **(contest.placing.figures if contest.placing else {}),
        }
        tables.append(pd.DataFrame(columns)[contest.stands])
    if tables:
        return pd.concat(tables, ignore_index=True)
    empty = pd.DataFrame(columns=["event_number", "id", "is_continued", "band", "tie_place"])
    return empty.astype({"is_continued": bool})


def prizes_frame(contests: list[Contest]) -> pd.DataFrame:
    """`PRIZE_COLUMNS` and `event_number`. Someone who only might take a prize has no place, but `unknown`."""
    rows = []
    for contest in contests:
        for prize in contest.prizes:
            claims = contest.winners[prize.name] | dict.fromkeys(prize.might_win(contest.places), np.nan)
            for player, place in claims.items():
                others = (
                    name for name, won in contest.winners.items() if player in won and name != prize.name
                )
                rows.append(
                    {
                        "event": contest.event.name,
                        "prize": prize.name,
                        "place": place,
                        "id": contest.people.id[player],
                        "name": contest.people.name[player],
                        "points": contest.points[player],
                        "also": "; ".join(others),
                        "event_number": contest.number,
                        "unknown": prize.unknown if np.isnan(place) else "",
                    }
                )
    return pd.DataFrame(rows, columns=[*PRIZE_COLUMNS, "event_number", "unknown"])


def winners_table(prizes: pd.DataFrame) -> pd.DataFrame:
    """As prizes.csv has them."""
    return prizes.loc[prizes["unknown"] == "", PRIZE_COLUMNS].astype({"place": int}).reset_index(drop=True)


def workings_frame(contests: list[Contest]) -> pd.DataFrame:
    """For each `person` in each event, a `note` with a line on each tie-break."""
    rows = []
    for contest in contests:
        for player, lines in enumerate(contest.placing.workings() if contest.placing else ()):
            if lines and contest.stands[player]:
                rows.append((contest.number, contest.person[player], "\n".join(lines)))
    return pd.DataFrame(rows, columns=["event_number", "person", "note"])
