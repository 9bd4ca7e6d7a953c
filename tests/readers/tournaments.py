"""A random tournament, and the same tournament as each kind of file would print it."""

import csv
import io
from dataclasses import dataclass
from itertools import accumulate, combinations, zip_longest
from typing import NamedTuple

LAST = "Åberg Bose Čapek D'Arcy Eze Ferré Grün Hill-Park Ito Jonas Kowal Lund Moss Nair Okoye Pike".split()
FIRST = ["Jo", "Zoë", "Ann Marie", "Tarun", "Li"]


class Player(NamedTuple):
    name: str
    rating: int


class Game(NamedTuple):
    round: int
    white: int
    black: int
    score: float
    forfeit: bool = False


class Side(NamedTuple):
    """One round of one player. With no opponent it is a bye, or with no points either an absence."""

    opponent: int  # counted from 1
    white: bool
    points: float
    forfeit: bool = False

    def pick(self, win, draw, loss):
        return {1: win, 0.5: draw, 0: loss}[self.points]


@dataclass
class Tournament:
    players: list[Player]
    games: list[Game]
    byes: dict[tuple[int, int], float]
    rounds: int

    @property
    def numbers(self):
        return range(1, self.rounds + 1)

    def sides(self, player):
        found = {number: Side(0, False, self.byes.get((number, player), 0)) for number in self.numbers}
        for game in self.games:
            if player == game.white:
                found[game.round] = Side(game.black + 1, True, game.score, game.forfeit)
            elif player == game.black:
                found[game.round] = Side(game.white + 1, False, 1 - game.score, game.forfeit)
        return list(found.values())

    def lines(self):
        """Number, player, rounds and total."""
        for at, player in enumerate(self.players):
            sides = self.sides(at)
            yield at + 1, player, sides, sum(side.points for side in sides)


def _players(random, size):
    names = (f"{last}, {random.choice(FIRST)}" for last in random.sample(LAST, size))
    return [Player(name, random.choice([0, 900, *random.sample(range(1000, 2800), 6)])) for name in names]


def swiss(random, players, rounds):
    """The first round's first game is played and won, as some game of any real event is."""
    event = Tournament(_players(random, players), [], {}, rounds)
    for number in event.numbers:
        waiting = random.sample(range(players), players)
        while waiting:
            if len(waiting) == 1 or (event.games and random.random() < 0.1):
                event.byes[number, waiting.pop()] = random.choice([0, 0.5, 1])
                continue
            score = random.choice([0, 0.5, 1] if len(event.games) > 1 else [0, 1])
            forfeit = len(event.games) > 1 and score != 0.5 and random.random() < 0.15
            event.games.append(Game(number, waiting.pop(), waiting.pop(), score, forfeit))
    return event


def all_play_all(random, players, cycles):
    pairs = list(combinations(range(players), 2))
    games = [Game(0, *pair, random.choice([0, 0.5, 1])) for _ in range(cycles) for pair in pairs]
    return Tournament(_players(random, players), games, {}, 0)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _swiss_manager(side, colours="wb"):
    if not side.opponent:
        return side.pick(-1, "-½", 0)
    return f"{side.opponent:3}{colours[not side.white]}{side.pick(*('+ -' if side.forfeit else '1½0'))}"


def _us_letter(side):
    return side.pick(*("BHU" if not side.opponent else "X F" if side.forfeit else "WDL"))


def by_round(event):
    header = ["Rk.", "", "Name", "Rtg", "FED", *(f"{n}.Rd" for n in event.numbers), "Pts. ", "TB1"]
    rows = [
        [at, "", *player, "ENG", *map(_swiss_manager, sides), total, 10.5]
        for at, player, sides, total in event.lines()
    ]
    return [["Lakeside Open "], [], ["Final Ranking crosstable"], header, *rows, [], ["Annotation"]]


def sorted_by_name(event):
    header = ["Nr", "Teilnehmer", "DWZ", *(f"{n}. Runde" for n in event.numbers)]
    rows = [[at, *who, *(_swiss_manager(s, "ws") for s in sides)] for at, who, sides, _ in event.lines()]
    return [header, *sorted(rows, key=lambda row: row[1])]


def split_cells(event):
    def parts(side):
        colour = "-" if side.forfeit or not side.opponent else "wb"[not side.white]
        return [side.opponent or "-", colour, side.pick(*("+ -" if side.forfeit else (1, "x", 0)))]

    header = ["Rank", "Name", "Rtg", *(c for n in event.numbers for c in (f"{n}.Rd.", "", "")), "Pts"]
    rows = [
        [at, *player, *(part for side in sides for part in parts(side)), f"{total:g}".replace(".5", "x")]
        for at, player, sides, total in event.lines()
    ]
    return [header, *rows]


