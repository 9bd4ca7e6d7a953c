"""People who join a book without a game, and people who leave it."""

import numpy as np

from batch.decisions.set_value import set_value
from batch.identity.directory import Directory
from batch.identity.identify import Identified, identify
from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.book_paths import DECISIONS
from batch.model.days import Period, day_of
from batch.model.decision import Decision
from batch.model.findings import NOTE, Finding, OptionError, Place, question, quoted
from batch.model.names import fold
from batch.model.placeholders import is_nobody
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import NOBODY, Entries, Event, Source, Tables
from batch.pipeline.rate_period import Setup

#: The code of the finding about an `add` whose player is a member already.
ALREADY_MEMBER = "already-member"


def identify_people(
    people: Identities, source: Source, rows: Array, rating_list: RatingList, setup: Setup
) -> Identified:
    """Who these people are, found as if they were the rows of a crosstable. `rows` are theirs in the file."""
    entries = Entries.blank(len(people))
    for column in ("name", "id", "fide_id", "club"):
        getattr(entries, column)[:] = getattr(people, column)
    entries.row[:] = rows
    entries.column[:] = -1
    identified = identify(
        Tables([source], [Event(source)], entries), rating_list, setup.register, setup.replies
    )
    # Nobody lists a missing opponent, so a name of one word is a name.
    identified.findings = [finding for finding in identified.findings if finding.code != "odd-name"]
    return identified


def add_member(rating_list: RatingList, decision: Decision, setup: Setup) -> Identified:
    """Apply an `add` to a copy of the list. Raises OptionError if it cannot be."""
    values = {fold(field): text for field, text in decision.values.items()}
    member = Identities.blank(1)
    member.name[0] = decision.player
    directory = Directory(rating_list.people)
    if not directory.named(decision.player):
        member.id[0] = values.get("id", "")
    if owners := directory.with_id(member.id[0]):
        raise OptionError(f"the id {member.id[0]} belongs to {directory.names[owners[0]]}")
    identified = identify_people(member, Source(DECISIONS), np.array([-1]), rating_list, setup)
    row = int(identified.person[0])
    if row == NOBODY or is_nobody(fold(decision.player)):
        raise OptionError(f"{quoted(decision.player)} is not one person's name")

    people = identified.rating_list.people
    identified.findings = [_about_adding(each, decision) for each in identified.findings if each.is_open]
    if row < identified.listed and not people.left[row]:
        asked = _already_a_member(people.label(row), decision)
        identified.findings.append(asked)
        if setup.replies.key(asked) != "set":
            return identified
    people.left[row] = 0
    for field, text in decision.values.items():
        if fold(field) != "id" or not member.id[0]:
            set_value(identified.rating_list, row, f"{field}={text}")
    return identified


def _about_adding(asked: Finding, decision: Decision) -> Finding:
    """A question about a close name. If the two are one person, there is nobody to add."""
    undo = Decision(action="undo", value=str(decision.number))
    answers = tuple(
        answer._replace(label=f"{answer.label}, so add nobody", decision=undo)
        if answer.decision and answer.decision.action == "merge"
        else answer
        for answer in asked.answers
    )
    return asked._replace(answers=answers, decision=decision.number)


def _already_a_member(player: str, decision: Decision) -> Finding:
    """A late event or a merge has put them on the list before they were added."""
    asked = question(
        ALREADY_MEMBER,
        Place(DECISIONS),
        f"{player} is on the list before {decision} adds them. Do its values still hold?",
        facts=decision.content,
        answers=[
            Answer("keep", "No, they keep the rating and the details that they have"),
            Answer("set", "Yes, they take its values as its period opens"),
        ],
        players=(player,),
    )._replace(decision=decision.number)
    if decision.value:
        remedy = "To start their first game on its values, undo it and add them from that game's period."
        return asked._replace(remedy=remedy)
    return asked._replace(level=NOTE, message=f"{player} is on the list before {decision}.", answers=())


def leave(people: Identities, row: int, decision: Decision) -> None:
    """Apply a `leave`, in place. Its value is the day of the last game that does not bring them back."""
    if people.left[row]:
        raise OptionError(f"{people.label(row)} has left already")
    eve = Period.parse(decision.period).first - 1 if decision.period else 1
    people.left[row] = max(eve, day_of(decision.value)) if decision.value else eve
