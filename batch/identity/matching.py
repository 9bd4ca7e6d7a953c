"""Which person an entry is: by id, checked against the name, then by the folded name, then by its words."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from anyascii import anyascii

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme
from batch.identity.likeness import could_be
from batch.model.answers import Answer
from batch.model.decision import Decision
from batch.model.findings import Finding, Place, note, question, some, warning
from batch.model.names import club_key, fold, id_key, label, word_key, words
from batch.model.replies import Replies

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


#: A person; or the people whom a name may mean; or the question that stands in the way.
Match = int | list[int] | Finding


def choices(directory: Directory, people: list[int]) -> dict[str, int]:
    """Each of these people, by the key of the answer that picks them."""
    if len(people) == 1:
        return {"same": people[0]}
    by_key: dict[str, int] = {}
    for person in people:
        key = "-".join(["is", *words(anyascii(directory.mark(person)))])
        by_key[f"{key}-{len(by_key) + 1}" if key in by_key else key] = person
    return by_key


def _of_one_kind(one: str, other: str) -> bool:
    """Whether two ids could be of one kind."""
    gap = abs(len(id_key(one)) - len(id_key(other)))
    return one.isdigit() == other.isdigit() and gap < OTHER_KIND_OF_LENGTH


class Matcher:
    """Finds a person for each spelling, adding newcomers to the directory."""

    def __init__(self, directory: Directory, scheme: IdScheme, replies: Replies) -> None:
        self.replies = replies
        self.people = directory
        self.scheme = scheme
        self.findings: list[Finding] = []
        #: The folded names that one file prints with different clubs.
        self.namesakes: set[str] = set()
        #: Whether the events use the list's own kind of id, so that another id means another person.
        self.shared_ids = False
        #: Those who were found by name alone for an id that nobody had, with the keys of those ids.
        self.assumed: dict[int, set[str]] = {}
        #: For each newcomer whom only an id tells from others of their name, those others.
        self.under_other_ids: dict[int, list[int]] = {}
        #: The newcomers who are known to be no one else of their name.
        self.parted: set[int] = set()
        #: The ids that an answer has shown to stand beside another name of their owner's, with those names.
        self.other_names: list[tuple[int, str]] = []

    def weigh_ids(self, names_and_ids: Iterable[tuple[str, str]]) -> None:
        """Set `shared_ids` from what the events print."""
        known = 0
        listed_under_another = 0
        for name, player_id in names_and_ids:
            if self.people.with_id(player_id):
                known += 1
            elif player_id and any(map(self.has_foreign_id, self.people.named(name))):
                listed_under_another += 1
        allowed = max(FEW_OTHER_IDS, known // KNOWN_FOR_EACH_OTHER)
        self.shared_ids = listed_under_another <= allowed

    def has_foreign_id(self, person: int) -> bool:
        """Whether they have an id that we did not make."""
        own_id = self.people.ids[person]
        return bool(own_id) and not self.scheme.is_ours(own_id)

    def differ_by_id(self, new: int, other: int) -> bool:
        """Whether a newcomer's ids show that they are not this other person."""
        people = self.people
        if people.fide_ids[new] and people.fide_ids[other]:
            return True
        if not (people.ids[new] and self.has_foreign_id(other)):
            return False
        is_one_numbering = self.shared_ids or other >= people.listed
        return is_one_numbering and _of_one_kind(people.ids[new], people.ids[other])

    def by_id(self, printed: Printed) -> Match:
        people = self.people
        owners = people.with_id(printed.id) + people.with_id(printed.fide_id)
        if owners:
            return self._checked_against_name(printed, owners)
        named = people.named(printed.name) if printed.name else []
        possible = [person for person in named if self._may_have_id(person, printed)]
        if len(possible) > 1:
            return possible
        if possible:
            self._assume(printed, possible[0])
            return possible[0]
        others = named.copy()
        new = people.add(printed.name, printed.id, printed.fide_id, printed.club)
        if others and printed.id not in self.scheme.apart and people.ids[others[0]] not in self.scheme.apart:
            self.under_other_ids[new] = others
        return new

    def _may_have_id(self, person: int, printed: Printed) -> bool:
        """Whether the printed ids, which nobody has, could be this person's."""
        own_id = self.people.ids[person]
        if printed.fide_id and self.people.fide_ids[person]:
            return False
        if own_id in self.scheme.apart or printed.id in self.scheme.apart:
            return False
        if not self.has_foreign_id(person) or not printed.id or self.scheme.is_ours(printed.id):
            return True
        is_listed = person < self.people.listed
        return is_listed and not (self.shared_ids and _of_one_kind(own_id, printed.id))

    def _assume(self, printed: Printed, person: int) -> None:
        """Take the printed ids to be this person's."""
        if printed.id and not self.scheme.is_ours(printed.id) and self.has_foreign_id(person):
            message = f"{printed.label} is taken to be {self.people.label(person)}, by the name alone."
            remedy = "The event numbers its players in another way than the list."
            self.findings.append(note("other-id", printed.place(), message, remedy))
        for key in filter(None, (id_key(printed.id), id_key(printed.fide_id))):
            self.people.by_id.add(key, person)
            self.assumed.setdefault(person, set()).add(key)

    def _checked_against_name(self, printed: Printed, owners: list[int]) -> Match:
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
        return self._id_or_name(printed, owners[0], others)

    def _id_or_name(self, printed: Printed, owner: int, others: list[int]) -> Match:
        """Ask which is right, where the id is one person's and the name is not theirs."""
        people = self.people
        printed_id = printed.id if owner in people.with_id(printed.id) else printed.fide_id
        message = f"The id {printed_id} belongs to {people.names[owner]}, not to {printed.name}."
        if others:
            message += f" That name fits {some(people.labels(others))}."
        players = label(printed.name, printed_id), people.short_label(owner)
        merge, separate = (
            Decision(action=action, player=players[0], other=players[1]) for action in ("merge", "separate")
        )
        answers = [
            Answer("name", f"The name is right, and this is not {people.names[owner]}", decision=separate),
            Answer("id", f"The id is right, and this is {people.names[owner]}", decision=merge),
        ]
        facts = word_key(printed.name), id_key(printed_id)
        message += " Which is right?"
        asked = question("id-of-another", printed.place(), message, facts, answers, players=players)
        key = self.replies.key(asked)
        if key is None:
            return asked
        self.findings.append(asked)
        if key == "name":
            return self.by_name(printed._replace(id="", fide_id=""))
        if not others:
            self.other_names.append((owner, printed.name))
        return owner

    def _is_spelt_so(self, person: int, name: str) -> bool:
        spellings = self.people.spellings(person)
        return fold(name) in map(fold, spellings) or word_key(name) in map(word_key, spellings)

    def by_name(self, printed: Printed) -> Match:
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
                return fitting
        if not fitting and not needs_club:
            # A column of players may hold their ids.
            fitting = people.with_id(name)
        if not fitting:
            return people.add(name, club=printed.club)
        if len(fitting) > 1:
            return fitting
        if not people.by_name[fold(name)] and not needs_club and not people.with_id(name):
            message = f"{name} is taken to be {people.names[fitting[0]]}: the same words in another order."
            self.findings.append(note("name-order", printed.place(), message))
        return fitting[0]

    def _of_club(self, people: list[int], club: str) -> list[int]:
        """Those of this very team, or else of its club."""
        clubs = self.people.clubs
        of_the_team = [person for person in people if fold(clubs[person]) == fold(club)]
        return of_the_team or [person for person in people if club_key(clubs[person]) == club_key(club)]
