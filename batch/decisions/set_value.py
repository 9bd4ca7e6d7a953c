"""The decision that changes a value of the list as a period opens: set."""

import numpy as np

from batch.identity.rows import add_aliases
from batch.model.days import UNDATED, mid_year
from batch.model.decision import Decision
from batch.model.findings import OptionError, nearest, quoted
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS, STATE_COLUMNS, Affects, Cell
from batch.model.names import clean, fold, id_key
from batch.model.rating_list import OWN_OF_PEOPLE, SHARED_OF_PLAYERS, Identities, RatingList
from batch.readers.parsing.dates import parse_date
from batch.readers.parsing.values import parse_id, parse_year
from batch.readers.rating_list.values import KINDS

#: They are read only to make up `name`, which is the one to set.
_NAME_PARTS = ("first_name", "last_name")
_AFFECTS_BY_FIELD = {fold(name): column.affects for name, column in LIST_COLUMNS.items()}
_OWN_FIELDS = {fold(name) for name in (*STATE_COLUMNS, *OWN_OF_PEOPLE) if name not in SHARED_OF_PLAYERS}


def role_of(field: str, rating_list: RatingList) -> str:
    """Our name for a column of the list, or else its header. Raises OptionError if there is none."""
    known = [role for role in LIST_COLUMNS if role not in _NAME_PARTS]
    roles = {fold(role): role for role in known}
    roles |= {fold(header): role for role, header in rating_list.own_roles.items()}
    for header in rating_list.own:
        if roles.get(fold(header)) not in {*rating_list.present, *AS_TYPED}:
            roles[fold(header)] = header
    if fold(field) not in roles:
        raise OptionError(f"The list has no column {field!r}. {nearest(field, [*known, *rating_list.own])}")
    return roles[fold(field)]


def _set_birth(rating_list: RatingList, row: int, text: str) -> None:
    year = parse_year(text)
    if text and np.isnan(year):
        raise OptionError(f"{quoted(text)} has no year. Write it as 1990 or 1990-05-17.")
    day = parse_date(text) if len(text) > len("1990") else None
    rating_list.players.birth_year[row] = year
    rating_list.players.birth_day[row] = day if day and day != UNDATED else mid_year(year)


def _set_as_typed(rating_list: RatingList, row: int, role: str, text: str) -> None:
    """Set a column that is written back as it is typed, and what the rules read from it."""
    rating_list.set_text(role, np.array([row]), [text])
    if role == "club":
        rating_list.people.club[row] = text
    elif role in ("birth_year", "birth_date"):
        _set_birth(rating_list, row, text)


def _set_state(rating_list: RatingList, row: int, role: str, text: str) -> None:
    kind = KINDS[role]
    value = kind.parse(text)
    if value is None:
        raise OptionError(f"{quoted(text)} cannot be the {role}. {kind.remedy}")
    getattr(rating_list.players, role)[row] = value


def _set_date(people: Identities, row: int, role: str, text: str) -> None:
    day = parse_date(text)
    if day is None:
        raise OptionError(f"{quoted(text)} is not a date. Write it as 2026-03-14.")
    getattr(people, role)[row] = day


def _set_identity(people: Identities, row: int, role: str, text: str) -> None:
    column = getattr(people, role)
    is_taken = False
    if role in ("id", "fide_id"):
        text = parse_id(text)
        is_taken = text != "" and id_key(text) in map(id_key, np.delete(column, row))
    names_the_player = role in ("id", "name")
    if is_taken or (names_the_player and not text):
        raise OptionError(f"The {role} cannot be {quoted(text)}. If two players are one, merge them.")
    old_text = column[row]
    column[row] = text
    # Files will go on using the old name or id.
    add_aliases(people, row, old_text if names_the_player else "")


def set_value(rating_list: RatingList, row: int, assignment: str) -> None:
    """Apply `FIELD=VALUE` to a row of the list, in place. Raises OptionError for a bad field or value."""
    field, _, text = map(clean, assignment.partition("="))
    role = role_of(field, rating_list)
    if role in AS_TYPED or role in rating_list.own:
        _set_as_typed(rating_list, row, role, text)
        return
    if role in STATE_COLUMNS:
        _set_state(rating_list, row, role, text)
    elif LIST_COLUMNS[role].cell is Cell.DATE:
        _set_date(rating_list.people, row, role, text)
    else:
        _set_identity(rating_list.people, row, role, text)
    rating_list.present |= {role}


def set_affects(decision: Decision) -> Affects:
    """What a `set` can change. It is NOTHING for a column of the user's own, and for any other decision."""
    field, _ = decision.assignment
    return _AFFECTS_BY_FIELD.get(field, Affects.NOTHING)


def is_about_figures(decision: Decision) -> bool:
    """Whether it changes what each of a book's lists has for itself, and not what they share."""
    field, _ = decision.assignment
    return decision.action in ("adjust", "rules", "old-rules") or field in _OWN_FIELDS


def is_for_another_list(decision: Decision, list_name: str) -> bool:
    """Whether it gives figures, but none to this list."""
    return (is_about_figures(decision) or decision.action == "add") and not decision.is_for(list_name)
