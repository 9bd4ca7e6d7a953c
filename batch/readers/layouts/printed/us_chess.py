"""US crosstables that are not cut by their columns: two lines between bars, or rows that have no header."""

import re
from itertools import pairwise

_ID_AND_RATING = re.compile(r"\s*(\S+)\s*/\s*[A-Z]{1,2}:\s*(.*?)\s*(?:->.*)?")
_LONGEST_LINE = 400
#: How a player's line starts, whatever its columns.
PLAYER_START = re.compile(r"^[ \xa0]*(?:[0-9]{7,8}[ \xa0]+)?[0-9]{1,4}[.)]?[ \xa0]+[^\W\d]", re.MULTILINE)
#: WinTD follows a name with the seed and with dots. A team or a state may come after them.
_AFTER_NAME = re.compile(r"\([0-9]+\)(?: ?\.{2,})?|\.{2,}")
_TIGHT_GAME = r"(?i:[WDLXFHBUZA]{1,2}-*[0-9]{1,4}|-[BHZUXFN]-|[BHUZXF]-+|-{2,}|bye)"
#: A letter may stand apart from its opponent's number, as in `W  12`.
_GAME = rf"(?:{_TIGHT_GAME}|[WDLXFHBUZ] [0-9]{{1,3}}(?= ))"
_RATING = r"(?i:[0-9]{3,4}\*?|[0-9]{1,4}[/P][0-9]{1,2}|0|nnnn|unr\.?|unrated|new)"
_PLAYER = re.compile(
    r"(?:[0-9]{7,8} )?(?P<number>[0-9]{1,4})[.)]? (?P<name>.+?)"
    rf"(?: (?P<rating>{_RATING})(?: {_RATING})?"  # before the event, and after it
    r"|(?! [A-Z] [0-9]{3} ))"  # or none, unless an initial and a rating follow, as in `Jo B 900`
    rf"(?P<games>(?: {_GAME}(?!\S))++)"
    rf"(?: (?P<total>[0-9]{{1,2}}(?:\.[05]0?|½)?|½)(?: (?!{_GAME}(?!\S))\S+){{0,6}})?"  # and tie-breaks
)
_ID = re.compile(r"(?<!\S)[0-9]{7,8}(?!\S)")
_STATE = re.compile(r" [A-Z]{2}$")


def two_lines_each(header: str, lines: list[str]) -> list[list[str]]:
    """US Chess's web crosstable, where a player's second line has the id, the rating and the colours."""
    rounds = [title.strip() for title in header.split("|")].count("Round")
    rows = [["No", "Name", "Pts", "ID", "Rating", *(f"R{number + 1}" for number in range(rounds))]]
    for first, second in pairwise([*([cell.strip() for cell in line.split("|")] for line in lines), []]):
        if len(first) <= 3 or not first[0].isdigit():
            rows.append([])
            continue
        _, about, _, *colours = second if len(second) > 3 and not second[0].isdigit() else [""] * 3
        match = _ID_AND_RATING.fullmatch(about)
        games = [
            game + colour if game[:1] in ("W", "D", "L") and colour in ("W", "B") else game
            for game, colour in zip(first[3 : 3 + rounds], colours + [""] * rounds, strict=False)
        ]
        rows.append([*first[:3], *(match.groups() if match else ("", about)), *games])
    return rows


def _player(line: str) -> dict[str, str] | None:
    """A player's cells by their titles."""
    if not PLAYER_START.match(line) or len(line) > _LONGEST_LINE or re.search("[\t;|]", line):
        return None
    if not (match := _PLAYER.fullmatch(" ".join(_AFTER_NAME.sub(" | ", line).split()))):
        return None
    games = re.sub(" (?=[0-9])", "", match["games"]).split()
    return {
        "No": match["number"],
        "Name": " ".join(_ID.sub("", match["name"].partition("|")[0]).split()),
        "ID": "".join(_ID.findall(line)[:1]),
        "Rating": match["rating"] or "",
        "Pts": match["total"] or "",
    } | {f"R{number}": game for number, game in enumerate(games, 1)}


def player_lines(lines: list[str]) -> dict[int, dict[str, str]]:
    """The lines that are players', by their positions. None are, unless there is a game between two."""
    players = {position: player for position, line in enumerate(lines) if (player := _player(line))}
    games = (text for player in players.values() for title, text in player.items() if title[1:].isdigit())
    if len(players) < 2 or not any(re.match("[WD]{1,2}-*[1-9]", game) for game in games):
        return {}
    # Two capitals may be a name, such as AL, so they are a state only where most lines have them.
    if sum(bool(_STATE.search(player["Name"])) for player in players.values()) > len(players) / 2:
        for player in players.values():
            player["Name"] = _STATE.sub("", player["Name"])
    return players
