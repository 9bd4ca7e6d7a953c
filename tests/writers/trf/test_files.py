"""Tournament reports, read back by elobatch and by FIDE's checker."""

from pathlib import Path

import pytest

import batch
from batch.model.findings import OptionError
from tests.checker import FOOTBALL, FOOTBALL_LINE, checked, round_robin, swiss, trf_text

DAY = "042 2026/03/14", "052 2026/03/14"
DETAILS = {"city": "Leeds", "federation": "eng", "arbiter": "Kerr, Lu", "time_control": "5400+30"}
TABLE = (
    "No.,Name,Rtg,1.Rd,2.Rd,Pts",
    '1,"Åberg, Søren",1900,2w1,3b+,2',
    '2,"Bose, Al",1800,1b0,-½,0.5',
    '3,"Cole, Di",,-1,1w-,1',
)


def written(result, folder):
    """The one report's text, and the warnings about it by their codes."""
    (path,) = result.write(folder / "out", ["trf"])
    warnings = {each.code: each.message for each in result.finding_list if each.code.startswith("trf")}
    return path.read_bytes().decode("utf-8"), warnings


def players(text):
    return [line.rstrip() for line in text.splitlines() if line.startswith("001")]


def header(text):
    return {line[:3]: line[4:].strip() for line in text.splitlines() if not line.startswith("001")}


@pytest.mark.parametrize("cards", [swiss(1), swiss(2), round_robin(3)])
@pytest.mark.parametrize("scoring", [{}, {"worth": FOOTBALL}])
def test_a_trf_comes_back_cell_for_cell_with_its_ranks(write, tmp_path, cards, scoring):
    given = trf_text(cards, *DAY, "112 Moss, Vi", *([FOOTBALL_LINE] if scoring else []), **scoring)
    result = batch.rate(write("event.trf", given), trf=DETAILS, tie_breaks="wins", guess=True)
    text, warnings = written(result, tmp_path)
    assert [(line[:84], line[89:]) for line in players(text)] == [
        (line[:84], line[89:]) for line in players(given)
    ]
    assert [int(line[85:89]) for line in players(text)] == [row[0] for row in checked(text, ["WIN"]).values()]
    assert header(text).items() >= {"022": "Leeds", "032": "ENG", "112": "Moss, Vi", "222": "5400+30"}.items()
    assert text.count("\n") == text.count("\r\n")
    assert warnings == {}


def test_a_crosstable_has_fides_ids_alone_and_one_list_of_what_it_lacks(write, tmp_path):
    rows = '11,400001,"Åberg, Søren",1950,m,1990-05-17', '12,,"Bose, Al",1800,f,2001'
    listed = write("list.csv", "id,fide_id,name,rating,sex,birth_date", *rows)
    text, warnings = written(
        batch.rate(write("2026-03-14.csv", *TABLE), listed, trf=["city=Leeds"]), tmp_path
    )
    assert [line[4:] for line in players(text)] == [
        f"   1 m    {'Aberg, Soren':33} 1900          400001 1990/05/17  2.0    1     2 w 1     3 b +",
        f"   2 w    {'Bose, Al':33} 1800                 2001/00/00  0.5    3     1 b 0  0000 - H",
        f"   3      {'Cole, Di':33}                                  1.0    2  0000 - U     1 w -",
    ]
    assert text.splitlines()[6] == "132" + " " * 88 + "26/03/14  26/03/14"
    assert warnings == {
        "trf-lacks": "FIDE needs what this report lacks: the federation, the chief arbiter, "
        "the time control in seconds (as in 5400+30), the FIDE id of Bose, Al; Cole, Di."
    }


@pytest.mark.parametrize(
    ("rows", "made_up"),
    [
        (["No,Name,1,2,3", "1,Jo Ames,x,1,½", "2,Al Bose,0,x,1", "3,Di Cole,½,0,x"], "rounds and colours"),
        (["No,Name,Rd 1", "1,Jo Ames,W2", "2,Al Bose,L1"], "colours"),
        (["white,black,result", "Jo Ames,Al Bose,1-0", "Al Bose,Di Cole,0-1"], "rounds"),
    ],
)
def test_nothing_is_made_up_in_silence(write, tmp_path, rows, made_up):
    result = batch.rate(write("e.csv", *rows))
    text, warnings = written(result, tmp_path)
    assert f"all the {made_up} of" in warnings["trf-made-up"]
    assert header(text)["###"] == f"The {made_up} are made up."
    assert sorted(row[1] for row in checked(text, []).values()) == sorted(result.standings["points"])


