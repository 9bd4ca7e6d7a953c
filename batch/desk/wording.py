"""The desk's words for the options and decisions that the command line spells as flags and commands."""

from typing import Any

from batch.book.api import Decision
from batch.model.answers import Option
from batch.model.names import split_label

MODE_NAMES = {
    "simultaneous": "All games at once, on the opening ratings",
    "per-event": "Event by event",
    "sequential": "Game by game",
}
ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1257": "Baltic (Windows)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "utf-8": "Unicode",
}
DATE_ORDERS = {
    "dmy": "The day comes first",
    "mdy": "The month comes first",
    "ymd": "The year comes first",
}
_LAYOUTS = {"games": "Each row is a game", "both-sides": "Each game stands twice, once for each player"}

#: What stands for each option where a message names it alone.
_FIELD_NAMES = {
    "bands": "Prize bands",
    "column": "Name the columns",
    "date": "Date",
    "date-order": "Order of dates",
    "encoding": "Alphabet",
    "event-ratings": "Use each event's own ratings",
    "game": "Which game",
    "k": "K",
    "period": "Period",
    "ratings": "Rating list, or other results",
    "round": "Round",
    "rules": "Rules",
    "sheet": "Sheet",
    "skip-invalid": "Leave out the games that have errors",
}


def option_words(option: Option) -> str:
    """What choosing an option means, as a button's text."""
    name, value = option
    if not value or name in ("skip-invalid", "event-ratings"):
        return _FIELD_NAMES.get(name, name)
    if name == "column":
        return _column_words(value)
    if name == "set" and value == "time_control=any":
        return "Rate games of any speed"
    by_name = {
        "date-order": DATE_ORDERS.get(value),
        "layout": _LAYOUTS.get(value),
        "mode": MODE_NAMES.get(value),
        "encoding": f"Read it as {ENCODINGS.get(value, value)}",
        "sheet": f"Read only the sheet {value}",
        "every": f"Rate each {value} in turn",
    }
    return by_name.get(name) or f"{_FIELD_NAMES.get(name, name)}: {value}"


def reading_words(choices: dict[str, Any]) -> str:
    """One file's table in a book's settings."""
    options = [Option("column", f"{ours}={theirs}") for ours, theirs in choices.get("columns", {}).items()]
    options += [Option(key.replace("_", "-"), str(choices[key])) for key in choices if key != "columns"]
    return "; ".join(map(option_words, options))


def _column_words(value: str) -> str:
    ours, _, theirs = value.partition("=")
    role = ours.rpartition(".")[2].replace("_", " ")
    if theirs == "THEIRS":
        return _FIELD_NAMES["column"]
    if theirs in ("", "none"):
        return f"No column holds the {role}"
    return f"Column {theirs} holds the {role}"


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


def decision_words(decision: Decision) -> str:
    """A row of the log as a sentence."""
    player = split_label(decision.player)[0]
    other = split_label(decision.other)[0]
    if player == other:
        player, other = decision.player, decision.other
    event = decision.event
    where = f" in {event}" if event else ""
    when = f", round {decision.round}" if decision.round[:1].isdigit() else ""
    since = f", from {decision.period}" if decision.period else ""
    sentences = {
        "correct": f"{player} against {other}{where}{when}. {results(player, other).get(decision.value)}.",
        "void": f"{event} is left out.",
        "date": f"{event} ended on {decision.value}.",
        "merge": f"{player}{where} is {other}.",
        "separate": f"{player}{where} is not {other}.",
        "set": f"{player} has {decision.value.replace('=', ' = ', 1)}{since}.",
        "adjust": f"{player} is adjusted by {decision.value} at the end of {decision.period}.",
        "answer": "A question is answered.",
        "old-rules": f"The periods up to {decision.period} keep the rules that they had.",
        "undo": f"Decision {decision.value} is undone.",
    }
    return sentences[decision.action]
