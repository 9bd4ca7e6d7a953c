"""Ten years of months or weeks: `rate --every`, `backtest` and the book."""

import shutil
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from benchmarks import invent
from benchmarks.timing import QUIET, Figure, best, elobatch, once, rating, ratio

MONTHS = [f"{year}-{month:02}" for year in range(2016, 2026) for month in range(1, 13)]


def history(folder: Path) -> Iterator[Figure]:
    """1,000 games a month among 5,000 players, with no opening list."""
    played = invent.game_list(folder / "games.csv", invent.players(5000), 1000 * len(MONTHS), MONTHS)
    settings = [f"--k={k}" for k in (10, 16, 20, 24, 32, 40)] + ["--mode=simultaneous", "--mode=sequential"]
    whole, monthly, backtest = best(
        rating("rate", played, *QUIET),
        rating("rate", played, "--every", "month", *QUIET),
        rating("backtest", played, *settings),
        repeats=5,
    )
    yield ratio("120 months in turn", monthly, "the same games as one period", whole, 2.5)
    yield ratio("a backtest of 12 settings", backtest, "120 months in turn", monthly, 4)


def _last_month(what: str, book: Path) -> Iterator[Figure]:
    """Publishing the last month, and comparing with it, beside a run from the cache that writes nothing."""
    last = MONTHS[-1]
    run, publish, diff = best(
        rating("book", "run", book, *QUIET),
        rating("book", "publish", book, last),
        rating("book", "diff", book, last),
        before_each_turn=partial(shutil.rmtree, book / "published" / last, ignore_errors=True),
    )
    yield ratio(f"{what}, publish", publish, "a cached run", run, 2)
    yield ratio(f"{what}, diff", diff, "a cached run", run, 2)


def _club_book(book: Path, months: list[str]) -> Path:
    """Ten players, who hold an all-play-all every week."""
    once(elobatch("book", "init", book))
    for month in months:
        for day in (3, 10, 17, 24):
            invent.all_play_all(book / "events" / f"{month}-{day:02}.csv", invent.players(10))
    once(rating("book", "publish", book, months[-2], "--through"))
    return book


def _remove_sites(books: tuple[Path, ...]) -> None:
    """A site that is up to date would not be made again."""
    for book in books:
        shutil.rmtree(book / "reports" / "site", ignore_errors=True)


def club_book(folder: Path) -> Iterator[Figure]:
    books = _club_book(folder / "decade", MONTHS), _club_book(folder / "year", MONTHS[-12:])
    decade, year = best(*(rating("book", "run", book, *QUIET) for book in books))
    yield ratio("a club's book of ten years, a cached run", decade, "of one year", year, 2.5)
    runs = (rating("book", "run", book) for book in books)
    decade, year = best(*runs, repeats=2, before_each_turn=partial(_remove_sites, books))
    yield ratio("a club's book of ten years, with its sheets and site", decade, "of one year", year, 10)
    yield from _last_month("a club's book", books[0])


def _weekly_book(book: Path, weeks: int, lists: tuple[str, ...] = ()) -> Path:
    """Ten players, who hold an all-play-all every week on each list. Every week is published."""
    once(elobatch("book", "init", book, "--period", "week"))
    for name in lists:
        once(elobatch("book", "add-list", book, name))
    last = date(2025, 12, 22)
    for week in range(weeks):
        for weekday, folder in enumerate(("", *lists)):
            day = last + timedelta(days=weekday, weeks=-week)
            invent.all_play_all(book / "events" / folder / f"{day}.csv", invent.players(10))
    once(rating("book", "publish", book, f"{last:%G-W%V}", "--through"))
    return book


def weekly_book(folder: Path) -> Iterator[Figure]:
    books = (
        _weekly_book(folder / "decade", 520),
        _weekly_book(folder / "year", 52),
        _weekly_book(folder / "two-lists", 52, ("blitz",)),
    )
    for what, options in {"a cached run": QUIET, "with its sheets and an unchanged site": ()}.items():
        decade, year, two_lists = best(*(rating("book", "run", book, *options) for book in books))
        yield ratio(f"ten years of weekly lists, {what}", decade, "one year", year, 3)
        yield ratio(f"a year of two weekly lists, {what}", two_lists, "of one list", year, 2)
    runs = (rating("book", "run", book) for book in books[1:])
    year, two_lists = best(*runs, before_each_turn=partial(_remove_sites, books))
    yield ratio("a year of two weekly lists, with a new site", two_lists, "of one list", year, 2)


def large_book(folder: Path) -> Iterator[Figure]:
    """40 events of 210 games a month, among 20,000 players."""
    people = invent.players(20_000)
    book = folder / "book"
    once(elobatch("book", "init", book, "--ratings", invent.rating_list(folder / "list.csv", people)))
    for month in MONTHS:
        for number in range(40):
            invent.crosstable(book / "events" / f"{month}-{1 + number % 28:02}-open-{number}.csv", people)
    run = rating("book", "run", book, *QUIET)
    cold = once(run)
    warm = []
    for number in range(3):
        invent.crosstable(book / "events" / f"{MONTHS[-1]}-30-new-{number}.csv", people)
        warm.append(once(run))
    yield ratio("a book of 1,000,000 games, one new event", min(warm), "no cache", cold, 1 / 3)
    once(rating("book", "publish", book, MONTHS[-2]))
    yield from _last_month("a book of 1,000,000 games", book)
