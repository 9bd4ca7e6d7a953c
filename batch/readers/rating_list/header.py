"""The header of a rating list, found by its words or by the cells under it, and which column is which."""

import re

import numpy as np

from batch.model.findings import Finding
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.model.months import MONTHS
from batch.model.names import words
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import (
    LIKE_A_RATING,
    NEW_WORDS,
    Header,
    are_ratings,
    are_years,
    cell_at,
    header_key,
    stacked,
)
from batch.readers.parsing.name_columns import WORD, are_names, find_names
from batch.readers.parsing.time_controls import named_speed
from batch.readers.parsing.values import parse_rating, rating_in
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.rules.system import Rules

#: The roles of the columns that say who a player is.
WHO = ("name", "last_name", "id", "fide_id")
#: With another number than these, "Jo May 1950" is a player, and a column "Updated" may hold ratings.
YEARS_OF_A_LIST = range(2015, 2040)
#: Ratings under one of these may be later than those under "Rating".
_LATER = {*MONTHS, *NEW_WORDS} | set(
    "now current latest final updated revised end closing live today week "
    "aktuell huidig actuel actual".split()
)
_EARLIER = ("last", "previous", "prev", "prior")
_OF_US_CHESS = {
    "standard": ("regular", "regularrating", "regrating"),
    "rapid": ("quick", "quickrating"),
}
#: Most players' two ratings are nearer to each other than this.
_NEAR = 300
_ROWS_SEARCHED = 60
#: A wider table is no list that lacks a header.
_MOST_COLUMNS = 30


def header_by_words(sheet: Sheet, hints: Hints) -> Header | None:
    """The first of the rows, or pairs of rows, that name most of our columns, among them the player's."""
    headers = []
    for row, cells in enumerate(sheet.head[:_ROWS_SEARCHED]):
        headers.append(Header.read(sheet, row, cells, RATING_LIST, hints, "list"))
        below = sheet.head[row + 1] if row + 1 < sheet.height else []
        if below and headers[-1].get(*WHO) is not None and not re.search("[0-9]", "".join(below)):
            both = stacked(cells, below, RATING_LIST)
            for at in headers[-1].roles.get("rating", []):
                # One title may span two ratings, such as the old and the new.
                if cell_at(below, at) and cell_at(below, at + 1) and not cell_at(cells, at + 1):
                    both[at : at + 2] = [f"{cells[at]} ({kind})" for kind in below[at : at + 2]]
                    headers[-1].roles.pop("rating", None)
            headers.append(Header.read(sheet, row + 1, both, RATING_LIST, hints, "list"))
    with_players = (header for header in headers if header.get(*WHO) is not None)
    return max(with_players, key=lambda header: len(header.roles), default=None)


def _rated_rows(sheet: Sheet) -> dict[int, list[str]]:
    """The first rows that have both a word and a figure like a rating."""
    return {
        row: cells
        for row, cells in enumerate(sheet.head)
        if any(map(WORD.search, cells)) and any(LIKE_A_RATING.fullmatch(cell.strip()) for cell in cells)
    }


def header_by_cells(sheet: Sheet, hints: Hints) -> Header | None:
    """For a list with no header that we know. It has all the columns of names, and all like ratings."""
    if sheet.width > _MOST_COLUMNS or len(rated := _rated_rows(sheet)) < 2:
        return None
    rows = list(rated.values())
    ratings = [column for column in range(sheet.width) if are_ratings(rows, column)]
    names = [column for column in range(sheet.width) if are_names([cell_at(row, column) for row in rows])]
    if not ratings or not names:
        return None
    above = next(row for row, cells in rated.items() if cell_at(cells, names[0])) - 1
    full_rows = {row: cells for row, cells in enumerate(sheet.head) if sum(map(bool, cells)) > 1}
    # An unrated player may come first.
    while above in full_rows and parse_rating(cell_at(full_rows[above], ratings[0])):
        above -= 1
    header = Header.read(sheet, above, full_rows.get(above, []), RATING_LIST, hints, "list")
    header.roles["name"] = names
    if "rating" not in header.switched_off:
        header.roles.setdefault("rating", ratings)
    return header


