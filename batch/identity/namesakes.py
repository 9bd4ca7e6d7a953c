"""People whose names are equal or alike."""

from itertools import combinations

import numpy as np

from batch.identity.directory import Directory
from batch.identity.likeness import close_names
from batch.identity.matching import Matcher
from batch.model.arrays import Array, filled, groups, occurrences
from batch.model.findings import MOST_OF_A_KIND, Finding, error, warning
from batch.model.names import fold, fold_all, id_key, label
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY, Entries, Tables


def _namesakes(entries: Entries) -> set[str]:
    clubs: dict[tuple[int, str], set[str]] = {}
    at = np.flatnonzero(entries.club != "")
    at = at[(entries.id[at] == "") & (entries.fide_id[at] == "")]
    names, folded = fold_all(entries.name[at].tolist()), fold_all(entries.club[at].tolist())
    for source, name, club in zip(entries.source[at].tolist(), names, folded, strict=True):
        clubs.setdefault((source, name), set()).add(club)
    return {name for (_, name), found in clubs.items() if len(found) > 1}


def _rival_ids(entries: Entries, rows: Array, assumed: set[str]) -> list[int]:
    """Two of these entries that differ in an id and share none, where one was matched by name alone."""
    printed: dict[tuple[str, str], int] = {}
    for at in rows.tolist():
        printed.setdefault((id_key(entries.id[at]), id_key(entries.fide_id[at])), at)
    for one, other in combinations(printed, 2):
        differ = any(mine and theirs and mine != theirs for mine, theirs in zip(one, other, strict=True))
        if differ and not set(one) & set(other) - {""} and assumed.intersection(one + other):
            return [printed[one], printed[other]]
    return []


def _part_ids(tables: Tables, first: Array, person: Array, fault: Array, matcher: Matcher) -> None:
    """A name that stands for one person under two ids. Within an event, those are two people."""
    entries, people = tables.entries, matcher.people
    spellings = np.bincount(person[first] + 1, minlength=len(people.names) + 1)[1:]
    doubtful = [who for who in matcher.assumed if spellings[who] > 1]
    rows = first[np.isin(person[first], doubtful)]
    rivals = {
        who: pair
        for who, at in (groups(person[rows]) if doubtful else {}).items()
        if (pair := _rival_ids(entries, rows[at], matcher.assumed[who]))
    }
    if not rivals:
        return

    def both(pair: list[int]) -> list[str]:
        return [label(entries.name[at], entries.id[at] or entries.fide_id[at]) for at in pair]

    rows = np.flatnonzero(np.isin(person, list(rivals)))
    for who, at in groups(person[rows]).items():
        mine, listed = rows[at], label(people.names[who], people.ids[who])
        events = (mine[part] for part in groups(entries.event[mine]).values())
        pair = next(
            filter(None, (_rival_ids(entries, part, matcher.assumed[who]) for part in events)), list[int]()
        )
        remedy = "Put the right id in the list, or both in aliases if they are one person."
        if pair:
            message = f"{' and '.join(both(pair))} are in one event, and either could be {listed}."
            place = tables.place(entries, pair[1])
            person[mine] = NOBODY
            fault[mine] = filled(len(mine), error("ambiguous-name", place, message, remedy))
        elif not people.ids[who] or matcher.scheme.is_ours(people.ids[who]):
            # Someone listed under a federation's id has this finding already.
            message = f"{' and '.join(both(rivals[who]))} are both taken to be {listed}, by the name alone."
            place = tables.place(entries, rivals[who][1])
            matcher.findings.append(warning("other-id", place, message, remedy))


def _part_rows(
    tables: Tables, person: Array, fault: Array, people: Directory, findings: list[Finding]
) -> None:
    """Two rows of one crosstable are two people, unless they share an id."""
    entries = tables.entries
    rows = np.flatnonzero(tables.of_events("crosstable", bool)[entries.event] & (person != NOBODY))
    keys = entries.event[rows].astype(np.int64) << 32 | person[rows]
    repeated = np.isin(keys, keys[occurrences(keys) > 0])
    entered = np.bincount(person[person != NOBODY])
    for group in groups(keys[repeated]).values():
        twins, who = rows[repeated][group], person[rows[repeated][group[0]]]
        if ((entries.id[twins] != "") | (entries.fide_id[twins] != "")).all():
            continue
        exact = [at for at in twins if fold(entries.name[at]) in map(fold, people.spellings(who))]
        loose = [at for at in twins if at not in exact] if exact else []
        cells = " and ".join(tables.place(entries, at).cell for at in twins[:5])
        remedy = (
            "If it is one player who entered again, give both rows one id. If not, give them different ids."
        )
        if len(exact) == 1 or (who >= people.listed and entered[who] == len(twins)):
            for at in loose if len(exact) == 1 else twins[1:]:
                person[at] = people.add(
                    entries.name[at], entries.id[at], entries.fide_id[at], entries.club[at]
                )
            message = f"{cells} each fit the name {people.names[who]}, and are rated as different people."
            findings.append(warning("namesake", tables.place(entries, twins[1]), message, remedy))
        else:
            message = f"{cells} each fit {people.label(who)}, but two rows of a crosstable are two people."
            person[twins] = NOBODY
            for at in twins:
                fault[at] = error("ambiguous-name", tables.place(entries, twins[1]), message, remedy)


def _suggestions(tables: Tables, person: Array, people: Directory) -> list[Finding]:
    """Newcomers whose names are close to someone else's, unless the two are known to differ."""
    pairs = close_names(people.names, people.listed)
    entries_of = groups(person) if pairs else {}
    entries, crosstable = tables.entries, tables.of_events("crosstable", bool)
    findings = []
    for new, other in (pair for pair in pairs if pair[0] in entries_of):
        mine, theirs = entries_of[new], entries_of.get(other, person[:0])
        together = crosstable[np.intersect1d(entries.event[mine], entries.event[theirs])].any()
        both_ids = people.ids[new] and people.ids[other]
        if together or both_ids or fold(people.names[new]) == fold(people.names[other]):
            continue
        message = (
            f"{people.names[new]} is new, and the name is close to {people.label(other)}. "
            "They are rated as two people."
        )
        remedy = "If they are one, correct the spelling, or add it to aliases in the list."
        about = people.names[new], label(people.names[other], people.ids[other])
        findings.append(warning("close-name", tables.place(entries, mine[0]), message, remedy, players=about))
        if len(findings) == MOST_OF_A_KIND:
            break
    return findings


def _parted_by_club(
    tables: Tables, person: Array, people: Directory, rating_list: RatingList, namesakes: set[str]
) -> list[Finding]:
    findings = []
    for name in sorted(namesakes):
        if len(found := people.by_name[name]) > 1 and found[-1] >= people.listed:
            message = (
                f"{' and '.join(people.labels(found[:5]))} are rated as different people, "
                "since their clubs differ."
            )
            place = tables.place(tables.entries, int(np.argmax(person == found[-1])))
            remedy = "If they are one, give them one club or one id."
            about = rating_list.people.label(found[-1]), rating_list.people.label(found[0])
            findings.append(warning("namesake", place, message, remedy, players=about))
    return findings
