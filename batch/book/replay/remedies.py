"""Findings as a book gives them: with the decisions that would settle each, and not once it is settled."""

import re
from functools import cached_property, partial

import numpy as np

from batch.book.decisions.player_entries import Who
from batch.book.folder.settings import BookFolder
from batch.model.book_paths import SETTINGS, is_event_path, short_event_path
from batch.model.findings import ERROR, Finding, Place
from batch.model.names import label, split_label, word_key
from batch.model.remedies import Proposal
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables

_ONE_OR_TWO_PEOPLE = ("close-name", "namesake", "id-of-another", "name-differs")
_SETTLED_BY_SEPARATE = ("close-name", "namesake")
_SETTLED_BY_CORRECT = ("not-mirrored", "bad-result", "no-such-opponent", "self-paired")
_SETTLED_BY_VOID = ("sent-twice", "already-rated", "time-control", "copy-of-void")
#: The options that a book takes for each file, in its settings.
_FILE_OPTIONS = ("column", "sheet", "layout", "encoding", "date-order")
#: Remedies in place of those that name an option of `rate`, or an edit to the list.
_REMEDY_IN_A_BOOK = {
    "nobody-rated": f"Add an opening list as ratings.csv, or choose another mode or rule set in {SETTINGS}.",
    "not-on-list": "If they are listed under another name, `elobatch book merge` makes the two one.",
    "first-rating-used": f"event_ratings = true in {SETTINGS} uses each event's own.",
}


