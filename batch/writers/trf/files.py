"""A report for each section, with one list of what FIDE needs and it lacks."""

from collections.abc import Iterator

from batch.model.findings import Finding, Place, count, some, warning
from batch.model.names import words
from batch.model.results import Bye, Status
from batch.model.tables import NOBODY
from batch.report.contest import Contest
from batch.report.contests import contests_of
from batch.report.report import Report
from batch.writers.trf.header import NEEDED, header
from batch.writers.trf.players import Players

# What the format's fields have room for.
_MOST_PLAYERS = 9999
_MOST_POINTS = 99.9
#: Of the event's name in its file's. Windows allows a whole path only 260 characters.
_LONGEST_NAME = 60


def trf_files(report: Report) -> tuple[dict[str, bytes], list[Finding]]:
    """Each file by its name, and what the arbiter must know before sending it."""
    files: dict[str, bytes] = {}
    findings = []
    for contest in contests_of(report.outcome, report.giving_of, of_every_event=True):
        if len(contest.person) > _MOST_PLAYERS or contest.points.max() > _MOST_POINTS:
            message = "It has more players or points than a tournament report can hold, so it gets none."
            findings.append(warning("trf-left-out", contest.event.source.place(), message))
            continue
        name = _free_name(contest.event.name, files)
        players = Players(contest)
        about = header(contest, players)
        made_up = " and ".join(_made_up(contest))
        lines = [f"{code} {value}" for code, values in sorted(about.items()) for value in values]
        if made_up:
            lines.append(f"### The {made_up} are made up.")
            message = f"The files do not give all the {made_up} of {contest.event.name}, so they are made up."
            remedy = "Tell the rating officer, or use the pairing program's file."
            findings.append(warning("trf-made-up", Place(name), message, remedy, facts=(name,)))
        lines += players.lines(about.get("032", [""])[0])
        files[name] = "".join(f"{line}\r\n" for line in lines).encode("utf-8", "replace")
        lacking = [what for code, what in NEEDED.items() if code not in about]
        if lacking := [*lacking, *_lacking(contest, players)]:
            message = f"FIDE needs what this report lacks: {', '.join(lacking)}."
            remedy = (
                "Give the event's details, and the ids in the list's column fide_id, or complete the file."
            )
            findings.append(warning("trf-lacks", Place(name), message, remedy, facts=(name,)))
    return files, findings


def _free_name(event: str, taken: dict[str, bytes]) -> str:
    stem = "-".join(["fide", *words(event)])[:_LONGEST_NAME].strip("-")
    name = f"{stem}.trf"
    number = len(taken)
    while name in taken:
        number += 1
        name = f"{stem}-{number}.trf"
    return name


def _made_up(contest: Contest) -> Iterator[str]:
    cards = contest.cards
    if not cards.has_rounds:
        yield "rounds"
    if not contest.tables.games.coloured[cards.game[cards.opponent != NOBODY]].all():
        yield "colours"


def _lacking(contest: Contest, players: Players) -> Iterator[str]:
    cards = contest.cards
    games = cards.game[cards.game != NOBODY]
    statuses = contest.prepared.status[list(set(games.tolist()))]
    if open_games := int(((statuses == Status.PENDING) | (statuses == Status.INVALID)).sum()):
        yield f"the result of {count(open_games, 'game')}"
    if byes := int((cards.bye == Bye.NOT_EVEN_ITS_WORTH).sum()):
        yield f"the worth of {count(byes, 'bye')}"
    if names := contest.people.name[players.fide_id == ""].tolist():
        yield f"the FIDE id of {some(names, 20)}"
