"""PGN: only the tags are read. They become a list of games, with each game's first line as its place."""

import re
from collections import Counter
from collections.abc import Iterator

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet

_TOKEN = re.compile(
    r"""\[[ \t]*(\w+)[ \t]*"((?:[^"\\\n]|\\.|"(?![ \t]*\]))*+)"[ \t]*\]"""  # a tag
    r"|\{[^}]*+\}?|;[^\n]*|^%[^\n]*"  # comments
    r"|(?P<moves>[^\s\[{;][^\[{;\n]*)|\[[^\n]*",
    re.MULTILINE,
)
_TAGS = ("Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "WhiteFideId", "BlackFideId", "Section")
_ENDINGS = ("1-0", "0-1", "1/2-1/2")
#: No tag has this name.
_LAST_WORD = "last word"
_UNPLAYED = re.compile("unplayed|forfeit|default|walkover|no.?show", re.IGNORECASE)


def is_pgn(text: str) -> bool:
    return bool(re.search(r'^[ \t]*\[(White|Event) +".*"\]', text[:100_000], re.MULTILINE))


def _is_runaway(token: str) -> bool:
    """A comment that holds a game's tags, and either has no end or ends with a later comment."""
    has_tags = token[0] == "{" and ("\n[Event " in token or "\n[White " in token)
    return has_tags and (token[-1] != "}" or "{" in token[1:])


def _games(text: str, source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    tags: dict[str, str] = {}
    first = line = position = 0
    after_moves = False
    for token in _TOKEN.finditer(text):
        if token["moves"]:
            after_moves = True
            tags[_LAST_WORD] = token["moves"].rsplit(None, 1)[-1]
            continue
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token[1]:
            if after_moves or token[1].title() in tags:
                if tags.keys() - {_LAST_WORD}:
                    yield first, tags
                tags = {}
            first, after_moves = first if tags else line, False
            tags[token[1].title()] = re.sub(r"\\(.)", r"\1", token[2])
        elif re.match(r"\[(White|Black|Result)\b", token[0]):
            raise refusal(
                "broken-pgn", source.place(line), "This tag is broken.", 'Write it as [White "Name"].'
            )
        elif _is_runaway(token[0]):
            message = "A comment opens here and is not closed, so it hides the games after it."
            raise refusal("broken-pgn", source.place(line), message, "Close it with }.")
    if tags.keys() - {_LAST_WORD}:
        yield first, tags


def _result(tags: dict[str, str]) -> str:
    """The tag, which the moves end with too. Where the two give different winners, neither is trusted."""
    tag, last = tags.get("Result", ""), tags.get(_LAST_WORD, "")
    if last not in _ENDINGS:
        return tag
    return f"{tag} or {last}" if tag in _ENDINGS and tag != last else tag or last


def _date(tags: dict[str, str], names: tuple[str, ...]) -> str:
    return next((text for name in names if (text := tags.get(name)) and "??." not in text), "")


def pgn_sheet(text: str, file: str) -> Sheet:
    source = Source(file, by_line=True)
    games = list(_games(text, source))
    # A broadcast may put "Round 9: A - B" in place of the event's name.
    rounds = [re.match(r"Round ([0-9]+)\b.*:", tags.get("Event", "")) for _, tags in games]
    titles = Counter(
        tags.get("Event", "") for (_, tags), found in zip(games, rounds, strict=True) if not found
    )
    usual = max(titles, key=titles.__getitem__, default="")
    rows = [["Event", "Date", *_TAGS, "Forfeit"]]
    # Beside games that have a Date, a UTCDate is the day on which a game was uploaded.
    date_tags = (
        ("Date", "Eventdate") if any(_date(t, ("Date",)) for _, t in games) else ("Utcdate", "Eventdate")
    )
    for (_, tags), found in zip(games, rounds, strict=True):
        if found and not tags.get("Round", "").strip("?-"):
            tags["Round"] = found[1]
        tags["Result"] = _result(tags)
        forfeit = "yes" if _UNPLAYED.fullmatch(tags.get("Termination", "")) else ""
        title = usual if found else tags.get("Event", "")
        rows.append(
            [title.strip("?"), _date(tags, date_tags), *(tags.get(tag.title(), "") for tag in _TAGS), forfeit]
        )
    # A file with no ratings does not say that everyone is unrated.
    used = [at for at, name in enumerate(rows[0]) if at < 6 or any(row[at] for row in rows[1:])]
    return Sheet(source, [[row[at] for at in used] for row in rows], row_at=[0, *(line for line, _ in games)])
