"""Applying the decisions about events, games and who is who to the tables that were read.

`set` and `adjust` belong to a period, and are applied in one_period.py.
"""

from dataclasses import dataclass, replace

import numpy as np

from batch.book.decisions.correct import Correction
from batch.book.decisions.decision import Decision, Unfit
from batch.book.decisions.log import Log
from batch.book.decisions.merge_separate import MergedPlayers
from batch.book.decisions.void_copies import void_copy_questions
from batch.book.decisions.void_date import Dated, date, named_events, names_key, no_event, void
from batch.book.folder.inputs import Inputs
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.book.replay.published_games import PublishedGames
from batch.book.replay.standard_ids import StandardIds
from batch.identity.ids import IdScheme, give_ids, keep_published_ids
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.rating_list import RatingList
from batch.model.tables import Entries, Tables
from batch.pipeline.schedule import arrange_events
from batch.repeats.overlap import PairingFingerprints
from batch.repeats.superseded import supersede


@dataclass
class Fitted:
    """What a decision was found to be about."""

    events: list[str]  # their keys
    which: str = ""  # of a correction: the game, as a `GameSelector`


class DecidedTables:
    """A copy of a book's tables with its decisions applied.

    The order matters. Events are voided and dated first. Games are then recognised in other files and
    in published lists while they are still as filed. Only after that are results and players changed.
    """

    def __init__(self, book: BookFolder, inputs: Inputs, log: Log, published: Published) -> None:
        self.book = book
        self.decisions = [decision for decision in log.in_force() if decision.action != "seen"]
        self.fitted: dict[int, Fitted] = {}
        self._filed_events = inputs.tables.events

        without_voided, stale_voids = void(inputs.tables, self.decisions)
        dated = date(without_voided, self.decisions, self._filed_events)
        self.tables = _arranged(dated)

        # A game is known by the date that its file gives it, whatever joining or a decision makes of that.
        self.fingerprints = replace(PairingFingerprints.of(self.tables), day=dated.tables.games.day.copy())
        self.successors, sent_again = supersede(self.tables, self.fingerprints, self._may_supersede)
        self.published_games = PublishedGames(
            self.tables, self.fingerprints, published, self.decisions, self.successors, dated.undated
        )

        scheme = IdScheme(book.settings.id_prefix, published.ids)
        opening_list = inputs.rating_list
        self._filed_entries = self.tables.entries
        if inputs.standard_people is not None:
            standard = StandardIds(inputs.standard_people, scheme, self.decisions)
            opening_list = standard.lend_to_list(opening_list)
            self.tables.entries = standard.lend_to_entries(self.tables, opening_list.people)
        self.players = MergedPlayers(_with_ids(opening_list, scheme), self.tables, scheme, self.decisions)
        self.tables.entries = self.players.entries

        self.findings = [*log.stale_undos(), *stale_voids, *dated.stale]
        for decision in self.decisions:
            if decision.action in ("correct", "merge", "separate"):
                try:
                    self.fitted[decision.number] = self._apply(decision)
                except Unfit as why:
                    self.findings.append(decision.stale(str(why)))
        self.findings += sent_again + self.players.notes
        self.findings += void_copy_questions(inputs.tables, self.decisions, published)

    def changed_entries(self, is_kept: Array) -> Entries:
        """The entries that differ from their files' in the kept events, which are numbered afresh."""
        entries = self.tables.entries
        changed = entries.take(self.players.changed(self._filed_entries) & is_kept[entries.event])
        new_number = np.cumsum(is_kept) - 1
        return replace(changed, event=new_number[changed.event])

    def superseded(self) -> dict[str, str]:
        """The key of each superseded or renamed event, and of the event that has its games now."""
        events = self.tables.events
        successors = {events[old].key: new for old, new in self.successors.items()}
        successors |= self.published_games.renamed
        return {key: events[new].key for key, new in successors.items()}

    def _may_supersede(self, file: str) -> bool:
        return bool(self.book.for_file(file).get("supersede", True))

    def _apply(self, decision: Decision) -> Fitted:
        """Apply a correction, a merge or a separation. Raises Unfit if it cannot be."""
        events = self._events_named(decision.event) if decision.event else []
        keys = [self.tables.events[event].key for event in events]
        if decision.action == "correct":
            correction = Correction(self.tables, self.fingerprints, decision, events, self.players.finder)
            which = str(correction.which())
            correction.apply()
            return Fitted(keys, which)

        if decision.event:
            in_scope = np.isin(self.tables.entries.event, events)
        else:
            in_scope = np.ones(len(self.tables.entries), bool)
        if decision.action == "merge":
            self.players.merge(decision, in_scope)
        else:
            self.players.separate(decision, in_scope)
        return Fitted(keys)

    def _events_named(self, text: str) -> list[int]:
        """The events that an EVENT means. Raises Unfit if there is none.

        A decision about a file follows its games, into the event that it joined or into a later file.
        """
        events = named_events(text, self.tables.events) or self._joined_by(text) or self._renamed_from(text)
        if events:
            return [self.successors.get(event, event) for event in events]
        if named_events(text, self._filed_events):
            raise Unfit("that event is void")
        raise no_event(text, self._filed_events)

    def _joined_by(self, text: str) -> list[int]:
        """The events that have games from this file, as one of their rounds."""
        games = self.tables.games
        sources = [
            number for number, source in enumerate(self.tables.sources) if names_key(text, source.file)
        ]
        events: list[int] = np.unique(games.event[np.isin(games.source, sources)]).tolist()
        return events

    def _renamed_from(self, text: str) -> list[int]:
        """The events that were published under this name."""
        return [event for key, event in self.published_games.renamed.items() if names_key(text, key)]


def _arranged(dated: Dated) -> Tables:
    """The events in the order of rating, with a copy of the games that is free to be changed."""
    games = dated.tables.games
    games = replace(games, day=np.where(dated.overruled, UNDATED, games.day))
    tables = arrange_events(replace(dated.tables, games=games))
    return replace(tables, games=tables.games.copy())


def _with_ids(rating_list: RatingList, scheme: IdScheme) -> RatingList:
    """A copy of the opening list with an id for everyone."""
    rating_list = replace(rating_list, people=rating_list.people.copy(), findings=[])
    if scheme.published:
        keep_published_ids(rating_list, 0, scheme)
    give_ids(rating_list, np.arange(len(rating_list)), scheme, set())
    return rating_list
