"""Findings as a book gives them: with the command that settles each, and not again once it is settled."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from batch.book.decisions.player_entries import Who
from batch.book.folder.settings import SETTINGS, BookFolder
from batch.model.findings import ERROR, Finding
from batch.model.names import label, split_label, word_key
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables

_OPTIONS = re.compile("--(column|sheet|layout|encoding|date-order)")
_OF_ONE_GAME = ("not-mirrored", "bad-result", "no-such-opponent", "self-paired")
#: Remedies in place of those that name an option of `rate`, or an edit to the list.
_IN_A_BOOK = {
    "nobody-rated": f"Add an opening list as ratings.csv, or choose another mode or rule set in {SETTINGS}.",
    "not-on-list": "If they are listed under another name, `elobatch book merge` makes the two one.",
    "first-rating-used": f"event_ratings = true in {SETTINGS} uses each event's own.",
}


def _quoted(word: str) -> str:
    """Double quotes work in every shell, unless the text has what a shell would act on within them."""
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def command(book: BookFolder, action: str, *words: str, option: Sequence[str] = ()) -> str:
    arguments = [book.folder.as_posix(), *words]
    dashed = any(word.startswith("-") for word in arguments)
    whole = [*option, "--", *arguments] if dashed else [*arguments, *option]
    return " ".join(["elobatch", "book", action, *map(_quoted, whole)])


def _same(settled: Who, doubted: str) -> bool:
    name, player_id = split_label(doubted)
    return word_key(name) == word_key(settled[0]) and (
        player_id == settled[1] or "" in (player_id, settled[1])
    )


class Adviser:
    def __init__(self, book: BookFolder, tables: Tables, settled: list[tuple[Who, Who]]) -> None:
        self.book, self.tables, self.settled = book, tables, settled

    @cached_property
    def _faulty_games(self) -> dict[Finding, int]:
        games = self.tables.games
        return {games.fault[at]: at for at in np.flatnonzero(games.status == Status.INVALID).tolist()}

    def _game_of(self, finding: Finding) -> int | None:
        """That two names are one person is found after reading, so only its place tells that game."""
        if finding in self._faulty_games or finding.code != "self-paired":
            return self._faulty_games.get(finding)
        games, row = self.tables.games, int(re.sub("[^0-9]", "", finding.place.cell) or 0) - 1
        in_row = np.flatnonzero((games.row == row) & (games.status == Status.PLAYED)).tolist()
        return next((at for at in in_row if self.tables.place(games, at) == finding.place), None)

    def _event(self, finding: Finding, alone: bool = False) -> str:
        """The EVENT that a finding is in. If `alone`, never one that would take in its neighbours too."""
        file, sheet = finding.place.file, finding.place.sheet
        in_file = [event for event in self.tables.events if event.source.file == file]
        in_sheet = [event for event in in_file if event.source.sheet == sheet]
        named = [event for event in in_sheet if event.key == finding.event]
        if len(named or in_sheet) == 1:
            file = (named or in_sheet)[0].key
        elif alone and in_sheet:
            file += "#SECTION"
        elif sheet and len(in_file) > len(in_sheet):
            file += f"#{sheet}"
        return file.removeprefix("events/")

    def _correction(self, at: int) -> str:
        games, entries = self.tables.games, self.tables.entries
        first, second = (
            "OPPONENT" if each == NOBODY else label(entries.name[each], entries.id[each]) or "PLAYER"
            for each in games.entry[:, at].tolist()
        )
        event = self.tables.events[games.event[at]]
        number = ["--round", str(games.round[at])] if games.round[at] else []
        result = "RESULT" if games.status[at] == Status.INVALID and first != second else "unplayed"
        words = event.key.removeprefix("events/"), first, second, result
        return f"Decide it with: {command(self.book, 'correct', *words, option=number)}"

    def _who_it_is(self, finding: Finding) -> str:
        name, *choices = finding.players
        if len(choices) == 1:
            return f"Say which is the listed one: {command(self.book, 'set', choices[0], 'club=CLUB')}"
        merges = (
            command(self.book, "merge", name, each, option=("--event", self._event(finding)))
            for each in choices
        )
        return f"Say who it is there: {'   or: '.join(merges)}"

    def _remedy(self, finding: Finding) -> str:
        book, code, file = self.book, finding.code, finding.place.file
        if code in ("close-name", "namesake", "id-of-another", "name-differs") and finding.players:
            merge, separate = (command(book, action, *finding.players) for action in ("merge", "separate"))
            return f"If they are one person: {merge}   If they are two: {separate}"
        if code == "ambiguous-name" and finding.players:
            return self._who_it_is(finding)
        if code == "maybe-resent":
            void = command(book, "void", finding.event.removeprefix("events/"))
            return f"{finding.remedy} If that file replaces this one: {void}"
        if code in _OF_ONE_GAME and (game := self._game_of(finding)) is not None:
            return self._correction(game)
        if code in ("sent-twice", "already-rated", "time-control"):
            return f"To leave this one out: {command(book, 'void', self._event(finding, alone=True))}"
        remedy = _IN_A_BOOK.get(code, finding.remedy)
        if _OPTIONS.search(remedy):
            remedy += (
                f' A book takes such options under [files."{file.removeprefix("events/")}"] in {SETTINGS}.'
            )
        if finding.level == ERROR and file.startswith("events/") and finding in self.tables.findings:
            remedy += f" To leave it out: {command(book, 'void', self._event(finding, alone=True))}"
        return remedy

    def _is_settled(self, finding: Finding) -> bool:
        return (
            finding.code in ("close-name", "namesake")
            and len(finding.players) == 2
            and any(
                all(map(_same, order, finding.players))
                for pair in self.settled
                for order in (pair, pair[::-1])
            )
        )

    def advised(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        findings = list(findings)
        twice = {each.place for each in findings if each.code == "sent-twice"}
        for finding in (each for each in findings if each.code != "maybe-resent" or each.place not in twice):
            # A book knows which games it has rated, so it needs no warning from the list's dates.
            if finding.code != "before-last-played" and not self._is_settled(finding):
                remedy = self._remedy(finding)
                if finding.skipped and not remedy.startswith(finding.remedy):
                    remedy = f"{finding.remedy} {remedy}"
                yield finding._replace(remedy=remedy)