def named_parts(event):
    def parts(side):
        colour = "WB"[not side.white] if side.opponent else ""
        return [side.opponent or "", colour, side.pick("+", "", "-") if side.forfeit else side.points]

    upper = ["", "", "", *(cell for n in event.numbers for cell in (f"Round {n}", "", ""))]
    lower = ["No", "Name", "Rating", *["Opp", "Colour", "Result"] * event.rounds]
    return [
        upper,
        lower,
        *([at, *who, *(p for s in sides for p in parts(s))] for at, who, sides, _ in event.lines()),
    ]


def us_cells(event):
    rows = [
        [at, *player, *(f"{_us_letter(side)}{side.opponent or '---'}" for side in sides), total]
        for at, player, sides, total in event.lines()
    ]
    return [["#", "Name", "Rtng", *(f"Rd {n}" for n in event.numbers), "Tot"], *rows]


def french(event):
    def cell(side):
        if not side.opponent:
            return side.pick("EXE", "-½", "")
        sign = side.pick(*("> <" if side.forfeit else "+=-"))
        return f"{sign} {side.opponent}{'BN'[not side.white]}".replace("= ", " = ")

    rows = [
        [at, who.name, f"{who.rating} F" if who.rating else "", *map(cell, sides)]
        for at, who, sides, _ in event.lines()
    ]
    return [["Pl", "Nom", "Elo", *(f"R {n}" for n in event.numbers)], *rows]


def swiss_perfect(event):
    rows = [
        [at, *player, total, *(f"{s.opponent}:{s.pick(*('+ -' if s.forfeit else 'WDL'))}" for s in sides)]
        for at, player, sides, total in event.lines()
    ]
    return [["No", "Name", "Rtg", "Total", *event.numbers], [], *rows]


def _wall_chart_cells(sides):
    """Each round's pairing, and the points so far."""
    for side, total in zip(sides, accumulate(side.points for side in sides), strict=True):
        letter = _us_letter(side) if side.forfeit else "WB"[not side.white]
        yield f"{letter}{side.opponent}" if side.opponent else "bye", f"{total:g}"


def wall_chart(event):
    rows = [[at, *who, *map(" ".join, _wall_chart_cells(sides))] for at, who, sides, _ in event.lines()]
    return [["No", "Player", "Rating", *(f"{n}R" for n in event.numbers)], *rows]


def wall_chart_on_two_rows(event):
    rows = [["No", "Name", *(f"Rd {n}" for n in event.numbers)]]
    for at, who, sides, _ in event.lines():
        pairings, totals = zip(*_wall_chart_cells(sides), strict=True)
        rows += [[at, who.name, *pairings], ["", who.rating or "unr.", *totals]]
    return rows


def grid(event):
    size = len(event.players)
    cells = [["*" if row == column else "" for column in range(size)] for row in range(size)]
    for game in event.games:
        cells[game.white][game.black] += "0½1"[int(game.score * 2)]
        cells[game.black][game.white] += "1½0"[int(game.score * 2)]
    rows = [[at + 1, *player, *cells[at]] for at, player in enumerate(event.players)]
    return [["No.", "Name", "Rtg", *range(1, size + 1)], *rows]


def _result(game):
    return (
        ("- - +", "", "+ - -")[int(game.score * 2)]
        if game.forfeit
        else ("0-1", "1/2-1/2", "1-0")[int(game.score * 2)]
    )


def game_list(event):
    rows = [[g.round, *event.players[g.white], *event.players[g.black], _result(g)] for g in event.games]
    return [["Round", "White", "White rating", "Black", "Black rating", "Result"], *rows]


def pairing_list(event):
    rows = []
    for number in event.numbers:
        rows += [
            [f"Round {number} on 2026/03/{number:02}"],
            ["Bo.", "White", "Rtg", "Result", "Black", "Rtg"],
        ]
        games = enumerate((game for game in event.games if game.round == number), 1)
        rows += [[at, *event.players[g.white], _result(g), *event.players[g.black]] for at, g in games]
    return rows


def both_sides(event):
    rows = [
        [
            n,
            *who,
            event.players[s.opponent - 1].name,
            "WB"[not s.white],
            s.pick(*(("+/-", "", "-/+") if s.forfeit else "WDL")),
        ]
        for _, who, sides, _ in event.lines()
        for n, s in enumerate(sides, 1)
        if s.opponent
    ]
    return [["Round", "Player", "Rating", "Opponent", "Colour", "Result"], *rows]


def white_point(event):
    header, *rows = game_list(event)
    scores = (_result(game) if game.forfeit else game.score for game in event.games)
    return [
        ["White Point", *header[:-1]],
        *([score, *row[:-1]] for score, row in zip(scores, rows, strict=True)),
    ]


def ladder(event):
    def row(game):
        white, black = event.players[game.white], event.players[game.black]
        winner = (black.name.split(",")[0], "Draw", white.name)[int(game.score * 2)]
        return [game.round, *white, *black, "W", winner, "yes" if game.forfeit else ""]

    header = ["Round", "Challenger", "Rating", "Defender", "Rating", "Colour", "Winner", "Forfeit"]
    return [header, *map(row, event.games)]


