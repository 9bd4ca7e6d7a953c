"""The JSON of the programs that we know: Sevilla, Coronate and the ECF's league system."""

import re
from collections import Counter
from collections.abc import Iterator

from batch.readers.cells.markdown import plain_text
from batch.readers.layouts.captions import date_in
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.programs.nested import Record, keyed_records, records, text

_CORONATES_BYE = "________DUMMY________"
_CORONATES_RESULTS = {
    "whiteWon": "1-0",
    "blackWon": "0-1",
    "draw": "½-½",
    "notSet": "*",
    "aborted": "0-0",
    "whiteAborted": "-/+",
    "blackAborted": "+/-",
}


def known_games(content: object) -> list[ListedGame] | None:
    """None if the content is of no program that we know."""
    top = content if isinstance(content, dict) else {}
    if "GroupReport" in top:
        groups = records(top, "GroupReport")
        return [
            game._replace(event=text(top, "Name"), section=text(group, "Name") if len(groups) > 1 else "")
            for group in groups
            for game in _sevilla_group(group)
        ]
    if "players" in top and any(
        "roundList" in each for each in keyed_records(top.get("tournaments")).values()
    ):
        return list(_coronate_backup(top))
    if any("hname" in board for board in records(content, "data")):
        # A penalty is a plain list among the boards, and so is no record.
        return [_ecf_board(match, board) for match in records(content) for board in records(match, "data")]
    return None


def _sevilla_group(group: Record) -> list[ListedGame]:
    """A report tells a game in its round, if it lists that, and in every later history of both players."""
    players = {text(player, "Name"): player for player in records(group, "Ranking", "Player")}
    dates = {text(ranking, "Round"): text(ranking, "Date") for ranking in records(group, "Ranking")}
    games: list[ListedGame] = []
    for played in records(group, "RoundHist"):
        for game in _sevilla_pairings(played, players, text(played, "ID")):
            games.append(game)
            dates[game.round] = text(played, "Date")
    listed_rounds = {game.round for game in games}
    # With zeros in front, the rounds' numbers sort as text.
    histories = sorted(records(group, "History"), key=lambda history: text(history, "Round").zfill(9))
    told: Counter[ListedGame] = Counter()
    for latest in {text(player, "ID"): player for player in records(histories, "Player")}.values():
        told |= Counter(
            game for game in _sevilla_pairings(latest, players) if game.round not in listed_rounds
        )
    games = sorted([*games, *told.elements()], key=lambda game: game.round.zfill(9))
    # Histories have no dates. A round without one had been played by the next round that has one.
    later = ""
    for index, game in reversed(list(enumerate(games))):
        later = dates.get(game.round) or later
        games[index] = game._replace(date=later)
    return games


def _sevilla_pairings(holder: Record, players: dict[str, Record], number: str = "") -> Iterator[ListedGame]:
    """The games and absences of a player, or of the round with this number."""
    pairings = records(holder, "Game")
    for absence in records(holder, "Abs"):
        result = "bye" if "bye" in text(absence, "Reason").lower() else "0-bye"
        pairings.append(absence | {"White": absence.get("Player"), "Black": "bye", "Res": result})
    for game in pairings:
        white, black, result = text(game, "White"), text(game, "Black"), text(game, "Res")
        if result.endswith("R"):  # for "reglementair": the game was not played
            result = result.removesuffix("R").strip().replace("-", "F-") + "F"
        yield ListedGame(
            white,
            black,
            result,
            colour="W",
            home_rating=text(players.get(white, {}), "IRtg"),
            away_rating=text(players.get(black, {}), "IRtg"),
            home_id=text(players.get(white, {}), "PlayerID"),
            away_id=text(players.get(black, {}), "PlayerID"),
            round=text(game, "Round") or number,
        )


def _coronate_backup(backup: Record) -> Iterator[ListedGame]:
    players = keyed_records(backup["players"]).items()
    names = {key: f"{text(each, 'firstName')} {text(each, 'lastName')}".strip() for key, each in players}
    # Coronate's ids mean nothing to a club's list, so they serve only to keep namesakes apart.
    bearers = Counter(names.values())
    ids = {key: key for key, name in names.items() if bearers[name] > 1}
    names[_CORONATES_BYE] = "bye"
    seen: Counter[str] = Counter()
    for tournament in keyed_records(backup["tournaments"]).values():
        title = text(tournament, "name")
        seen[title] += 1
        # A player's rating is the one before their first game, since `rating` is the one after all games.
        ratings = {_CORONATES_BYE: ""}
        rounds = tournament.get("roundList")
        for number, pairings in enumerate(rounds if isinstance(rounds, list) else [], 1):
            for game in records(pairings):
                white, black, result = text(game, "whiteId"), text(game, "blackId"), text(game, "result")
                yield ListedGame(
                    home=names.get(white) or f"Deleted player {white}",
                    away=names.get(black) or f"Deleted player {black}",
                    result=_CORONATES_RESULTS.get(result, result),
                    colour="W",
                    home_rating=ratings.setdefault(white, text(game, "whiteOrigRating")),
                    away_rating=ratings.setdefault(black, text(game, "blackOrigRating")),
                    home_id=ids.get(white, ""),
                    away_id=ids.get(black, ""),
                    event=title if seen[title] == 1 else f"{title} ({seen[title]})",
                    date=text(tournament, "date"),
                    round=str(number),
                )


def _ecf_board(match: Record, board: Record) -> ListedGame:
    """The ratings are the first of the two figures in "1893 (1876)"."""
    colour = re.search(r"\(\s*([WB])\s*\)", text(board, "board"))
    return ListedGame(
        home=plain_text(text(board, "hname")),
        away=plain_text(text(board, "aname")),
        result=plain_text(text(board, "result")),
        colour=colour[1] if colour else "",
        home_rating=text(board, "hrating").partition("(")[0].strip(),
        away_rating=text(board, "arating").partition("(")[0].strip(),
        date=date_in(text(match, "title")),
    )
