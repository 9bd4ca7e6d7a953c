"""One typed line: `Ames - Bose 1-0`, `Ames vs Bose ½-½` or `Ames 0-1 Bose`."""

import re
from itertools import takewhile
from typing import NamedTuple

from batch.model.names import clean
from batch.model.results import parse_result
from batch.readers.cells.markdown import plain_text
from batch.readers.layouts.captions import date_in, without_round
from batch.readers.layouts.listed import ListedGame
from batch.readers.parsing.vocabulary import VERSUS

#: A longer line is prose.
LONGEST_LINE = 300
_MOST_WORDS = 6

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_SCORE = r"(?:1/2|0?[.,]5|½|[01](?:[.,]0)?[FfRr]?)"
_RESULT = re.compile(
    rf"(?<![\w/½])(?<![0-9][.,:-])(?:{_SCORE} ?[-:x] ?{_SCORE}|\+ ?[-:/] ?-|- ?[-:/] ?\+|- ?[:/] ?-|=-=)"
    r"(?![\w/½]|[.,:-][0-9])"
)
_RESULT_AT_THE_END = re.compile(
    r"(?<= )(?:draw|drawn|remis|remise|tablas|½|1/2|=|\*|tbc|tbd|postponed|adjourned)(?=\.?$)", re.IGNORECASE
)
_SCORE_AFTER_EACH = re.compile(
    rf"([^\d½]+) \(?({_SCORE})\)?(?:,| -| vs?\.?)? ([^\W\d½][^\d½]*) \(?({_SCORE})\)?\.?"
)
HOW_IT_ENDED = re.compile(
    r"(?:in|after) [0-9]+(?: moves)?|on time|by (?:resignation|(?:check)?mate|agreement|repetition)"
)
#: How an exported chat starts a message: "[14/03/2026, 19:02:11] Sam: " or "14/03/2026, 19:02 - Sam: ".
_SENDER = re.compile(r"\[?[0-9./]{6,10},? [0-9:]{4,8}(?: ?[AaPp][Mm])?(?:\]| -) [^:]{1,40}: ")
_BULLET = re.compile(r"(?:[-*•·>+] ?)+")
_NUMBER = re.compile(
    r"(?:(?:board|bd|brett|bord|mesa|table|tisch|game|b)\.? ?)?"
    r"[0-9]{1,3}(?:\.[0-9]{1,2})?(?:[.):]+ ?| )(?:[-:] )?",
    re.IGNORECASE,
)
#: A capital V alone may be an initial.
_VERSUS = re.compile(rf" (?:{VERSUS}|[Vv][Ss]\.?|x) ")
#: Tried in this order, so that a hyphen within a name parts the players only if nothing else does.
_SEPARATORS = (_VERSUS, re.compile(" -+ "), re.compile(" -|- "), re.compile(" V | : "), re.compile("-"))
_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_RATING = re.compile(r"(?<![\w.])[0-9]{3,4}(?![\w.]| [a-z])")
_NAME = re.compile(r"[^\W\d_][\w.'’ -]*(?:, ?[^\W\d_][\w.'’ -]*)?(?:, ?(?:Dr|Prof|Jr|Sr)\.?)?")
_PARTICLES = frozenset(
    "van von der den de del della di da do dos das du la le el al ten ter te op in het 't y e i bin binti "
    "ibn ben zu af av".split()
)
#: These show a sentence, where there seemed to be a name.
_PROSE = frozenset(
    "the and was were is are won wins lost loses beat beats drew with against but then after ended finished "
    "for from of at by we our it its that which score result match game leading led lead "
    "up down ahead behind to so now We The Our It".split()
)
_COLOURS = {"w": "W", "white": "W", "b": "B", "black": "B"}


class _Side(NamedTuple):
    name: str
    rating: str
    colour: str
    #: What else stood in brackets, such as a club.
    remark: str


def _is_name(text: str) -> bool:
    words = text.replace(",", " ").split()
    if not _NAME.fullmatch(text) or len(words) > _MOST_WORDS or _PROSE.intersection(words):
        return False
    if any(word[0].isdigit() or word == "-" for word in words):
        return False
    cases = [word[0].isupper() for word in words if word not in _PARTICLES and word[1:2] not in ("'", "’")]
    return len(cases) <= 2 or len(set(cases)) == 1


