"""Games typed one to a line, alone or among prose."""

import math
import re
from dataclasses import replace
from itertools import groupby

from batch.model.answers import Option
from batch.model.findings import MOST_OF_A_KIND, NOTE, Finding, quoted, warning
from batch.model.names import clean
from batch.model.results import DRAW, GAME_RESULT, LOSS, WIN, result_text
from batch.model.tables import Source, Tables
from batch.readers.asking import file_date, result_answer, unread
from batch.readers.cells.markdown import split_front_matter
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts import captions
from batch.readers.layouts.game_list.no_header import read_bare_list
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.listed import listed_sheet
from batch.readers.layouts.typed.line import has_result, is_prose, parse_line, tidy
from batch.readers.layouts.typed.text import MOST_GAME_WORDS, Context, Suspect, TypedLine
from batch.readers.layouts.typed.worded import VERB, worded_games
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import cell_at, filled

#: The first game is looked for in this many lines.
_LINES_SEARCHED = 2000
#: A caption has at most this many words besides its date. A longer line only mentions a round or a date.
_MOST_CAPTION_WORDS = 8
_NO_TITLE = re.compile(r"^(?:hi|hello|dear|hallo|hoi|hola|bonjour|from|to)\b|[,;]\S|[.:]$", re.IGNORECASE)
_PARTS_PLAYERS = re.compile(r" [-–—] | vs?\.? ")
#: Such as `Board 1`.
_LABEL = re.compile(r"[^\W\d]+\.? ?[0-9]{1,3}[.:]?")
#: The moment at which an email was sent.
_SENT_AT = re.compile(r"[> ]*Date:.*[0-9]:[0-9]{2}")


def _texts(sheet: Sheet, most: int | None = None) -> list[tuple[int, str]]:
    """With their positions: the lines of the text that the sheet was cut from, or else its rows as lines."""
    if sheet.text:
        # A line that went through a spreadsheet has separators at its ends.
        lines = split_front_matter(sheet.text)[1].split("\n", most or -1)[:most]
        return [(position, text.strip(",;\t ")) for position, text in enumerate(lines)]
    rows = [(position, sheet.row(row)) for row, position in enumerate(sheet.positions[:most])]
    if any(sum(bool(has_result(cell) and parse_line(cell)) for cell in cells) > 1 for _, cells in rows):
        # Whole games stand side by side, so it is read down each column.
        return [(row, cell_at(cells, column)) for column in range(sheet.width) for row, cells in rows]
    return [(row, " ".join(filter(None, cells))) for row, cells in rows]


def _is_caption(text: str) -> bool:
    beside_its_date = text.replace(captions.date_in(text), "")
    return len(beside_its_date.split()) <= _MOST_CAPTION_WORDS and not has_result(text)


def _title(line: TypedLine) -> str:
    """The line, if it is short and is no game, sentence or greeting."""
    text = tidy(line.text[: captions.LONGEST_CAPTION].lstrip("# "))
    is_other = line.games or _NO_TITLE.search(text) or captions.is_about_the_file(text)
    return text if _is_caption(text) and not is_other and not captions.round_in(text) else ""


def _typed_lines(sheet: Sheet) -> list[TypedLine]:
    """The lines that are not blank, each with its games, and with the round and date that hold there."""
    texts = _texts(sheet)
    is_email = any(text.startswith("From:") for _, text in texts)
    occasion = captions.Occasion()
    lines: list[TypedLine] = []
    in_words = {}
    for position, text in texts:
        if not text.strip():
            continue
        games = parse_line(text)
        if not games and (told := worded_games(text)):
            in_words[len(lines)] = told
        elif not games and _is_caption(text) and not (is_email and _SENT_AT.match(text)):
            occasion = occasion.after(text)
        lines.append(TypedLine(text, position, games, occasion))
    scored = Context(lines if in_words else [])
    for index, games in in_words.items():
        if all(scored.is_sure(index, game) for game in games):
            lines[index].games = games
    return lines


def _take_dates_from_below(source: Source, lines: list[TypedLine], hints: Hints) -> list[Finding]:
    """Where the dates seem to stand under their games: give them to those games, and ask."""
    runs = groupby(lines, key=lambda line: line.occasion.last_date)
    dates = {next(run).position: date for date, run in runs if date}
    games = [line.position for line in lines if line.games]
    facts = [line.text for line in lines if line.games][:1]
    asked = captions.whether_dates_stand_under(source, dates, games, facts, hints)
    if not asked:
        return []
    date = ""
    for line in reversed(lines):
        date = dates.get(line.position, date)
        line.occasion = line.occasion._replace(date=date)
    return [asked]


