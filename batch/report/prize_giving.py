"""What the organiser has laid down for an event: its tie-breaks, its prizes, and its details for FIDE."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from batch.model.findings import OptionError, nearest, quoted
from batch.model.names import clean
from batch.model.players import HIGHEST_RATING
from batch.rules.fide.tie_breaks import TIE_BREAKS

WOMEN = "women"
TRF_DETAILS = ("city", "federation", "arbiter", "time_control")


@dataclass(frozen=True)
class PrizeGiving:
    #: Keys of `TIE_BREAKS`, in the order in which they apply.
    tie_breaks: tuple[str, ...] = ()
    #: The ratings that the bands are under, lowest first.
    bands: tuple[int, ...] = ()
    #: Such as U12, S50 and women.
    categories: tuple[str, ...] = ()
    #: By the names in `TRF_DETAILS`.
    trf: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        """Each list may be a text with commas. Raises OptionError for a value that cannot be used."""
        return cls(
            tie_breaks=tuple(dict.fromkeys(map(_tie_break, _items(options.get("tie_breaks"))))),
            bands=tuple(sorted(set(map(_band, _items(options.get("bands")))))),
            categories=tuple(dict.fromkeys(map(_category, _items(options.get("categories"))))),
            trf=_details(options.get("trf") or {}),
        )

    @property
    def has_prizes(self) -> bool:
        return bool(self.tie_breaks or self.bands or self.categories)

    def of_file(self, file: str) -> Self:
        """As a `GivingOf`, for a run in which all files have the same."""
        return self


#: The prize-giving of the events in a file.
GivingOf = Callable[[str], PrizeGiving]
NO_PRIZES = PrizeGiving()


def _items(given: str | int | Iterable[object] | None) -> list[str]:
    if not given:
        return []
    items = str(given).split(",") if isinstance(given, str | int) else given
    return [str(item).strip() for item in items]


def _tie_break(text: str) -> str:
    name = text.lower().replace("_", "-")
    if name not in TIE_BREAKS:
        raise OptionError(f"There is no tie-break {quoted(text)}. {nearest(name, TIE_BREAKS)}")
    return name


def _band(text: str) -> int:
    if not (text.isdecimal() and 0 < float(text) <= HIGHEST_RATING):
        raise OptionError(
            f"There is no band {quoted(text)}. Give the ratings that they are under: 1400,1600."
        )
    return int(text)


def _category(text: str) -> str:
    if text.lower() == WOMEN:
        return WOMEN
    if match := re.fullmatch("([US])0?([1-9][0-9]?)", text.upper()):
        return match[1] + match[2]
    remedy = "Write U12 for 12 and under, S50 for 50 and over, or women. A rating prize is a band."
    raise OptionError(f"There is no category {quoted(text)}. {remedy}")


def _details(given: Mapping[str, object] | Iterable[str]) -> dict[str, str]:
    """From a mapping, or from texts such as city=Leeds."""
    items = [given] if isinstance(given, str) else given
    pairs = items.items() if isinstance(items, Mapping) else (text.partition("=")[::2] for text in items)
    details = {name.strip().lower().replace("-", "_"): clean(str(value)) for name, value in pairs}
    for name in details:
        if name not in TRF_DETAILS:
            raise OptionError(
                f"A tournament report has no detail {quoted(name)}. {nearest(name, TRF_DETAILS)}"
            )
    if federation := details.get("federation"):
        if not re.fullmatch("[A-Za-z]{3}", federation):
            raise OptionError(f"The federation cannot be {quoted(federation)}. Give its code, such as ENG.")
        details["federation"] = federation.upper()
    return {name: value for name, value in details.items() if value}
