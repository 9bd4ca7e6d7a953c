"""Whether the rule set and the mode suit the events."""

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED, month_label, month_of
from batch.model.findings import NOWHERE, Finding, error, note, some, warning
from batch.model.players import RatingState
from batch.model.tables import Tables
from batch.rules.system import Rules


def events_fit(tables: Tables, rules: Rules) -> list[Finding]:
    wanted, findings = rules.settings["time_control"], []
    for event in tables.events:
        if wanted != "any" and event.time_control not in ("", wanted):
            message = (
                f"{event.name} is a {event.time_control} event, and the rules {rules.name} are for {wanted}."
            )
            remedy = "Choose other --rules, or pass --set time_control=any."
            findings.append(error("time-control", event.source.place(), message, remedy, event=event.key))
        if event.grid and rules.mode == "sequential":
            findings.append(
                note(
                    "berger-order",
                    event.source.place(),
                    "A grid has no rounds, so its games are taken in Berger order.",
                )
            )
    if rules.system.federation and (
        undated := [event.name for event in tables.events if event.end == UNDATED]
    ):
        message = f"Undated, and so rated under the newest rules: {some(undated)}."
        findings.append(note("newest-rules", NOWHERE, message, "Pass --date for those of the time."))
    if rules.is_what_if:
        message = (
            f"{rules.system.federation} does not rate in {rules.mode} mode, so these figures are a what-if."
        )
        findings.append(note("what-if", NOWHERE, message))
    return findings


def players_fit(
    rules: Rules, players: RatingState, entered: Array, days: Array, day: int, one_period: bool
) -> list[Finding]:
    """`days` are those of the played games, and `one_period` says that the user chose how long it is."""
    findings = []
    if day == UNDATED and rules.system.uses_age(rules) and (~np.isnan(players.birth_year[entered])).any():
        message = "The rules look at players' ages, but with no date no age is known."
        findings.append(warning("no-ages", NOWHERE, message, "Pass --date."))
    if len(days) and np.isnan(players.rating[entered]).all():
        if rules.system.federation == "FIDE" or rules.settings.get("newcomers", "start") != "start":
            message = f"Nobody has a rating, so under the rules {rules.name} no game counts."
            findings.append(warning("nobody-rated", NOWHERE, message, "Pass --ratings, or use --rules elo."))
        elif rules.mode == "simultaneous":
            message = "Nobody has a rating, so in simultaneous mode the opponents' strength plays no part."
            findings.append(
                warning("nobody-rated", NOWHERE, message, "Pass --ratings, or --mode sequential.")
            )
    dated = days[days != UNDATED]
    if rules.mode == "simultaneous" and not one_period and len(dated):
        first, last = month_of(dated.min()), month_of(dated.max())
        if first != last and dated.max() - dated.min() > 31:
            message = (
                f"The games run from {month_label(first)} to {month_label(last)}, "
                "yet all use the opening ratings."
            )
            findings.append(
                warning(
                    "long-period",
                    NOWHERE,
                    message,
                    "Rate each month with --period, or pass --mode per-event.",
                )
            )
    return findings
