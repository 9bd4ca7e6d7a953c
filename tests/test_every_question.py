"""Every question has answers, and each answer settles it. The readers' cases are beside their tests."""

import ast
import json
from functools import partial
from pathlib import Path

import pytest

import batch
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, JANUARY, OPENING

TYPED = {"date": "2026-03-14", "result": "draw", "player": CRUZ, "rating": "1650"}
GAMES = "date,white,black,result"
LIST = "|".join(
    ["id,name,rating", *(f"{101 + at},{name},{OPENING[name]}" for at, name in enumerate(OPENING))]
)
EVENING = f"{GAMES}|2026-03-07,{AMES},{BOSE},1-0|2026-03-07,{CRUZ},{DAHL},0-1|2026-03-07,{EGAN},{FOSS},1-0"
UNDATED = f"white,black,result|{AMES},{BOSE},1-0"
TABLE = f"No,Name,Rtg,R1|1,{AMES},2000,2w1|2,{DAHL},1600,1b0"
FIDES = (
    f"<playerslist><player><fideid>1</fideid><name>{BOSE}</name><rating>1900</rating></player></playerslist>"
)
TWO_ROUNDS = f"No,Name,R1,R2|1,{AMES},2w1,3w0|2,{DAHL},1b0,-1"


def against_bose(name, columns="", cells=""):
    return f"{GAMES}{columns}|2026-03-07,{name},{BOSE},1-0{cells}"


def born(year):
    return f"name,rating,games,birth_year|{AMES},2000,50,{year}|{BOSE},1900,50,1970"


def last_played(day):
    return "|".join(["name,rating,last_played", *(f"{name},{OPENING[name]},{day}" for name in OPENING)])


#: By code, and then any other word: the events, and the list and options where they are not the usual ones.
RUNS = {
    "close-name": ([against_bose("Anne Ames")], {}),
    "close-name of-two": ([against_bose("A. Ames")], {"ratings": f"{LIST}|107,Abe Ames,1400"}),
    "namesake by-id": ([against_bose(AMES, ",white id", ",109")], {}),
    "namesake by-club": (
        [against_bose("Sam Lee", ",white club", ",Ash") + f"|2026-03-14,Sam Lee,{CRUZ},1-0,Elm"],
        {},
    ),
    "namesake by-row": (
        [f"No,Name,R1,R2|1,Sam Lee,3w0,|2,Sam Lee,,3w1|3,{BOSE},1b1,2b0"],
        {"date": "2026-03-07"},
    ),
    "namesake by-rating": (
        [
            against_bose("Sam Lee", ",white rating", ",1900"),
            f"{GAMES},white rating|2026-03-07,Sam Lee,{FOSS},1-0,1200",
        ],
        {},
    ),
    "namesake by-birth": (
        [f"No,Name,Born,R1|1,{AMES},2014,2w1|2,{BOSE},1970,1b0"],
        {"ratings": born(1960), "date": "2026-03-07"},
    ),
    "repeated-row": ([against_bose(AMES) + f"|2026-03-07,Ames Ann,{BOSE},1-0"], {}),
    "ambiguous-name": ([against_bose(AMES)], {"ratings": f"{LIST}|107,{AMES},1400"}),
    "ambiguous-name by-row": (
        [f"No,Name,R1,R2|1,{AMES},3w0,|2,{AMES},,3w1|3,{BOSE},1b1,2b0"],
        {"date": "2026-03-07"},
    ),
    "id-of-another": ([against_bose(AMES, ",white id", ",103")], {}),
    "odd-name": ([against_bose("Visitor")], {}),
    "ratings-apart": ([against_bose(AMES, ",white rating", ",1200")], {}),
    "two-in-a-round": ([against_bose(AMES, ",round", ",1") + f"|2026-03-07,{AMES},{CRUZ},1-0,1"], {}),
    "same-games corrected": ([EVENING, EVENING.replace("0-1", "1-0")], {}),
    "same-games in-part": ([EVENING, against_bose(AMES) + f"|2026-03-07,{CRUZ},{FOSS},1-0"], {}),
    "already-rated": ([EVENING], {"ratings": last_played("2026-03-28")}),
    "skipped-period": ([EVENING], {"ratings": last_played("2026-02-07"), "period": "2026-04"}),
    "odd-month": (
        ["|".join([GAMES, *(f"2026-{day},{AMES},{BOSE},1-0" for day in ("03-03", "05-10", "03-17"))])],
        {"period": "2026-03"},
    ),
    "odd-year": ([EVENING.replace("2026", "2025", 1)], {"every": "month"}),
    "undated": ([UNDATED], {"period": "2026-03"}),
    "no-ages": ([UNDATED], {"ratings": born(2012), "rules": "fide"}),
    "odd-birth": ([against_bose(AMES)], {"ratings": born(2025), "rules": "fide"}),
    "time-control": ([against_bose(AMES, ",time control", ",5+3")], {"rules": "fide"}),
    "not-on-fide-list": (
        [against_bose("Pia Lark", ",white rating", ",1850")],
        {"ratings": FIDES, "rules": "fide"},
    ),
    "earlier-list": ([f"Date: 2026-02-27 to 2026-03-01|{TABLE}"], {"rules": "fide"}),
    "unread-games": ([f"{AMES} - {BOSE} 1-0|{CRUZ} - {DAHL}"], {"date": "2026-03-07"}),
    "prize-band": ([TABLE], {"bands": [1650], "date": "2026-03-07"}),
    "prize-date": ([TABLE], {"categories": ["U18"]}),
    "bye-kind": ([f"{TWO_ROUNDS}|3,{CRUZ},bye,1b1"], {"bands": [1000], "date": "2026-03-07"}),
}


