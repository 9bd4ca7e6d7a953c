"""The values that go into the list's cells."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from batch.model.arrays import objects
from batch.model.list_columns import LIST_COLUMNS, Kept
from batch.model.rating_list import BELONGS_TO, ListCells, RatingList
from batch.report.frames import our_columns
from batch.rules.system import Rules
from batch.writers.csv_json import column_texts

#: The columns as typed that the next period needs, if the events have given values for them.
_NEEDED_AS_TYPED = ("club", "birth_year")
NAMES = ("last_name", "name", "first_name")
#: An id or a year that Excel shows as it was typed.
_WHOLE_NUMBER = re.compile("[1-9][0-9]{0,10}")


class NewColumn(NamedTuple):
    """One of our columns after the period, with a text for each row of the closing list."""

    texts: list[str]
    is_numeric: bool
    #: The rows whose cells are to be written.
    changed: Sequence[int]

    def value(self, row: int) -> str | float:
        text = self.texts[row]
        return float(text) if text and (self.is_numeric or _WHOLE_NUMBER.fullmatch(text)) else text


def _name_parts(name: str) -> tuple[str, str]:
    """The last name and the first."""
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return last.strip(), first.strip()


def name_columns(cells: ListCells, closing: RatingList, roles: Collection[str]) -> dict[str, NewColumn]:
    """The names, in as many columns as the sheet has for them. Of two, `name` is the part that is missing."""
    names = closing.people.name.tolist()
    present = [role for role in NAMES if role in roles]
    texts = dict.fromkeys(present, names)
    if len(present) > 1:
        parts = [_name_parts(name) for name in names]
        texts |= {present[0]: [last for last, _ in parts], present[-1]: [first for _, first in parts]}
    columns = {}
    for role in present:
        first_changed = len(cells.rows) if role in cells.columns else 0
        columns[role] = NewColumn(texts[role], False, range(first_changed, len(names)))
    if BELONGS_TO in roles:
        columns[BELONGS_TO] = NewColumn(names, False, range(len(names)))
    return columns


def _table(rating_list: RatingList, rules: Rules) -> pd.DataFrame:
    """Our columns in the list's own order, but for the names."""
    columns = our_columns(rating_list, rules)
    columns |= {role: rating_list.text(role) for role in rating_list.own_roles}
    if "club" not in columns and rating_list.people.club.any():
        columns["club"] = rating_list.people.club
    return pd.DataFrame({role: values for role, values in columns.items() if role not in NAMES})


def new_columns(
    cells: ListCells, opening: RatingList, closing: RatingList, rules: Rules
) -> dict[str, NewColumn]:
    """By our names for them, the columns that the sheet has or the next period needs. Names are whole."""
    roles = set(cells.columns)
    columns = {"name": NewColumn(closing.people.name.tolist(), False, ())}
    before = _table(opening, rules)
    for role, values in _table(closing, rules).items():
        assert isinstance(role, str)
        is_needed = LIST_COLUMNS[role].kept is not Kept.AS_TYPED or role in _NEEDED_AS_TYPED
        if not (is_needed or role in roles):
            continue
        texts = column_texts(values)
        old_texts = column_texts(before[role]) if role in roles and role in before else []
        old_texts += [""] * (len(texts) - len(old_texts))
        changed = np.flatnonzero(objects(texts) != objects(old_texts)).tolist()
        columns[role] = NewColumn(texts, is_numeric_dtype(values), changed)
    # What was kept under other rules stays.
    for name in cells.kept:
        if name not in columns and name in closing.own:
            columns[name] = NewColumn(closing.own[name].tolist(), False, ())
    return columns
