"""A result in words: `Ames beat Bose`, `Ames and Bose drew` or `Ames v Bose - Bose won`."""

import re

from batch.model.names import words
from batch.model.results import GAME_RESULT, parse_result
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.typed.line import HOW_IT_ENDED, LONGEST_LINE, parse_line, tidy, two_sides

#: By the result of the player before the verb, in English, German, Dutch, French, Spanish and Portuguese.
_VERBS = {
    "0-1": r"los(?:t|es) (?:to|against|vs?\.?)|(?:was )?(?:beaten|defeated) by|resigned (?:to|against)"
    "|verl(?:iert|or) gegen|verl(?:iest|oor) van|(?:perd|a perdu) contre|(?:pierde|perdió) con(?:tra)?"
    "|perdeu? para",
    "1-0": r"beats?|bt\.?|def\.?|d\.|defeat(?:ed|s)|(?:won|wins) (?:against|over|vs?\.?)|schlägt|schlug"
    "|besiegte?|gew[ia]nnt? gegen|(?:wint|won) van|versl(?:aat|oeg)|bat|a battu"
    "|gan[aó] a|venc(?:e|ió) a|venceu",
    "½-½": r"(?:dr[ae]ws?|tied)(?: with| against| vs?\.?)?|remis (?:gegen|mit)|remise (?:tegen|met)"
    "|(?:annule|fait nulle) contre|(?:empat[aó]|tablas) con|empatou com",
}
VERB = re.compile(f" (?:{'|'.join(_VERBS.values())}) ")
_DREW = re.compile(r"(?P<pair>.+?)[ ,:-]+(?:drew|tied|stalemate|agreed a draw|draw agreed|was drawn|draw)")
_WON = re.compile(r"(?P<pair>.+)(?: -|[,:;]) (?:(?:won by|winner:?) (?P<by>.+)|(?P<who>.+) (?:won|wins))")
_LETTERS = re.compile(r"(?P<first>.+) \((?P<own>[WDL])\)(?P<second>.+) \((?P<other>[WDL])\)")
_ENDING = re.compile(rf"(?: (?:{HOW_IT_ENDED.pattern}|by (?:default|forfeit)))?[.!]*$")


def _by_verb(text: str) -> str:
    """A score beside the verb may be White's first, so it need only agree that there was a winner."""
    for result, verbs in _VERBS.items():
        pair, times = re.subn(f" (?:{verbs}) ", " v ", text)
        scores = GAME_RESULT.findall(pair)
        if times == 1 and all(
            parse_result(score) in map(parse_result, (result, result[::-1])) for score in scores
        ):
            return f"{GAME_RESULT.sub('', pair).replace('()', '')} {result}"
    return ""


def _by_winner(pair: str, winner: str) -> str:
    """The winner is a part of just one player's name, or a colour if a dash shows who had White."""
    named = set(words(winner))
    fits = [
        named <= set(words(side)) or (named == {colour} and " - " in pair)
        for side, colour in zip(two_sides(pair) or (), ("white", "black"), strict=False)
    ]
    return f"{pair} {fits[0]:d}-{fits[1]:d}" if sum(fits) == 1 else ""


def _with_score(text: str) -> str:
    """The game as it would be typed with a score, or a blank."""
    if drew := _DREW.fullmatch(text):
        return f"{re.sub(' (?:and|&) ', ' v ', drew['pair'])} ½-½"
    if won := _WON.fullmatch(text):
        return _by_winner(won["pair"], won["by"] or won["who"])
    if letters := _LETTERS.fullmatch(text):
        score = {"WL": "1-0", "DD": "½-½", "LW": "0-1"}.get(letters["own"] + letters["other"], "")
        return f"{letters['first']}{letters['second']} {score}"
    return _by_verb(text)


def _games(text: str) -> list[ListedGame]:
    ending = _ENDING.search(text)
    assert ending
    scored = _with_score(text[: ending.start()])
    return parse_line(scored + ending[0]) if scored else []


def worded_games(line: str) -> list[ListedGame]:
    """The line's games, or none unless all of it is understood."""
    if len(line) > LONGEST_LINE:
        return []
    text = tidy(line)
    of_parts = list(map(_games, re.split("[;,] ", text)))
    return [game for games in of_parts for game in games] if all(of_parts) else _games(text)
