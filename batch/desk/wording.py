"""The desk's words for dates, periods, columns and decisions. A question brings its own."""

import re
from contextlib import suppress

from batch.book.api import Decision
from batch.model.days import Period, iso
from batch.model.names import split_label
from batch.writers.html.rendering import day_name

#: Text in quotation marks and a file's name are people's own, and stay as they are.
_DATE_IN_TEXT = re.compile(
    r"""(?P<own>"[^"]*"|[^\s,;(]*/.*?\.[A-Za-z]\w{1,4}\b|\[[^\]]*\]"""
    r"""|[0-9-]{7,10}(?: [^\s.,]+){1,5}\.[A-Za-z]\w{1,4}\b)"""
    r"""|(?<![\w-])(?P<when>[12][0-9]{3}-(?:[0-9]{2}-[0-9]{2}|[0-9]{2}|Q[1-4]|W[0-9]{2}))"""
    r"""(?:-r(?P<version>[0-9]+))?(?![\w/-]|\.\w)"""
)
_COLUMNS = {
    "fide_id": "FIDE id",
    "fide_rating": "FIDE rating",
    "k": "K",
    "rd": "Rating deviation",
    "games": "Games played",
    "peak": "Highest rating",
    "floor": "Lowest allowed rating",
    "gap_cap": "Widest gap that counts",
    "established_games": "Games until established",
    "white_advantage": "White's advantage",
    "start_rating": "Starting rating",
    "start_rd": "Starting deviation",
    "established_rd": "Deviation when established",
    "last_played": "Last game",
    "aliases": "Other spellings",
    "guest": "Is a guest (yes or no)",
    "unlisted": "Kept off public lists (yes or no)",
}


def period_words(text: str) -> str:
    period = Period.parse(text)
    first = day_name(iso(period.first))
    _, first_month, year = first.split()
    _, last_month, _ = day_name(iso(period.last)).split()
    by_length = {
        "week": f"the week of {first}",
        "month": f"{first_month} {year}",
        "quarter": f"{first_month} to {last_month} {year}",
        "year": year,
    }
    return by_length[period.length]


def readable(text: object) -> str:
    """A message, with its dates, periods and revisions as people write them."""

    def in_words(found: re.Match[str]) -> str:
        when = found["when"]
        with suppress(ValueError):
            if when:
                words = day_name(when) if when.count("-") == 2 else period_words(when)
                return f"{words}, version {found['version']}" if found["version"] else words
        return found[0]

    return _DATE_IN_TEXT.sub(in_words, str(text))


def column_words(column: str) -> str:
    """A column of the list, or a key of the rules."""
    return _COLUMNS.get(column) or with_capital(column.replace("_", " "))


def with_capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def results(player: str, other: str) -> dict[str, str]:
    """Each result of a correction, in words."""
    return {
        "win": f"{player} won",
        "draw": "It was a draw",
        "loss": f"{other} won",
        "forfeit win": f"{player} won by forfeit",
        "forfeit loss": f"{other} won by forfeit",
        "double forfeit": "Both forfeited",
        "unplayed": "It was not played",
    }


def _values_words(decision: Decision) -> str:
    values = decision.values.items()
    return " ".join(f"{column_words(key.removeprefix('set.'))}: {value}." for key, value in values)


def decision_words(decision: Decision) -> str:
    """A row of the log as a sentence."""
    player = split_label(decision.player)[0]
    other = split_label(decision.other)[0]
    if player == other:
        player, other = decision.player, decision.other
    event = decision.event
    where = f" in {event}" if event else ""
    when = f", round {decision.round.partition('#')[0]}" if decision.round[:1].isdigit() else ""
    period = period_words(decision.period) if decision.period else ""
    on_list = f" on the list {decision.list}" if decision.list else ""
    since = f"{on_list}, from {period}" if period else on_list
    column, _, value = decision.value.partition("=")
    sentences = {
        "correct": f"{player} against {other}{where}{when}. {results(player, other).get(decision.value)}.",
        "void": f"{event} is left out.",
        "date": f"{event} ended on {readable(decision.value)}.",
        "merge": f"{player}{where} is {other}.",
        "separate": f"{player}{where} is not {other}.",
        "set": f"{player}{since}. {column_words(column)}: {readable(value) or 'none'}.",
        "adjust": f"{player} is adjusted by {decision.value} at the end of {period}{on_list}.",
        "add": f"{player} is a member{since}. {_values_words(decision)}".strip(),
        "leave": f"{player} has left{since}.",
        "rules": f"The rules change{since}. {_values_words(decision)}",
        "answer": readable(decision.reason) or "A question is answered.",
        "old-rules": f"The periods up to {period} keep the rules that they had.",
        "undo": f"Decision {decision.value} is undone.",
    }
    return sentences.get(decision.action) or readable(decision.summary)
