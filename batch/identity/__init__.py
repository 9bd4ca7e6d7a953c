"""Which entry is which person."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, person_key
from batch.identity.likeness import close_names
from batch.identity.matching import Matcher
from batch.model.arrays import Array, filled, first_positions, groups, objects, occurrences
from batch.model.findings import MOST_OF_A_KIND, Finding, error, warning
from batch.model.names import fold, fold_all, id_key, label
from batch.model.rating_list import Roster
from batch.model.tables import NOBODY, Entries, Tables


@dataclass
class Identified:
    roster: Roster  # the list, with the newcomers after the listed players
    listed: int
    person: Array  # for each entry; NOBODY where it has a fault
    fault: Array
    findings: list[Finding]


def _spellings(entries: Entries) -> tuple[Array, Array]:
    """A code for each entry, equal where name, ids and club are, and each code's first entry in
    event order.
    """
    import pandas as pd

    order = np.argsort(entries.event, kind="stable")
    codes, found = pd.factorize(entries.name[order])
    for column in (entries.id, entries.fide_id, entries.club):
        if column.any():
            more, values = pd.factorize(column[order])
            codes, found = pd.factorize(codes * len(values) + more)
    spelling = np.empty(len(order), np.int64)
    spelling[order] = codes
    return spelling, order[first_positions(codes, len(found))]


def _namesakes(entries: Entries) -> set[str]:
    clubs: dict[tuple[int, str], set[str]] = {}
    at = np.flatnonzero(entries.club != "")
    at = at[(entries.id[at] == "") & (entries.fide_id[at] == "")]
    names, folded = fold_all(entries.name[at].tolist()), fold_all(entries.club[at].tolist())
    for source, name, club in zip(entries.source[at].tolist(), names, folded, strict=True):
        clubs.setdefault((source, name), set()).add(club)
    return {name for (_, name), found in clubs.items() if len(found) > 1}


def _match(tables: Tables, first: Array, matcher: Matcher) -> tuple[Array, Array]:
    """The person and the fault of each spelling.

    Those with ids go first, so that a bare name can find them.
    """
    spelt, people = tables.entries.take(first), matcher.people
    fault = np.empty(len(first), object)
    has_id = (spelt.id != "") | (spelt.fide_id != "")
    keys = fold_all(spelt.name.tolist())
    matcher.weigh_ids(zip(spelt.name[has_id], spelt.id[has_id], strict=True))
    matcher.namesakes = _namesakes(tables.entries)
    person = np.full(len(first), NOBODY, np.int32)

    def settle(at: int, found: int | Finding) -> None:
        person[at], fault[at] = (NOBODY, found) if isinstance(found, Finding) else (found, None)

    for at in np.flatnonzero(has_id).tolist():
        place = partial(tables.place, spelt, at)
        settle(at, matcher.by_id(spelt.name[at], spelt.id[at], spelt.fide_id[at], spelt.club[at], place))
    # Most names fit exactly one person, and need no more than this look.
    one, doubtful = people.by_name.one, people.by_name.several.keys() | matcher.namesakes
    plain = np.array([NOBODY if key in doubtful else one.get(key, NOBODY) for key in keys], np.int32)
    person[~has_id] = plain[~has_id]
    rest = np.flatnonzero(~has_id & (plain == NOBODY) & (spelt.name != ""))
    for at in rest[np.argsort(spelt.club[rest] == "", kind="stable")].tolist():
        settle(at, matcher.by_name(spelt.name[at], spelt.club[at], partial(tables.place, spelt, at)))
    return person, fault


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
        findings.append(warning("close-name", tables.place(entries, mine[0]), message, remedy, *about))
        if len(findings) == MOST_OF_A_KIND:
            break
    return findings


def _parted_by_club(
    tables: Tables, person: Array, people: Directory, roster: Roster, namesakes: set[str]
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
            about = roster.people.label(found[-1]), roster.people.label(found[0])
            findings.append(warning("namesake", place, message, remedy, *about))
    return findings


def give_ids(roster: Roster, who: Array, scheme: IdScheme, by_club: set[str]) -> None:
    """An id for each of these players who has none: their FIDE id, or else one of ours."""
    people = roster.people
    who = who[people.id[who] == ""]
    if len(who):
        # Only ids that a new one could equal: a federation's list has millions of others.
        rivals = scheme.reserved_keys.union(map(id_key, people.fide_id[who]))
        keys_in_use = map(id_key, people.id.tolist())
        taken = {key for key in keys_in_use if key.startswith(scheme.prefix) or key in rivals}
        for at in who[people.fide_id[who] != ""].tolist():
            published = scheme.published_for(person_key(people.name[at]), taken)
            if id_key(people.fide_id[at]) not in taken and not scheme.is_ours(published):
                people.id[at] = people.fide_id[at]
        who = who[people.id[who] == ""]
        names, clubs = people.name[who], people.club[who]
        keys = [
            person_key(name, club if by_club and fold(name) in by_club else "")
            for name, club in zip(names, clubs, strict=True)
        ]
        people.id[who] = objects(scheme.new_ids(keys, taken))


def keep_published_ids(roster: Roster, first: int, scheme: IdScheme) -> None:
    """A federation's id may turn up for someone, from row `first` on, who was published under one of ours."""
    people = roster.people
    taken = set(map(id_key, people.id.tolist()))
    for at, own in enumerate(people.id[first:].tolist(), first):
        if not own or own in scheme.apart or own in scheme.reserved:
            continue
        published = scheme.published_for(person_key(people.name[at]), taken)
        if scheme.is_ours(published):
            people.aliases[at], people.id[at] = "; ".join(filter(None, (people.aliases[at], own))), published
            taken.add(id_key(published))


def identify(tables: Tables, roster: Roster, scheme: IdScheme) -> Identified:
    findings: list[Finding] = []
    people = Directory(roster.people, (tables.entries.name, tables.entries.id, tables.entries.fide_id))
    matcher = Matcher(people, scheme, findings)
    spelling, first = _spellings(tables.entries)
    person, fault = (column[spelling] for column in _match(tables, first, matcher))
    fault = np.where(tables.entries.fault.astype(bool), tables.entries.fault, fault)
    if matcher.assumed:
        _part_ids(tables, first, person, fault, matcher)
    _part_rows(tables, person, fault, people, findings)
    if len(people.names) > people.listed:
        findings += _suggestions(tables, person, people)
    newcomers = people.newcomers()
    if "club" not in roster.own_roles:
        newcomers.club[
            [fold(name) not in matcher.namesakes for name in newcomers.name]
            if matcher.namesakes
            else slice(None)
        ] = ""
    whole = roster.with_newcomers(newcomers)
    for at in np.flatnonzero(roster.people.name == "").tolist():
        whole.people.name[at] = people.names[at]
    if scheme.published:
        keep_published_ids(whole, len(roster), scheme)
    give_ids(whole, np.unique(person[person != NOBODY]), scheme, matcher.namesakes)
    findings += _parted_by_club(tables, person, people, whole, matcher.namesakes)
    person[fault.astype(bool)] = NOBODY
    return Identified(whole, len(roster), person, fault, findings)
