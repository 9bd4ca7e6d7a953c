from tests.book.club import AMES, BOSE, FEBRUARY, read_csv


def trf_line(number, name, federation, game):
    return f"001 {number:4}      {name:33} 1800 {federation} {'':34}{game}"


def test_fed_comes_from_the_events_where_the_list_has_none(new_club):
    club = new_club(players=[("name", "rating", "Fed"), (AMES, 1800, "WLS"), (BOSE, 1800, "")])
    players = trf_line(1, AMES, "ENG", "   2 w 1"), trf_line(2, BOSE, "IND", "   1 b 0")
    club.file("open.trf", "012 Open", "042 2026/01/10", "052 2026/01/10", *players)
    club.games("2026-02-10.csv", FEBRUARY)
    for _ in ("from the start", "from a checkpoint"):
        club("run", "--write", "csv")
        found = {
            row["Name"]: row["Fed"] for row in read_csv("club/reports/2026-02/pairing-list.csv") if row["Fed"]
        }
        assert found == {AMES: "WLS", BOSE: "IND"}
