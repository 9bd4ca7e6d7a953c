"""The hidden sheet of an updated workbook. It keeps those of our columns that the user's list has not.

The user may have sorted and edited the list since, so its rows are paired with the list's by what they hold.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import isnan

import numpy as np

from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, some
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.model.names import clean, fold_all, id_keys, word_keys
from batch.model.rating_list import Identities, RatingList
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at
from batch.readers.rating_list.columns import ListReader
from batch.readers.rating_list.header import header_by_words
from batch.rules.system import Rules

# The labels of the rows above its table. Each has its value beside it.
MARK = "Kept by elobatch"
LIST_SHEET = "For the sheet"
RATING_TITLE = "For the column"
SHOWN = "Columns on that sheet"
SWITCHED_OFF = "Columns switched off"

#: The columns that tell whose a row is. The hidden sheet has a copy of those that the list has.
TELLING = ("name", "id", "fide_id", "club", "rating")
#: The surest first. Each pairs the rows that are still alone, and that it leaves in no doubt.
_KEYS = (("id", "name"), ("name", "rating"), ("name", "club"), ("name",), ("id",), ("fide_id",))
#: Out of 100. One slip in a name of seven letters keeps so much, and another first name seldom does.
_ALIKE_FROM = 85

#: A player's values in the telling columns, in the form in which they are compared.
_Player = dict[str, str]
_Rows = dict[int, _Player]


def is_kept_sheet(sheet: Sheet) -> bool:
    return bool(sheet.height) and cell_at(sheet.row(0), 0) == MARK


def _value(kept: Sheet, label: str) -> str:
    return next((cell_at(row, 1) for row in kept.head if cell_at(row, 0) == label), "")


def is_kept_for(kept: Sheet, sheet: Sheet) -> bool:
    """Whether it was written for a list on this sheet."""
    return _value(kept, LIST_SHEET) == sheet.source.sheet.strip()


def _rows(rating_list: RatingList) -> _Rows:
    people = rating_list.people
    columns = {
        "name": word_keys(people.name.tolist()),
        "id": id_keys(people.id.tolist()),
        "fide_id": id_keys(people.fide_id.tolist()),
        "club": fold_all(people.club.tolist()),
        "rating": ["" if isnan(each) else f"{each:.2f}" for each in rating_list.players.rating.tolist()],
    }
    return {row: {role: columns[role][row] for role in TELLING} for row in range(len(people))}


def _grouped(rows: _Rows, roles: Sequence[str]) -> dict[tuple[str, ...], list[int]]:
    """The rows by their values in these columns. Those whose first is blank are left out."""
    groups = defaultdict(list)
    for row, player in rows.items():
        if roles and player[roles[0]]:
            groups[tuple(player[role] for role in roles)].append(row)
    return groups


def _share_a_word(one: _Player, other: _Player) -> bool:
    return not set(one["name"].split()).isdisjoint(other["name"].split())


def _take_pairs(new: _Rows, gone: _Rows, shown: Collection[str]) -> Iterator[tuple[int, int]]:
    """Each row of the list that is surely a kept player's, with that player's row. Both are taken out."""
    telling = [role for role in TELLING if role in shown]
    for roles in (telling, *filter(set(telling).issuperset, _KEYS), ("rating",)):
        listed = _grouped(new, roles)
        for key, kept_rows in _grouped(gone, roles).items():
            rows = listed.get(key, [])
            is_sure = len(rows) == len(kept_rows) == 1
            # A name was corrected if the rating is the same, and so is a word of the name.
            if is_sure and roles == ("rating",):
                is_sure = _share_a_word(new[rows[0]], gone[kept_rows[0]])
            # Rows that agree in all the telling columns cannot be told apart, so they keep their order.
            for row, kept_row in zip(rows, kept_rows, strict=False) if is_sure or roles is telling else ():
                del new[row], gone[kept_row]
                yield row, kept_row


def _may_be_one(one: _Player, other: _Player) -> bool:
    from rapidfuzz.fuzz import token_set_ratio

    if one["rating"] == other["rating"] and (one["rating"] or _share_a_word(one, other)):
        return True
    return token_set_ratio(one["name"], other["name"]) >= _ALIKE_FROM


def _renamed(listed: RatingList, kept: RatingList, new: _Rows, gone: _Rows) -> Iterator[Finding]:
    """An error for each kept player who has played, and may be a listed one that was left without a past."""
    assert kept.source and kept.cells
    for kept_row, player in gone.items():
        has_played = kept.people.last_event[kept_row] or "last_event" not in kept.present
        for row in islice((row for row in new if has_played and _may_be_one(new[row], player)), 1):
            message = (
                f"This hidden sheet has the past of {kept.people.label(kept_row)}, who fits no row of the "
                f"list. It may be that of {listed.people.label(row)}."
            )
            remedy = (
                "Unhide the sheet. If they are one person, give this row the name and the rating that the "
                "list has now. If not, delete the row."
            )
            yield error("renamed-player", kept.source.place(int(kept.cells.rows[kept_row])), message, remedy)


def _in_order_of(listed: RatingList, kept: RatingList, shown: Collection[str]) -> RatingList:
    """What is kept for each listed player. The list's findings tell of the kept players who are left over."""
    assert listed.source
    new, gone = _rows(listed), _rows(kept)
    kept_rows = np.full(len(listed), len(kept))
    for row, kept_row in _take_pairs(new, gone, shown):
        kept_rows[row] = kept_row
    renamed = list(islice(_renamed(listed, kept, new, gone), MOST_OF_A_KIND))
    listed.findings += [finding for finding in kept.findings if finding.is_open] + renamed
    if gone and not renamed:
        message = f"No longer on the list, and so left out: {some(map(kept.people.label, gone))}."
        listed.findings.append(note("left-the-list", listed.source.place(), message))
    return kept.with_newcomers(Identities.blank(1)).take(kept_rows)


