"""The benchmarks: python -m benchmarks [PART...]. Each goal is a ratio of two things timed in one run."""

import sys
import tempfile
from pathlib import Path

from benchmarks.download import download
from benchmarks.growth import fide_list, many_games, many_players, newcomers, small_club
from benchmarks.many_periods import club_book, history, large_book, weekly_book
from benchmarks.one_period import files, games, outputs, peers, start, tie_breaks, tiers

PARTS = (
    *(start, games, files, outputs, tie_breaks, tiers, peers),
    *(history, club_book, weekly_book, large_book),
    *(many_games, small_club, newcomers, many_players, fide_list),
    download,
)


def main(names: list[str]) -> int:
    known = {part.__name__: part for part in PARTS}
    if not set(names) <= set(known):
        sys.exit(f"The parts are: {' '.join(known)}")
    figures = []
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for figure in known[name](Path(folder)):
                print(figure, flush=True)
                figures.append(figure)
    return 0 if all(figure.is_met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