def _side(text: str) -> _Side | None:
    """A name, with perhaps a rating, a colour or a club after it."""
    brackets = [part.strip() for part in _BRACKET.findall(text)]
    name = _BRACKET.sub("", text).strip(" :,-=")
    ratings = _RATING.findall(" ".join([name, *brackets]))
    name = name.removesuffix(ratings[0]).strip() if ratings else name
    if not _is_name(name):
        return None
    colour = next((_COLOURS[part.lower()] for part in brackets if part.lower() in _COLOURS), "")
    remarks = [part for part in brackets if part.lower() not in _COLOURS and part not in ratings]
    return _Side(name, ratings[0] if len(ratings) == 1 else "", colour, " ".join(remarks))


def _game(first: str, second: str, result: str, is_white_first: bool) -> ListedGame | None:
    home = _side(first)
    away = _side(second)
    if not home or not away:
        return None
    colour = home.colour or {"W": "B", "B": "W"}.get(away.colour) or ("W" if is_white_first else "")
    remark = f"{home.remark} {away.remark}".strip()
    return ListedGame(home.name, away.name, result, colour, home.rating, away.rating, remark=remark)


def two_sides(text: str) -> tuple[str, str] | None:
    """The text on either side of the one mark that parts the players."""
    masked = _BRACKET.sub(lambda bracket: "_" * len(bracket[0]), text)
    for separator in _SEPARATORS:
        if found := list(separator.finditer(masked)):
            return (text[: found[0].start()], text[found[0].end() :]) if len(found) == 1 else None
    return None


def _with_result(text: str, result: re.Match[str]) -> ListedGame | None:
    before = text[: result.start()].rstrip(" :,-=([")
    after = text[result.end() :].lstrip(")]").strip(" .,;!")
    sides = two_sides(before)
    is_white_first = not _VERSUS.search(before)
    if after and parse_result(result[0] + after):
        return _game(*sides, result[0] + after, is_white_first) if sides else None
    if not after or _BRACKET.fullmatch(after) or HOW_IT_ENDED.fullmatch(after):
        game = _game(*sides, result[0], is_white_first) if sides else None
        return game and game._replace(remark=f"{game.remark} {after.strip('()[]')}".strip())
    is_pair = any(separator.search(_BRACKET.sub("", before)) for separator in _SEPARATORS[:3])
    return None if is_pair else _game(before, after, result[0], is_white_first=False)


def tidy(line: str) -> str:
    """The line with one kind of dash, and without its bullet, its sender or its emphasis."""
    text = clean(plain_text(line)).translate(_DASHES).strip('"')
    bullet = _SENDER.match(text) or _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def without_number(text: str) -> str:
    number = _NUMBER.match(text)
    return text[number.end() :] if number else text


def _one_game(text: str) -> ListedGame | None:
    if date := date_in(text):
        text = clean(text.replace(f"({date})", date).replace(date, "")).lstrip(" :,-").rstrip(" ,")
    number, text = without_round(text)
    text = without_number(text)
    if scores := _SCORE_AFTER_EACH.fullmatch(text):
        text = f"{scores[1]} {scores[2]}-{scores[4]} {scores[3]}"
    results = list(_RESULT.finditer(text)) or list(_RESULT_AT_THE_END.finditer(text))
    game = _with_result(text, results[0]) if len(results) == 1 else None
    return game and game._replace(date=date, round=number)


def has_result(text: str) -> bool:
    return bool(_RESULT.search(text.translate(_DASHES)))


def is_prose(text: str) -> bool:
    return not _PROSE.isdisjoint(text.split())


def _leading_name(text: str) -> str:
    """The first words, as far as they could be a name's: they start with letters, all large or all small."""
    words = _BRACKET.sub("", text).split()

    def belongs(word: str) -> bool:
        return word in _PARTICLES or (word[0].isalpha() and word[0].isupper() == is_capitalised)

    is_capitalised = next((word[0].isupper() for word in words if word not in _PARTICLES), True)
    return " ".join(takewhile(belongs, words))


def pairing(text: str) -> ListedGame | None:
    """The two names with which a line starts, whatever follows them. It has no result."""
    sides = two_sides(text)
    if not sides:
        return None
    first = _side(sides[0])
    if not first or _leading_name(first.name) != first.name:
        return None
    return _game(sides[0], _leading_name(sides[1]).rstrip(",.!"), "", is_white_first=" - " in text)


def parse_line(line: str) -> list[ListedGame]:
    """The line's games, or none unless all of it is understood. Commas or semicolons may part several."""
    if len(line) > LONGEST_LINE:
        return []
    text = tidy(line)
    ends = [found.end() for found in _RESULT.finditer(text)][:-1]
    parts = [text[start:stop].lstrip(" ,;") for start, stop in zip([0, *ends], [*ends, None], strict=True)]
    games = [game for part in parts if (game := _one_game(part))]
    return games if len(games) == len(parts) else []
