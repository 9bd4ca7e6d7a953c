"""Whether two events that share many games are one file's versions, and what to tell the user of it."""

from batch.model.book_paths import short_event_path
from batch.model.findings import Finding, count, note, warning
from batch.repeats import thresholds
from batch.repeats.overlap import UNMATCHED, match
from batch.repeats.versions import Overlap, Versions

#: A series' growth is how many more of its files grew out of the one before than did not. A file that is
#: alone has none, a weekly event's is below that, and a league's soon rises above it.
_UNDECIDED = 0
_GROWS_STEADILY = 2


class Judge:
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
        """The lesser growth of the two events' series, as `Versions.growth_of_series` counts it."""
        return min(self._growth[self.versions.series[event]] for event in (overlap.old, overlap.new))

    def _could_be_one_file(self, overlap: Overlap) -> bool:
        """Whether neither is an evening of a regular event, and their titles, if both have one, agree."""
        old, new = overlap.old, overlap.new
        both_titled = self.events[old].title and self.events[new].title
        titles_differ = both_titled and self.versions.series[old] != self.versions.series[new]
        return not titles_differ and self._growth_of(overlap) >= _UNDECIDED

    def _is_next_version(self, overlap: Overlap) -> bool:
        """Whether the new event is the old one's file, sent again on a later day."""
        if not self._could_be_one_file(overlap):
            return False
        is_growing_series = self._growth_of(overlap) > _UNDECIDED
        if not overlap.added:
            return is_growing_series and self.versions.is_in_one_season(overlap)
        if not self.versions.could_have_grown(overlap):
            return False
        if self._growth_of(overlap) >= _GROWS_STEADILY:
            return True
        is_continued = self.versions.is_in_place(overlap) and not self.versions.has_outgrown_its_end(overlap)
        return overlap.size > 1 and is_continued

    def supersedes(self, overlap: Overlap) -> bool:
        """Whether to rate the new event in place of the old one."""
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
        """Whether they could be one file, leaving out of account that this step did not count as growth."""
        series = self.versions.series
        if series[overlap.old] == series[overlap.new]:
            return self._growth_of(overlap) + 1 >= _UNDECIDED
        if self._could_be_one_file(overlap):
            return True
        # A file may have gained another title as it grew.
        return self._growth_of(overlap) >= _UNDECIDED and overlap.added > 0 and overlap.same == overlap.size

    def _remedy_if_different(self, event: int) -> str:
        file = short_event_path(self.events[event].source.file)
        return f'If they are different events, put supersede = false under [files."{file}"] in elobatch.toml.'

    def doubt(self, overlap: Overlap) -> Finding:
        """The question about two events that are both rated."""
        # Of two that are equally long, the later one is the correction.
        replaced, other = (overlap.old, overlap.new) if overlap.added else (overlap.new, overlap.old)
        event = self.events[replaced]
        other_key = self.events[other].key
        message = f"{overlap.same} of its {overlap.size} games stand in {other_key} too. Both are rated."
        return warning(
            "maybe-resent",
            event.source.place(),
            message,
            self._remedy_if_different(replaced),
            event=event.key,
        )

    def superseded(self, overlap: Overlap, is_asked: bool) -> Finding:
        """The note or the question about a file that gives way. `is_asked` says that a copy of it has one."""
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
        return warning("superseded", place, message, self._remedy_if_different(overlap.old), event=old.key)

    def _is_beyond_doubt(self, overlap: Overlap) -> bool:
        """Whether a file that is superseded needs no question."""
        if self.versions.has_dated_games[overlap.old] or self._growth_of(overlap) >= _GROWS_STEADILY:
            return True
        is_one_series = self.versions.series[overlap.old] == self.versions.series[overlap.new]
        is_one_league = overlap.added and self.events[overlap.old].title and is_one_series
        fewest = thresholds.FEWEST_CORRECTED if is_one_league else thresholds.GAMES_BEYOND_CHANCE
        return overlap.size >= fewest and self.versions.is_in_place(overlap)
