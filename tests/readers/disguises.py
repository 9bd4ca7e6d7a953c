"""A tournament as a crosstable in a notation and a language that are made up on the spot."""

from collections import Counter
from typing import NamedTuple

from tests.readers import tournaments

LETTERS = ["ABCEGHIJKMNOPQRSTUVYZ", "абвгджзиклмнпрст", "αβγδεζηθκλμ", "★☆▲▼◆✔✘≈~^%&!", "胜负和先后"]
WORDS = "zaga fenu olti brek sumo tavi quon hesk irma lupo".split()


class Notation(NamedTuple):
    #: By the points that they stand for.
    results: dict[float, str]
    white: str
    black: str
    bye: str


def notation(random):
    alphabet = random.choice([*LETTERS, WORDS])
    loss, draw, win, white, black = random.sample(list(alphabet), 5)
    if random.random() < 0.25:
        loss, draw, win = random.choice([("0", "½", "1"), ("0", "0.5", "1"), ("-", "=", "+")])
    return Notation({0: loss, 0.5: draw, 1: win}, white, black, random.choice(["vapaa", "···", "volno"]))


def swiss(random):
    """With no forfeits, whose signs nothing could tell from those of games."""
    event = tournaments.swiss(random, random.randint(9, 16), random.randint(4, 7))
    event.games = [game._replace(forfeit=False) for game in event.games]
    return event


def by_round(random, event, signs, totals=True):
    """The header and the rows. A round's parts may share a cell, or each have a column."""
    size = random.choice([2, 3, 3])
    parts = random.sample(["opponent", "result", "colour"][:size], size)
    is_split = random.random() < 0.25
    has_words = len(signs.white) > 1 or signs.results[0] == "0"
    separator = random.choice([" ", ":"] if has_words else ["", " ", "/"])

    def cells(side):
        if not side.opponent:
            texts = [signs.bye if side.points else "", "", ""][: len(parts)]
        else:
            colour = signs.white if side.white else signs.black
            told = {"opponent": str(side.opponent), "result": signs.results[side.points], "colour": colour}
            texts = [told[part] for part in parts]
        return texts if is_split else [separator.join(filter(None, texts))]

    rows = [
        [number, player.name, random.choice(["Elm", "Oak"])]
        + [cell for side in sides for cell in cells(side)]
        + ([total, random.randint(10, 40) / 2] if totals else [])
        for number, player, sides, total in event.lines()
    ]
    if totals and random.random() < 0.5:
        rows.sort(key=lambda row: -row[-2])
    return [
        f"{random.choice(WORDS)} {letter}" for letter in "αβγδεζηθκλμνξοπρστυφχψωϊϋόύ"[: len(rows[0])]
    ], rows


def grid(random, event, signs, totals=True):
    size = len(event.players)
    diagonal = random.choice(["", "#", "\\"])
    cells = [[diagonal] * size for _ in range(size)]
    points = [0] * size
    for game in event.games:
        for own, other, score in (
            (game.white, game.black, game.score),
            (game.black, game.white, 1 - game.score),
        ):
            cells[own][other] = signs.results[score]
            points[own] += score
    rows = [[player.name, *cells[at], *points[at : at + totals]] for at, player in enumerate(event.players)]
    if random.random() < 0.5:
        rows = [[number, *row] for number, row in enumerate(rows, 1)]
    return [random.choice(["", "ilka", "vorn"]) for _ in rows[0]], rows


def among_notes(random, header, rows):
    """Far from the corner, perhaps with no header, beside prizes and over a legend."""
    table = [header, *rows] if random.random() < 0.6 else list(rows)
    if random.random() < 0.5:
        table[:2] = [[*table[0], "", "Gold", 50], [*table[1], "", "Silver", 20]]
    margin = [""] * random.choice([0, 1, 7])
    above = [["Harbour Cup"], ["Entries", 12], *[[]] * random.choice([0, 1, 250])]
    return [*above, *([*margin, *row] for row in table), [], [*margin, 1, "Entry fees", 120]]


def games_of(event):
    """Each played game, told from the side of the name that sorts first."""
    names = [player.name for player in event.players]
    return unordered((names[g.white], names[g.black], g.score) for g in event.games if not g.forfeit)


def unordered(games):
    return Counter(min((one, other, score), (other, one, 1 - score)) for one, other, score in games)
