"""The keys of a TOML table: each one's default and the values that it allows.

Rule sets and a book's settings are both checked with these.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from batch.model.findings import nearest


class Fault(NamedTuple):
    message: str
    remedy: str


class Key(NamedTuple):
    default: Any
    #: Takes the key's name and a value, and returns what is wrong with that value.
    check: Callable[[str, Any], list[Fault]]


def table_faults(values: Mapping[str, Any], keys: Mapping[str, Key]) -> list[Fault]:
    """A fault for each unknown key and each bad value, in the order of the table."""
    faults = []
    for name, value in values.items():
        if name in keys:
            faults += keys[name].check(name, value)
        else:
            faults.append(Fault(f"There is no key {name!r}.", nearest(name, keys)))
    return faults


def checked_by(default: Any, remedy_for: Callable[[Any], str | None]) -> Key:
    """A key with a test of its own. `remedy_for` says how to mend a value, or returns None for a good one."""

    def check(name: str, value: Any) -> list[Fault]:
        remedy = remedy_for(value)
        if remedy is None:
            return []
        return [Fault(f"{name} cannot be {value!r}.", remedy)]

    return Key(default, check)


def _allowing(default: Any, fits: Callable[[Any], bool], wanted: str) -> Key:
    return checked_by(default, lambda value: None if fits(value) else f"Make it {wanted}.")


def _is_between(value: Any, low: float, high: float) -> bool:
    # To isinstance, true and false are numbers too.
    return type(value) in (int, float) and low <= value <= high


def number(default: float, low: float, high: float) -> Key:
    return _allowing(default, lambda value: _is_between(value, low, high), f"a number from {low} to {high}")


def word_or_number(default: str, low: float, high: float) -> Key:
    """A key that holds a number, or else the one word that is its default."""
    wanted = f'a number from {low} to {high}, or "{default}"'
    return _allowing(default, lambda value: value == default or _is_between(value, low, high), wanted)


def one_of(default: Any, choices: Sequence[Any]) -> Key:
    wanted = "one of " + ", ".join(map(str, choices))
    return _allowing(default, lambda value: type(value) is type(default) and value in choices, wanted)


def true_or_false(default: bool) -> Key:
    return _allowing(default, lambda value: isinstance(value, bool), "true or false")
