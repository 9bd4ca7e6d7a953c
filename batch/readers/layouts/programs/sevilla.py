"""Sevilla's report, which tells a game in its round and again in every later history of both players."""

from collections import Counter
from collections.abc import Iterator

from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.programs.values import Record, records, text


def is_sevilla(content: object) -> bool:
    return isinstance(content, dict) and "GroupReport" in content


def sevilla_games(report: Record) -> list[ListedGame]:
    groups = records(report["GroupReport"])
    return [
        game._replace(event=text(report, "Name"), section=text(group, "Name") if len(groups) > 1 else "")
        for group in groups
        for game in _Group(group).games()
    ]


def _round_order(number: str) -> tuple[int, str]:
    return len(number), number


class _Group:
    """One group of the competition, with its own players and rounds."""

    def __init__(self, group: Record) -> None:
        self.rounds = records(group.get("RoundHist"))
        rankings = records(group.get("Ranking"))
        self.histories = records(group.get("History"))
        ranked = [player for ranking in rankings for player in records(ranking.get("Player"))]
        self.players = {text(player, "Name"): player for player in ranked}
        self.dates = {text(ranking, "Round"): text(ranking, "Date") for ranking in rankings}
        for played in self.rounds:
            for game in records(played.get("Game")) + records(played.get("Abs")):
                self.dates[text(game, "Round") or text(played, "ID")] = text(played, "Date")

    def games(self) -> list[ListedGame]:
        """The games of the listed rounds, and those of other rounds from the players' latest histories."""
        games = list(self._of_rounds())
        listed_rounds = {game.round for game in games}
        games += [game for game in self._of_histories() if game.round not in listed_rounds]
        games.sort(key=lambda game: _round_order(game.round))
        if all(game.date for game in games):
            return games
        # Histories have no dates. A round without one had been played by the next round that has one.
        later = ""
        for index, game in reversed(list(enumerate(games))):
            later = game.date or later
            games[index] = game._replace(date=later)
        return games

    def _of_rounds(self) -> Iterator[ListedGame]:
        for played in self.rounds:
            for game in records(played.get("Game")):
                yield self._game({"Round": played.get("ID")} | game)
            yield from map(self._absence, records(played.get("Abs")))

    def _of_histories(self) -> Iterator[ListedGame]:
        histories = sorted(self.histories, key=lambda history: _round_order(text(history, "Round")))
        latest = {text(each, "ID"): each for history in histories for each in records(history.get("Player"))}
        games: Counter[ListedGame] = Counter()
        for player in latest.values():
            own = Counter(map(self._game, records(player.get("Game"))))
            own.update(map(self._absence, records(player.get("Abs"))))
            for told, times in own.items():
                games[told] = max(games[told], times)
        return games.elements()

    def _game(self, game: Record) -> ListedGame:
        white = self.players.get(text(game, "White"), {})
        black = self.players.get(text(game, "Black"), {})
        return ListedGame(
            home=text(game, "White"),
            away=text(game, "Black"),
            result=_result(text(game, "Res")),
            colour="W",
            home_rating=text(white, "IRtg"),
            away_rating=text(black, "IRtg"),
            home_id=text(white, "PlayerID"),
            away_id=text(black, "PlayerID"),
            date=self.dates.get(text(game, "Round"), ""),
            round=text(game, "Round"),
        )

    def _absence(self, absence: Record) -> ListedGame:
        player = self.players.get(text(absence, "Player"), {})
        return ListedGame(
            home=text(absence, "Player"),
            away="bye",
            result="bye" if "bye" in text(absence, "Reason").lower() else "0-bye",
            home_rating=text(player, "IRtg"),
            home_id=text(player, "PlayerID"),
            date=self.dates.get(text(absence, "Round"), ""),
            round=text(absence, "Round"),
        )


def _result(stated: str) -> str:
    """A final R, for "reglementair", marks a game that was not played."""
    if not stated.endswith("R"):
        return stated
    return "F-".join(stated.removesuffix("R").strip().split("-")) + "F"