def settle_by_cells(header: Header, hints: Hints) -> Finding | None:
    """Choose its column of names. Ratings that could all be years of birth are left to a question."""
    rows = list(_rated_rows(header.sheet).values())
    del header.roles["name"]
    ratings = header.roles.get("rating", [])
    if len(ratings) == 1 and are_years(rows, ratings[0]):
        del header.roles["rating"]
    header.apply_letters(hints)
    is_named = "name" in header or "last_name" in header
    return None if is_named else find_names(header, rows, header.unused_columns())


def speed_of(rules: Rules) -> str:
    """Which of a federation's three ratings these rules are for."""
    return str(rules.settings.get("list", rules.settings["time_control"])).replace("any", "standard")


def _is_rival(header: Header, column: int, rating: int) -> bool:
    """Whether an unknown column may have later ratings, or national ones, which more players have."""
    below = header.sheet.head[header.row + 1 :]
    title = header.title(column)
    own, other = (np.array([rating_in(cell_at(row, at)) for row in below]) for at in (column, rating))
    is_near = (np.abs(own - other)[other > 0] < _NEAR).sum() * 2 > (other > 0).sum()
    is_fuller = is_near and not are_years(below, column) and (own > 0).sum() > (other > 0).sum()
    said = set(words(title))
    is_later = (bool(said & _LATER) and said.isdisjoint(_EARLIER)) or is_date(title)
    are_recent_years = np.isin(own[own > 0], YEARS_OF_A_LIST).all() and not is_near
    return (is_fuller or is_later) and not are_recent_years and are_ratings(below, column)


def _choose_rating(header: Header, rules: Rules) -> None:
    """A federation's list has a national and a FIDE rating, or one for each speed."""
    roles = header.roles
    ratings = {header_key(header.title(column)): column for column in roles.get("rating", [])}
    if "rtgint" in ratings and len(ratings) > 1:
        roles["fide_rating"] = [ratings["rtgint"]]
    if ratings.keys() == {"rtgnat", "rtgint"}:
        roles["rating"] = [ratings["rtgint" if rules.system.is_international else "rtgnat"]]
    speed = speed_of(rules)
    keys = list(map(header_key, header.cells))
    names = (f"revised{speed}", f"{speed}rating", f"{speed[0]}rtng", speed, *_OF_US_CHESS.get(speed, ()))
    below = header.sheet.head[header.row + 1 :]
    of_speed = [keys.index(key) for key in names if key in keys]
    of_speed += [
        at for at, title in enumerate(header.cells) if named_speed(title) == speed and are_ratings(below, at)
    ]
    # Beside "Elo", "Rapide" is the rating for another speed.
    speeds = {named_speed(key): column for key, column in ratings.items()}
    if len(speeds) == len(ratings) > 1 and "" in speeds and speed in ("standard", *speeds):
        roles["rating"] = [speeds.get(speed, speeds[""])]
    if of_speed and not ratings and "rating" not in header.switched_off:
        roles["rating"] = of_speed[:1]
        if speed == "standard":
            roles.pop("standard_rating", None)
    elif ratings and "last_event" not in roles and header.hints_used.isdisjoint(("rating", "list.rating")):
        roles["rating"] += [at for at in header.unused_columns() if _is_rival(header, at, roles["rating"][0])]


def choose_columns(header: Header, rules: Rules) -> list[Finding]:
    """Settle `header.roles`. Returns a question for each of our columns that two of theirs could be."""
    roles = header.roles
    for role in roles.keys() - rules.system.list_columns(rules):
        if LIST_COLUMNS[role].only_by_rules:
            del roles[role]
    _choose_rating(header, rules)
    questions = []
    for role, columns in roles.items():
        exact = [column for column in columns if header.title(column) == role]
        # Only in a list that we wrote is a column called "rating" surely the one.
        if len(exact) == 1 and (role != "rating" or "last_event" in roles):
            roles[role] = exact
        elif len(columns) > 1 and role not in (*AS_TYPED, "id", "fide_id"):
            questions.append(header.ambiguity(role, columns))
    return questions