class Adviser:
    """Turns the findings of `rate` into those of a book."""

    def __init__(self, book: BookFolder, tables: Tables, separated: list[tuple[Who, Who]]) -> None:
        self._tables = tables
        self._separated = separated
        self._propose = partial(Proposal, book=book.folder.as_posix())

    def advised(self, findings: list[Finding]) -> list[Finding]:
        """The findings that a book shows, each with its proposals and a remedy that fits a book."""
        sent_twice = {finding.place for finding in findings if finding.code == "sent-twice"}
        return [self._advise(finding) for finding in findings if self._is_shown(finding, sent_twice)]

    def _is_shown(self, finding: Finding, sent_twice: set[Place]) -> bool:
        if finding.code == "before-last-played":
            # A book knows which games it has rated, so it needs no warning from the list's dates.
            return False
        if finding.code == "maybe-resent":
            return finding.place not in sent_twice
        if finding.code in _SETTLED_BY_SEPARATE and len(finding.players) == 2:
            return not self._are_separated(*finding.players)
        return True

    def _are_separated(self, first: str, second: str) -> bool:
        return any(
            (_means(first, one) and _means(second, other)) or (_means(first, other) and _means(second, one))
            for one, other in self._separated
        )

    def _advise(self, finding: Finding) -> Finding:
        if proposals := self._decisions_for(finding):
            return _with_remedy(finding, "")._replace(proposals=proposals)
        if finding.code == "maybe-resent":
            event = short_event_path(finding.event)
            void = self._propose("If that file replaces this one", action="void", event=event)
            return finding._replace(proposals=(void,))
        if finding.code in _REMEDY_IN_A_BOOK:
            return _with_remedy(finding, _REMEDY_IN_A_BOOK[finding.code])

        if finding.code == "set-aside" and (finding.event or not finding.place.cell):
            return finding._replace(proposals=(self._void("To leave it out", finding),), options=())

        file = finding.place.file
        if finding.level == ERROR and is_event_path(file) and finding in self._tables.findings:
            finding = finding._replace(proposals=(self._void("To leave it out", finding),))
        if any(option.name in _FILE_OPTIONS for option in finding.options):
            where = f'A book takes such options under [files."{short_event_path(file)}"] in {SETTINGS}.'
            finding = finding._replace(where_to_set=where)
        return finding

    def _decisions_for(self, finding: Finding) -> tuple[Proposal, ...]:
        """The decisions that take the place of a finding's own remedy, if any do."""
        if finding.code in _ONE_OR_TWO_PEOPLE and finding.players:
            return self._one_or_two(finding)
        if finding.code == "ambiguous-name" and finding.players:
            return self._who_it_is(finding)
        if finding.code in _SETTLED_BY_CORRECT and (game := self._game_of(finding)) is not None:
            return (self._correction(game),)
        if finding.code in _SETTLED_BY_VOID and is_event_path(finding.place.file):
            return (self._void("To leave this one out", finding),)
        return ()

    def _one_or_two(self, finding: Finding) -> tuple[Proposal, ...]:
        player, other = finding.players
        # Where they have one name, only the event tells which is meant.
        event = short_event_path(finding.event) if finding.code == "namesake" else ""
        return (
            self._propose("If they are one person", action="merge", event=event, player=player, other=other),
            self._propose("If they are two", action="separate", event=event, player=player, other=other),
        )

    def _who_it_is(self, finding: Finding) -> tuple[Proposal, ...]:
        """The finding's players are the name in doubt, and then those whom it may mean."""
        name, *choices = finding.players
        if len(choices) == 1:
            when = "Say which is the listed one"
            return (self._propose(when, action="set", player=choices[0], value="club=CLUB"),)
        event = self._event_of(finding)
        merges: list[Proposal] = []
        for choice in choices:
            when = "or" if merges else "Say who it is there"
            merges.append(self._propose(when, action="merge", event=event, player=name, other=choice))
        return tuple(merges)

    def _void(self, when: str, finding: Finding) -> Proposal:
        return self._propose(when, action="void", event=self._event_of(finding, alone=True))

    def _correction(self, game: int) -> Proposal:
        games = self._tables.games
        player, opponent = map(self._player_in, games.entry[:, game].tolist())
        can_have_result = games.status[game] == Status.INVALID and player != opponent
        return self._propose(
            "Decide it with",
            action="correct",
            event=short_event_path(self._tables.events[games.event[game]].key),
            player=player,
            other=opponent,
            value="RESULT" if can_have_result else "unplayed",
            round=int(games.round[game]),
        )

    def _player_in(self, entry: int) -> str:
        """An entry as a decision names it, or a word for the officer to replace."""
        if entry == NOBODY:
            return "OPPONENT"
        entries = self._tables.entries
        return label(entries.name[entry], entries.id[entry]) or "PLAYER"

    @cached_property
    def _game_by_fault(self) -> dict[Finding, int]:
        games = self._tables.games
        return {games.fault[game]: game for game in np.flatnonzero(games.status == Status.INVALID).tolist()}

    def _game_of(self, finding: Finding) -> int | None:
        """The row of the game that a finding is about, if it is known."""
        if finding in self._game_by_fault:
            return self._game_by_fault[finding]
        if finding.code == "self-paired":
            # That two names are one person is found after reading, so the game has no fault of its own.
            return self._played_game_at(finding.place)
        return None

    def _played_game_at(self, place: Place) -> int | None:
        row_number = re.search("[0-9]+", place.cell)
        if not row_number:
            return None
        games = self._tables.games
        in_that_row = (games.row == int(row_number[0]) - 1) & (games.status == Status.PLAYED)
        for game in np.flatnonzero(in_that_row).tolist():
            if self._tables.place(games, game) == place:
                return int(game)
        return None

    def _event_of(self, finding: Finding, alone: bool = False) -> str:
        """The EVENT that a finding is in. If `alone`, never one that would take in its neighbours too."""
        file = finding.place.file
        sheet = finding.place.sheet
        in_file = [event for event in self._tables.events if event.source.file == file]
        in_sheet = [event for event in in_file if event.source.sheet == sheet]
        candidates = [event for event in in_sheet if event.key == finding.event] or in_sheet
        if len(candidates) == 1:
            key = candidates[0].key
        elif alone and in_sheet:
            key = f"{file}#SECTION"
        elif sheet and len(in_file) > len(in_sheet):
            key = f"{file}#{sheet}"
        else:
            key = file
        return short_event_path(key)


def _with_remedy(finding: Finding, remedy: str) -> Finding:
    """The finding with another remedy. One that was skipped goes on saying so."""
    if finding.skipped:
        remedy = f"{finding.remedy} {remedy}".strip()
    return finding._replace(remedy=remedy, options=())


def _means(player: str, who: Who) -> bool:
    """Whether a finding's player is a decision's: the names agree, and so do the ids if both have one."""
    name, player_id = split_label(player)
    ids_agree = player_id == who.id or not player_id or not who.id
    return word_key(name) == word_key(who.name) and ids_agree