def side_by_side(event):
    header = ["White", "Rtg", "Result", "Black", "Rtg"]
    rounds = [
        [[*event.players[g.white], _result(g), *event.players[g.black]] for g in event.games if g.round == n]
        for n in event.numbers
    ]
    captions = [cell for n in event.numbers for cell in (f"Round {n}", "", "", "", "")]
    boards = zip_longest(*rounds, fillvalue=[""] * len(header))
    return [captions, header * event.rounds, *([cell for game in games for cell in game] for games in boards)]


def headerless(event):
    names = [player.name for player in event.players]
    return [[f"2026-03-{g.round:02}", names[g.white], names[g.black], _result(g)] for g in event.games]


def trf(event):
    def cell(side):
        if not side.opponent:
            return f"  0000 - {side.pick(*'UHZ')}"
        return f"  {side.opponent:4} {'wb'[not side.white]} {side.pick(*('+ -' if side.forfeit else '1=0'))}"

    return "012 Lakeside Open\n" + "".join(
        f"001 {at:4} m    {who.name:33} {who.rating or '':>4} ENG {'':22} {total:4.1f} {at:4}"
        f"{''.join(map(cell, sides))}\n"
        for at, who, sides, total in event.lines()
    )


def pgn(event):
    text = ""
    for game in event.games:
        (white, white_elo), (black, black_elo) = event.players[game.white], event.players[game.black]
        result = _result(game._replace(forfeit=False))
        tags = {"Event": "Open", "Round": game.round, "White": white, "Black": black, "Result": result}
        tags |= {
            "WhiteElo": white_elo,
            "BlackElo": black_elo,
            "Termination": "unplayed" if game.forfeit else "normal",
        }
        text += "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n1. e4 {{a}} {result}\n\n"
    return text


def vega(event):
    def cell(side):
        if not side.opponent:
            return side.pick("+BYE", "=BYE", "--")
        return f"{side.pick(*'+=-')}{'F' if side.forfeit else 'WB'[not side.white]}{side.opponent}"

    header = f"Pos {'NAME':24} Rtg   T  Fed  Pts | {''.join(f'  {n:<4}' for n in event.numbers)}|  User\n"
    return f"Lakeside Open\n\n{header}{'-' * 80}\n" + "".join(
        f"{at:3} {who.name:24} {who.rating:4}     NSW {total:4.1f} | "
        f"{''.join(f'{cell(s):6}' for s in sides)}|   0.0\n"
        for at, who, sides, total in event.lines()
    )


def wintd(event):
    def cell(side):
        return f"{_us_letter(side)}{side.opponent}" if side.opponent else f"-{_us_letter(side)}-"

    return f"No. {'Name':28} Rate {''.join(f'{n:<5}' for n in event.numbers)}Score\n" + "".join(
        f"{at:2}. {f'{who.name} ({at})':.<28} {who.rating or 'nnnn':>4} "
        f"{''.join(f'{cell(side):5}' for side in sides)}{total:4.1f}\n"
        for at, who, sides, total in event.lines()
    )


def us_chess_web(event):
    text = f" Pair | Player Name              |Total|{'Round|' * event.rounds}\n{'-' * 60}\n"
    for at, who, sides, total in event.lines():
        games = "".join(f"{_us_letter(side)}{side.opponent or '':>4}|" for side in sides)
        colours = "".join(f"{'WB'[not s.white] if s.opponent and not s.forfeit else '':5}|" for s in sides)
        text += f"{at:5} | {who.name:25}|{total:<5.1f}|{games}\n"
        text += f"   WI | {1000 + at} / R: {who.rating or 'Unrated':7}->1500  |     |{colours}\n{'-' * 60}\n"
    return text


def wintd_from_a_pdf(event):
    return "\n".join(" ".join(line.split()) for line in wintd(event).splitlines()[1:])


def us_chess_rows(event):
    return "".join(
        f"{12340000 + at} {at:4} {who.name:17} VT {who.rating:4}* 1500* ".replace(" 0*", " 0 ")
        + "".join(f"{_us_letter(side)}{side.opponent:->4} " for side in sides)
        + f"{total:4.1f}\n"
        for at, who, sides, total in event.lines()
    )


def lined_up_list(event):
    return "".join("".join(f"{cell:<30}" for cell in row) + "\n" for row in game_list(event))


CROSSTABLES = (by_round, sorted_by_name, split_cells, named_parts, us_cells, french, swiss_perfect, grid)
CROSSTABLES += (wall_chart, wall_chart_on_two_rows)
LISTS = (game_list, pairing_list, both_sides, headerless, white_point, ladder, side_by_side)
TEXTS = (trf, pgn, vega, wintd, us_chess_web, wintd_from_a_pdf, us_chess_rows, lined_up_list)
