"""PGN: only the tags are read. They become a list of games, with each game's first line as its place."""

import re
from collections import Counter
from collections.abc import Iterator

from batch.findings import refusal
from batch.readers.cells.sheet import Sheet
from batch.tables import Source

_TOKEN = re.compile(
    r"""\[[ \t]*(\w+)[ \t]*"((?:[^"\\\n]|\\.|"(?![ \t]*\]))*+)"[ \t]*\]"""  # a tag
    r"|\{[^}]*+\}?|;[^\n]*|^%[^\n]*"  # comments
    r"|(?P<moves>[^\s\[{;][^\[{;\n]*)|\[[^\n]*",
    re.MULTILINE,
)
_TAGS = ("Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "WhiteFideId", "BlackFideId", "Section")


def is_pgn(text: str) -> bool:
    return bool(re.search(r'^[ \t]*\[(White|Event) +".*"\]', text[:100_000], re.MULTILINE))


def _games(text: str, source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    tags: dict[str, str] = {}
    first = line = position = 0
    after_moves = False
    for token in _TOKEN.finditer(text):
        if token["moves"]:
            after_moves = True
            continue
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token[1]:
            if tags and (after_moves or token[1].title() in tags):
                yield first, tags
                tags = {}
            first, after_moves = first if tags else line, False
            tags[token[1].title()] = re.sub(r"\\(.)", r"\1", token[2])
        elif re.match(r"\[(White|Black|Result)\b", token[0]):
            raise refusal(
                "broken-pgn", source.place(line), "This tag is broken.", 'Write it as [White "Name"].'
            )
        elif token[0][0] == "{" and "\n[Event " in token[0] and (token[0][-1] != "}" or "{" in token[0][1:]):
            message = "A comment opens here and is not closed, so it hides the games after it."
            raise refusal("broken-pgn", source.place(line), message, "Close it with }.")
    if tags:
        yield first, tags


def pgn_sheet(text: str, file: str) -> Sheet:
    source = Source(file, by_line=True)
    games = list(_games(text, source))
    # A broadcast may put "Round 9: A - B" in place of the event's name.
    rounds = [re.match(r"Round ([0-9]+)\b.*:", tags.get("Event", "")) for _, tags in games]
    titles = Counter(
        tags.get("Event", "") for (_, tags), found in zip(games, rounds, strict=True) if not found
    )
    usual = max(titles, key=titles.__getitem__, default="")
    rows = [["Event", "Date", *_TAGS]]
    for (_, tags), found in zip(games, rounds, strict=True):
        if found and not tags.get("Round", "").strip("?-"):
            tags["Round"] = found[1]
        dates = (tags.get(tag, "") for tag in ("Date", "Utcdate", "Eventdate"))
        day = next((text for text in dates if text and "??." not in text), "")
        title = usual if found else tags.get("Event", "")
        rows.append([title.strip("?"), day, *(tags.get(tag.title(), "") for tag in _TAGS)])
    # A file with no ratings does not say that everyone is unrated.
    used = [at for at, name in enumerate(rows[0]) if at < 6 or any(row[at] for row in rows[1:])]
    return Sheet(source, [[row[at] for at in used] for row in rows], row_at=[0, *(line for line, _ in games)])
