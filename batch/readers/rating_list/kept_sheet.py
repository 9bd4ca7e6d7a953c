"""The hidden sheet of an updated workbook. It keeps those of our columns that the user's list has not."""

from collections.abc import Sequence

import numpy as np

from batch.model.arrays import Array
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.model.names import clean
from batch.model.rating_list import Identities, RatingList
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at
from batch.readers.rating_list.columns import read_list
from batch.readers.rating_list.header import find_list_header
from batch.readers.rating_list.kept_players import Pairing, has_mostly_the_same_players
from batch.rules.system import Rules

# The labels of the rows above its table. Each has its value beside it.
MARK = "Kept by elobatch"
LIST_SHEET = "For the sheet"
RATING_TITLE = "For the column"
SHOWN = "Columns on that sheet"
SWITCHED_OFF = "Columns switched off"


def is_kept_sheet(sheet: Sheet) -> bool:
    return bool(sheet.height) and cell_at(sheet.row(0), 0) == MARK


def _value(kept: Sheet, label: str) -> str:
    return next((cell_at(row, 1) for row in kept.head if cell_at(row, 0) == label), "")


def is_kept_for(kept: Sheet, sheet: Sheet) -> bool:
    """Whether it was written for a list on this sheet."""
    return _value(kept, LIST_SHEET) == sheet.source.sheet.strip()


def _has_lost_its_list(kept: Sheet, sheets: Sequence[Sheet]) -> bool:
    """Whether the list's sheet or its column of ratings has been renamed or deleted."""
    rows = (row for sheet in sheets if is_kept_for(kept, sheet) for row in sheet.head)
    return not any(_value(kept, RATING_TITLE) in map(clean, row) for row in rows)


def _players(kept: Sheet, rules: Rules) -> RatingList:
    header = find_list_header(kept, Hints())
    return read_list(header, rules, Hints(), is_csv=False) if header else RatingList()


def _column(rating_list: RatingList, role: str) -> Array:
    is_state = role in vars(rating_list.players)
    values: Array = getattr(rating_list.players if is_state else rating_list.people, role)
    return values


def _fill_blanks(listed: RatingList, kept: RatingList, role: str) -> None:
    """What the user has typed in the list wins."""
    values = _column(listed, role)
    nobody = RatingList().with_newcomers(Identities.blank(1))
    is_blank = np.isnan(values) if values.dtype == float else values == _column(nobody, role)
    values[is_blank] = _column(kept, role)[is_blank]


def _take_column(listed: RatingList, kept: RatingList, name: str) -> None:
    """Both lists have the same rows. A column that these rules do not use passes through as text."""
    if name in kept.present:
        _fill_blanks(listed, kept, name)
        listed.present |= {name}
    elif name in AS_TYPED:
        for role in ("club",) if name == "club" else ("birth_year", "birth_day"):
            _fill_blanks(listed, kept, role)
        untyped = np.flatnonzero(listed.text(name) == "")
        listed.set_text(name, untyped, kept.text(name)[untyped].tolist())
    else:
        listed.own.setdefault(name, kept.own[name])


def _join(listed: RatingList, kept: Sheet, players: RatingList) -> tuple[str, ...]:
    """Give each listed player what is kept for them. Returns the names of the columns that this adds."""
    shown = _value(kept, SHOWN).split()
    held = {*players.present, *players.own} - {*shown, "rating"}
    names = tuple(name for name in LIST_COLUMNS if name in held)
    pairing = Pairing(listed, players, shown)
    listed.findings += [finding for finding in players.findings if finding.is_open]
    listed.findings += pairing.findings()
    with_a_blank_row = players.with_newcomers(Identities.blank(1))
    in_the_lists_order = with_a_blank_row.take(pairing.kept_rows(missing=len(players)))
    for name in names:
        _take_column(listed, in_the_lists_order, name)
    return names


def _switch_off_again(header: Header, kept: Sheet, hints: Hints) -> bool:
    """Leave to the user the columns that were theirs before, unless they now say otherwise."""
    named = {hint.role for hint in hints.columns_of("list")}
    roles = set(_value(kept, SWITCHED_OFF).split()).intersection(header.roles) - named
    for role in roles:
        del header.roles[role]
    header.switched_off |= roles
    return bool(roles)


def read_with_kept_columns(
    header: Header, sheets: Sequence[Sheet], kept_sheets: Sequence[Sheet], rules: Rules, hints: Hints
) -> RatingList:
    """The list of a workbook that has such sheets. `sheets` has all its others."""
    listed = read_list(header, rules, hints, is_csv=False)
    assert listed.cells is not None
    title = listed.cells.rating_title
    on_its_sheet = [kept for kept in kept_sheets if is_kept_for(kept, header.sheet)]
    own = [kept for kept in on_its_sheet if _value(kept, RATING_TITLE) == title]
    # A list that was renamed or copied has none of its own yet.
    for kept in own or kept_sheets:
        players = _players(kept, rules)
        if not own and not has_mostly_the_same_players(listed, players):
            continue
        if _switch_off_again(header, kept, hints):
            listed = read_list(header, rules, hints, is_csv=False)
        names = _join(listed, kept, players)
        is_free = bool(own) or _has_lost_its_list(kept, sheets)
        assert listed.cells is not None
        listed.cells = listed.cells._replace(kept=names, kept_sheet=kept.source.sheet if is_free else "")
        break
    return listed
