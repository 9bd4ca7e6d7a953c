"""Whether the rule set and the mode suit the events and their players."""

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array
from batch.model.days import UNDATED, iso, month_label, month_of
from batch.model.findings import NOWHERE, Finding, note, question, some, warning
from batch.model.names import fold
from batch.model.tables import Event, Tables
from batch.readers.parsing.time_controls import named_speed, titled_speed
from batch.rules.system import Rules

#: Games that span more days than the longest month are more than one rating period.
LONGEST_MONTH = 31


def events_fit(tables: Tables, rules: Rules) -> list[Finding]:
    findings = []
    for event in tables.events:
        if event.grid and rules.mode == "sequential":
            message = "A grid has no rounds, so its games are taken in Berger order."
            findings.append(note("berger-order", event.source.place(), message, event=event.key))
    undated = [event.name for event in tables.events if event.end == UNDATED]
    if undated and rules.system.rates_events_whole:
        message = f"Undated, and so rated under the newest rules: {some(undated)}."
        remedy = "Give a date for those of the time."
        findings.append(note("newest-rules", NOWHERE, message, remedy, options=(Option("date"),)))
    if too_old := [event.name for event in tables.events if event.start < rules.system.known_from]:
        message = (
            f"{rules.system.federation}'s rules are known here from {iso(rules.system.known_from)} on, "
            f"so its own figures may differ for: {some(too_old)}."
        )
        findings.append(warning("older-rules", NOWHERE, message, "Check the dates."))
    if rules.is_what_if:
        federation = rules.system.federation
        message = f"{federation} does not rate in {rules.mode} mode, so these figures are a what-if."
        findings.append(note("what-if", NOWHERE, message))
    return findings


def wrong_speeds(events: list[Event], rules: Rules) -> dict[int, Finding]:
    """A question for each event, by its number, that is or seems of another speed than the rules are for."""
    wanted = rules.settings["time_control"]
    if wanted == "any":
        return {}
    speeds = [event.time_control or suggested_speed(event) for event in events]
    wrong = [number for number, speed in enumerate(speeds) if speed not in ("", wanted)]
    options = [Option("rules"), Option("set", "time_control=any")]
    if len(wrong) < len(events) or any(wanted in event.speeds.values() for event in events):
        options.append(Option("skip-invalid"))
    findings = {}
    for number in wrong:
        event = events[number]
        verb = "is" if event.time_control else "seems by its name to be"
        answers = [
            Answer("leave-out", "No, leave out its games of that speed"),
            Answer("rate", "Yes, rate it"),
        ]
        asked = question(
            "time-control",
            event.source.place(),
            f"{event.name} {verb} a {speeds[number]} event, and the rules {rules.name} are for {wanted}. "
            "Is it to be rated?",
            facts=[fold(event.title), fold(event.section), iso(event.start), speeds[number], wanted],
            answers=answers if event.time_control else answers[::-1],
            guess="" if event.time_control else "rate",
        )
        findings[number] = asked._replace(event=event.key, options=tuple(options))
    return findings


def of_wrong_speed(tables: Tables, wrong_events: list[int], rules: Rules) -> Array:
    """For each pairing, whether it is of another speed. An event of several speeds has some that are not."""
    games = tables.games
    is_wrong = np.isin(games.event, wrong_events)
    for number in wrong_events:
        if speeds := tables.events[number].speeds:
            rows = [row for row, speed in speeds.items() if speed != rules.settings["time_control"]]
            is_wrong[games.event == number] = np.isin(games.row[games.event == number], rows)
    return is_wrong


def suggested_speed(event: Event) -> str:
    """By its title, or else by its file's name, in which an underscore parts words."""
    file = event.source.file.rpartition("/")[2].replace("_", " ")
    return titled_speed(event.name) or named_speed(file)


def nobody_rated(rules: Rules, ratings: Array) -> list[Finding]:
    """For a period whose players open on these ratings."""
    if not np.isnan(ratings).all():
        return []
    if rules.system.needs_rated_opponents or rules.settings.get("newcomers", "start") != "start":
        message = f"Nobody has a rating, so under the rules {rules.name} no game counts."
        remedy = "Give a rating list, or use the rules elo."
        option = Option("rules", "elo")
    elif rules.mode == "simultaneous":
        message = "Nobody has a rating, so in simultaneous mode the opponents' strength plays no part."
        remedy = "Give a rating list, or use sequential mode."
        option = Option("mode", "sequential")
    else:
        return []
    return [warning("nobody-rated", NOWHERE, message, remedy, options=(Option("ratings"), option))]


def outlasts_its_period(finding: Finding) -> bool:
    """Where everyone starts level, strength plays no part in one period, but it does from the next on."""
    return finding.code != "nobody-rated" or Option("mode", "sequential") not in finding.options


def long_period(rules: Rules, days: Array) -> list[Finding]:
    """For a run with no period, whose games were played on these days."""
    days = days[days != UNDATED]
    if rules.mode != "simultaneous" or not len(days) or days.max() - days.min() <= LONGEST_MONTH:
        return []
    first = month_label(month_of(days.min()))
    last = month_label(month_of(days.max()))
    message = f"The games run from {first} to {last}, yet all use the opening ratings."
    remedy = "You may want each month rated on the list before it, or each event in turn."
    options = (Option("every", "month"), Option("mode", "per-event"))
    return [warning("long-period", NOWHERE, message, remedy, options=options)]