def _about_line(source: Source, line: TypedLine, above: list[TypedLine], suspect: Suspect) -> Finding:
    """A question, or a warning for a sentence that mentions a result and no two players.

    For a faint suspect it is a note, which the plan makes a question if both its `players` are known.
    """
    text = clean(line.text)
    place = source.place(line.position)
    message = f"{quoted(text)} looks like a game, but could not be read as one."
    day = line.occasion.date or file_date(source)
    facts = (day, *(clean(each.text) for each in above), text)
    if not suspect.game:
        if not is_prose(VERB.sub(" ", text)) and len(text.split()) <= MOST_GAME_WORDS:
            return unread(place, message, facts)
        remedy = "If it is one, type it on a line of its own, as in: Jo Ames - Al Bose 1-0."
        return warning("unread-games", place, message, remedy)
    readings = []
    for result in (WIN, DRAW, LOSS):
        option = in_sheet(source.sheet, Option("also-read", f"line {line.position}={result_text(*result)}"))
        readings.append(result_answer(result, *suspect.game[:2])._replace(effect=option))
    asked = unread(place, message, facts, *readings)
    return asked._replace(level=NOTE, players=suspect.game[:2]) if suspect.is_faint else asked


def _ask_about_unread(source: Source, lines: list[TypedLine], hints: Hints) -> list[Finding]:
    """A finding for each line that looks like a game and is not read, unless an answer gives its result."""
    others = [index for index, line in enumerate(lines) if not line.games]
    context = Context(lines if others else [])
    suspects = {index: suspect for index in others if (suspect := context.suspect(index))}
    results = dict(each.partition("=")[::2] for each in hints.also_read)
    findings: list[Finding] = []
    for index, suspect in suspects.items():
        line = lines[index]
        if suspect.game and (result := results.get(f"line {line.position}")):
            line.games = [suspect.game._replace(result=result)]
        elif len(findings) < MOST_OF_A_KIND:
            findings.append(_about_line(source, line, lines[max(index - 2, 0) : index], suspect))
    return findings


def _has_further_columns(row: list[str]) -> bool:
    """Whether more than a name stands on a side of its result, as in `Ames | Bose | 1-0 | Sicilian`."""
    cells = filled(row)
    result = next((at for at, cell in enumerate(cells) if GAME_RESULT.fullmatch(cell)), 0)
    start = 1 if result > 1 and _LABEL.fullmatch(cells[0]) else 0
    sides = (cells[start:result], cells[result + 1 :])
    before, after = ([cell for cell in side if cell[0].isalpha()] for side in sides)
    if not before or not after or _PARTS_PLAYERS.search(" ".join(cells)):
        return False
    # A surname, such as "de Vries", and a first name may have a cell each.
    is_whole_name = sum(word[0].isupper() for word in before[0].split()) > 1
    return len(before) != len(after) or (len(before) > 1 and is_whole_name)


def _is_list_in_columns(sheet: Sheet, hints: Hints, games: int) -> bool:
    """Whether it is a list with no header, of which few rows also read as typed lines."""
    if not hints.layout and sum(map(_has_further_columns, sheet.head)) * 2 > min(games, len(sheet.head)):
        return True
    bare = None if hints.layout else read_bare_list(sheet, hints)
    return bool(bare and len(bare.games) >= games and not any(map(_PARTS_PLAYERS.search, bare.entries.name)))


def read_typed(sheet: Sheet, hints: Hints) -> Tables | None:
    """None if no line is a game, or if the lines are only remarks beside a list with no header."""
    if not any(parse_line(text) or worded_games(text) for _, text in _texts(sheet, _LINES_SEARCHED)):
        return None
    source = sheet.source._replace(by_line=sheet.source.by_line or bool(sheet.text))
    lines = _typed_lines(sheet)
    if _is_list_in_columns(sheet, hints, sum(len(line.games or worded_games(line.text)) for line in lines)):
        return None
    findings = _take_dates_from_below(source, lines, hints) + _ask_about_unread(source, lines, hints)
    found = [(line, game) for line in lines for game in line.games]
    games = [
        game._replace(date=game.date or line.occasion.date, round=game.round or line.occasion.round)
        for line, game in found
    ]
    listed = listed_sheet(source, games, _title(lines[0]), [line.position for line, _ in found])
    # A reply may have a game both in its own text and in the message that it quotes.
    own = {game[:3] for line, game in found if not line.text.startswith(">")}
    again = [line.position for line, game in found if line.text.startswith(">") and game[:3] in own]
    listed.signs = dict.fromkeys(again, "quoted again")
    tables = read_game_list(listed, replace(hints, layout="games"))
    if tables:
        tables.findings += findings
        sheet.source = source
        sheet.signs |= listed.signs
        # A line that leaves out a rating does not say that the player has none.
        tables.entries.rating[tables.entries.rating == 0] = math.nan
    return tables
