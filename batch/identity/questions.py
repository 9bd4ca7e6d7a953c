"""Asking about people who are rated as two and may be one, and about newcomers who may be nobody."""

from collections.abc import Sequence

import numpy as np

from batch.identity.directory import Directory
from batch.identity.likeness import Pair, close_names
from batch.identity.matching import MOST_NAMED, Matcher
from batch.model.arrays import Array, groups
from batch.model.findings import MOST_OF_A_KIND, Finding, quoted, warning
from batch.model.names import fold, words
from batch.model.placeholders import hints_at_nobody
from batch.model.rating_list import Identities
from batch.model.tables import NOBODY, Tables


def close_name_questions(tables: Tables, person: Array, people: Directory) -> list[Finding]:
    """For each newcomer whose name is close to someone else's, unless the two are known to differ."""
    if len(people.names) == people.listed:
        return []
    pairs = close_names(people.names, people.listed)
    if not pairs:
        return []
    rows = np.flatnonzero(np.isin(person, pairs))
    entries_of = {who: rows[own] for who, own in groups(person[rows]).items()}
    met = _opponents(tables, person, pairs)
    event = tables.entries.event
    is_crosstable = tables.of_events("crosstable", bool)
    findings = []
    for new, other in pairs:
        if new not in entries_of or (new, other) in met or (people.ids[new] and people.ids[other]):
            continue
        shared_events = np.intersect1d(event[entries_of[new]], event[entries_of.get(other, rows[:0])])
        if is_crosstable[shared_events].any() or fold(people.names[new]) == fold(people.names[other]):
            continue
        message = (
            f"{people.names[new]} is new, and the name is close to {people.label(other)}. "
            "They are rated as two people."
        )
        remedy = "If they are one, correct the spelling, or add it to aliases in the list."
        place = tables.place(tables.entries, entries_of[new][0])
        players = people.names[new], people.short_label(other)
        findings.append(warning("close-name", place, message, remedy, players=players))
        if len(findings) == MOST_OF_A_KIND:
            break
    return findings


def _opponents(tables: Tables, person: Array, pairs: Sequence[Pair]) -> set[tuple[int, int]]:
    """Who among the people of these pairs were paired with each other, the later one first."""
    players = np.append(person, NOBODY)[tables.games.entry]
    players = players[:, np.isin(players, pairs).all(axis=0)]
    return set(zip(players.max(axis=0).tolist(), players.min(axis=0).tolist(), strict=True))


def odd_name_questions(
    tables: Tables, person: Array, people: Directory, asked: list[Finding]
) -> list[Finding]:
    """For each newcomer with no id or rating whose name is a single word among whole names, or a remark.

    That takes in a bare surname, and a word for a missing opponent in any language.
    """
    entries = tables.entries
    rows = np.flatnonzero(person >= people.listed)
    rows = rows[~np.isin(person[rows], person[rows][entries.rating[rows] > 0])]
    rows = rows[np.sort(np.unique(person[rows], return_index=True)[1])]
    rows = rows[(entries.id[rows] == "") & (entries.fide_id[rows] == "")]
    if not len(rows):
        return []
    are_whole = sum(" " in name for name in people.names) > len(people.names) / 2
    named = {finding.players[0] for finding in asked if finding.players}
    findings = []
    for row, name in zip(rows.tolist(), entries.name[rows].tolist(), strict=True):
        if name not in named and ((are_whole and _is_no_whole_name(name)) or hints_at_nobody(name)):
            message = f"{quoted(name)} may not be a player's whole name, and is rated as a newcomer."
            remedy = "If it is somebody, type the whole name. If it is nobody, type BYE."
            findings.append(warning("odd-name", tables.place(entries, row), message, remedy, players=(name,)))
    return findings[:MOST_OF_A_KIND]


def _is_no_whole_name(name: str) -> bool:
    """Chinese, Japanese and Korean names have no spaces, nor letters with a case."""
    has_no_case = name.isalpha() and name.lower() == name.upper()
    return (
        " " not in name
        and not has_no_case
        and sum(len(word) > 1 and word.isalpha() for word in words(name)) < 2
    )


def different_club_questions(
    tables: Tables, person: Array, matcher: Matcher, people: Identities
) -> list[Finding]:
    """For each name that became several people because its clubs differ. `people` has everyone's id."""
    directory = matcher.people
    findings = []
    for name in sorted(matcher.namesakes):
        alike = directory.by_name[name]
        if len(alike) < 2 or alike[-1] < directory.listed:
            continue
        named = " and ".join(directory.labels(alike[:MOST_NAMED]))
        message = f"{named} are rated as different people, since their clubs differ."
        place = tables.place(tables.entries, int(np.argmax(person == alike[-1])))
        remedy = "If they are one, give them one club or one id."
        players = people.label(alike[-1]), people.label(alike[0])
        findings.append(warning("namesake", place, message, remedy, players=players))
    return findings
