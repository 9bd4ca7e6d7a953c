"""Coronate's backup: its players, and the rounds of each tournament."""

from collections import Counter
from collections.abc import Iterator

from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.programs.values import Record, keyed_records, records, text

_BYE = "________DUMMY________"
_RESULTS = {
    "whiteWon": "1-0",
    "blackWon": "0-1",
    "draw": "½-½",
    "notSet": "*",
    "aborted": "0-0",
    "whiteAborted": "-/+",
    "blackAborted": "+/-",
}


def is_coronate(content: object) -> bool:
    return isinstance(content, dict) and all(
        keyed_records(content.get(key)) for key in ("players", "tournaments")
    )


def coronate_games(backup: Record) -> list[ListedGame]:
    names = _names(keyed_records(backup["players"]))
    namesakes = {name for name, times in Counter(names.values()).items() if times > 1}
    games = []
    seen: Counter[str] = Counter()
    for tournament in keyed_records(backup["tournaments"]).values():
        title = text(tournament, "name")
        seen[title] += 1
        if seen[title] > 1:
            title += f" ({seen[title]})"
        date = text(tournament, "date")
        games += [game._replace(event=title, date=date) for game in _games(tournament, names, namesakes)]
    return games


def _names(players: dict[str, Record]) -> dict[str, str]:
    return {
        key: f"{text(each, 'firstName')} {text(each, 'lastName')}".strip() for key, each in players.items()
    }


def _games(tournament: Record, names: dict[str, str], namesakes: set[str]) -> Iterator[ListedGame]:
    """A player's rating is the one before their first game, since `rating` is the one after all games."""
    ratings = {_BYE: ""}

    def name(key: str) -> str:
        return "bye" if key == _BYE else names.get(key) or f"Deleted player {key}"

    def distinguishing_id(key: str) -> str:
        """Coronate's ids mean nothing to a club's list, so they serve only to keep namesakes apart."""
        return key if names.get(key) in namesakes else ""

    rounds = tournament.get("roundList")
    for number, pairings in enumerate(rounds if isinstance(rounds, list) else [], 1):
        for game in records(pairings):
            white = text(game, "whiteId")
            black = text(game, "blackId")
            yield ListedGame(
                home=name(white),
                away=name(black),
                result=_RESULTS.get(text(game, "result"), text(game, "result")),
                colour="W",
                home_rating=ratings.setdefault(white, text(game, "whiteOrigRating")),
                away_rating=ratings.setdefault(black, text(game, "blackOrigRating")),
                home_id=distinguishing_id(white),
                away_id=distinguishing_id(black),
                round=str(number),
            )
