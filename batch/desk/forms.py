"""The desk's fields as a book's settings, and back."""

from collections.abc import Mapping
from typing import Any

from flask import request

from batch.model.findings import OptionError, quoted
from batch.readers.parsing.values import parse_number
from batch.rules import SYSTEMS
from batch.rules.load import parse_settings

#: The form has room for so many tiers beyond those in use, and for so many conditions in each.
SPARE_TIERS = 3
CONDITIONS_IN_A_TIER = 2
#: The keys of a rule set that have fields of their own.
OWN_FIELDS = ("mode", "k", "k_tiers")


def text(name: str) -> str:
    return request.values.get(name, "").strip()


def number(name: str) -> float | None:
    if not text(name):
        return None
    value = parse_number(text(name), thousands=False)
    if value is None:
        raise OptionError(f"{quoted(text(name))} is not a number.")
    return int(value) if value.is_integer() else value


def items(name: str) -> list[str]:
    """A field that has commas between its values."""
    return [item.strip() for item in text(name).split(",") if item.strip()]


def _tiers() -> list[dict[str, Any]]:
    """A tier's fields are tier0, its K, and for each condition tier0.if1 and tier0.at1."""
    tiers = []
    for tier in (name for name in request.form if name.startswith("tier") and "." not in name):
        conditions = (name for name in request.form if name.startswith(f"{tier}.if"))
        pairs = [(text(name), number(name.replace(".if", ".at"))) for name in conditions]
        pairs = [pair for pair in pairs if pair != ("", None)]
        if bool(pairs) != bool(text(tier)) or any(not key or at is None for key, at in pairs):
            raise OptionError("A line for K is half filled in. Give its K, its condition and its number.")
        if pairs:
            tiers.append({"k": number(tier), **dict(pairs)})
    return tiers


def rule_settings(system: str) -> dict[str, Any]:
    """`mode`, `k` and `set`, from the fields of this system."""
    keys = SYSTEMS[system].keys
    given = [f"{key}={text(f'{system}.{key}')}" for key in keys if text(f"{system}.{key}")]
    house_rules = parse_settings(given)
    k = number("k")
    if "k_tiers" in keys and (tiers := _tiers()):
        house_rules["k_tiers"] = tiers
        if k is not None:
            # Outside the house rules it would be everybody's, and leave the tiers no say.
            house_rules["k"] = k
            k = None
    return {"mode": text("mode"), "k": k, "set": house_rules}


def pointed_columns(earlier: Mapping[str, str]) -> dict[str, str]:
    """Each role with its column's letters, or the first and last of several. Those given by title stay."""
    letters: dict[str, list[str]] = {}
    for name in request.form:
        if name.startswith("column.") and text(name):
            letters.setdefault(text(name), []).append(name.removeprefix("column."))
    columns = {role: theirs for role, theirs in earlier.items() if not _is_letters(theirs)}
    for role, own in letters.items():
        if role in ("rounds", "grid"):
            columns[role] = f"{own[0]}:{own[-1]}"
        elif len(own) > 1:
            raise OptionError(f"The columns {' and '.join(own)} cannot hold the same. Choose one.")
        else:
            columns[role] = own[0]
    return columns


def _is_letters(theirs: str) -> bool:
    return all(len(part) <= 2 and part.isalpha() and part.isupper() for part in theirs.split(":"))


def roles_by_column(columns: Mapping[str, str], shown: list[str]) -> dict[str, str]:
    """The other way round: for the letters that are shown, the role that each was given."""
    roles: dict[str, str] = {}
    for role, theirs in columns.items():
        first, _, last = theirs.partition(":")
        if first in shown and (last or first) in shown:
            own = shown[shown.index(first) : shown.index(last or first) + 1]
            roles |= dict.fromkeys(own, role.rpartition(".")[2])
    return roles
