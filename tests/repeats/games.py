"""Rows of games for the tests of repeats, and the findings that they draw."""

from itertools import combinations

import batch

HEADER = "white,black,result"
NAMES = ["Ames", "Bose", "Cruz", "Dunn", "Eze", "Ferro", "Grün"]
ALL_PLAY_ALL = [f"{a},{b},{('1-0', '0-1', '½')[len(a + b) % 3]}" for a, b in combinations(NAMES, 2)]


def found(*arguments, **options):
    findings = batch.check(*arguments, **options).query("level != 'note' and code != 'nobody-rated'")
    return list(findings.level + " " + findings.code)


def draws(count):
    """Games between different pairs, as ten players would play them."""
    pairs = list(combinations([*NAMES, "Hale", "Ives", "Kerr"], 2))
    return [f"{white},{black},½" for white, black in pairs[:count]]


def corrected(rows, count):
    """The draws with the first few made wins."""
    return [row.replace("½", "1-0") for row in rows[:count]] + rows[count:]
