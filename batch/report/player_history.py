"""A player's history in a book: a section for each period, with any correction where it belongs."""

from dataclasses import dataclass, field
from typing import Any

from batch.report.corrections import Correction, mark_corrected

Row = dict[str, Any]


@dataclass
class Section:
    """One player in one period."""

    period: str
    #: Their row of the changes table, or None if the period has only a correction for them.
    summary: Row | None = None
    #: None if the period has only totals.
    lines: list[Row] | None = None
    corrections: list[Correction] = field(default_factory=list)


def _has_news(section: Section) -> bool:
    """Whether a statement says anything. A correction alone gives an idle player a row of the changes."""
    summary = section.summary
    if summary is None:
        return False
    return bool(section.lines or summary["games"] or summary["old_rating"] != summary["new_rating"])


def with_corrections(sections: list[Section], corrections: list[Correction]) -> list[Section]:
    """The sections that say anything. Each correction goes in that of its first list, and marks its games."""
    by_period = {section.period: section for section in sections if _has_news(section)}
    for correction in corrections:
        period = correction.first.period
        by_period.setdefault(period, Section(period)).corrections.append(correction)
        for game in correction.games:
            if game.period in by_period:
                mark_corrected(by_period[game.period].lines or [], [game])
    return [by_period[period] for period in sorted(by_period)]
