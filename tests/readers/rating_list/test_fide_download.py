import zipfile

import pandas as pd
import pytest

import batch
from batch.readers.options import Hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import load_rules

GAME = pd.DataFrame({"white_id": [100001], "black_id": [100002], "result": ["½"]})
WIDTHS = (15, 61, 4, 4, 5, 5, 15, 4)
FIRST = ("ID Number", "Name", "Fed", "Sex", "Tit", "WTit", "OTit", "FOA")
#: id, name, then the rating and K for standard, rapid and blitz.
PLAYERS = [
    (100001, "Åberg, Sigrún", 2000, 40, 1900, 20, 1800, 0),
    (100002, "Bose,Tarun", 2100, 20, 0, 0, 1700, 20),
]


def fixed_width(ratings, cells_of):
    widths = (*WIDTHS, *(6, 4, 3) * (len(ratings) // 3), 6, 4)
    rows = [(*FIRST, *ratings, "B-day", "Flag")]
    rows += [(*each[:2], "ISL", "F", "", "", "", "", *cells_of(each), 1990, "w") for each in PLAYERS]
    return "".join("".join(f"{c:<{w}}" for c, w in zip(row, widths, strict=True)) + "\r\n" for row in rows)


def combined():
    labels = "SRtng SGm SK RRtng RGm Rk BRtng BGm BK".split()
    return fixed_width(labels, lambda p: (p[2], 5, p[3], p[4], 5, p[5], p[6], 5, p[7]))


def xml(idle=0):
    tags = ("fideid", "name", "rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k")
    everyone = [(200000 + at, f"Idle {at}", 1500, 20, 0, 0, 0, 0) for at in range(idle)] + PLAYERS
    players = ("".join(f"<{t}>{v}</{t}>" for t, v in zip(tags, each, strict=True)) for each in everyone)
    return (
        "<playerslist>"
        + "".join(f"<player>{each}<games>5</games></player>" for each in players)
        + "</playerslist>"
    )


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("make", [combined, xml])
@pytest.mark.parametrize(
    ("rules", "ratings", "k"),
    [("fide", [2000, 2100], 40), ("fide-rapid", [1900, 2100], 20), ("fide-blitz", [1800, 1700], 20)],
)
def test_the_columns_suit_the_rules(tmp_path, make, zipped, rules, ratings, k):
    """Bose's standard rating stands in for his rapid one, and a K of 0 is derived."""
    path = tmp_path / "players"
    if zipped:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("players_list.dat", make())
    else:
        path.write_bytes(make().encode())
    result = batch.rate(GAME, path, rules=rules)
    changes = result.changes.sort_values("id")
    assert (changes.old_rating.tolist(), changes.k.iloc[0]) == (ratings, k)
    assert changes.name.tolist() == ["Åberg, Sigrún", "Bose,Tarun"]
    assert pd.isna(result.ratings.set_index("id").games["100001"])


def test_a_list_of_one_rating_names_its_column_by_the_month(tmp_path):
    (path := tmp_path / "blitz.txt").write_bytes(
        fixed_width(["MAR26", "Gms", "K"], lambda p: (p[6], 5, 10)).encode("cp1252")
    )
    changes = batch.rate(GAME, path, rules="fide-blitz").changes
    assert changes[["name", "old_rating", "k"]].to_numpy().tolist() == [
        ["Åberg, Sigrún", 1800, 10],
        ["Bose,Tarun", 1700, 10],
    ]


def test_a_long_xml_list_loses_nobody_between_its_chunks(write):
    ratings = batch.rate(GAME, write("players.xml", xml(idle=6000)), rules="fide").ratings
    assert (len(ratings), (ratings.rating == 1500).sum(), (ratings.name == "").sum()) == (6002, 6000, 0)


def test_a_download_that_was_cut_short(write):
    findings = batch.check(GAME, write("players.xml", xml()[:-40]))
    assert findings.query("level == 'error'").code.tolist() == ["damaged"]


@pytest.mark.parametrize(
    ("file", "codes"), [("rapid_rating_list.xml", []), ("blitz_list.xml", ["time-control"])]
)
def test_an_xml_list_of_one_speed_has_plain_tags(write, file, codes):
    player = "<player><fideid>{}</fideid><name>{}</name><rating>{}</rating><k>{}</k></player>"
    players = "".join(player.format(*each[:4]) for each in PLAYERS)
    path = write(file, f"<playerslist>{players}</playerslist>")
    listed = read_rating_list(path, file, load_rules("fide-rapid"), Hints())
    assert (listed.players.rating.tolist(), listed.players.k.tolist()) == ([2000, 2100], [40, 20])
    assert [finding.code for finding in listed.findings if finding.is_open] == codes
