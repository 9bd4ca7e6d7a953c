"""Rows of games for the tests of repeats, and the findings that they draw."""

from itertools import combinations

import batch

HEADER = "white,black,result"
NAMES = ["Ames", "Bose", "Cruz", "Dunn", "Eze", "Ferro", "Grün"]
ALL_PLAY_ALL = [f"{a},{b},{('1-0', '0-1', '½')[len(a + b) % 3]}" for a, b in combinations(NAMES, 2)]


def found(*arguments, **options):
    findings = batch.check(*arguments, **options).query("level != 'note' and code != 'nobody-rated'")
    return list(findings.level + " " + findings.code)


def games_by_answer(*arguments, **options):
    """How many games are rated under each answer to the one question, or under None if there is none."""

    def rated(answers):
        return batch.rate(*arguments, answers=answers, **options).changes["games"].sum() // 2

    try:
        return {None: rated({})}
    except batch.InputError as refused:
        (asked,) = (finding for finding in refused.findings if finding.is_open)
    return {answer.key: rated({asked.id: answer.key}) for answer in asked.answers}


def favourites_win(players):
    return [f"{white},{black},1-0" for white, black in combinations(NAMES[:players], 2)]


def draws(count):
    """Games between different pairs, as ten players would play them."""
    pairs = list(combinations([*NAMES, "Hale", "Ives", "Kerr"], 2))
    return [f"{white},{black},½" for white, black in pairs[:count]]


def corrected(rows, count):
    """The draws with the first few made wins."""
    return [row.replace("½", "1-0") for row in rows[:count]] + rows[count:]
