"""A list of games with no header that we know. Where its cells point to one reading, that is taken.

Where they do not, the likely ones are offered.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from batch.model.answers import Answer, Option
from batch.model.findings import note, some
from batch.model.results import GAME_RESULT, Status, parse_result
from batch.model.tables import Tables
from batch.readers.asking import row_facts, with_guess
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import round_in, without_round
from batch.readers.layouts.game_list.header import player_columns, role_of, settle
from batch.readers.layouts.game_list.read import read_under, used_roles
from batch.readers.options import LEFT_OUT, Hints, in_sheet
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import Header, cell_at, filled
from batch.readers.parsing.name_columns import WORD, are_names
from batch.readers.parsing.vocabulary import GAME_LIST

_MOST_COLUMNS = 30
_MOST_OFFERS = 6
#: A column is of a kind if this share of its filled cells are.
_NEARLY_ALL = 0.8
#: A column with no more different words than this holds marks, such as those of a register.
_FEW = 3
_FIGURE = re.compile("[0-9½]")


def _nearly_all(answers: Iterable[object]) -> bool:
    is_so = list(map(bool, answers))
    return sum(is_so) >= _NEARLY_ALL * len(is_so) > 0


def _are_spelt_out(cells: Iterable[str]) -> bool:
    """Whether there is a result such as 1-0, which can be nothing else."""
    return any(map(GAME_RESULT.fullmatch, cells))


def _is_played(text: str) -> bool:
    result = parse_result(text)
    return result is not None and result.status == Status.PLAYED


def _are_played(cells: list[str]) -> bool:
    """A column of 1s is the round."""
    return _nearly_all(_is_played(cell) for cell in cells if cell.strip("-")) and set(cells) != {"1"}


def _are_results(cells: list[str]) -> bool:
    """The first cell may be a header."""
    below_header = cells if parse_result(cells[0]) else cells[1:]
    return any(map(_is_played, cells)) and _nearly_all(map(parse_result, below_header))


def _kind(cells: list[str]) -> str:
    """What nearly all of a column's cells are: "result", "date", "round", "text" or none of these."""
    texts = filled(cells)
    if len(texts) * 2 <= len(cells) and not _are_spelt_out(texts):
        return ""
    if _are_results(texts):
        return "result"
    if _nearly_all(len(cell) > 5 and is_date(cell) for cell in texts[1:] or texts):
        return "date"
    if all(round_in(cell) and not without_round(cell)[1] for cell in texts):
        return "round"
    if len(texts) > 1 and len(set(texts[1:])) == 1 and not WORD.search(texts[1].removeprefix("v")):
        return ""  # a v between the players
    return "text" if _nearly_all(any(map(str.isalpha, cell)) for cell in texts) else ""


class _Table:
    """The rows of a sheet's head that have cells enough for a game, by columns."""

    def __init__(self, sheet: Sheet) -> None:
        full = [row for row, cells in enumerate(sheet.head) if len(filled(cells)) >= FEWEST_CELLS]
        # A header, which has no figures, may come again for each round.
        header = next(
            (sheet.head[row] for row in full[:1] if not _FIGURE.search("".join(sheet.head[row]))), []
        )
        self.rows = full[:1] + [row for row in full[1:] if sheet.head[row] != header]
        columns = range(min(sheet.width, _MOST_COLUMNS))
        self.cells = [[cell_at(sheet.head[row], column) for row in self.rows] for column in columns]

    def scores(self, columns: list[int]) -> list[tuple[int, ...]]:
        """The pairs of these columns that can be each side's score."""
        cells = self.cells
        pairs = combinations(columns, 2)
        return [(a, b) for a, b in pairs if _are_results([*map("{}-{}".format, cells[a], cells[b])])]

    def share_a_name(self, first: int, second: int) -> bool:
        """Whether someone is in both columns, as nobody is in those of names and clubs."""
        return bool(set(self.cells[first]) & set(self.cells[second]) - {""})

    def sides(self, columns: list[int]) -> list[tuple[int, ...]]:
        """The pairs of these columns that share names. Unlike clubs, players never face themselves.

        There are none if two further columns have over half as many names, as surnames beside first names do.
        """
        sizes = sorted((len(set(self.cells[column])) for column in columns), reverse=True)
        facing = {(a, b): zip(self.cells[a], self.cells[b], strict=True) for a, b in combinations(columns, 2)}
        sharing = (pair for pair in facing if self.share_a_name(*pair))
        pairs = [pair for pair in sharing if not any(own and own == other for own, other in facing[pair])]
        return [pair for pair in pairs if len(sizes) < 4 or sizes[3] * 2 <= len(set(self.cells[pair[0]]))]

    def has_titles(self, players: Collection[int], result: int) -> bool:
        """Whether the first row has a word for its result, and no player of the rows below."""
        title = self.cells[result][0]
        below = {name for column in players for name in self.cells[column][1:]}
        has_a_player = any(self.cells[column][0] in below for column in players)
        return bool(WORD.search(title)) and not parse_result(title) and not has_a_player


def _guess_roles(header: Header, table: _Table) -> None:
    """Take the only two columns that can be so for the players, and find the results and the dates."""
    kinds = defaultdict(list)
    for column in header.unused_columns():
        kinds[_kind(table.cells[column])].append(column)
    varied = [column for column in kinds["text"] if len(set(filter(WORD.search, table.cells[column]))) > _FEW]
    sides = [tuple(kinds["text"])] if len(kinds["text"]) == 2 else table.sides(varied)
    if len(sides) == 1 and not player_columns(header):
        header.roles.update(white=[sides[0][0]], black=[sides[0][1]])
    # Of several columns that could be results, one may be a round of 1s, or each may be a side's score.
    spelt_out = [column for column in kinds["result"] if _are_spelt_out(table.cells[column])]
    are_scores = len(kinds["result"]) == 2 and not spelt_out and table.scores(kinds["result"])
    if kinds["result"] and "result" not in header and "result" not in header.switched_off:
        header.roles["score" if are_scores else "result"] = spelt_out or kinds["result"]
    for role in ("date", "round"):
        if kinds[role] and role not in header.switched_off:
            header.roles.setdefault(role, kinds[role])


