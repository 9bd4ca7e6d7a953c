"""Reading a file in a test, and what was read in a form that is short to state."""

from pathlib import Path

from batch.model.days import iso
from batch.model.results import Status
from batch.model.tables import Tables
from batch.readers.event_file import read_events
from batch.readers.options import Hints, parse_columns

FIXTURES = Path(__file__).parents[1] / "fixtures" / "events"


class Read:
    """From bytes, from lines of text, or from tables that were read already."""

    def __init__(self, *lines, file="event.csv", columns=(), **hints):
        tables = lines[0]
        if not isinstance(tables, Tables):
            data = lines[0] if isinstance(lines[0], bytes) else "\n".join(lines).encode("utf-8")
            tables = read_events(data, file, Hints(columns=parse_columns(columns), **hints))
        self.tables = tables
        self.entries, self.events = tables.entries, tables.events
        self.names = tables.entries.name.tolist()
        faults = [*(doubt.question for doubt in tables.doubts), *tables.entries.fault, *tables.games.fault]
        found = [*tables.findings, *(f for event in tables.events for f in event.findings), *faults]
        self.findings = list(dict.fromkeys(finding for finding in found if finding))

    def _pairings(self, *statuses):
        games = self.tables.games
        for at in (at for at in range(len(games)) if games.status[at] in statuses):
            names = [self.names[entry] if entry >= 0 else "" for entry in games.entry[:, at]]
            yield at, *names, float(games.points[0, at])

    @property
    def played(self):
        """(White, Black, White's score), or with no colours the two in the order of their rows."""
        return [game[1:] for game in self._pairings(Status.PLAYED)]

    @property
    def unrated(self):
        """(status, first player, that player's points) for what does not count."""
        others = self._pairings(Status.FORFEIT, Status.BYE, Status.PENDING, Status.NOT_RATED)
        return [(Status(self.tables.games.status[at]).name.lower(), who, p) for at, who, _, p in others]

    @property
    def rounds(self):
        return [int(self.tables.games.round[game[0]]) for game in self._pairings(Status.PLAYED)]

    @property
    def days(self):
        return [iso(int(self.tables.game_days()[game[0]])) for game in self._pairings(Status.PLAYED)]

    @property
    def ratings(self):
        pairs = zip(self.names, self.entries.rating.tolist(), strict=True)
        return {name: rating for name, rating in pairs if rating == rating}

    @property
    def sections(self):
        return [event.section for event in self.events]

    def _of_level(self, level):
        return [(f.code, f.place.cell) for f in self.findings if f.level == level]

    @property
    def errors(self):
        return self._of_level("error")

    @property
    def questions(self):
        return self._of_level("question")

    @property
    def warnings(self):
        return self._of_level("warning")

    @property
    def notes(self):
        return self._of_level("note")

    @property
    def doubts(self):
        return self.errors + self.questions + self.warnings

    @property
    def options(self):
        return [tuple(option) for finding in self.findings for option in finding.options]

    @property
    def text(self):
        return "\n".join(map(str, self.findings))


def fixture(name, **hints):
    return Read((FIXTURES / name).read_bytes(), file=name, **hints)
