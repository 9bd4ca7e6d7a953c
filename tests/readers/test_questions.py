"""Every question of the readers is asked, each of its answers settles it, and gives the right games."""

import re
from datetime import date
from pathlib import Path
from random import Random

import numpy as np
import pytest

from batch.model.replies import Replies
from batch.readers.doubts import option_chosen, questions_in, read_as_answered, rewritten
from batch.readers.event_file import read_events
from batch.readers.options import Hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import load_rules
from tests.readers.documents import html_table
from tests.readers.layouts.test_trf import player
from tests.readers.reading import Read
from tests.readers.workbooks import xlsx

TYPED = {"date": "2026-05-20", "result": "draw"}
LIST = "White,Black,Result"
DATED = f"Date,{LIST}"
TWO = "Ames,Bose,1-0|Cole,Dunn,0-1"
SWISS = "No,Name,R1|1,Ames,2w1|2,Bose,1b0"
SIDED = "Round,Player,Opponent,Colour,Result"
CARD = "Bd,Ash,Result,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn"


def rows(text):
    return [line.split(",") for line in text.split("|")]


def page(*tables):
    return "".join(table if "<" in table else html_table(rows(table)) for table in tables)


def trf(*headers, ames="2 w 1", bose="1 b 0", points=1):
    return "|".join([*headers, player(1, "Ames", 1900, points, ames), player(2, "Bose", 1800, 0, bose)])


def games(read):
    """As in "A1B C0D": the players' initials, with the first one's score between them."""
    return " ".join(f"{white[0]}{'0=1'[int(score * 2)]}{black[0]}" for white, black, score in read.played)


def days(read):
    return " ".join(day[5:] or "?" for day in read.days)


def ratings(read):
    return " ".join(f"{rating:g}" for rating in read.ratings.values())


def scores(read):
    return " ".join(f"{white:g}-{black:g}" for white, black in read.tables.games.points.T[: len(read.played)])


