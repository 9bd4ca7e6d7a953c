"""season.xlsx: the season's table, as the public may see it."""

from typing import BinaryIO

from batch.report.season import Season
from batch.writers.excel.notices import Notice, write_notices

_HEADERS = {
    "place": "Place",
    "name": "Name",
    "points": "Points",
    "events": "Events",
    "games": "Games",
    "score": "Score",
    "start_rating": "Start",
    "end_rating": "End",
    "change": "Change",
    "performance": "Performance",
}


def write_season(season: Season, file: BinaryIO) -> None:
    table = season.public_table[list(_HEADERS)].rename(columns=_HEADERS)
    lines = [season.summary, *season.highlights]
    write_notices(
        [Notice("Season", season.title, lines, table, season.remarks, "Points")], season.about, file
    )
