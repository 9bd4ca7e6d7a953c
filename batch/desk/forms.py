"""The desk's fields as the API's arguments. A field has the name of the command line's option."""

from itertools import pairwise
from typing import Any

from werkzeug.datastructures import MultiDict

from batch.model.findings import OptionError, quoted
from batch.readers.parsing.values import parse_number
from batch.rules.load import parse_settings

#: The house rules that are numbers, by their keys in the rule set.
_HOUSE_NUMBERS = ("start_rating", "floor", "gap_cap")
#: Each tier's field for its K, and its condition, which is a field too.
_TIERS = (("new_k", "games_under"), ("junior_k", "age_up_to"), ("top_k", "rating_from"))


class Fields:
    """Where a field that has one value comes twice, the later wins: it is the answer to a question."""

    def __init__(self, sent: "MultiDict[str, str]") -> None:
        self.pairs = [(name, text.strip()) for name, text in sent.items(multi=True) if text.strip()]

    def all(self, name: str) -> list[str]:
        return [text for field, text in self.pairs if field == name]

    def text(self, name: str) -> str:
        return next(reversed(self.all(name)), "")

    def number(self, name: str) -> float | None:
        text = self.text(name)
        if not text:
            return None
        number = parse_number(text, thousands=False)
        if number is None:
            raise OptionError(f"{quoted(text)} is not a number.")
        return int(number) if number.is_integer() else number

    def has_any(self, names: list[str]) -> bool:
        return any(name in names for name, _ in self.pairs)

    def without(self, *names: str) -> list[tuple[str, str]]:
        return [(name, text) for name, text in self.pairs if name not in names]


def rule_arguments(fields: Fields) -> dict[str, Any]:
    """`rules`, `mode`, `k`, `settings` and `bands`, as `rate` and `Book.create` take them."""
    rules = fields.text("rules") or "elo"
    k = fields.number("k")
    settings = _house_rules(fields)
    if settings and rules != "elo":
        raise OptionError("House rules go with the rule set elo. Choose that, or clear them.")
    if k is not None and "k_tiers" in settings:
        # As `k` it would be everybody's, and leave the tiers no say.
        settings["k"] = k
        k = None
    settings |= parse_settings(fields.all("set"))
    mode = fields.text("mode") or None
    return {"rules": rules, "mode": mode, "k": k, "settings": settings, "bands": fields.text("bands")}


def _house_rules(fields: Fields) -> dict[str, Any]:
    settings: dict[str, Any] = {key: fields.number(key) for key in _HOUSE_NUMBERS if fields.text(key)}
    if fields.text("newcomers"):
        settings["newcomers"] = fields.text("newcomers")
    for k_field, condition in _TIERS:
        if bool(fields.text(k_field)) != bool(fields.text(condition)):
            raise OptionError("A house rule for K has only one of its two numbers. Give both, or neither.")
        if fields.text(k_field):
            tier = {"k": fields.number(k_field), condition: fields.number(condition)}
            settings.setdefault("k_tiers", []).append(tier)
    return settings


def answers(fields: Fields) -> list[str]:
    """Each as ID=KEY. The value that an answer needs stands in the field before it."""
    given = [text for name, text in fields.pairs if name == "answer"]
    for (_, value), (name, text) in pairwise(fields.pairs):
        if name == "answer-with":
            given.append(f"{text}:{value}")
    return given


def reading_arguments(fields: Fields) -> dict[str, Any]:
    """The options that say how to read the files."""
    return {
        "columns": fields.all("column"),
        "sheets": fields.all("sheet"),
        "layout": fields.text("layout") or None,
        "encoding": fields.text("encoding") or None,
        "date_order": fields.text("date-order") or None,
    }
