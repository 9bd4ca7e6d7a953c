"""Games typed one to a line, alone or among prose."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from batch.model.findings import MOST_OF_A_KIND, Finding
from batch.model.tables import Source, Tables
from batch.readers.cells.markdown import split_front_matter
from batch.readers.cells.page import Line
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import (
    LONGEST_CAPTION,
    Occasion,
    date_in,
    is_about_the_file,
    round_in,
    whether_dates_stand_under,
)
from batch.readers.layouts.game_list.no_header import read_bare_list
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.listed import ListedGame, listed_sheet
from batch.readers.layouts.typed.line import (
    has_result,
    parse_line,
    tidy,
)
from batch.readers.layouts.typed.unread import TypedLine, about_line, suspects, take_worded_games
from batch.readers.layouts.typed.worded import worded_games
from batch.readers.options import Hints

#: The first game is looked for in this many lines.
_LINES_SEARCHED = 2000
#: A caption has at most this many words besides its date. A longer line only mentions a round or a date.
_MOST_CAPTION_WORDS = 8
_NO_TITLE = re.compile(r"^(?:hi|hello|dear|hallo|hoi|hola|bonjour|from|to)\b|[,;]\S|[.:]$", re.IGNORECASE)
_PARTS_PLAYERS = re.compile(r" [-–—] | vs?\.? ")
#: The moment at which an email was sent.
_SENT_AT = re.compile(r"[> ]*Date:.*[0-9]:[0-9]{2}")


def _lines(sheet: Sheet, most: int | None = None) -> list[Line]:
    """The lines of the text that the sheet was cut from, or else each row's cells as one line."""
    if sheet.text:
        texts = split_front_matter(sheet.text)[1].split("\n", most or -1)[:most]
        # A line that went through a spreadsheet has separators at its ends.
        return [Line(text.strip(",;\t "), number) for number, text in enumerate(texts)]
    positions = sheet.row_at or range(sheet.height)
    rows = range(min(sheet.height, most or sheet.height))
    return [Line(" ".join(filter(None, sheet.row(row))), positions[row]) for row in rows]


def _is_caption(text: str) -> bool:
    return len(text.replace(date_in(text), "").split()) <= _MOST_CAPTION_WORDS and not has_result(text)


def _title(lines: Sequence[Line]) -> str:
    """The first line, if it is short and is no sentence or greeting."""
    text = tidy(lines[0].text[:LONGEST_CAPTION].lstrip("# ")) if lines else ""
    is_title = _is_caption(text) and not _NO_TITLE.search(text) and not is_about_the_file(text)
    return text if is_title and not round_in(text) else ""


def _quoted_again(games: Sequence[ListedGame], lines: Sequence[Line]) -> dict[int, str]:
    """A sign for each game that a reply has both in its own text and in the message that it quotes."""
    keys = [(game.home, game.away, game.result) for game in games]
    own = {key for line, key in zip(lines, keys, strict=True) if not line.text.startswith(">")}
    return {
        line.position: "quoted again"
        for line, key in zip(lines, keys, strict=True)
        if line.text.startswith(">") and key in own
    }


def _typed_lines(lines: Sequence[Line]) -> list[TypedLine]:
    """The lines that are not blank, each with its games, and with the round and date that hold there."""
    typed = []
    occasion = Occasion()
    is_email = any(line.text.startswith("From:") for line in lines)
    for line in lines:
        if not line.text.strip():
            continue
        games = parse_line(line.text)
        is_caption = not games and _is_caption(line.text) and not worded_games(line.text)
        if is_caption and not (is_email and _SENT_AT.match(line.text)):
            occasion = occasion.after(line.text)
        typed.append(TypedLine(line, games, occasion))
    take_worded_games(typed)
    return typed


def _take_dates_from_below(source: Source, typed: list[TypedLine], hints: Hints) -> list[Finding]:
    """Where the dates seem to stand under their games: give them to those games, and ask."""
    above = ["", *(each.occasion.last_date for each in typed)]
    dates = {
        each.line.position: each.occasion.date
        for each, last in zip(typed, above, strict=False)
        if each.occasion.last_date != last
    }
    of_games = [each.line for each in typed if each.games]
    facts = [line.text for line in of_games[:1]]
    asked = whether_dates_stand_under(source, dates, [line.position for line in of_games], facts, hints)
    if not asked:
        return []
    date = ""
    for index, each in reversed(list(enumerate(typed))):
        date = dates.get(each.line.position, date)
        typed[index] = each._replace(occasion=each.occasion._replace(date=date))
    return [asked]


def typed_sheet(source: Source, lines: Sequence[Line], hints: Hints) -> Sheet | None:
    """The lines' games as a list, with a question for each line that looks like one and is not read."""
    typed = _typed_lines(lines)
    findings = _take_dates_from_below(source, typed, hints)
    results = dict(hints.line_results)
    for suspect in suspects(typed):
        each = typed[suspect.position]
        if suspect.game and each.line.position in results:
            each.games.append(suspect.game._replace(result=results[each.line.position]))
        elif len(findings) < MOST_OF_A_KIND:
            findings.append(about_line(source, typed, suspect))
    games = [
        game._replace(date=game.date or each.occasion.date, round=game.round or each.occasion.round)
        for each in typed
        for game in each.games
    ]
    if not games:
        return None
    game_lines = [each.line for each in typed for _ in each.games]
    above = [each.line for each in typed[:1] if not each.games]
    sheet = listed_sheet(source, games, _title(above), [line.position for line in game_lines])
    sheet.findings = findings
    sheet.signs = _quoted_again(games, game_lines)
    return sheet


def read_typed(sheet: Sheet, hints: Hints) -> Tables | None:
    """None if no line is a game, or if the lines are only remarks beside a list with no header."""
    if not any(parse_line(line.text) or worded_games(line.text) for line in _lines(sheet, _LINES_SEARCHED)):
        return None
    source = sheet.source._replace(by_line=sheet.source.by_line or bool(sheet.text))
    lines = _lines(sheet)
    listed = typed_sheet(source, lines, hints)
    if listed is None:
        return None
    if not hints.layout and _is_list_in_columns(sheet, hints, lines):
        return None
    tables = read_game_list(listed, replace(hints, layout="games"))
    if tables:
        tables.findings += listed.findings
        sheet.source = source
        sheet.signs |= listed.signs
        # A line that leaves out a rating does not say that the player has none.
        tables.entries.rating[tables.entries.rating == 0] = math.nan
    return tables


def _is_list_in_columns(sheet: Sheet, hints: Hints, lines: Sequence[Line]) -> bool:
    """Whether it is a list with no header, of which few rows also read as typed lines."""
    bare = read_bare_list(sheet, hints)
    if not bare:
        return False
    if any(map(_PARTS_PLAYERS.search, bare.entries.name.tolist())):
        return False
    return len(bare.games) >= sum(len(parse_line(line.text) or worded_games(line.text)) for line in lines)
