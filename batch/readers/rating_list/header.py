"""The header of a rating list, and which column is which of ours."""

import re

from batch.model.findings import Finding
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, header_key, stacked
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.rules.system import Rules

#: The roles of the columns that say who a player is.
WHO = ("name", "last_name", "id", "fide_id")
_ROWS_SEARCHED = 60


def speed_of(rules: Rules) -> str:
    """Which of a federation's three ratings these rules are for."""
    return str(rules.settings.get("list", rules.settings["time_control"])).replace("any", "standard")


def find_list_header(sheet: Sheet, hints: Hints) -> Header | None:
    """The first of the rows that name most of our columns, among them the player's."""
    headers = []
    for row, cells in enumerate(sheet.head[:_ROWS_SEARCHED]):
        header = Header.read(sheet, row, cells, RATING_LIST, hints, "list")
        if header.get(*WHO) is None:
            continue
        headers.append(header)
        below = sheet.head[row + 1] if row + 1 < len(sheet.head) else []
        if below and not re.search("[0-9]", "".join(below)):
            both = Header.read(sheet, row + 1, stacked(cells, below, RATING_LIST), RATING_LIST, hints, "list")
            if both.get(*WHO) is not None:
                headers.append(both)
    return max(headers, key=lambda header: len(header.roles), default=None)


def _choose_rating(header: Header, rules: Rules) -> None:
    """A federation's list has a national and a FIDE rating, or one for each speed."""
    roles = header.roles
    ratings = {header_key(header.title(column)): column for column in roles.get("rating", [])}
    if "rtgint" in ratings and len(ratings) > 1:
        roles["fide_rating"] = [ratings["rtgint"]]
    if ratings.keys() == {"rtgnat", "rtgint"}:
        roles["rating"] = [ratings["rtgint" if rules.system.is_international else "rtgnat"]]
    if "rating" in roles or "rating" in header.switched_off:
        return
    speed = speed_of(rules)
    keys = list(map(header_key, header.cells))
    of_speed = [key for key in (f"revised{speed}", f"{speed}rating", f"{speed[0]}rtng", speed) if key in keys]
    if of_speed:
        roles["rating"] = [keys.index(of_speed[0])]
        if speed == "standard":
            roles.pop("standard_rating", None)


def choose_columns(header: Header, rules: Rules, hints: Hints) -> list[Finding]:
    """Settle `header.roles`. Returns a question for each of our columns that two of theirs could be."""
    header.apply_letters(hints)
    roles = header.roles
    needed = rules.system.list_columns(rules)
    for role, definition in LIST_COLUMNS.items():
        if definition.only_by_rules and role not in needed:
            roles.pop(role, None)
    _choose_rating(header, rules)

    faults = []
    for role, columns in roles.items():
        if len(columns) == 1:
            continue
        exact = [column for column in columns if header.title(column) == role]
        # Only in a list that we wrote is a column called "rating" surely the one.
        if len(exact) == 1 and (role != "rating" or "last_event" in roles):
            roles[role] = exact
        elif role not in (*AS_TYPED, "id", "fide_id"):
            faults.append(header.ambiguity(role, columns))
    return faults