def _take_column(listed: RatingList, kept: RatingList, name: str) -> None:
    """Fill the blanks of the list, which has the same rows. What these rules do not use passes through."""
    if name in kept.present:
        listed.present |= {name}
    elif name in AS_TYPED:
        untyped = np.flatnonzero(listed.text(name) == "")
        listed.set_text(name, untyped, kept.text(name)[untyped].tolist())
    else:
        listed.own.setdefault(name, kept.own[name])
    nobody = RatingList().with_newcomers(Identities.blank(1))
    typed, stored, blank = (vars(each.people) | vars(each.players) for each in (listed, kept, nobody))
    for role in typed.keys() & (("birth_year", "birth_day") if name.startswith("birth") else (name,)):
        is_blank = np.isnan(typed[role]) if typed[role].dtype == float else typed[role] == blank[role]
        typed[role][is_blank] = stored[role][is_blank]


def _has_mostly_the_same_players(listed: RatingList, kept: RatingList) -> bool:
    """Whether more than half of the kept players are on the list, with the same ratings."""
    now, then = ({(each["name"], each["rating"]) for each in _rows(one).values()} for one in (listed, kept))
    return len(then & now) > len(then - now)


def read_with_kept_columns(
    header: Header, sheets: Sequence[Sheet], kept_sheets: Sequence[Sheet], rules: Rules, hints: Hints
) -> RatingList:
    """The list of a workbook that has such sheets. `sheets` has all its others."""
    listed = ListReader(header, rules, hints).read()
    title = clean(cell_at(header.cells, header.get("rating")))
    # A list that was renamed or copied has none of its own yet.
    own = [each for each in kept_sheets if is_kept_for(each, header.sheet)]
    own = [each for each in own if _value(each, RATING_TITLE) == title]
    for sheet in own or kept_sheets:
        kept_header = header_by_words(sheet, Hints())
        kept = ListReader(kept_header, rules, Hints()).read() if kept_header else RatingList()
        if own or _has_mostly_the_same_players(listed, kept):
            break
    else:
        return listed

    # The columns that were the user's stay theirs, unless they now say otherwise.
    named = {hint.role for hint in hints.columns_of("list")}
    if still_off := set(_value(sheet, SWITCHED_OFF).split()).intersection(header.roles) - named:
        header.roles = {role: columns for role, columns in header.roles.items() if role not in still_off}
        header.switched_off |= still_off
        listed = ListReader(header, rules, hints).read()
    shown = _value(sheet, SHOWN).split()
    kept = _in_order_of(listed, kept, shown)
    held = {*kept.present, *kept.own} - {*shown, "rating"}
    names = tuple(name for name in LIST_COLUMNS if name in held)
    for name in names:
        _take_column(listed, kept, name)
    # The sheet is this list's to write to, unless the list that it was written for is still there.
    titles = {clean(cell) for each in sheets if is_kept_for(sheet, each) for row in each.head for cell in row}
    is_free = own or _value(sheet, RATING_TITLE) not in titles
    assert listed.cells
    listed.cells = listed.cells._replace(kept=names, kept_sheet=sheet.source.sheet if is_free else "")
    return listed
