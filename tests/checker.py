"""Invented events as TRF files, and what FIDE's checker (gacrux, by Otto Milvang) makes of a TRF."""

import random
from itertools import combinations

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from batch.readers.layouts.crosstable.grid import berger_round

USUAL = dict.fromkeys("1+UF", 1) | dict.fromkeys("=H", 0.5) | dict.fromkeys("0-Z", 0)
FOOTBALL = {sign: {1: 3, 0.5: 1, 0: 0}[points] for sign, points in USUAL.items()}
FOOTBALL_LINE = "162  W 3.0    D 1.0    L 0.0    A 0.0    P 3.0"
SURNAMES = "Ames Bose Cole Dunn Eze Fox Gray Hart Ibsen Jury Kerr Lund Moss Nagy Orr Pike".split()
_RESULTS = ["10", "01", "=="] * 4 + ["+-", "-+", "--"]


def trf_text(cards, *header, worth=USUAL):
    """Each card is a player's cells, such as ["2 w 1", "0000 - H"]."""
    lines = ["012 Invented Open", *header]
    for number, cells in enumerate(cards, 1):
        points = sum(worth[cell[-1]] for cell in cells)
        name = f"{SURNAMES[number - 1]}, Jo"
        about = f"001 {number:4} w    {name:33} {2000 - 20 * number} ENG {400000 + number:11} 1980/01/31"
        lines.append(f"{about} {points:4.1f}     " + "".join(f"{cell:>10}" for cell in cells))
    return "\n".join(lines) + "\n"


def _play(cards, white, black, number, rng):
    for_white, for_black = rng.choice(_RESULTS)
    cards[white][number] = f"{black + 1} w {for_white}"
    cards[black][number] = f"{white + 1} b {for_black}"


def swiss(seed):
    """Paired at random, so that some meet twice, with every kind of unplayed round."""
    rng = random.Random(seed)
    size, rounds = rng.randint(9, 16), rng.randint(3, 7)
    cards = [["0000 - Z"] * rounds for _ in range(size)]
    stays = [rounds if player < 4 else rng.choice([rounds] * 4 + [rounds - 2]) for player in range(size)]
    for number in range(rounds):
        waiting = []
        for player in rng.sample(range(size), size):
            if number < stays[player] and player >= 4 and rng.random() < 0.15:
                cards[player][number] = f"0000 - {rng.choice('HHZF')}"
            elif number < stays[player]:
                waiting.append(player)
        if len(waiting) % 2:
            cards[waiting.pop()][number] = "0000 - U"
        for white, black in zip(waiting[::2], waiting[1::2], strict=True):
            _play(cards, white, black, number, rng)
    return cards


def round_robin(seed):
    rng = random.Random(seed)
    size, cycles = rng.randint(4, 9), rng.choice([1, 1, 2])
    rounds = size - 1 + size % 2
    cards = [["0000 - Z"] * rounds * cycles for _ in range(size)]
    for cycle in range(cycles):
        for white, black in combinations(range(size), 2):
            _play(cards, white, black, cycle * rounds + berger_round(white, black, size) - 1, rng)
    return cards


def checked(text, codes, is_round_robin=False):
    """By start number, the checker's place, points and figures. It must read the file with no complaint."""
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    event = reader.get_tournament(1)
    options = {"tiebreak": ["PTS", *codes], "pre_determined": is_round_robin, "swiss": not is_round_robin}
    options["check"] = False
    result = tiebreak(event, -1, options).compute_tiebreaks(event, options)
    return {row["cid"]: [row["rank"], *map(float, row["tiebreakScore"])] for row in result["competitors"]}
