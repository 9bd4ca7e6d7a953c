"""The decisions that change the list as a period opens: set, and the aliases that a merge leaves."""

import numpy as np

from batch.book.decisions.merge_separate import add_aliases
from batch.book.decisions.player_entries import Who
from batch.identity.directory import Directory
from batch.identity.lookup import lookup
from batch.model.days import UNDATED, mid_year
from batch.model.findings import OptionError, nearest, quoted
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.model.names import clean, fold, id_key, word_key
from batch.model.rating_list import Identities, RatingList
from batch.readers.parsing.dates import parse_date
from batch.readers.parsing.values import parse_id, parse_year
from batch.readers.rating_list.values import KINDS


def role_of(field: str, rating_list: RatingList) -> str:
    """Our name for a column of the list, or else its header. Raises OptionError if there is none."""
    known = [role for role in LIST_COLUMNS if role not in ("first_name", "last_name")]
    roles = {fold(role): role for role in known}
    roles |= {fold(header): role for role, header in rating_list.own_roles.items()}
    for header in rating_list.own:
        if roles.get(fold(header)) not in {*rating_list.present, *AS_TYPED}:
            roles[fold(header)] = header
    if fold(field) not in roles:
        raise OptionError(f"The list has no column {field!r}. {nearest(field, [*known, *rating_list.own])}")
    return roles[fold(field)]


def _set_text(rating_list: RatingList, at: int, role: str, text: str) -> None:
    """A column that passes through as it is typed."""
    rating_list.set_text(role, np.array([at]), [text])
    if role == "club":
        rating_list.people.club[at] = text
    elif role in ("birth_year", "birth_date"):
        year, day = parse_year(text), parse_date(text) if len(text) > 4 else None
        if text and np.isnan(year):
            raise OptionError(f"{quoted(text)} has no year. Write it as 1990 or 1990-05-17.")
        rating_list.players.birth_year[at] = year
        rating_list.players.birth_day[at] = day if day and day != UNDATED else mid_year(year)


def _set_identity(people: Identities, at: int, role: str, text: str) -> None:
    column, is_id = getattr(people, role), role.endswith("id")
    text, old = parse_id(text) if is_id else text, column[at]
    taken = is_id and text and id_key(text) in map(id_key, np.delete(column, at))
    if taken or (not text and role in ("id", "name")):
        raise OptionError(f"The {role} cannot be {quoted(text)}. If two players are one, merge them.")
    column[at] = text
    # Files will go on using the old name or id.
    add_aliases(people, at, old if role in ("id", "name") else "")


def set_value(rating_list: RatingList, at: int, assignment: str) -> None:
    """Change one cell of a list that the caller owns. Raises OptionError for a bad field or value."""
    field, _, text = (clean(part) for part in assignment.partition("="))
    role = role_of(field, rating_list)
    if role in AS_TYPED or role in rating_list.own:
        _set_text(rating_list, at, role, text)
        return
    if role in KINDS:
        if (value := KINDS[role].parse(text)) is None:
            raise OptionError(f"{quoted(text)} cannot be the {role}. {KINDS[role].remedy}")
        getattr(rating_list.players, role)[at] = value
    elif role == "last_played":
        if (day := parse_date(text)) is None:
            raise OptionError(f"{quoted(text)} is not a date. Write it as 2026-03-14.")
        rating_list.people.last_played[at] = day
    else:
        _set_identity(rating_list.people, at, role, text)
    rating_list.present |= {role}


def note_merges(rating_list: RatingList, directory: Directory, merged: list[tuple[Who, Who]]) -> None:
    """A merged name and id stay as aliases, unless they are someone else's."""
    survivors: dict[Who, int | None] = {}
    for into, (name, player_id) in reversed(merged):
        at = survivors[name, player_id] = survivors.get(into, lookup(directory, *into))
        if at is not None:
            free_name = name * (not directory.by_words[word_key(name)])
            add_aliases(
                rating_list.people, at, free_name, player_id * (not directory.by_id[id_key(player_id)])
            )
