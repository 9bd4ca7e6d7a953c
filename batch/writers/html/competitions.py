"""Competitions: events as the public knows them. A league that is rated month by month is one competition."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.report.event_names import event_name
from batch.report.placing import FIGURES
from batch.report.public_events import (
    highlights,
    open_claims,
    public_prizes,
    public_standings,
    shown_performance,
)
from batch.report.report import Report
from batch.report.standings import games_and_performance, with_placings
from batch.rules.fide.tie_breaks import TieBreak
from batch.writers.csv_json import records
from batch.writers.html.rendering import Row, grouped

_KEY = ["event_number", "id"]
_UPSET = ["upset_gap", "upset_id", "upset_name", "upset_rating"]


class Part(NamedTuple):
    """An event of one period."""

    period: str
    event: Row
    lines: list[Row]

    @property
    def rounds(self) -> set[int]:
        return {line["round"] for line in self.lines if line["kind"] != "term"} - {None}


@dataclass
class Competition:
    name: str
    #: Its place among all competitions, from 0.
    number: int
    parts: list[Part] = field(default_factory=list)
    #: These two are filled in by `Competitions.finished`.
    standings: list[Row] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)
    #: These three are of its last part, whose prize-giving takes in the earlier parts of its file.
    prizes: list[Row] = field(default_factory=list)
    open_claims: list[str] = field(default_factory=list)
    placings: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def figures(self) -> dict[str, TieBreak]:
        """The tie-breaks that its standings show, by their columns."""
        first = self.standings[0] if self.standings else {}
        return {name: FIGURES[name] for name in first if name in FIGURES and first[name] is not None}

    @property
    def lines(self) -> list[Row]:
        return [line for part in self.parts for line in part.lines]

    @property
    def start(self) -> str:
        return min(filter(None, (part.event["start"] for part in self.parts)), default="")

    @property
    def end(self) -> str:
        return max(filter(None, (part.event["end"] for part in self.parts)), default="")

    @property
    def games(self) -> int:
        return sum(part.event["games"] for part in self.parts)

    @property
    def periods(self) -> list[str]:
        return list(dict.fromkeys(part.period for part in self.parts))


class Competitions:
    """Add each period's report, oldest first, and then take `finished`."""

    def __init__(self) -> None:
        self._all: list[Competition] = []
        self._by_file: dict[str, Competition] = {}
        self._latest_by_name: dict[str, Competition] = {}
        self._standings: list[pd.DataFrame] = []
        self._unlisted: set[str] = set()

    def add(self, report: Report, lines: list[Row]) -> None:
        """`lines` are the public statements. Each line of an event gains its `competition`."""
        lines_by_event = grouped(lines, "event_number")
        prizes = grouped(records(public_prizes(report)), "event_number") if len(report.prizes) else {}
        claims = open_claims(report) if len(report.prizes) else {}
        numbers = []
        for row, event in enumerate(records(report.events)):
            part = Part(report.about.period, event, lines_by_event.get(row, []))
            competition = self._competition_of(part)
            competition.parts.append(part)
            numbers.append(competition.number)
            is_whole = all(each.event["file"] == event["file"] for each in competition.parts)
            competition.prizes = prizes.get(row, []) if is_whole else []
            competition.open_claims = claims.get(row, []) if is_whole else []
            if len(competition.parts) > 1:
                is_own = (report.placings["event_number"] == row) & report.placings["is_continued"] & is_whole
                competition.placings = report.placings[is_own].assign(event_number=competition.number)
            for line in part.lines:
                line["competition"] = competition
        if numbers:
            standings = public_standings(report, with_starts=True)
            self._standings.append(standings.assign(event_number=np.take(numbers, standings["event_number"])))
        self._unlisted |= report.unlisted

    def _competition_of(self, part: Part) -> Competition:
        file = part.event["file"]
        name = event_name(part.event["event"], file).text
        competition = self._by_file.get(file)
        namesake = self._latest_by_name.get(name)
        if competition is None and namesake and _continues(namesake.parts[-1], part):
            competition = namesake
        if competition is None:
            competition = Competition(name, len(self._all))
            self._all.append(competition)
        self._by_file[file] = competition
        self._latest_by_name[name] = competition
        return competition

    def finished(self) -> list[Competition]:
        """All the competitions in the order of their starts, with their standings."""
        if not self._all:
            return []
        standings = pd.concat(self._standings, ignore_index=True)
        split = [competition for competition in self._all if len(competition.parts) > 1]
        if split:
            is_split = standings["event_number"].isin([competition.number for competition in split])
            standings = pd.concat(
                [standings[~is_split], _added_up(standings[is_split], split)], ignore_index=True
            )
        standings["performance"] = shown_performance(standings).mask(standings["id"].isin(self._unlisted))
        sentences = highlights(standings, self._unlisted)
        rows = grouped(records(standings), "event_number")
        for competition in self._all:
            competition.standings = rows.get(competition.number, [])
            competition.highlights = sentences.get(competition.number, [])
        return self._all


def _continues(earlier: Part, later: Part) -> bool:
    """Whether an event goes on from one of the same name in another file.

    Either its rounds do, or it has none, and the files have one name in one competition's folder.
    """
    if earlier.rounds or later.rounds:
        return bool(earlier.rounds and later.rounds and max(earlier.rounds) + 1 == min(later.rounds))
    folders = {event_name(part.event["event"], part.event["file"]).folder for part in (earlier, later)}
    file_names = {PurePosixPath(part.event["file"]).name for part in (earlier, later)}
    return len(folders) == 1 and folders != {""} and len(file_names) == 1


def _added_up(standings: pd.DataFrame, competitions: list[Competition]) -> pd.DataFrame:
    """The standings of whole competitions, from those of their parts. A file's own places are its latest."""
    by_player = standings.groupby(_KEY, sort=False)
    table = by_player.agg(name=("name", "last"), points=("points", "sum"), given=("given", "last"))
    first_parts = standings.drop_duplicates(_KEY).set_index(_KEY)
    upsets = standings.sort_values("upset_gap", ascending=False, kind="stable").drop_duplicates(_KEY)
    table = table.join([first_parts[["old_rating", "is_rated"]], upsets.set_index(_KEY)[_UPSET]])
    table["change"] = by_player["change"].sum(min_count=1).where(table["old_rating"].notna())
    table = table.join(_performances(competitions)).fillna({"games": 0}).reset_index()

    table = with_placings(table, pd.concat([competition.placings for competition in competitions]))
    by_event = table.groupby("event_number")
    has_own_places = by_event["given"].transform("count") == by_event["given"].transform("size")
    by_points = by_event["points"].rank(method="min", ascending=False)
    table["place"] = table["tie_place"].fillna(table["given"].where(has_own_places, by_points))
    return table.sort_values(["event_number", "place", "name"])


def _performances(competitions: list[Competition]) -> pd.DataFrame:
    """Each player's games that counted in each competition, and their performance in them."""
    games = [
        (competition.number, line["id"], line["score"], line["opponent_rating"])
        for competition in competitions
        for line in competition.lines
        if line["kind"] == "game"
    ]
    sides = pd.DataFrame(games, columns=[*_KEY, "score", "opponent_rating"])
    return games_and_performance(sides.astype({"score": float, "opponent_rating": float}).groupby(_KEY))
