"""Wall charts, whose rounds give the colour, the opponent and the points so far, but no result."""

import re
from collections.abc import Sequence
from itertools import pairwise

from batch.model.names import clean
from batch.model.results import plain_marks, points_text
from batch.readers.layouts.crosstable.cells import parse_round_cell
from batch.readers.layouts.crosstable.table import Table
from batch.readers.parsing.values import parse_points

_WITH_TOTAL = re.compile(
    r"(?P<pairing>.*?[^ ])??[ (\[]*(?<![0-9])(?P<total>[0-9]{1,2}(?:[.,][05]0?| ?½)?|½)[)\]]?"
)
_COLOUR_FIRST = re.compile(r"(?P<colour>[wbsz]) ?(?P<opponent>[0-9]{1,5})")
_OPPONENT_FIRST = re.compile(r"(?P<opponent>[0-9]{1,5}) ?(?P<colour>[wbsz])")
_COLOUR_AND_OPPONENT = re.compile(r" *(?:[wbsz] ?[0-9]{1,5}|[0-9]{1,5} ?[wbsz])(?:$|[\s(\[])", re.IGNORECASE)
#: SwissSys marks a forfeit before the total, as in X2.0.
_FORFEIT_MARK = re.compile(r"(.*[0-9]) ([xf])")
_BYES = {0: "", 0.5: "h", 1: "b"}
_LONGEST_CELL = 30


def _pairing(text: str) -> re.Match[str] | None:
    return _COLOUR_FIRST.fullmatch(text) or _OPPONENT_FIRST.fullmatch(text)


def _split(text: str) -> tuple[str, float | None]:
    """A cell's pairing, and its running total if it has one."""
    text = clean(text[:_LONGEST_CELL]).lower()
    match = None if _pairing(text) else _WITH_TOTAL.fullmatch(text)
    if not match:
        return text, None
    return match["pairing"] or "", parse_points(match["total"])


def _as_game(text: str, pairing: str, gain: float | None) -> str:
    """The cell as an ordinary crosstable would have it, such as 5w1."""
    played = _pairing(pairing)
    if gain is None:
        return f"{played['opponent']}{played['colour']}" if played else text
    if gain not in _BYES:
        return f"{clean(text)}, a gain of {gain:g}"
    if played:
        return f"{played['opponent']}{played['colour']}{points_text(gain)}"
    if (marked := _FORFEIT_MARK.fullmatch(pairing)) and (forfeited := _pairing(marked[1])):
        return marked[2] + forfeited["opponent"]
    games = parse_round_cell(plain_marks(pairing))
    if not games:
        return text
    # A forfeit such as X5 names its opponent, and a bye does not.
    return pairing if games[0].opponent else _BYES[gain]


def _players_games(cells: Sequence[str]) -> list[str]:
    games = []
    before = 0.0
    for text in cells:
        pairing, total = _split(text)
        games.append(_as_game(text, pairing, None if total is None else total - before))
        if total is not None:
            before = total
    return games


def are_totals(cells: list[str]) -> bool:
    totals = [text.strip() for text in cells if text.strip()]
    return bool(totals) and all(parse_points(text.lstrip("XF")) is not None for text in totals)


def has_second_rows(rows: list[list[str]]) -> bool:
    """Whether, in these cells of the rounds, some player's pairings have the points under them."""
    return any(
        any(map(_COLOUR_AND_OPPONENT.match, upper)) and are_totals(lower) for upper, lower in pairwise(rows)
    )


def with_second_rows(table: Table, spans: list[tuple[int, ...]]) -> list[tuple[str, ...]] | None:
    """The cells of each round, each joined with the one under it, or None if it is no wall chart."""
    if not any(map(_COLOUR_AND_OPPONENT.match, table.joined(spans[0]))):
        return None
    return [tuple(map("{} {}".format, table.joined(span), table.under(span))) for span in spans]


def as_ordinary_rounds(with_totals: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The cells of each round with results in place of running totals."""
    by_player = map(_players_games, zip(*with_totals, strict=True))
    return list(zip(*by_player, strict=True))
