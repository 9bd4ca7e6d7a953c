"""A file that repeats another's games and adds more, as a league's does, supersedes it.

On the same days, the same games are a copy. On different days they are different events, unless the later
file is the next version of a growing one, or chance cannot explain them.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.model.days import UNDATED, Period
from batch.model.findings import MOST_OF_A_KIND, Finding, count, warning
from batch.model.tables import Tables
from batch.repeats.judge import Judge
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
    judge = Judge(versions)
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
        reason = overlap.new, overlap.same, overlap.size, overlap.added
        findings.append(judge.superseded(overlap, is_asked=reason in asked))
        asked.add(reason)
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
    judge = Judge(versions)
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