@pytest.mark.parametrize("rules", ["fide", "elo"])
def test_fides_own_list_gives_the_id_the_rating_and_the_title(write, tmp_path, rules):
    listed = write("list.csv", "id,name,rating,title,flag", "400001,Jo Ames,2100,WFM,w")
    event = write("2026-03-14.csv", "No,ID,Name,Rtg,1.Rd", "1,,Jo Ames,2050,2w1", "2,77,Al Bose,,1b0")
    text, _ = written(batch.rate(event, listed, rules=rules, guess=True), tmp_path)
    assert [(line[10:13], line[48:68].split()) for line in players(text)] == [
        ("WFM", ["2100", "400001"]),
        ("   ", []),
    ]


def test_a_double_round_is_two_rounds(write, tmp_path):
    event = write("e.csv", "round,white,black,result", "1,Jo Ames,Al Bose,1-0", "1,Al Bose,Jo Ames,1/2")
    text, warnings = written(batch.rate(event), tmp_path)
    assert [line[91:] for line in players(text)] == ["   2 b 0     2 w =", "   1 w 1     1 b ="]
    assert "trf-made-up" not in warnings


def test_a_national_rating_is_not_written_as_fides(write, tmp_path):
    given = trf_text([["2 w 1"], ["1 b 0"]], *DAY, "032 FRA").replace(" 1960 ", "      ")
    national = [f"FRA {number:4}{'':40}{rating}" for number, rating in ((1, 1980), (2, 1450))]
    result = batch.rate(write("e.trf", given, *national))
    text, _ = written(result, tmp_path)
    assert [line[48:52] for line in players(text)] == ["1980", "    "]
    assert list(batch.rate(write("again.trf", text)).changes["old_rating"]) == [1980, 1450]


def test_the_samples_come_back_with_the_same_points_and_ratings(root, tmp_path):
    samples = sorted(path for path in (root / "sample_data/events").rglob("*") if path.is_file())
    assert len(samples) > 3
    for number, sample in enumerate(samples):
        first = batch.rate(sample, guess=True)
        paths = first.write(tmp_path / str(number), ["trf"])
        again = batch.rate(paths, guess=True)
        figures = ["games", "score", "new_rating"]
        assert sorted(again.changes[figures].values.tolist()) == sorted(
            first.changes[figures].values.tolist()
        )
        theirs = [row[1] for path in paths for row in checked(path.read_text("utf-8"), []).values()]
        assert sorted(theirs) == sorted(again.standings["points"]) == sorted(first.standings["points"])


def test_a_book_writes_the_corrected_results_and_publishes_no_report(new_club):
    club = new_club()
    club.setting("trf", '{city = "Leeds", arbiter = "Kerr, Lu"}')
    club.setting("files", '{"*.csv" = {trf = {city = "York"}}}')
    club.file("2026-03-14.csv", *TABLE)
    club("correct", "2026-03-14.csv", "Bose, Al", "Åberg, Søren", "draw")
    club("run", "--write", "trf")
    (path,) = club.folder.rglob("*.trf")
    text = path.read_text("utf-8")
    assert (players(text)[0][80:99], header(text)["022"]) == (" 1.5    1     2 w =", "York")
    assert header(text)["102"] == "Kerr, Lu"
    club("publish", "2026-03")
    club("run")
    assert not list(club.folder.rglob("*.trf"))


def test_a_folders_own_report_and_prizes_are_not_read_as_results(write, elobatch):
    for result in ("1-0", "0-1"):
        write("e.csv", "white,black,result", f"Jo Ames,Al Bose,{result}")
        done = elobatch("rate", ".", "--write", "csv,trf", "--tie-breaks", "wins", "--force")
        assert "1 game rated" in done.out


def test_two_sections_of_one_name_get_two_files(write, elobatch):
    for name, black in (("a", "Al Bose"), ("b", "Di Cole")):
        write(f"in/{name}/e.csv", "white,black,result", f"Jo Ames,{black},1-0")
    elobatch("rate", "in", "--write", "trf", "--out", "out")
    assert len(list(Path("out").glob("*.trf"))) == 2


@pytest.mark.parametrize("detail", ["town=Leeds", "federation=England"])
def test_a_bad_detail_is_refused(write, detail):
    with pytest.raises(OptionError):
        batch.rate(write("e.csv", *TABLE), trf=[detail])


def test_no_report_takes_the_name_of_another(write, tmp_path):
    events = [
        write(f"{day}.csv", title, f"Date: 2026-03-0{day}", "white,black,result", f"{white},{black},1-0")
        for day, title, white, black in [
            (1, "Open 3", "Ames", "Bose"),
            (2, "Open", "Cruz", "Dunn"),
            (3, "Open", "Eze", "Fox"),
        ]
    ]
    paths = batch.rate(events).write(tmp_path / "out", ["trf"])
    assert [path.name for path in paths] == ["fide-open-3.trf", "fide-open.trf", "fide-open-4.trf"]