def rules_changed(club):
    club("publish", "2026-01")
    club.setting("k", 40)


def no_decisions(club):
    log = club.folder / "decisions.csv"
    empty = log.read_bytes()
    club("correct", "2026-01-10.csv", AMES, BOSE, "draw")
    club("publish", "2026-01")
    log.write_bytes(empty)


def opening_list_changed(club):
    club("publish", "2026-01")
    club.write(f"{club.name}/ratings.csv", *LIST.replace("2000", "2100").split("|"))


def copy_of_void(club):
    club("void", "2026-01-10.csv")
    club.games("2026-01-10 again.csv", [*JANUARY[:2], (*JANUARY[2][:2], 1)])


def stale_decision(club):
    club("correct", "2026-01-10.csv", AMES, BOSE, "draw")
    club.games("2026-01-10.csv", [(AMES, FOSS, 0), *JANUARY[1:]])


def already_member(club):
    club("add", "Hanna Zorn", "rating=1650", "--period", "2026-02")
    club.games("2026-01-20.csv", [("Hanna Zorn", DAHL, 1)])


def same_games(club):
    club("publish", "2026-01")
    club.games("2026-01-10.csv", [(AMES, BOSE, 1), *JANUARY[1:]])


def which_list(club):
    club("add-list", "blitz")
    club.games("2026-03-10 Friday blitz.csv", [(AMES, DAHL, 1)])


def other_list(club):
    club("add-list", "blitz")
    club("publish", "2026-01")
    club.remove("2026-01-10.csv")
    club.games("blitz/2026-01-10.csv", JANUARY)


#: What befalls a book to raise the question that each is named after.
MISHAPS = {
    mishap.__name__.replace("_", "-"): mishap
    for mishap in (
        rules_changed,
        no_decisions,
        opening_list_changed,
        copy_of_void,
        stale_decision,
        already_member,
        same_games,
        which_list,
        other_list,
    )
}
#: A book dates all its games, skips no period, and keeps its earlier lists.
NOT_IN_A_BOOK = {"skipped-period", "odd-month", "no-ages", "prize-date", "earlier-list"}


def the_question(findings, case):
    (asked,) = (finding for finding in findings if finding.is_open)
    assert (asked.level, asked.code) == ("question", case.split()[0])
    assert len({answer.key for answer in asked.answers}) == len(asked.answers) > 0
    assert asked.guess in ("", *(answer.key for answer in asked.answers if not answer.needs))
    return asked


