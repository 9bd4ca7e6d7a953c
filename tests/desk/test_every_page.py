"""What holds on all the pages, found by following every link."""

import re
from urllib.parse import urljoin, urlsplit

from tests.book.club import AMES, BOSE, DAHL

HOSTILE = "Jo <b id=x>\"'</script> Ames"
OUR_WORDS = "//main//text()[not(ancestor::script or ancestor::table[contains(@class, 'excerpt')])]"
FILE_NAMES = r"2026-02-10 Games\.csv|\S+\.trf"
PROGRAM_TALK = r"2026-0|-r2|--\w|elobatch (book|rate|desk)|\.toml|decisions\.csv"


def every_page(first):
    """One page of each kind, and for each file."""
    seen = set()
    waiting = [first]
    while waiting:
        page = waiting.pop()
        yield page
        for link in page.tree.xpath("//a/@href"):
            address = urljoin(page.address, link)
            path, query = urlsplit(address)[2:4]
            kind = path, query if "/file" in path else ""
            if kind not in seen and not re.search(r"\.(csv|xlsx|trf)$|/folder", path):
                seen.add(kind)
                waiting.append(page.open(address))


def test_peoples_text_stays_text_and_no_page_speaks_as_a_program(new_club, desk):
    club = new_club(
        "--name", HOSTILE, players=[("name", "rating", HOSTILE), (HOSTILE, 1500, HOSTILE), (AMES, 1600, "")]
    )
    club.games("open.csv", [(HOSTILE, BOSE, 1)], date=["2026-01-10"], event=[HOSTILE])
    club("publish", "2026-01")
    club("correct", "open.csv", HOSTILE, BOSE, "draw", "--reason", HOSTILE)
    club("publish", "2026-01", "--revise")
    typed = desk(club.folder).follow("Enter games").press("1–0", day="2026-02-10", white=HOSTILE, black=DAHL)
    pages = [typed, typed.press("1–0", white=HOSTILE, black=HOSTILE), *every_page(typed.follow("To do"))]
    pages.append(typed.follow("Lists").press("Show the season"))
    club.games("night.csv", [(f"{HOSTILE}s", AMES, 1)], date=["2026-02-20"])
    pages.append(typed.follow("To do"))
    assert len(pages) > 25
    for page in pages:
        assert (page.status, page.tree.xpath("//*[@id='x']")) == (200, []), page.address
        if page.tree.xpath("//div[@id='notice']"):
            shown = re.sub(FILE_NAMES, "", " ".join(page.tree.xpath(OUR_WORDS)))
            assert not re.search(PROGRAM_TALK, shown), page.address
