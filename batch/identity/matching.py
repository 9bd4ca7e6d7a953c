"""Which person an entry is: by id, checked against the name, then by the folded name, then by its words."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme
from batch.identity.likeness import could_be
from batch.model.findings import Finding, Place, error, note, some, warning
from batch.model.names import club_key, fold, id_key, label, word_key

#: Ids whose lengths differ by this much are of different kinds, as a club's 101 and FIDE's 4100018 are.
OTHER_KIND_OF_LENGTH = 3
#: The events use the list's kind of id unless more names than this, and than one in so many of those whose
#: ids are known, are listed under other ids.
FEW_OTHER_IDS = 2
KNOWN_FOR_EACH_OTHER = 4
#: A message names this many of the people whom a name could mean.
MOST_NAMED = 5


class Printed(NamedTuple):
    """A person as an event prints them."""

    name: str
    id: str
    fide_id: str
    club: str
    #: Gives the entry's place. It is called only for a finding.
    place: Callable[[], Place]

    @property
    def label(self) -> str:
        return label(self.name, self.id or self.fide_id)


def _of_one_kind(one: str, other: str) -> bool:
    """Whether two ids could be of one kind."""
    gap = abs(len(id_key(one)) - len(id_key(other)))
    return one.isdigit() == other.isdigit() and gap < OTHER_KIND_OF_LENGTH


class Matcher:
    """`by_id` and `by_name` give a person, who may be new, or the error that stands in the way."""

    def __init__(self, directory: Directory, scheme: IdScheme) -> None:
        self.people = directory
        self.scheme = scheme
        self.findings: list[Finding] = []
        #: The folded names that one file prints with different clubs.
        self.namesakes: set[str] = set()
        #: Whether the events use the list's own kind of id, so that another id means another person.
        self.shared_ids = False
        #: Those who were found by name alone for an id that nobody had, with the keys of those ids.
        self.assumed: dict[int, set[str]] = {}

    def weigh_ids(self, names_and_ids: Iterable[tuple[str, str]]) -> None:
        """Set `shared_ids` from what the events print."""
        known = 0
        listed_under_another = 0
        for name, player_id in names_and_ids:
            if self.people.with_id(player_id):
                known += 1
            elif player_id and any(map(self._has_foreign_id, self.people.named(name))):
                listed_under_another += 1
        allowed = max(FEW_OTHER_IDS, known // KNOWN_FOR_EACH_OTHER)
        self.shared_ids = known > 0 and listed_under_another <= allowed

    def _has_foreign_id(self, person: int) -> bool:
        """Whether they have an id that we did not make."""
        own_id = self.people.ids[person]
        return bool(own_id) and not self.scheme.is_ours(own_id)

    def by_id(self, printed: Printed) -> int | Finding:
        people = self.people
        owners = people.with_id(printed.id) + people.with_id(printed.fide_id)
        if owners:
            return self._checked_against_name(printed, owners)
        named = people.named(printed.name) if printed.name else []
        possible = [person for person in named if self._may_have_id(person, printed)]
        if len(possible) > 1:
            return self._ambiguous(printed, possible)
        if possible:
            self._assume(printed, possible[0])
            return possible[0]
        if named and printed.id not in self.scheme.apart and people.ids[named[0]] not in self.scheme.apart:
            message = f"{printed.label} is taken to be someone other than {some(people.labels(named))}."
            remedy = "If they are one person, correct the id, or add it to their aliases in the list."
            players = printed.label, people.short_label(named[0])
            self.findings.append(warning("namesake", printed.place(), message, remedy, players=players))
        return people.add(printed.name, printed.id, printed.fide_id, printed.club)

    def _may_have_id(self, person: int, printed: Printed) -> bool:
        """Whether the printed ids, which nobody has, could be this person's."""
        own_id = self.people.ids[person]
        if printed.fide_id and self.people.fide_ids[person]:
            return False
        if own_id in self.scheme.apart or printed.id in self.scheme.apart:
            return False
        if not self._has_foreign_id(person) or not printed.id or self.scheme.is_ours(printed.id):
            return True
        is_listed = person < self.people.listed
        return is_listed and not (self.shared_ids and _of_one_kind(own_id, printed.id))

    def _assume(self, printed: Printed, person: int) -> None:
        """Take the printed ids to be this person's."""
        if printed.id and not self.scheme.is_ours(printed.id) and self._has_foreign_id(person):
            message = f"{printed.label} is taken to be {self.people.label(person)}, by the name alone."
            remedy = "If that is right, put the event's id in their fide_id or aliases."
            make = warning if _of_one_kind(self.people.ids[person], printed.id) else note
            self.findings.append(make("other-id", printed.place(), message, remedy))
        for key in filter(None, (id_key(printed.id), id_key(printed.fide_id))):
            self.people.by_id.add(key, person)
            self.assumed.setdefault(person, set()).add(key)

    def _checked_against_name(self, printed: Printed, owners: list[int]) -> int | Finding:
        """The owner of the id whom the printed name bears out."""
        people = self.people
        name = printed.name
        for person in owners:
            if not people.names[person]:
                people.names[person] = name
            if not name or name == people.names[person] or self._is_spelt_so(person, name):
                return person
        others = [person for person in people.named(name) if person not in owners]
        alike = [
            person for person in owners if any(could_be(name, known) for known in people.spellings(person))
        ]
        if alike and not others:
            person = alike[0]
            message = f"{name} has the id of {people.label(person)}, and is taken to be them."
            remedy = "If that is right, add the spelling to aliases."
            players = printed.label, people.short_label(person)
            self.findings.append(warning("name-differs", printed.place(), message, remedy, players=players))
            people.by_name.add(fold(name), person)
            return person
        message = (
            f"The id {printed.id or printed.fide_id} belongs to {people.names[owners[0]]}, not to {name}."
        )
        if others:
            message += f" That name fits {some(people.labels(others))}."
        remedy = "Correct the id or the name. If it is one person, add the spelling to aliases in the list."
        players = printed.label, people.short_label(owners[0])
        return error("id-of-another", printed.place(), message, remedy, players=players)

    def _is_spelt_so(self, person: int, name: str) -> bool:
        spellings = self.people.spellings(person)
        return fold(name) in map(fold, spellings) or word_key(name) in map(word_key, spellings)

    def by_name(self, printed: Printed) -> int | Finding:
        people = self.people
        name = printed.name
        fitting = people.named(name)
        needs_club = fold(name) in self.namesakes
        if printed.club and (needs_club or len(fitting) > 1):
            of_the_club = self._of_club(fitting, printed.club)
            all_have_clubs = all(people.clubs[person] for person in fitting)
            if of_the_club or (needs_club and all_have_clubs):
                fitting = of_the_club
            elif needs_club:
                return self._ambiguous(printed, fitting)
        if not fitting and not needs_club:
            # A column of players may hold their ids.
            fitting = people.with_id(name)
        if not fitting:
            return people.add(name, club=printed.club)
        if len(fitting) > 1:
            return self._ambiguous(printed, fitting)
        if not people.by_name[fold(name)] and not needs_club and not people.with_id(name):
            message = f"{name} is taken to be {people.names[fitting[0]]}: the same words in another order."
            self.findings.append(note("name-order", printed.place(), message))
        return fitting[0]

    def _of_club(self, people: list[int], club: str) -> list[int]:
        """Those of this very team, or else of its club."""
        clubs = self.people.clubs
        of_the_team = [person for person in people if fold(clubs[person]) == fold(club)]
        return of_the_team or [person for person in people if club_key(clubs[person]) == club_key(club)]

    def _ambiguous(self, printed: Printed, fitting: list[int]) -> Finding:
        fitting = fitting[:MOST_NAMED]
        message = f"{printed.name} could be {' or '.join(self.people.labels(fitting))}"
        if len(fitting) == 1:
            message += ", or a namesake of another club"
        remedy = "Add an id or a club column to the event and the list, or make the names differ."
        players = printed.name, *map(self.people.short_label, fitting)
        return error("ambiguous-name", printed.place(), f"{message}.", remedy, players=players)