def replies_to(asked):
    return [f"{each.key}:{TYPED[each.needs]}" if each.needs else each.key for each in asked.answers]


@pytest.mark.parametrize("case", RUNS)
def test_each_answer_settles_a_question_of_a_run(write, case):
    events, options = RUNS[case]
    paths = [write(f"{name}.csv", *text.split("|")) for name, text in zip("ab", events, strict=False)]
    listed = write("list.csv", *options.get("ratings", LIST).split("|"))
    rate = partial(batch.rate, paths, **options | {"ratings": listed})
    with pytest.raises(batch.InputError) as refused:
        rate()
    asked = the_question(refused.value.findings, case)
    outcomes = set()
    for reply in replies_to(asked):
        result = rate(answers={asked.id: reply})
        assert [finding.level for finding in result.finding_list if finding.id == asked.id] == ["note"]
        outcomes.add(result.ratings.to_csv() + result.standings.to_csv())
    # A question whose answers all come to the same is needless.
    assert len(outcomes) > 1 or len(asked.answers) == 1


def settle_each_way(make_book, case):
    def open_findings(club):
        return [
            each for each in json.loads(club("check", "--format", "json").out) if each["level"] == "question"
        ]

    club = make_book("club")
    asked = the_question(batch.Book(club.folder).finding_list(), case)
    for number, reply in enumerate(replies_to(asked)):
        club = make_book(f"club-{number}") if number else club
        club("answer", f"{asked.id}={reply}")
        assert open_findings(club) == [], reply


@pytest.mark.parametrize("case", [case for case in RUNS if case not in NOT_IN_A_BOOK])
def test_each_answer_settles_the_same_question_in_a_book(new_club, case):
    events, options = RUNS[case]

    def make_book(folder):
        flags = [
            "--rules",
            options.get("rules", "elo"),
            "--bands",
            ",".join(map(str, options.get("bands", ()))),
        ]
        club = new_club(*flags, folder=folder, players=options.get("ratings", LIST).split("|"))
        for name, text in zip("ab", events, strict=False):
            club.file(f"{options.get('date', '')} {name}.csv".strip(), *text.split("|"))
        return club

    settle_each_way(make_book, case)


@pytest.mark.parametrize("case", MISHAPS)
def test_each_answer_settles_a_question_of_a_book(new_club, case):
    def make_book(folder):
        club = new_club(folder=folder)
        club.games("2026-01-10.csv", JANUARY)
        club.games("2026-02-10.csv", [(BOSE, CRUZ, 0.5)])
        MISHAPS[case](club)
        return club

    settle_each_way(make_book, case)


#: The codes of the questions that are made without their code in the call, by the function that makes them.
INDIRECT = {
    "identity/namesakes.py _ask": set(),  # its callers name them
    "identity/questions.py _ask": {"close-name", "namesake"},
    "pipeline/dates.py _ask_date": {"odd-year", "odd-month"},
    "pipeline/decided.py _unfit": {"stale-decision"},
    "pipeline/open_doubts.py with_lines_of_players": {"unread-games"},
    "pipeline/members.py _already_a_member": {"already-member"},
}


def codes_in(node, where):
    """Yield the code of each question that is made here. One that cannot be told raises KeyError."""
    if isinstance(node, ast.FunctionDef):
        where = f"{where.split()[0]} {node.name}"
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func).rpartition(".")[2]
        values = [*node.args, *(keyword.value for keyword in node.keywords)]
        if called in ("question", "_ask", "_ask_if_listed") and isinstance(values[0], ast.Constant):
            yield values[0].value
        elif called == "question" or "QUESTION" in map(ast.unparse, values):
            yield from INDIRECT[where]
    for child in ast.iter_child_nodes(node):
        yield from codes_in(child, where)


def test_every_question_in_the_source_has_a_case():
    package = Path(batch.__file__).parent
    codes = set()
    for path in package.rglob("*.py"):
        where = path.relative_to(package).as_posix()
        if not where.startswith(("readers/", "model/")):
            codes.update(codes_in(ast.parse(path.read_text("utf-8")), where))
    assert codes == {case.split()[0] for case in (*RUNS, *MISHAPS)}