#: The code, the file, what is looked at, and what each answer gives. A guess is marked with a star.
CASES = {
    "cells": (
        "not-mirrored",
        "No,Name,R1|1,Ames,2b1|2,Bose,1w0.5",
        games,
        {"loss": "B0A", "draw": "B=A", "result": "B=A", "leave-out": ""},
    ),
    "forfeit-or-game": (
        "not-mirrored",
        "No,Name,1,2|1,Ames,x,1|2,Bose,-,x",
        games,
        {"win": "A1B", "forfeit-win": "", "result": "A=B", "leave-out": ""},
    ),
    "not-named-back": (
        "not-mirrored",
        "No,Name,R1|1,Ames,2w1|2,Bose,-1",
        games,
        {"win": "A1B", "result": "A=B", "leave-out": ""},
    ),
    "double-round": (
        "not-mirrored",
        "No,Name,R1|1,Ames,W2 L2|2,Bose,L1 L1",
        games,
        {"loss": "A1B A0B", "win": "A1B A1B", "result": "A1B A=B", "leave-out": "A1B"},
    ),
    "two-rows": (
        "not-mirrored",
        f"{SIDED}|1,Ames,Bose,W,W|1,Bose,Ames,B,L|2,Ames,Bose,B,W|2,Bose,Ames,W,D",
        games,
        {"loss": "A1B B0A", "draw": "A1B B=A", "result": "A1B B=A", "leave-out": "A1B"},
    ),
    "winner": (
        "not-mirrored",
        f"{LIST},Winner|Ames,Bose,1-0,Bose",
        games,
        {"win": "A1B", "loss": "A0B", "result": "A=B", "leave-out": ""},
    ),
    "tag-and-moves": (
        "not-mirrored",
        '[White "Ames"]|[Black "Bose"]|[Result "1-0"]||1. e4 0-1',
        games,
        {"win": "A1B", "loss": "A0B", "result": "A=B", "leave-out": ""},
    ),
    "result": ("bad-result", f"{LIST}|Ames,Bose,1-O", games, {"result": "A=B", "leave-out": ""}),
    "cell": ("bad-result", "No,Name,R1|1,Ames,2w?|2,Bose,1b0", games, {"result": "A=B", "leave-out": ""}),
    "opponent": ("no-such-opponent", f"{SWISS}|3,Cole,9w1", games, {"leave-out": "A1B"}),
    "day": ("bad-date", f"{DATED}|soon,Ames,Bose,1-0", days, {"on": "05-20", "leave-out": ""}),
    "title-date": ("bad-date", f"Date: 31/02/2026|{SWISS}", days, {"*pass-over": "?", "on": "05-20"}),
    "trf-date": ("bad-date", trf("042 spring"), days, {"*pass-over": "?", "on": "05-20"}),
    "totals": (
        "points-differ",
        "No,Name,1,2,3,Pts|1,Ames,x,0,1,2|2,Bose,,x,1,1|3,Cole,,,x,0",
        games,
        {"*cells": "A0B A1C B1C", "win": "A1B A1C B1C"},
    ),
    "result-in-totals-only": (
        "points-differ",
        "No,Name,R1,Pts|1,Ames,2w,0|2,Bose,1b,1",
        games,
        {"*cells": "", "loss": "A0B"},
    ),
    "match-score": (
        "points-differ",
        f"{CARD}|,Total,½-1½,|Bd,Elm,Result,Fir|1,Eze,1-0,Fox",
        games,
        {"*boards": "A1B C=D E1F", "exchanged": "A0B C=D E1F", "leave-out": "E1F"},
    ),
    "side-by-side": (
        "points-differ",
        "Bd,Ash,Result,Birch,,Bd,Elm,Result,Fir|1,Ames,1-0,Bose,,1,Eze,1-0,Fox|,Total,1-0,,,,Total,0-1,",
        games,
        {"*boards": "A1B E1F", "exchanged": "A1B E0F", "leave-out": "A1B"},
    ),
    "arbiter": (
        "unequal-result",
        trf(ames="2 w =", points=0.5),
        scores,
        {"*as-scored": "0.5-0", "draw": "0.5-0.5", "leave-out": ""},
    ),
    "excel": (
        "excel-changed-date",
        f"{DATED}|2026-03-04,Ames,Bose,1|14/04/2026,Cole,Dunn,0",
        days,
        {"*exchanged": "04-03 04-14", "as-shown": "03-04 04-14"},
    ),
    "date-order": (
        "guessed-date-order",
        f"{DATED}|3/4/2026,Ames,Bose,1|2026-04-03,Cole,Dunn,0|5/4/2026,Ames,Cole,0",
        days,
        {"*dmy": "04-03 04-03 04-05", "mdy": "03-04 04-03 05-04"},
    ),
    "title-order": ("guessed-date-order", f"Date: 3/4/2026|{SWISS}", days, {"*dmy": "04-03", "mdy": "03-04"}),
    "rounds-order": (
        "guessed-date-order",
        "No,Name,1/4/2026,2/4/2026|1,Ames,W2,L2|2,Bose,L1,W1",
        days,
        {"*dmy": "04-01 04-02", "mdy": "01-04 02-04"},
    ),
    "trf-order": ("guessed-date-order", trf("042 10.09.13"), days, {"*ymd": "09-13", "dmy": "09-10"}),
    "blank-date": (
        "undated-games",
        f"{DATED}|2026-03-31,Ames,Bose,1|2026-03-31,Eze,Fox,1|,Cole,Dunn,0|2026-04-07,Ames,Cole,0",
        days,
        {
            "*as-read": "03-31 03-31 03-31 04-07",
            "below": "03-31 03-31 04-07 04-07",
            "on": "03-31 03-31 05-20 04-07",
        },
    ),
    "first-date": (
        "undated-games",
        f"{DATED}|,Ames,Bose,1|2026-03-31,Cole,Dunn,0|2026-04-07,Ames,Cole,0",
        days,
        {"*as-read": "04-07 03-31 04-07", "below": "03-31 03-31 04-07", "on": "05-20 03-31 04-07"},
    ),
    "dates-under-lines": (
        "undated-games",
        "17 February 2026|Ames - Bose 1-0|24 February 2026||Cole - Dunn 1-0|3 March 2026",
        days,
        {"*under": "02-24 03-03", "above": "02-17 02-24"},
    ),
    "dates-under-rows": (
        "undated-games",
        f"17 February 2026|{LIST}|Ames,Bose,1-0|24 February 2026||Cole,Dunn,1-0|3 March 2026",
        days,
        {"*under": "02-24 03-03", "above": "02-17 02-24"},
    ),
    "only-a-year": (
        "undated-games",
        '[Date "2026.03.10"]|[White "Ames"]|[Black "Bose"]|1-0|'
        '[Date "2019.??.??"]|[White "Cole"]|[Black "Dunn"]|1-0',
        days,
        {"*year-end": "03-10 12-31", "on": "03-10 05-20"},
    ),
    "evening-in-america": (
        "time-zone",
        f"{DATED}|2026-04-01T01:30:00.000Z,Ames,Bose,1|2026-04-01T10:00:00Z,Cole,Dunn,1",
        days,
        {"*utc": "04-01 04-01", "local": "03-31 04-01"},
    ),
    "morning-in-asia": (
        "time-zone",
        f"{DATED}|2026-03-31T23:00:00Z,Ames,Bose,1|2026-03-31T10:59:00Z,Cole,Dunn,1",
        days,
        {"*utc": "03-31 03-31", "local": "04-01 03-31"},
    ),
    "another-result": (
        "remark",
        f"{SIDED},Notes|1,Ames,Bose,B,W,drawn but given on appeal",
        games,
        {"*as-entered": "B0A", "win": "B1A", "draw": "B=A", "loss": "B0A", "leave-out": ""},
    ),
    "draw-flag": (
        "remark",
        "winnerName,loserName,isTie|Ames,Bose,false|Cole,Dunn,true",
        games,
        {"*draws": "A1B C=D", "won": "A1B C1D"},
    ),
    "unknown-flag": (
        "remark",
        "Winner,Loser,Oavgjort|Ames,Bose,|Cole,Dunn,x",
        games,
        {"*won": "A1B C1D", "draws": "A1B C=D"},
    ),
    "how-it-ended": (
        "remark",
        "Winner,Loser,How|Ames,Bose,mate|Cole,Dunn,threefold repetition",
        games,
        {"*draws": "A1B C=D", "won": "A1B C1D"},
    ),
    "half-against-nought": (
        "unequal-result",
        f"{LIST}|Ames,Bose,1/2-0",
        scores,
        {"*as-scored": "0.5-0", "draw": "0.5-0.5", "leave-out": ""},
    ),
    "abandoned": (
        "remark",
        '[White "Ames"]|[Black "Bose"]|[Termination "Abandoned"]||1. e4 1-0',
        games,
        {"*leave-out": "", "rate": "A1B"},
    ),
    "forfeit-after-moves": (
        "remark",
        '[White "Ames"]|[Black "Bose"]|[Termination "Forfeit"]||1. e4 e5 1-0',
        games,
        {"*leave-out": "", "rate": "A1B"},
    ),
    "signs": (
        "signs-as-results",
        f"{LIST}|Ames,Bose,+|Cole,Dunn,=",
        games,
        {"*played": "A1B C=D", "forfeits": "C=D"},
    ),
    "x": (
        "signs-as-results",
        "No,Name,1,2,3|1,Ames,*,1,0|2,Bose,0,*,x|3,Cole,1,x,*",
        games,
        {"*draws": "A1B A0C B=C", "unplayed": "A1B A0C"},
    ),
    "as-black": ("result-side", f"{SIDED}|1,Ames,Bose,B,1-0", games, {"*white": "B1A", "player": "B0A"}),
    "return-game": (
        "result-side",
        f'{LIST}|Ames,Bose,"1-0, 1-0"',
        games,
        {"*first": "A1B A1B", "white": "A1B A0B"},
    ),
    "teams": ("result-side", f"Birch v Ash|{CARD}", games, {"*columns": "A1B C=D", "caption": "A0B C=D"}),
    "both-sides": (
        "maybe-both-sides",
        "Player 1,Player 2,Result|Ames,Bose,1|Bose,Ames,0",
        games,
        {"*played": "A1B B0A", "copy": "A1B"},
    ),
    "misspelt-side": (
        "maybe-both-sides",
        f"{SIDED}|1,Ames,Bose,W,W|1,Bose,Ames,B,L|2,Ames,Cole,W,W|2,Kole,Ames,B,L",
        games,
        {"*copy": "A1B A1C", "played": "A1B A1C A1K"},
    ),
    "remark": (
        "remark",
        f"{LIST},Notes|Ames,Bose,1-0,|Cole,Dunn,0-1,void",
        games,
        {"*leave-out": "A1B", "rate": "A1B C0D"},
    ),
    "remark-on-the-second-telling": (
        "remark",
        f"{SIDED},Notes|1,Ames,Bose,W,W,|1,Bose,Ames,B,L,void|2,Ames,Cole,W,W,|2,Cole,Ames,B,L,",
        games,
        {"*leave-out": "A1C", "rate": "A1B A1C"},
    ),
    "passing-mention": (
        "remark",
        f"{LIST},Notes|Ames,Bose,1-0,he played his default opening",
        games,
        {"*rate": "A1B", "leave-out": ""},
    ),
    "forfeit-elsewhere": (
        "remark",
        page(
            "No,Name,R1|1,Ames,2w1|2,Bose,1b0|3,Cole,4w1|4,Dunn,3b0|5,Eze,6w1|6,Fox,5b0",
            f"Round,{LIST}|1,Ames,Bose,1-0|1,Cole,Dunn,+/-|1,Eze,Fox,1-0",
        ),
        games,
        {"*forfeit": "A1B E1F", "played": "A1B C1D E1F"},
    ),
    "caption": (
        "set-aside",
        f"{LIST}|Ames,Bose,1-0|Friendlies|Cole,Dunn,0-1|League|Eze,Fox,1-0",
        games,
        {"*leave-out": "A1B E1F", "rate": "A1B C0D E1F"},
    ),
    "footnote": ("set-aside", f"{SWISS}||Some games are not rated", games, {"*rate": "A1B", "leave-out": ""}),
    "title": ("set-aside", f"Chess960 night|{SWISS}", games, {"*rate": "A1B", "leave-out": ""}),
    "event": (
        "set-aside",
        f"{LIST},Event|Ames,Bose,1-0,League|Cole,Dunn,0-1,Friendly",
        games,
        {"*leave-out": "A1B", "rate": "A1B C0D"},
    ),
    "sheet": (
        "set-aside",
        xlsx({"Open": rows(SWISS), "Not rated": rows(f"{LIST}|Cole,Dunn,0-1")}),
        games,
        {"*leave-out": "A1B", "rate": "A1B C0D"},
    ),
    "struck-out": (
        "set-aside",
        page(f"{LIST}|{TWO}").replace("Cole", "<s>Cole</s>"),
        games,
        {"*leave-out": "A1B", "rate": "A1B C0D"},
    ),
    "row": (
        "repeated-row",
        f"Round,{LIST}|1,Ames,Bose,1-0|1,Cole,Dunn,0-1|1,Ames,Bose,1-0",
        games,
        {"*played": "A1B C0D A1B", "copy": "A1B C0D"},
    ),
    "block": (
        "repeated-row",
        f"{LIST}|{TWO}|{TWO}",
        games,
        {"*copy": "A1B C0D", "played": "A1B C0D A1B C0D"},
    ),
    "tables": (
        "repeated-row",
        page("No,Name,1,2,3|1,Ames,x,1,1|2,Bose,0,x,|3,Cole,0,,x", f"{LIST}|Ames,Bose,1-0|Cole,Ames,0-1"),
        games,
        {"*copy": "A1B A1C", "played": "A1B A1C A1B C0A"},
    ),
    "line": (
        "unread-games",
        "Jo Ames - Al Bose 1-0|Cy Cole - Di Dunn",
        games,
        {"*pass-over": "J1A", "win": "J1A C1D", "draw": "J1A C=D", "loss": "J1A C0D"},
    ),
    "one-cell": ("unread-games", f"{LIST}|{TWO}|Eze Fox 1-0", games, {"*pass-over": "A1B C0D", "wait": ""}),
    "above-the-header": (
        "unread-games",
        f"1,Eze,1-0,Fox||{CARD}",
        games,
        {"*pass-over": "A1B C=D", "wait": ""},
    ),
    "second-results": (
        "unread-games",
        f"{LIST},Blitz|Ames,Bose,1-0,½-½",
        games,
        {"*pass-over": "A1B", "column-d": "A1B A=B"},
    ),
    "no-winner": (
        "unread-games",
        "White,Black,Winner|Ames,Bose,Ames|Cole,Dunn,",
        games,
        {"*unplayed": "A1B", "draws": "A1B C=D"},
    ),
    "play-off": (
        "unread-games",
        "No,Name,R1,Playoff|1,Ames,W2,D2|2,Bose,L1,D1",
        games,
        {"*pass-over": "A1B", "rate": "A1B A=B"},
    ),
    "list-below": (
        "unread-games",
        f"{SWISS}||{LIST}|Cole,Dunn,0-1",
        games,
        {"*pass-over": "A1B", "both": "A1B C0D", "list": "C0D"},
    ),
    "lines-beside": (
        "unread-games",
        page(SWISS, "<p>Ames - Bose 1-0</p><p>Cole - Dunn 0-1</p>"),
        games,
        {"*pass-over": "A1B", "rate": "A1B C0D"},
    ),
    "other-sheet": (
        "unread-games",
        xlsx(
            {"A": rows(f"{LIST}|Ames,Bose,1-0"), "B": rows("White,Black,Board,How|Cole,Dunn,7,0|Eze,Fox,8,1")}
        ),
        games,
        {"*pass-over": "A1B", "columns-a-b-d": "A1B C0D E1F"},
    ),
    "ratings": (
        "unused-column",
        "White,Zahl,Black,Zahl,Result|Ames,1900,Bose,1800,1-0",
        ratings,
        {"*column-b-d": "1900 1800", "none": ""},
    ),
    "years": (
        "unused-column",
        "No,Name,Zahl,R1|1,Ames,1990,W2|2,Bose,2011,L1",
        ratings,
        {"*none": "", "column-c": "1990 2011"},
    ),
    "missing-rounds": (
        "points-differ",
        "No,Name,Pts,R1|1,Ames,4,2w1|2,Bose,3,1b0",
        games,
        {"*cells": "A1B", "wait": ""},
    ),
    "a-cell-for-each-colour": (
        "result-side",
        "White / Black,Ames,Bose,Cole|Ames,x,1,|Bose,1,x,0.5|Cole,,0,x",
        games,
        {"rows": "A1B A0B B=C B1C", "columns": "A0B A1B B=C B0C"},
    ),
    "a-word-for-a-bye": (
        "odd-name",
        f"{LIST}|{TWO}|Cole,Ames,1-0|Eze,Pauzuje teraz,1|Fox,Pauzuje teraz,1",
        games,
        {"*byes": "A1B C0D C1A", "players": "A1B C0D C1A E1P F1P"},
    ),
    "a-team-on-a-board": (
        "odd-name",
        f"{CARD}|3,Eze,1-0,Birch",
        games,
        {"*defaults": "A1B C=D", "players": "A1B C=D E1B"},
    ),
    **{
        f"low-numbers-in-{kind}": ("unused-column", text, ratings, {"*none": "", "ratings": "101 102"})
        for kind, text in {
            "a-list": f"{LIST}|Ames (101),Bose (102),1-0",
            "a-list-before-the-names": f"{LIST}|101 Ames,102 Bose,1-0",
            "a-crosstable": "No,Name,R1|1,Ames (101),W2|2,Bose (102),L1",
            "a-match": "Bd,Ash,Result,Birch|1,Ames (101),1-0,Bose (102)",
        }.items()
    },
    "two-ratings": (
        "ambiguous-column",
        xlsx(
            {
                "Open": rows("No,Name,RtgI,RtgN,R1|1,Ames,1910,1900,W2|2,Bose,1790,1800,L1"),
                "Minor": rows("No,Name,Rtg,RtgN,R1|1,Cole,1500,1510,W2|2,Dunn,1400,1410,L1"),
            }
        ),
        ratings,
        {"column-c": "1910 1790 1500 1400", "column-d": "1900 1800 1500 1400"},
    ),
    "two-whites": (
        "ambiguous-column",
        f"{LIST},White|Ames,Bose,1-0,Cole",
        games,
        {"column-a": "A1B", "column-d": "C1B"},
    ),
    "no-header": ("columns", "Ames,Lions,1|Bose,Tigers,0", games, {"*games": "A1L B0T", "no-games": ""}),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.replace("|", "\n").encode()


def asked_in(content, file="event"):
    return questions_in(read_events(as_bytes(content), file, Hints()))


def answered(content, replies):
    def read(hints):
        return read_events(as_bytes(content), "event", hints)

    return Read(rewritten(read_as_answered(read(Hints()), Hints(), replies, read), replies))


def check_form(asked, code, expected):
    keys = [f"*{answer.key}" if answer.key == asked.guess else answer.key for answer in asked.answers]
    assert (asked.code, keys, asked.is_open) == (code, list(expected), True)
    assert len(keys) > 1 if asked.level == "question" else asked.remedy
    assert asked.facts and "--" not in str(asked)
    for answer in asked.answers:
        assert re.fullmatch("[a-z0-9-]+", answer.key) and re.fullmatch(r'[A-Z].*[\w")]', answer.label)


@pytest.mark.parametrize("case", CASES)
def test_it_is_asked_and_each_answer_gives_its_games(case):
    code, content, view, expected = CASES[case]
    (asked,) = asked_in(content)
    check_form(asked, code, expected)
    for answer, outcome in zip(asked.answers, expected.values(), strict=True):
        replies = Replies({asked.id: f"{answer.key}:{TYPED[answer.needs]}" if answer.needs else answer.key})
        read = answered(content, replies)
        assert view(read) == outcome, answer.key
        assert [finding for finding in replies.concluded(read.findings) if finding.is_open] == []
    if asked.guess:
        assert view(answered(content, Replies(guesses=True))) == expected[f"*{asked.guess}"]


@pytest.mark.parametrize("case", CASES)
def test_the_id_stays_when_the_file_is_moved_or_its_rows_are(case):
    content = CASES[case][1]
    moved = content if isinstance(content, bytes) else f"||{content}"
    assert asked_in(content)[0].id == asked_in(moved, "old/copy")[0].id


@pytest.mark.parametrize("case", [case for case in CASES if isinstance(CASES[case][1], str)])
def test_the_id_is_not_that_of_other_players_games(case):
    content = CASES[case][1]
    other = content.replace("Ames", "Abel").replace("Cole", "Coke").replace("Eze", "Ely")
    assert asked_in(content)[0].id != asked_in(other)[0].id


@pytest.mark.parametrize(
    ("content", "more"),
    [
        (f"{DATED}|3/4/2026,Ames,Bose,1", "5/4/2026,Cole,Dunn,0"),
        (f"{DATED},Notes|2026-04-03,Ames,Bose,1,void", "2026-04-10,Cole,Dunn,0,void"),
        (f"{DATED}|2026-04-03,Ames,Bose,1|2026-04-03,Ames,Bose,1", "2026-04-10,Cole,Dunn,0"),
    ],
)
def test_the_id_stays_when_the_file_grows(content, more):
    assert [asked.id for asked in asked_in(f"{content}|{more}")] == [asked_in(content)[0].id]


def test_an_answer_about_a_copy_does_not_catch_a_later_repeat():
    content = f"{DATED}|2026-04-03,Ames,Bose,1|2026-04-03,Ames,Bose,1"
    assert (
        asked_in(content)[0].id != asked_in(f"{content}|2026-04-10,Cole,Dunn,0|2026-04-10,Cole,Dunn,0")[0].id
    )


def test_two_like_faults_have_an_answer_each():
    first, second = asked_in(f"{LIST}|Ames,Bose,1-O|Ames,Bose,1-O")
    replies = Replies({first.id: "result:1-0", second.id: "result:0-1"})
    assert games(answered(f"{LIST}|Ames,Bose,1-O|Ames,Bose,1-O", replies)) == "A1B A0B"


def test_a_game_that_is_left_out_is_not_brought_back_by_another_answer():
    content = "Chess960 night|No,Name,R1,Pts|1,Ames,2w1,0|2,Bose,1b0,1"
    replies = {asked.id: "leave-out" if asked.code == "set-aside" else "loss" for asked in asked_in(content)}
    assert (len(replies), games(answered(content, Replies(replies)))) == (2, "")


@pytest.mark.parametrize(
    "content",
    [
        "No,Name,R1,R2,Pts|1,Ames,2w1,,2|2,Bose,1b0,,0.5",
        "No,Name,R1,R2,Pts|1,Ames,2w1,-1,1|2,Bose,1b0,-1,0.5",
        "No,Name,1,2,3,Pts|1,Ames,*,1,0,1|2,Bose,0,*,x,0.5|3,Cole,1,x,*,1.5",
        f"{SWISS}||{LIST}|Bose,Ames,0-1",
        f"{LIST},Again|Ames,Bose,1-0,1-0",
        f"{LIST},White|Ames,Bose,1-0,Ames",
        f"{SIDED}|1,Ames,Bose,W,W|1,Bose,Ames,B,L|2,Ames,Cole,W,W|2,Bose,Dunn,B,L",
        f"Game,{DATED}|1,2026-04-03,Ames,Bose,1|2,2026-04-03,Ames,Bose,1",
        f"{LIST}|{TWO}|Ames,Bose,1-0",
        f"{LIST}|Round 1|{TWO}|Round 2|{TWO}",
        f'{DATED}|2026-04-03,Ames,Bose,"½-½, ½-½"',
        LIST + "|Ames,Bose,1-0|Bose,Ames,0-1" * 6,
        "|".join(
            f'[Date "2026.04.03"]|[White "Ames"]|[Black "Bose"]||1. {move} 1-0' for move in ("e4", "d4")
        ),
        xlsx({"Open": rows(SWISS), "Table": rows("Name,Points|Cole,½|Dunn,½"), "Notes": [["Tea at 4"]]}),
    ],
    ids=lambda content: content if isinstance(content, str) else "workbook",
)
def test_what_changes_no_rating_stops_nothing(content):
    read = Read(as_bytes(content))
    assert read.played and read.doubts == []


@pytest.mark.parametrize(("decided", "is_asked"), [(5, True), (6, False)])
def test_many_signs_cannot_all_be_forfeits(decided, is_asked):
    wins = "".join(f"|Ames,Player {letter},+" for letter in "ABCDEF"[:decided])
    assert bool(asked_in(f"{LIST}|Bose,Cole,={wins}")) == is_asked


@pytest.mark.parametrize(
    ("remark", "guess"), [("won by default today", "leave-out"), ("it was won by default", "rate")]
)
def test_a_short_remark_is_likelier_to_be_a_mark(remark, guess):
    assert asked_in(f"{LIST},Notes|Ames,Bose,1-0,{remark}")[0].guess == guess


def test_a_long_ladder_with_no_dates_repeats_rows_by_chance_but_no_long_block():
    rng = Random(1)
    ladder = [",".join([*rng.sample("ABCDEFGH", 2), rng.choice("10=")]) for _ in range(1000)]
    assert asked_in("|".join([LIST, *ladder])) == []
    pasted = "|".join([LIST, *ladder, *ladder[500:510]])
    assert games(answered(pasted, Replies())) == games(Read(LIST, *ladder))


FIDE = "<playerslist><player><fideid>1</fideid><name>Ames</name><rating>1980</rating></player></playerslist>"
#: As `CASES`, with the file's name, and the column of the list that is looked at.
LISTS = {
    "column": (
        "ambiguous-column",
        "a.csv",
        "Name,DWZ,Elo|Ames,1980,2050",
        "rating",
        {"column-b": 1980, "column-c": 2050},
    ),
    "sheet": (
        "ambiguous-sheet",
        "a.xlsx",
        xlsx({"Slow": rows("Name,Elo|Ames,1980"), "Fast": rows("Name,Elo|Ames,1700")}),
        "rating",
        {"sheet-1": 1980, "sheet-2": 1700},
    ),
    "header": ("unused-column", "a.csv", "Name,Zahl|Ames,1980", "rating", {"*none": 0, "column-b": 1980}),
    "comma": ("unused-column", "a.csv", "Name,Elo|Ames,1,980", "rating", {"*apart": 1, "split": 1980}),
    "speed": ("time-control", "blitz.xml", FIDE, "rating", {"*use": 1980, "names-only": 0}),
    "birthday": (
        "guessed-date-order",
        "a.csv",
        "Name,Elo,Birthday|Ames,1980,3/4/2010",
        "birth_day",
        {"*dmy": date(2010, 4, 3).toordinal(), "mdy": date(2010, 3, 4).toordinal()},
    ),
}


@pytest.mark.parametrize("case", LISTS)
def test_a_question_about_the_rating_list(tmp_path, case):
    code, file, content, column, expected = LISTS[case]
    (tmp_path / file).write_bytes(as_bytes(content))

    def read(hints):
        return read_rating_list(tmp_path / file, file, load_rules("uscf"), hints)

    hints = Hints(for_both=True)
    (asked,) = (finding for finding in read(hints).findings if finding.is_open)
    check_form(asked, code, expected)
    for answer, value in zip(asked.answers, expected.values(), strict=True):
        replies = Replies({asked.id: answer.key})
        option = option_chosen([asked], replies, [])
        listed = read(hints.with_option(option) if option else hints)
        assert np.nan_to_num(getattr(listed.players, column)).tolist() == [value]
        assert [finding for finding in replies.concluded(listed.findings) if finding.is_open] == []


def test_every_question_that_the_readers_can_ask_has_a_case():
    source = "".join(
        path.read_text("utf-8") for path in (Path(__file__).parents[2] / "batch/readers").rglob("*.py")
    )
    codes = re.findall(r'(?:\bquestion|with_guess|whether_to_rate|whether_copies)\(\s*"([a-z-]+)"', source)
    assert len(codes) > 20
    # The tests of the search and of pointing answer these two.
    assert set(codes) - {"signs", "no-games"} <= {case[0] for case in (*CASES.values(), *LISTS.values())}
