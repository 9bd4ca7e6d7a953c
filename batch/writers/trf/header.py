"""A report's lines about its event."""

import re
from collections import defaultdict

import numpy as np

from batch.model.days import UNDATED, iso
from batch.model.names import clean
from batch.model.tables import NOBODY
from batch.report.contest import Contest
from batch.rules.fide.tie_breaks import TIE_BREAKS
from batch.writers.trf.players import USUAL_WORTH, Players

#: What FIDE needs for rating, by the code of its line.
NEEDED = {
    "022": "the city",
    "032": "the federation",
    "052": "the first and last day",
    "102": "the chief arbiter",
    "132": "the day of each round",
    "222": "the time control in seconds (as in 5400+30)",
}
_DETAILS = {"city": "022", "federation": "032", "arbiter": "102", "time_control": "122"}
_CODED_TIME = re.compile(r"([0-9]+/)?[0-9]{3,}(\+[0-9]+)?(:([0-9]+/)?[0-9]+(\+[0-9]+)?)*")
#: The days of the rounds start in column 92.
_BEFORE_ROUND_DAYS = " " * 87


def header(contest: Contest, players: Players) -> dict[str, list[str]]:
    """Each code's values. The organiser's details come first, and then those of a TRF that was read."""
    event = contest.event
    cards = contest.cards
    as_read = defaultdict(list)
    for line in event.trf_header or ():
        if line[4:].strip():
            as_read[line[:3]].append(line[4:])
    last_day = _slashed(event.end)
    if last_day[2:] not in "".join(as_read["132"]):  # they are in another form, or the date was corrected
        del as_read["132"]

    inferred = {
        "092": "Individual: Round-Robin" if cards.is_round_robin else "",
        "122": event.time_control,
        "132": _round_days(contest),
    }
    stated = {code: contest.giving.trf.get(name, "") for name, code in _DETAILS.items()}
    if stated["122"]:
        as_read.pop("222", None)
    is_dated = event.end != UNDATED and not event.month_only
    stated |= {
        "012": clean(event.name),
        "042": _slashed(event.start) if is_dated else "",
        "052": last_day if is_dated else "",
        "062": str(len(contest.person)),
        "072": str((players.rating > 0).sum()),
        "142": str(cards.points.shape[1]),
        "162": _scoring(players.worth),
        "202": ",".join(TIE_BREAKS[name].code for name in contest.tie_breaks),
        "222": stated["122"] if _CODED_TIME.fullmatch(stated["122"]) else "",
    }
    return _filled(inferred) | as_read | _filled(stated)


def _filled(values: dict[str, str]) -> dict[str, list[str]]:
    return {code: [value] for code, value in values.items() if value}


def _slashed(day: int) -> str:
    return iso(day).replace("-", "/")


def _scoring(worth: dict[str, float]) -> str:
    """Blank for the usual scoring."""
    symbols = {"W": "1", "D": "=", "L": "0", "A": "Z", "P": "U"}
    stated = "    ".join(f"{symbol}{worth[result]:4.1f}" for symbol, result in symbols.items())
    return "" if worth == USUAL_WORTH else f" {stated}"


def _round_days(contest: Contest) -> str:
    """The last day of each round. Blank unless the games have their own days, or the event only one."""
    event = contest.event
    cards = contest.cards
    days = contest.tables.games.day[cards.game]
    if event.start == event.end and not event.month_only:
        days = np.full_like(days, event.end)
    last_days = np.where(cards.game == NOBODY, 0, days).max(axis=0).tolist()
    if UNDATED in last_days or 0 in last_days:
        return ""
    return _BEFORE_ROUND_DAYS + "  ".join(_slashed(day)[2:] for day in last_days)
