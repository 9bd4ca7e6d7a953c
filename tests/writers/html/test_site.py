import csv
import re

import pytest

import batch
from batch.writers.html import site


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pages(club):
    return {path: path.read_text("utf-8") for path in (club / "reports/site").rglob("*.*")}


def test_nothing_private_is_published(club):
    everything = "".join(pages(club).values())
    assert "Hillside" in everything
    assert "555-0199" not in everything
    # Whitlock was born in 1949, and no rating in the sample is that.
    assert "1949" not in "".join(text for path, text in pages(club).items() if "Whitlock" in text)


def test_a_guest_is_an_opponent_but_on_no_list(club):
    folder = club / "reports/site"
    assert "Visitor" not in (folder / "index.html").read_text("utf-8") + (folder / "ratings.csv").read_text(
        "utf-8"
    )
    assert any("Visitor" in text for path, text in pages(club).items() if path.parent.name == "players")


def test_every_link_stays_in_the_site_and_leads_somewhere(club):
    links = [
        (path, to) for path, text in pages(club).items() for to in re.findall(r'(?:href|src)="([^"#]+)', text)
    ]
    targets = {(path.parent / to).resolve() for path, to in links if to != "data:,"}
    assert targets == {path.resolve() for path in pages(club)}


def test_the_list_for_pairing_programs(club):
    listed = {row["id"]: row for row in rows_of(club / "reports/2026-03/ratings.csv")}
    rows = {row["ID_No"]: row for row in rows_of(club / "reports/2026-03/pairing-list.csv")}
    assert rows["113"] == {
        "ID_No": "113",
        "Name": "Whitlock, Edna",
        "Sex": "F",
        "Fed": "",
        "ClubName": listed["113"]["Club"],
        "Birthday": "1949",
        "Rtg_Nat": listed["113"]["rating"],
        "Fide_No": "",
        "Rtg_Int": "",
    }


def test_old_periods_of_a_large_book_have_only_totals(root, elobatch, write, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAIRINGS", 1)
    elobatch(
        "book", "init", "big", "--ratings", write("list.csv", "id,name,rating", "1,Ames,1500", "2,Bose,1500")
    )
    write("big/events/e.csv", "date,white,black,result", "2026-01-05,Ames,Bose,1-0", "2026-02-05,Ames,Bose,½")
    assert "only totals for 2026-01" in elobatch("book", "run", "big").err
    page = (tmp_path / "big/reports/site/players/p-1.html").read_text("utf-8")
    assert "1 out of 1: from 1500 to 1510" in page
    assert page.count('class="statement"') == 1


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        (("1,Ames,2b1,2w+", "2,Bose,1w0,1b-"), ["2b1", "2w+", "1w0", "1b−"]),
        (("1,Ames,W2,X2", "2,Bose,L1,F1"), ["W2", "X2", "L1", "F1"]),
    ],
)
def test_a_crosstable_shows_its_cells_and_changes(write, tmp_path, rows, cells):
    page = batch.rate(write("e.csv", "No,Name,R1,R2", *rows)).write(tmp_path / "out", ["html"])[0]
    table = page.read_text("utf-8").partition('id="event-1"')[2].partition("</table>")[0]
    shown = re.findall(r'<td class="n(?: [a-z]+)?">([^<\n]*)', table)
    assert shown == ["1", "1500", "+10.0", "2", *cells[:2], "2", "1500", "-10.0", "0", *cells[2:]]


@pytest.mark.parametrize(("january", "only_totals"), [(99_999, set()), (100_000, {"2026-01"})])
def test_the_latest_100_000_pairings_have_statements(january, only_totals):
    assert site._periods_with_only_totals({"2026-01": january, "2026-02": 1}) == only_totals
