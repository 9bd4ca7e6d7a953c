"""A file that repeats another's games and adds more, as a league's does, supersedes it.

On the same days, the same games are a copy. On different days they are different events, unless the later
file is the next version of a growing one, or chance cannot explain them.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.model.days import UNDATED, Period
from batch.model.findings import MOST_OF_A_KIND, Finding, count, note, warning
from batch.model.tables import Tables
from batch.repeats import thresholds
from batch.repeats.overlap import UNMATCHED, PairingFingerprints, match
from batch.repeats.versions import Overlap, Versions


def supersede(
    tables: Tables, fingerprints: PairingFingerprints, allowed: Callable[[str], bool]
) -> tuple[dict[int, int], list[Finding]]:
    """The last successor of each superseded event. `allowed` says whether a file may take part.

    `tables` and `fingerprints` gain what the earlier files knew of the repeated games.
    """
    versions = Versions(tables, fingerprints)
    if not versions.overlaps:
        return {}, []
    judge = _Judge(versions)
    is_allowed = [allowed(event.source.file) for event in tables.events]

    def rank(event: int) -> tuple[int, int]:
        """Larger events rank higher, and of two equal ones the earlier."""
        return versions.sizes[event], -event

    superseded: dict[int, Overlap] = {}
    doubts: dict[int, Overlap] = {}
    equal = []
    for overlap in sorted(versions.overlaps, key=lambda overlap: rank(overlap.new), reverse=True):
        old, new = overlap.old, overlap.new
        in_one_file = tables.events[old].source.file == tables.events[new].source.file
        if in_one_file or not (is_allowed[old] and is_allowed[new]):
            continue
        if old in superseded:
            if not overlap.added and judge.supersedes(overlap):
                equal.append(overlap)
        elif judge.supersedes(overlap):
            superseded[old] = overlap
            if not overlap.added:
                equal.append(overlap)
        elif old not in doubts and new not in superseded and judge.is_suspicious(overlap):
            doubts[old] = overlap

    _follow_equal_copies(superseded, equal)

    findings = []
    asked = set()
    for old in sorted(superseded):
        overlap = superseded[old]
        # Equal copies give way to one file for one reason, which is asked about once.
        findings.append(judge.superseded(overlap, is_asked=overlap[1:] in asked))
        asked.add(overlap[1:])
    for old, overlap in sorted(doubts.items()):
        if old not in superseded and overlap.new not in superseded:
            findings.append(judge.doubt(overlap))
    # The earliest version is handed on last, so that it stands. It goes up first too, for a chain of them.
    rising = sorted(superseded, key=rank)
    for old in [*rising, *reversed(rising)]:
        _hand_on(versions, superseded[old])
    successors: dict[int, int] = {}
    for old in reversed(rising):
        successors[old] = successors.get(superseded[old].new, superseded[old].new)
    return successors, findings


def versions_rated_twice(tables: Tables, period: Period | None) -> list[Finding]:
    """Outside a book no file supersedes another, so this asks about each that would on other days."""
    if len(tables.sources) < 2 or (tables.games.day != UNDATED).all():
        return []
    versions = Versions(tables, PairingFingerprints.of(tables))
    if not versions.overlaps:
        return []
    judge = _Judge(versions)
    findings = {}
    for overlap in versions.overlaps:
        first, second = (tables.events[event] for event in sorted((overlap.old, overlap.new)))
        if overlap.new in findings or first.source == second.source or versions.on_same_days(overlap):
            continue
        if period and not period.first <= second.end <= period.last:
            continue
        if judge.supersedes(overlap) or judge.is_unlikely_twin(overlap):
            message = f"{count(overlap.same, 'game')} from here stand in {second.key} too. Both are rated."
            remedy = "If they are one event, leave one out. A book rates a growing file's games once."
            findings[overlap.new] = warning("maybe-resent", first.source.place(), message, remedy)
    return list(findings.values())[:MOST_OF_A_KIND]


def _follow_equal_copies(superseded: dict[int, Overlap], equal: list[Overlap]) -> None:
    """A longer file that supersedes a copy supersedes its earlier equal too, however far back that is."""
    for overlap in sorted(equal, key=lambda overlap: overlap.old, reverse=True):
        of_copy = superseded[overlap.old]
        of_first = superseded.get(overlap.new)
        if of_copy.added and not (of_first and of_first.added):
            superseded[overlap.new] = of_copy._replace(old=overlap.new)


class _Judge:
    def __init__(self, versions: Versions) -> None:
        self.versions = versions
        self.events = versions.events
        held = [overlap for overlap in versions.overlaps if self._holds(overlap)]
        grew = {(overlap.old, overlap.new) for overlap in held if versions.could_have_grown(overlap)}
        stayed = {(overlap.new, overlap.old) for overlap in held if not overlap.added}
        self._growth = versions.growth_of_series(grew, stayed)

    def _holds(self, overlap: Overlap) -> bool:
        """Whether the new event has all the old one's games, or if it is longer all but a few corrections."""
        changed = overlap.size - overlap.same
        if not changed:
            return True
        is_dated = self.versions.has_dated_games[overlap.old]
        fewest = thresholds.FEWEST_CORRECTED_WITH_DATES if is_dated else thresholds.FEWEST_CORRECTED
        few_changed = changed <= max(1, overlap.size // thresholds.GAMES_FOR_A_CORRECTION)
        return overlap.added > 0 and few_changed and overlap.size >= fewest

    def _growth_of(self, overlap: Overlap) -> int:
        """That of the two events' series, or of the one that has grown less. A regular event's is under 0."""
        return min(self._growth[self.versions.series[event]] for event in (overlap.old, overlap.new))

    def _could_be_one_file(self, overlap: Overlap) -> bool:
        """Whether neither is an evening of a regular event, and their titles, if both have one, agree."""
        old, new = overlap.old, overlap.new
        both_titled = self.events[old].title and self.events[new].title
        titles_differ = both_titled and self.versions.series[old] != self.versions.series[new]
        return not titles_differ and self._growth_of(overlap) >= 0

    def _is_next_version(self, overlap: Overlap) -> bool:
        if not self._could_be_one_file(overlap):
            return False
        is_growing_series = self._growth_of(overlap) > 0
        if not overlap.added:
            return is_growing_series and self.versions.is_in_one_season(overlap)
        if not self.versions.could_have_grown(overlap):
            return False
        if self._growth_of(overlap) > 1:
            return True
        is_continued = self.versions.is_in_place(overlap) and not self.versions.has_outgrown_its_end(overlap)
        return overlap.size > 1 and is_continued

    def supersedes(self, overlap: Overlap) -> bool:
        if not self._holds(overlap):
            return False
        if self.versions.on_same_days(overlap) or self._is_next_version(overlap):
            return True
        return self.versions.chance(overlap) < thresholds.BEYOND_CHANCE

    def is_unlikely_twin(self, overlap: Overlap) -> bool:
        """Whether an event of the same name has its games, which chance would seldom bring about."""
        is_one_series = self.versions.series[overlap.old] == self.versions.series[overlap.new]
        return (
            is_one_series
            and self._holds(overlap)
            and self.versions.chance(overlap) < thresholds.WORTH_A_QUESTION
        )

    def is_suspicious(self, overlap: Overlap) -> bool:
        """Whether two events that are both rated may yet be one, with a name respelt or a result mended."""
        versions = self.versions
        if overlap.same < max(thresholds.SUSPICIOUS, overlap.size / 2):
            return False
        if not versions.on_same_days(overlap):
            is_of_a_kind = not overlap.added or versions.could_have_grown(overlap)
            may_be_version = is_of_a_kind and self._is_alone_or_growing(overlap)
            if not may_be_version and versions.chance(overlap) >= thresholds.WORTH_A_QUESTION:
                return False
        fingerprints = versions.fingerprints
        positions = match(
            fingerprints.take(versions.played_in(overlap.old)),
            fingerprints.take(versions.rows_of[overlap.new]),
        )
        return bool(overlap.same >= thresholds.SAME_RESULTS_IN_A_COPY * (positions != UNMATCHED).sum())

    def _is_alone_or_growing(self, overlap: Overlap) -> bool:
        """As `_could_be_one_file`, if the step from the old event to the new were one of growth too."""
        series = self.versions.series
        if series[overlap.old] == series[overlap.new]:
            return self._growth_of(overlap) >= -1
        if self._could_be_one_file(overlap):
            return True
        # A file may have gained another title as it grew.
        return self._growth_of(overlap) >= 0 and overlap.added > 0 and overlap.same == overlap.size

    def _if_different(self, event: int) -> str:
        file = self.events[event].source.file.removeprefix("events/")
        return f'If they are different events, put supersede = false under [files."{file}"] in elobatch.toml.'

    def doubt(self, overlap: Overlap) -> Finding:
        # Of two that are equally long, the later one is the correction.
        replaced, other = (overlap.old, overlap.new) if overlap.added else (overlap.new, overlap.old)
        event = self.events[replaced]
        other_key = self.events[other].key
        message = f"{overlap.same} of its {overlap.size} games stand in {other_key} too. Both are rated."
        return warning(
            "maybe-resent", event.source.place(), message, self._if_different(replaced), event=event.key
        )

    def superseded(self, overlap: Overlap, is_asked: bool) -> Finding:
        old = self.events[overlap.old]
        place = old.source.place()
        message = f"{self.events[overlap.new].key} repeats its {count(overlap.size, 'game')}"
        if overlap.added:
            message += f" and adds {overlap.added}"
        if changed := overlap.size - overlap.same:
            message += f", but {changed} changed or gone. It supersedes this file."
        else:
            message += ", and supersedes it."
        if is_asked or (not changed and self._is_beyond_doubt(overlap)):
            return note("superseded", place, message)
        return warning("superseded", place, message, self._if_different(overlap.old), event=old.key)

    def _is_beyond_doubt(self, overlap: Overlap) -> bool:
        if self.versions.has_dated_games[overlap.old] or self._growth_of(overlap) > 1:
            return True
        is_one_series = self.versions.series[overlap.old] == self.versions.series[overlap.new]
        is_one_league = overlap.added and self.events[overlap.old].title and is_one_series
        fewest = thresholds.FEWEST_CORRECTED if is_one_league else thresholds.GAMES_BEYOND_CHANCE
        return overlap.size >= fewest and self.versions.is_in_place(overlap)


def _hand_on(versions: Versions, overlap: Overlap) -> None:
    """Give the new event what the old one knew. A game with no date of its own keeps its first file's."""
    games = versions.tables.games
    fingerprints = versions.fingerprints
    old = versions.events[overlap.old]
    new = versions.events[overlap.new]
    old_rows = versions.played_in(overlap.old)
    positions = match(fingerprints.take(old_rows), fingerprints.take(versions.rows_of[overlap.new]))
    old_rows = old_rows[positions != UNMATCHED]
    new_rows = versions.rows_of[overlap.new][positions[positions != UNMATCHED]]
    first_day = np.where(games.day[old_rows] == UNDATED, old.end, games.day[old_rows])
    came_earlier = (fingerprints.day[new_rows] == UNDATED) & (
        first_day < np.minimum(games.day[new_rows], new.end)
    )
    games.day[new_rows[came_earlier]] = first_day[came_earlier]
    fingerprints.inherit(new_rows, fingerprints.take(old_rows))
    versions.events[overlap.new] = replace(new, start=min(new.start, old.start))
