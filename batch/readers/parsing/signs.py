"""The words by which people say that games should not be rated, or had another result.

The languages are English, German, Dutch, French, Spanish and Portuguese, in that order.
"""

import re
from functools import lru_cache

from batch.model.names import words
from batch.model.results import DRAW, GAME_RESULT, LOSS, WIN, Result, parse_result

VARIANT = re.compile(
    r"\b(?:(?:chess|schach|ajedrez|xadrez|echecs|schaak) ?960|fischer ?random|freestyle|crazyhouse|bughouse"
    r"|tandem|antichess|atomic chess|three ?check|king ?of ?the ?hill|racing ?kings|hand and brain)\b"
)
#: Unrated alone is not here, since it is a common name for the section of players who have no rating.
_NOT_FOR_RATING = re.compile(
    r"\b(?:(?:not|non|dont|doesnt|never) ?(?:to |be |for )*(?:(?:rat|grad)(?:e|ed|ing)|count\w*)"
    r"|(?:rated|graded) no|ungraded|unrated games?|void|voided|cancell?ed|do not use|friendlies"
    r"|(?:friendly|casual|practice|training) (?:\w+ )?games?"
    r"|nicht (?:aus)?(?:gewertet|werten)|ungewertet|ohne (?:dwz )?(?:aus)?wertung|zahlt nicht"
    r"|freundschaftsp\w+|niet (?:meetell\w+|voor (?:de )?rating)|tel(?:t|len) niet"
    r"|non homologu\w+|ne compte(?:nt)? pas|parties? amicales?"
    r"|no (?:valid[oa]s?|cuenta|computa\w*)|anulad[oa]s?|amistosas|nao (?:vale|conta|valid[oa]s?))\b"
)
#: These say so only where they are the whole caption, since a "Friendly Open" may well be rated.
_BARE_CAPTIONS = frozenset(
    "friendly casual practice training skittles freundschaftlich vriendschappelijk amical amicale amistosa "
    "amistoso amistosos defaults forfeits walkovers".split()
)
#: Heads games that break a tie, which are mostly of another speed than the event's.
PLAY_OFF = re.compile("play.?off|tie.?break|armageddon|stich|desempate|barrage|^tb", re.IGNORECASE)
#: What may be said of one game, besides those. In a title or a legend they prove nothing.
_AGAINST_A_GAME = re.compile(
    r"(?<!time )forfeit(?!ed on time)|default|walk ?over|no ?show|unrated|friendly|casual|cancel|unplayed"
    r"|(?:not|never) played|postponed(?! from|(?: and| game)? played)"
    r"|no game|(?:not|didnt) (?:show|turn up|play)|\babsent"
    r"|\binvalid|\bignore|\bexclude|\bdeleted|duplicate|disputed|abandoned|exhibition|\bsimul\b|\bodds\b"
    r"|kampflos|ungultig|abgesagt|gestrichen|nicht (?:angetreten|gespielt|erschienen)|freundschaft"
    r"|reglementair|ongeldig|vervallen|niet (?:gespeeld|opgekomen)|vriendschappelijk"
    r"|forfait|annul|non joue|reportee|amical"
    r"|incomparec|anula|no (?:jugad|se present|se jug)|amistos|nao jogad|falta de compar"
)
#: These say so only where they are the whole cell, or all that is in its brackets.
_SHORT_MARKS = frozenset(
    "w o,wo,ff,def,kl,bye,scratched,adjourned,awarded,withdrew,withdrawn,atomic,horde,"
    "example,beispiel,voorbeeld,exemple,ejemplo,exemplo".split(",")
)
_DRAW = re.compile(
    r"\b(?:draw[ns]?|they drew|tied|stalemate|repetition|threefold|perpetual|by agreement|(?:50|fifty) ?move"
    r"|(?:timevs)?insufficient|remise?|unentschieden|patt|nulle|tablas|empate|ahogado)\b"
    r"|^agree(?:d|ment)$"
)
#: These show a draw that did not come about.
_NO_DRAW = re.compile(r"\b(?:offered|declin|refus|reject|miss|avoid|no draw|abgelehnt)")
_COLOUR_WON = re.compile(r"\b(?:(?P<white>white w[io]ns?|black resign\w*)|black w[io]ns?|white resign\w*)\b")
#: In the header of a column whose yes or no says whether a game counts.
_WHETHER_IT_COUNTS = re.compile(
    r"\b(?:rate|rated|rating|grade|graded|grading|elo|dwz|counts?|counted|include|included|valid[oa]?|played"
    r"|official|\w*wertung|\w*gewertet|zahlt|gespielt|telt|gespeeld|homologu\w+|compte|computa\w+|cuenta|vale)\b"
)


def _plain(text: str) -> str:
    return " ".join(words(text))


def variant_in(text: str) -> str:
    """The variant of chess that the text names, or a blank."""
    variant = VARIANT.search(_plain(text))
    return variant[0] if variant else ""


@lru_cache(maxsize=4096)
def sets_games_aside(caption: str) -> bool:
    """Whether a title, a caption, or the name of a sheet or a file says that games do not count."""
    plain = _plain(caption)
    if plain in _BARE_CAPTIONS or "(unrated)" in caption.lower():
        return True
    return bool(_NOT_FOR_RATING.search(plain) or VARIANT.search(plain))


def speaks_against_a_game(remark: str) -> bool:
    plain = _plain(remark)
    is_marked = not _SHORT_MARKS.isdisjoint((plain, _plain(remark.partition("(")[2])))
    return is_marked or bool(_AGAINST_A_GAME.search(plain)) or sets_games_aside(remark)


def results_in(remark: str, has_colours: bool) -> list[Result]:
    """The results that a remark tells. Words such as "Black won" count only if White is the first player."""
    plain = _plain(remark)
    told = list(filter(None, map(parse_result, GAME_RESULT.findall(remark))))
    if parse_result(remark) == DRAW or (_DRAW.search(plain) and not _NO_DRAW.search(plain)):
        told.append(DRAW)
    if has_colours and (won := _COLOUR_WON.search(plain)):
        told.append(WIN if won["white"] else LOSS)
    return told


def tells_a_draw(remark: str) -> bool:
    return DRAW in results_in(remark, has_colours=False)


def asks_whether_it_counts(header: str) -> bool:
    return bool(_WHETHER_IT_COUNTS.search(_plain(header)))
