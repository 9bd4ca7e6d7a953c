"""Which person an entry is: by id, checked against the name, then by the folded name, then by its words."""

from collections.abc import Callable, Iterable

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme
from batch.identity.likeness import could_be
from batch.model.findings import Finding, Place, error, note, some, warning
from batch.model.names import fold, id_key, label, word_key


def _alike(one: str, other: str) -> bool:
    """Whether two ids could be of one kind, as a club's 101 and FIDE's 4100018 cannot."""
    return one.isdigit() == other.isdigit() and abs(len(id_key(one)) - len(id_key(other))) < 3


class Matcher:
    """Each method gives a person, or the error that stands in the way.

    `place` is only called for a finding.
    """

    def __init__(self, directory: Directory, scheme: IdScheme, findings: list[Finding]) -> None:
        self.people, self.scheme, self.findings = directory, scheme, findings
        #: The folded names that one file prints with different clubs.
        self.namesakes: set[str] = set()
        #: Whether the events use the list's own kind of id, so that another id means another person.
        self.shared_ids = False
        #: Those who were found by name alone for an id that nobody had, with the keys of those ids.
        self.assumed: dict[int, set[str]] = {}

    def _named(self, name: str) -> list[int]:
        return self.people.by_name[fold(name)] or self.people.by_words[word_key(name)]

    def weigh_ids(self, printed: Iterable[tuple[str, str]]) -> None:
        """From each name and id in the events.

        Where many names are listed under other ids, the kinds differ.
        """
        known = others = 0
        for name, player_id in printed:
            if self.people.by_id[id_key(player_id)]:
                known += 1
            elif player_id:
                ids = (self.people.ids[person] for person in self._named(name))
                others += any(own and not self.scheme.is_ours(own) for own in ids)
        self.shared_ids = known > 0 and others <= max(2, known // 4)

    def by_id(
        self, name: str, player_id: str, fide_id: str, club: str, place: Callable[[], Place]
    ) -> int | Finding:
        people = self.people
        owners = people.by_id[id_key(player_id)] + people.by_id[id_key(fide_id)]
        if owners:
            return self._checked(name, player_id or fide_id, owners, place)
        named = self._named(name) if name else []
        free = [person for person in named if self._may_have(person, player_id, fide_id)]
        if len(free) > 1:
            return self._ambiguous(name, free, place)
        if free:
            if (
                player_id
                and (own := people.ids[free[0]])
                and not any(map(self.scheme.is_ours, (own, player_id)))
            ):
                message = (
                    f"{label(name, player_id)} is taken to be {people.label(free[0])}, by the name alone."
                )
                remedy = "If that is right, put the event's id in their fide_id or aliases."
                self.findings.append(
                    (warning if _alike(own, player_id) else note)("other-id", place(), message, remedy)
                )
            for key in filter(None, map(id_key, (player_id, fide_id))):
                people.by_id.add(key, free[0])
                self.assumed.setdefault(free[0], set()).add(key)
            return free[0]
        if named and not any(each in self.scheme.apart for each in (player_id, people.ids[named[0]])):
            message = (
                f"{label(name, player_id or fide_id)} is taken to be someone other than "
                f"{some(people.labels(named))}."
            )
            remedy = "If they are one person, correct the id, or add it to their aliases in the list."
            about = label(name, player_id or fide_id), label(people.names[named[0]], people.ids[named[0]])
            self.findings.append(warning("namesake", place(), message, remedy, players=about))
        return people.add(name, player_id, fide_id, club)

    def _may_have(self, person: int, player_id: str, fide_id: str) -> bool:
        """Whether an id that nobody has could be this person's."""
        own, own_fide = self.people.ids[person], self.people.fide_ids[person]
        if (fide_id and own_fide) or own in self.scheme.apart or player_id in self.scheme.apart:
            return False
        if not own or not player_id or self.scheme.is_ours(own) or self.scheme.is_ours(player_id):
            return True
        return person < self.people.listed and not (self.shared_ids and _alike(own, player_id))

    def _checked(self, name: str, shown: str, owners: list[int], place: Callable[[], Place]) -> int | Finding:
        people = self.people
        for person in owners:
            spellings = people.spellings(person)
            if not name or name == spellings[0] or not spellings[0]:
                people.names[person] = spellings[0] or name
                return person
            if any(fold(name) == fold(each) or word_key(name) == word_key(each) for each in spellings):
                return person
        others = [person for person in self._named(name) if person not in owners]
        alike = [
            person for person in owners if any(could_be(name, each) for each in people.spellings(person))
        ]
        if alike and not others:
            message = f"{name} has the id of {people.label(alike[0])}, and is taken to be them."
            remedy = "If that is right, add the spelling to aliases."
            self.findings.append(
                warning(
                    "name-differs",
                    place(),
                    message,
                    remedy,
                    players=(label(name, shown), label(people.names[alike[0]], people.ids[alike[0]])),
                )
            )
            people.by_name.add(fold(name), alike[0])
            return alike[0]
        message = f"The id {shown} belongs to {people.names[owners[0]]}, not to {name}."
        fits = f" That name fits {some(people.labels(others))}." if others else ""
        remedy = "Correct the id or the name. If it is one person, add the spelling to aliases in the list."
        about = label(name, shown), label(people.names[owners[0]], people.ids[owners[0]])
        return error("id-of-another", place(), message + fits, remedy, players=about)

    def by_name(self, name: str, club: str, place: Callable[[], Place]) -> int | Finding:
        people, key = self.people, fold(name)
        named = people.by_name[key]
        fitting = named or people.by_words[word_key(name)]
        by_club = key in self.namesakes
        if club and (by_club or len(fitting) > 1):
            same = [person for person in fitting if fold(people.clubs[person]) == fold(club)]
            if same or (by_club and all(people.clubs[person] for person in fitting)):
                fitting = same
            elif by_club:
                return self._ambiguous(name, fitting, place)
        # A column of players may hold their ids.
        fitting = fitting or people.by_id[id_key(name)] * (not by_club)
        if not fitting:
            return people.add(name, club=club)
        if len(fitting) > 1:
            return self._ambiguous(name, fitting, place)
        if not named and not by_club and not people.by_id[id_key(name)]:
            message = f"{name} is taken to be {people.names[fitting[0]]}: the same words in another order."
            self.findings.append(note("name-order", place(), message))
        return fitting[0]

    def _ambiguous(self, name: str, fitting: list[int], place: Callable[[], Place]) -> Finding:
        message = f"{name} could be {' or '.join(self.people.labels(fitting[:5]))}" + (
            ", or a namesake of another club." if len(fitting) == 1 else "."
        )
        remedy = "Add an id or a club column to the event and the list, or make the names differ."
        choices = [label(self.people.names[each], self.people.ids[each]) for each in fitting[:5]]
        return error("ambiguous-name", place(), message, remedy, players=(name, *choices))
