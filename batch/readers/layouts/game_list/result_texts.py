"""Each game's result as one text, from one column, a column for each side, or the winner's name."""

import numpy as np

from batch.model.arrays import Array
from batch.model.names import clean
from batch.model.results import GAME_RESULT, LOSS, WIN, parse_result, plain_marks
from batch.readers.cells.sheet import CodedColumn, paired
from batch.readers.layouts.game_list import winners
from batch.readers.layouts.game_list.header import BY_WINNER, Sides
from batch.readers.layouts.game_list.rows import GameRows
from batch.readers.parsing.headers import Header


def _two_scores(first: str, second: str) -> str:
    scores = [clean(first), clean(second)]
    return " - ".join(scores) if any(scores) else ""


def _two_games(first: str, second: str) -> str:
    return "; ".join(game for game in (first, second) if game.strip())


def _as_winners_result(text: str) -> str:
    """In a list of winners and losers, a result only marks a draw or a forfeit."""
    return "1-0" if not text.strip() or parse_result(text) in (WIN, LOSS) else text


def _second_score(header: Header, rows: Array, result: int) -> CodedColumn | None:
    """The other side's scores, where one title spans `1`, `-` and `0` in cells of their own."""
    for column in range(result + 1, min(result + 3, header.sheet.width)):
        if header.title(column):
            return None
        cells = header.sheet.column(column, rows)
        marks = {plain_marks(clean(text)) for text in cells.values} - {""}
        if marks <= {"-", ":"}:
            continue
        # Without a 1 or a ½, these could be the halves of 1,0 and 0,0.
        is_sure = column > result + 1 or marks & {"1", "½"}
        return cells if is_sure and marks <= {"0", "1", "½", "+", "-"} else None
    return None


def _text_of_each_row(header: Header, sides: Sides, rows: Array, result: int) -> CodedColumn:
    def column(role: str) -> CodedColumn | None:
        return header.sheet.column(header.roles[role][0], rows) if role in header else None

    texts = header.sheet.column(result, rows)
    if sides == BY_WINNER:
        marks = texts.values if "result" in header else [""] * len(texts.values)
        return CodedColumn(texts.codes, list(map(_as_winners_result, marks)))
    if "result" not in header and (scores := column(f"{sides.second}_score")):
        return paired(texts, scores, _two_scores)
    if not any(map(GAME_RESULT.search, texts.values)) and (scores := _second_score(header, rows, result)):
        return paired(texts, scores, _two_scores)
    may_name_winners = result == header.get("winner") or not all(map(parse_result, texts.values))
    if may_name_winners and (first := column(sides.first)) and (second := column(sides.second)):
        titles = (header.title(header.roles[side][0]) for side in sides)
        texts = winners.by_titles(winners.as_results(texts, first, second), *titles)
    if second_games := column("second_result"):
        texts = paired(texts, second_games, _two_games)
    return texts


def _games_in(text: str) -> list[str]:
    """`1-0, ½-½` is two games. Anything else is left whole."""
    if parse_result(text):
        return [text]
    if ";" in text:
        parts = text.split(";")
    elif GAME_RESULT.sub("", text).strip(" ,/&\n"):
        return [text]
    else:
        parts = GAME_RESULT.findall(text)
    return parts if len(parts) > 1 and all(map(parse_result, parts)) else [text]


def result_texts(header: Header, sides: Sides, game_rows: GameRows, result: int) -> CodedColumn:
    """One text for each of the rows, among which a row that holds several games is then repeated."""
    texts = _text_of_each_row(header, sides, game_rows.rows, result)
    games_of_text = list(map(_games_in, texts.values))
    if all(len(games) == 1 for games in games_of_text):
        return texts
    sizes = texts.spread(map(len, games_of_text), np.int32)
    game_rows.rows = np.repeat(game_rows.rows, sizes)
    return CodedColumn.of(game for code in texts.codes.tolist() for game in games_of_text[code])
