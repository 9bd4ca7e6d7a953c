"""Which figures are FIDE's ratings, and which of them were in force when a game was played."""

from dataclasses import replace

import numpy as np

from batch.identity.identify import Identified
from batch.model.answers import Answer
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, iso, months_of
from batch.model.findings import NOWHERE, Finding, note, question, warning
from batch.model.names import fold, word_key
from batch.model.replies import Replies
from batch.model.tables import Tables
from batch.rules.fide.regulations import lowest_rating
from batch.rules.system import LONG_EVENT_DAYS, Played, Rules

#: In `last_event`, this and the day of a lift may follow the fingerprint.
LIFTED = "; lift of "


def with_only_fides_ratings(tables: Tables) -> Tables:
    """The tables with "unrated" for each printed figure that is national, or under the minimum of its day."""
    entries = tables.entries
    is_too_low = entries.rating < lowest_rating(tables.of_events("start"))[entries.event]
    ratings = np.where(is_too_low | entries.is_national, 0, entries.rating)
    return replace(tables, entries=replace(entries, rating=ratings))


def ask_about_unlisted(tables: Tables, identified: Identified, replies: Replies) -> list[Finding]:
    """Unless told otherwise, take away the printed rating of each player whom FIDE's own list lacks.

    It is most often a national one. But the list may be an old one, or that of one federation.
    """
    entries = tables.entries
    rows = np.flatnonzero((entries.rating > 0) & identified.is_unlisted())
    findings = []
    for own in groups(identified.person[rows]).values():
        first = rows[own[0]]
        name = entries.name[first]
        asked = question(
            "not-on-fide-list",
            tables.place(entries, first),
            f"{name} is rated {entries.rating[first]:g} here, but is not on FIDE's list. "
            "Is that a FIDE rating?",
            facts=[word_key(name), f"{entries.rating[first]:g}"],
            answers=[Answer("unrated", f"No, {name} has no FIDE rating"), Answer("rated", "Yes, use it")],
            guess="unrated",
            players=(name,),
        )
        findings.append(asked)
        if replies.key(asked) == "unrated":
            entries.rating[rows[own]] = 0
    return findings


def apply_lifts(identified: Identified, games: Played, rules: Rules, period: Period | None) -> list[Finding]:
    """Raise the list's ratings, if this is its first period since FIDE raised all of them.

    Only a list that we wrote is known by its `last_played` to be from before that. A period with no dated
    games leaves that column as it was, so there a remark in `last_event` says that the lift is made.
    """
    lifts = rules.system.lifts(rules)
    if not lifts:
        return []
    people, players = identified.rating_list.people, identified.rating_list.players
    days = games.end[games.end != UNDATED]
    known = people.last_played[(people.last_played != UNDATED) & (people.last_event != "")]
    since = known.max() if len(known) else days.min(initial=UNDATED)
    until = period.last if period and not len(days) else days.max(initial=0)
    findings = []
    for lift in lifts:
        remark = LIFTED + iso(lift.day)
        if not since < lift.day <= until or any(remark in text for text in people.last_event):
            continue
        if lift.apply is None:
            message = f"{lift.what}. That is not applied, so from then on these ratings differ from FIDE's."
            remedy = "To follow FIDE, start again from a list that it published after that."
            findings.append(warning("one-time-lift", NOWHERE, message, remedy))
            continue
        is_earlier = games.end < lift.day
        is_known_before = np.arange(len(people)) < identified.listed
        is_known_before[games.player[:, is_earlier]] = True
        games.given = np.where(is_earlier & np.isnan(games.given), players.rating[games.player], games.given)
        lift.apply(players, is_known_before)
        if not len(days):
            people.last_event[people.last_event != ""] += remark
        findings.append(note("one-time-lift", NOWHERE, f"{lift.what}. The opening ratings have that lift."))
    return findings


def ask_which_list(
    tables: Tables, games: Played, entry: Array, listed: Array, replies: Replies
) -> list[Finding]:
    """Ask about each event that started under an earlier list, if it prints other ratings than this one has.

    `entry` and `listed` have each side's entry and opening rating.
    """
    printed = tables.entries.rating[entry]
    differs = (printed > 0) & (printed != listed) & np.isnan(games.given)
    spans_lists = (months_of(games.start) < months_of(games.end)) & (
        games.end - games.start < LONG_EVENT_DAYS
    )
    findings = []
    for number in np.unique(games.event[spans_lists & differs.any(axis=0)]).tolist():
        event = tables.events[number]
        asked = question(
            "earlier-list",
            event.source.place(),
            f"FIDE rates {event.name} by its list of {iso(event.start)}, when it started, and it prints "
            "other ratings than the list has. Which were in force then?",
            facts=[fold(event.title), fold(event.section), iso(event.start), iso(event.end)],
            answers=[Answer("printed", "Those that the event prints"), Answer("list", "Those of the list")],
            guess="printed",
        )
        findings.append(asked._replace(event=event.key))
        if replies.key(asked) == "printed":
            games.given = np.where((games.event == number) & np.isnan(games.given), printed, games.given)
    return findings
