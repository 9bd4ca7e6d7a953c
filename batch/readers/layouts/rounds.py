"""A crosstable by round, whose cells name the opponent by number."""

from functools import partial

from batch.findings import Finding, InputError, warning
from batch.readers.layouts.pairings import Pairings, Round, cut_short, match_points
from batch.readers.layouts.player_rows import Table
from batch.readers.layouts.round_cells import MATCH_POINTS, SIGNS, choose_dialect, parse_round_cell, squeezed
from batch.readers.values import unreadable

_REMEDY = (
    "Write the opponent's number, the colour and the result, as in 12w1, 5b½ or W12, or pass --skip-invalid."
)


def _mirrors(rounds: list[Round], index: dict[int, int]) -> int:
    """How many cells name an opponent who names them back."""
    total = 0
    for cells in rounds:
        met = [index.get(games[0].opponent, -1) if games else -1 for games in cells]
        total += sum(
            opponent >= 0 and met[opponent] == player != opponent for player, opponent in enumerate(met)
        )
    return total


def read_rounds(table: Table, pairings: Pairings) -> list[float]:
    """Add the table's games to `pairings`, and return each player's points (NaN if a cell is unreadable)."""
    sheet = table.header.sheet
    results = sorted(table.results, key=lambda result: result[0])
    texts = [table.joined(span) for _, span in results]
    columns = [sheet.file_column(span.start) for _, span in results]
    distinct = set().union(*texts)
    dialect = choose_dialect(distinct)
    parsed = {text: parse_round_cell(text, dialect) for text in distinct}
    if totals := {
        text for text, games in parsed.items() if not games and MATCH_POINTS.fullmatch(squeezed(text))
    }:
        cells = ((player, at) for player in range(len(table.rows)) for at in range(len(texts)))
        found = [
            match_points(pairings.place(p, columns[at]), texts[at][p])
            for p, at in cells
            if texts[at][p] in totals
        ]
        if len(found) > 1:
            raise InputError(*found[:5])
    if dialect == SIGNS:
        message = (
            "The signs + and - were read as wins and losses, not forfeits, "
            "since no game is won in another way."
        )
        remedy = "If they are forfeits, write them as X12 and F12."
        pairings.event.findings.append(warning("signs-as-results", sheet.place(), message, remedy))
    rounds: list[Round] = [[parsed[text] for text in cells] for cells in texts]
    numberings = table.numberings()
    index = max(numberings, key=partial(_mirrors, rounds)) if len(numberings) > 1 else numberings[0]
    cells_seen = [games[0] for games in parsed.values() if games]
    absent = {cell.opponent for cell in cells_seen if cell.opponent and cell.opponent not in index}
    if fault := cut_short(pairings.event, len(table.rows), absent):
        raise InputError(fault)
    # Beside noirs, negras or pretas, "b" is blancs, blancas or brancas.
    letters = {cell.colour for cell in cells_seen}
    pairings.white_letter = "b" if letters & {"n", "p"} and "w" not in letters else "w"

    def bad_cell(at: int, player: int) -> Finding:
        return unreadable(pairings.place(player, columns[at]), texts[at][player], "result", _REMEDY)

    for at, (number, _) in enumerate(results):
        pairings.add_round(number, columns[at], rounds[at], index, partial(bad_cell, at))
    if "points" not in table.header:
        return []
    points = {
        text: sum(cell.points for cell in games) if games else float("nan") for text, games in parsed.items()
    }
    return [sum(points[text] for text in row) for row in zip(*texts, strict=True)]