def _contradicts(header: Header, table: _Table) -> bool:
    """Whether a title that we do know, such as "Black score", heads a column that was taken for another."""
    titled = ((role, role_of(table.cells[columns[0]][0])) for role, columns in header.roles.items())
    others = ("white", "black", "round", "opponent_score")
    return any(meant != role and meant.startswith(others) for role, meant in titled)


def read_bare_list(sheet: Sheet, hints: Hints) -> Tables | None:
    table = _Table(sheet)
    is_only_a_header = len(table.rows) == 1 and "result" in map(role_of, sheet.head[table.rows[0]])
    if not table.rows or is_only_a_header or sheet.width > _MOST_COLUMNS:
        return None
    header = Header.read(sheet, table.rows[0] - 1, [], GAME_LIST, hints, "event")
    header.apply_letters(hints)
    are_given = bool(player_columns(header))
    _guess_roles(header, table)
    if not settle(header, hints) or (result := header.get("result", "white_score")) is None:
        return None
    players = player_columns(header).values()
    has_titles = table.has_titles(players, result)
    header.row += has_titles
    first, second = ([name for name in table.cells[column][has_titles:] if name] for column in players)
    is_spelt_out = _are_spelt_out(table.cells[result])
    nobody_repeats = len({*first, *second}) == len(first + second)
    is_one_round = nobody_repeats and (is_spelt_out or "white_score" in header)
    is_sure = hints.layout or table.share_a_name(*players) or is_one_round
    both_vary = len(set(first)) > 1 and len(set(second)) > 1
    if not (is_sure or are_given or nobody_repeats or (is_spelt_out and both_vary)):
        return None
    # Under titles, a doubtful table is a start list or standings.
    if has_titles and not hints.layout and not hints.columns and (not is_sure or _contradicts(header, table)):
        return None
    if has_titles:
        # Some of the titles may be known, such as Rtg.
        known = Header.read(sheet, header.row, sheet.head[header.row], GAME_LIST, hints, "event")
        unused = set(header.unused_columns())
        header.roles = {
            role: own for role, own in known.roles.items() if unused.issuperset(own)
        } | header.roles
        header.cells = known.cells
        settle(header, hints)
    if not (tables := read_under(header, hints)):
        return None
    taken = [f"{header.describe(header.roles[role][0])} as {role}" for role in used_roles(header)]
    message = f"It has no header that we know. Read {some(taken, 9)}."
    if is_sure:
        remedy = "If that is wrong, add a header, or name the columns."
        finding = note("columns", sheet.place(), message, remedy, options=(Option("column"),))
    else:
        message += " But nobody is in both columns of names. Is it a list of games?"
        games = Answer("games", "Yes, each row is a game")
        no_games = Answer("no-games", "No, leave it out", in_sheet(sheet.source.sheet, LEFT_OUT))
        facts = row_facts(sheet, header.row + 1, header.row + 2)
        finding = with_guess("columns", sheet.place(), message, facts, games, no_games)
    tables.findings.insert(0, finding)
    return tables


def _offer(header: Header, players: tuple[int, ...], results: tuple[int, ...]) -> Answer:
    title = header.title(results[0])
    has_titles = not title or not parse_result(title)
    describe = header.describe if has_titles else lambda column: f"column {header.letters(column)}"
    white, black, *scores = map(describe, players + results)
    what = "White's result" if len(results) == 1 else "their scores"
    roles = ("white", "black", *(["result"] if len(results) == 1 else ["white_score", "black_score"]))
    letters = list(map(header.letters, players + results))
    row = header.sheet.positions[header.row] + 1 if has_titles else 0
    option = Option("point", "\n".join([str(row), *map("event.{}={}".format, roles, letters)]))
    label = f"White is in {white}, Black in {black}, and {what} in {' and '.join(scores)}"
    return Answer("-".join(["columns", *letters]).lower(), label, in_sheet(header.sheet.source.sheet, option))


def ways_to_read(sheet: Sheet) -> list[Answer]:
    """For a sheet that no layout knows: the ways to read it as a list of games, the likeliest first."""
    table = _Table(sheet)
    if len(table.rows) < 2:
        return []
    header = Header.read(sheet, table.rows[0], sheet.head[table.rows[0]], GAME_LIST, Hints(), "event")
    table.cells = [cells[1:] for cells in table.cells]
    columns = dict(enumerate(table.cells))
    single = [column for column, cells in columns.items() if _are_played(cells)]
    names = [each for each in columns if each not in single and _nearly_all(map(WORD.search, columns[each]))]
    scores = table.scores(single)
    # Two columns are the players if someone is in both, or if the results can be nothing else.
    sides = [pair for pair in combinations(names, 2) if table.share_a_name(*pair)]
    if not sides and (scores or any(_are_spelt_out(table.cells[column]) for column in single)):
        sides = list(combinations((column for column in names if are_names(table.cells[column])), 2))
    sides.sort(key=lambda pair: -len({*table.cells[pair[0]], *table.cells[pair[1]]}))
    if "white" in header and "black" in header:
        sides = [(header.roles["white"][0], header.roles["black"][0])]
    results = scores or [(column,) for column in single if column != header.get("black_score")]
    readings = [(players, result) for players in sides for result in results]
    return [_offer(header, *reading) for reading in readings[:_MOST_OFFERS]]
