"""The speed of a time control, as people and programs write it: "standard", "rapid", "blitz" or blank."""

import re

# FIDE's definitions, by each player's seconds for 60 moves.
_MOVES = 60
_LONGEST_BLITZ = 600
_SHORTEST_STANDARD = 3600
#: People write 15+10 in minutes, but nobody has more minutes than this, so 180+2 is in seconds.
_MOST_MINUTES = 150

_FAST_WORDS = {
    "rapid": re.compile(r"\b(?:rapid(?:play|e|o|a)?|r[aá]pid[oa]s?|schnell\w*|quickplay)\b(?! city| finish)"),
    "blitz": re.compile(r"blitz|\b(?:bullet|lightning|rel[aâá]mpago|snelschaak\w*)\b"),
}
_STANDARD_WORDS = re.compile(r"\b(?:standard(?:play)?|classic(?:al)?|classique|cl[aá]ss?ic[oa]|klassi\w+)\b")

_NUMBER = r"(?<![0-9.,])([0-9]{1,4}(?:[.,][0-9]{1,2})?)"
_WORD_ENDS = r"(?![^\W\d])"
_HOURS = re.compile(rf"{_NUMBER} ?(?:h|hrs?|hours?|std|stunden?|horas?|heures?|uur){_WORD_ENDS}")
_AFTER_HOURS = re.compile(r"[0-9]h([0-5][0-9])(?![0-9]| ?m)")
_MINUTES = re.compile(rf"{_NUMBER} ?(?:(?:m|mn|min\w*){_WORD_ENDS}|'(?!'))")
_SECONDS = re.compile(rf"""{_NUMBER} ?(?:(?:s|se[ckg]\w*){_WORD_ENDS}|"|'')""")
#: US Chess's G/15, SD/30 and 40/90, and their increment or delay.
_US_MINUTES = re.compile(r"(?:\b(?:g|game|sd) ?(?:/|in )?|(?<![0-9/])[2-6][05]/)([0-9]{1,3})(?![0-9/])")
_ADDED = re.compile(r"(?:\+|\b(?:d|delay|inc|increment))[ /]?([0-9]{1,3})(?![0-9])")
_BARE = re.compile(r"(?<![0-9/.-])([0-9]{1,4}) ?[+|] ?([0-9]{1,2})(?![0-9])")
_PLAINLY_A_TIME = re.compile(r"[0-9] ?min|\bG/[0-9]|[0-9]'?\+[0-9]", re.IGNORECASE)
_OTHER_SPELLINGS = (
    (re.compile(r"(?:1/2|½|half an?) hour"), "30 min"),
    # As on a clock: 1:30 and 0:15:00 start with the hours, and 15:00 with the minutes.
    (re.compile(r"(?<![0-9:])0?([0-2]):([0-5][0-9])(?::00)?(?![0-9])"), r"\1 h \2 min"),
    (re.compile(r"(?<![0-9:])([0-9]{1,2}):00(?![0-9])"), r"\1 min"),
    # US Chess's 40/2 and SD/1 are in hours.
    (re.compile(r"(?<![0-9/])([2-6][05]|sd)/1(?![0-9:/])"), r"\1/60"),
    (re.compile(r"(?<![0-9/])([2-6][05]|sd)/2(?![0-9:/])"), r"\1/120"),
)
#: These name the speed of a long game's end, or of a tie-break.
_ASIDE = re.compile(r"(?<=[^:] )quickplay\b|\w+ (?:tie[ -]?breaks?|play[ -]?offs?)")
_CODED_PERIOD = re.compile(r"(?:[0-9]{1,3}/)?(?P<seconds>[0-9]{1,6})(?:\+(?P<added>[0-9]{1,4}))?")


def _speed_of(seconds: float, added: float) -> str:
    total = seconds + _MOVES * added
    if not total:
        return ""
    if total <= _LONGEST_BLITZ:
        return "blitz"
    return "rapid" if total < _SHORTEST_STANDARD else "standard"


def coded_speed(code: str) -> str:
    """Of PGN's and TRF's code, which is in seconds, as in 40/5400+30:1800+30."""
    periods = [_CODED_PERIOD.fullmatch(part) for part in code.strip().split(":")]
    read = [period for period in periods if period]
    if len(read) < len(periods):
        return ""
    return _speed_of(sum(int(period["seconds"]) for period in read), int(read[0]["added"] or 0))


def named_speed(text: str) -> str:
    """The one speed that the text names. A festival called Classic may well have a blitz event."""
    text = text.lower()
    fast = [speed for speed, words in _FAST_WORDS.items() if words.search(text)]
    if fast:
        return fast[0] if len(fast) == 1 else ""
    return "standard" if _STANDARD_WORDS.search(text) else ""


def _numbers(pattern: re.Pattern[str], text: str) -> list[float]:
    return [float(number.replace(",", ".")) for number in pattern.findall(text)]


def _timed_speed(text: str) -> str:
    """From the figures in the text, as in 10 min + 5 sec, G/15;d5 or 15+10."""
    text = text.lower().replace("’", "'").replace("´", "'").replace("”", '"')
    for spelling, usual in _OTHER_SPELLINGS:
        text = spelling.sub(usual, text)
    minutes = 60 * sum(_numbers(_HOURS, text)) + sum(_numbers(_AFTER_HOURS, text) + _numbers(_MINUTES, text))
    if not minutes and not re.search("[0-9]/[0-9]{4}", text):
        minutes = sum(_numbers(_US_MINUTES, text))
    if minutes:
        added = _numbers(_SECONDS, text) or _numbers(_ADDED, _MINUTES.sub("", _HOURS.sub("", text))) or [0]
        return _speed_of(60 * minutes, added[0])
    if bare := _BARE.search(text):
        base = int(bare[1])
        return _speed_of(base if base > _MOST_MINUTES else 60 * base, int(bare[2]))
    return ""


def titled_speed(title: str) -> str:
    """Of an event's title, in which most figures are years or ages."""
    return stated_speed(title) if _PLAINLY_A_TIME.search(title) else named_speed(title)


def stated_speed(text: str) -> str:
    """Of a line that gives the time control. A name for the speed goes before the figures."""
    code = re.search(r"[0-9]+/[0-9]{4}\S*", text)
    timed = coded_speed(code[0]) if code else _timed_speed(text)
    return named_speed(_ASIDE.sub("", text.lower())) or timed


def column_speeds(texts: list[str], is_in_seconds: bool) -> list[str]:
    """Of a column of time controls. One that can only be in seconds, as 180+2, shows that all are."""
    bare = (_BARE.fullmatch(text.strip()) for text in texts)
    is_in_seconds = is_in_seconds or any(int(each[1]) > _MOST_MINUTES for each in bare if each)
    return [(is_in_seconds and coded_speed(text)) or stated_speed(text) for text in texts]
