"""Rule sets from TOML: the presets, a club's own file, and the overrides of one run."""

import math
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from batch.model.findings import Finding, InputError, OptionError, Place, error, nearest, refusal
from batch.model.list_columns import HIGHEST_K
from batch.model.players import HIGHEST_RATING
from batch.rules import SYSTEMS
from batch.rules.elo import CONDITIONS
from batch.rules.system import MODES, Rules

PRESETS = ("elo", "fide-estimate", "uscf-estimate", "fide", "fide-rapid", "fide-blitz", "uscf", "glicko2")
TIME_CONTROLS = ("standard", "rapid", "blitz")

_CHOICES: dict[str, tuple[Any, ...]] = {
    "mode": MODES,
    "time_control": ("any", *TIME_CONTROLS),
    "list": TIME_CONTROLS,
    "newcomers": ("start", "performance", "left-out"),
    "decimals": tuple(range(7)),
}
_RANGES = {
    "k": (0.01, HIGHEST_K),
    "tau": (0.01, 5),
    "start_rating": (1, HIGHEST_RATING),
    "start_rd": (1, 1000),
    "start_volatility": (0.001, 1),
    "white_advantage": (-400, 400),
}


def preset_text(name: str) -> str:
    if name not in PRESETS:
        raise OptionError(
            f"There is no rule set {name!r}. {nearest(name, PRESETS)} For your own, give a .toml file."
        )
    return (Path(__file__).parent / "presets" / f"{name}.toml").read_text("utf-8")


def read_toml(path: Path, code: str) -> dict[str, Any]:
    place = Place(path.as_posix())
    try:
        data = path.read_bytes()
        return tomllib.loads(data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    except OSError as fault:
        raise refusal(code, place, f"It cannot be opened: {fault.strerror}.", "Check the path.") from None
    except UnicodeError:
        raise refusal(code, place, "It is not UTF-8 text.", "Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as fault:
        raise refusal(code, place, f"It is not valid TOML: {fault}.", "Correct that line.") from None


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` texts as settings. A value is TOML where it can be, and otherwise a word."""
    settings = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise OptionError(f"--set {pair}: write it as KEY=VALUE, such as --set start_rating=1200.")
        try:
            settings[key] = tomllib.loads(f"value = {text.lower()}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key] = float(text) if re.fullmatch(r"-?[0-9]*\.[0-9]+", text) else text
    return settings


def _tier_faults(tiers: Any, defaults: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    example = "`elobatch rules fide-estimate` shows some."
    if not isinstance(tiers, list) or not all(isinstance(tier, dict) for tier in tiers):
        yield "Each K tier needs a [[k_tiers]] heading of its own.", example
        return
    keys = dict.fromkeys(["k", *CONDITIONS], 1)
    for number, tier in enumerate(tiers, 1):
        if "k" not in tier or len(tier) < 2:
            yield f"K tier {number} needs a k and a condition.", example
        for key, value in tier.items():
            if key in defaults and key not in keys:
                yield f"{key} stands inside K tier {number}.", "Move it above the first [[k_tiers]]."
            else:
                yield from (
                    (f"K tier {number}: {what}", remedy) for what, remedy in _faults(key, value, keys)
                )


def _faults(key: str, value: Any, defaults: Mapping[str, Any]) -> list[tuple[str, str]]:
    """What is wrong with one setting, each with its remedy."""
    if key not in defaults:
        return [(f"There is no key {key!r}.", nearest(key, defaults))]
    if key == "k_tiers":
        return list(_tier_faults(value, defaults))
    default = defaults[key]
    if key in _CHOICES:
        fits = value in _CHOICES[key] and type(value) is type(default)
        wanted = "one of " + ", ".join(map(str, _CHOICES[key]))
    elif isinstance(default, bool):
        fits, wanted = isinstance(value, bool), "true or false"
    else:
        low, high = _RANGES.get(key, (0, HIGHEST_RATING))
        fits, wanted = type(value) in (int, float) and low <= value <= high, f"a number from {low} to {high}"
        if isinstance(default, str):
            fits, wanted = fits or value == default, f'{wanted}, or "{default}"'
    return [] if fits else [(f"{key} cannot be {value!r}.", f"Make it {wanted}.")]


def load_rules(
    source: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Rules:
    """A preset by its name, or a file by its path. Keys that are left out have the system's defaults."""
    path = Path(source)
    # Unlike Path.is_file, os.path.isfile answers for a name that is too long to be a file's.
    is_file = str(source) not in PRESETS and (path.suffix.lower() == ".toml" or os.path.isfile(path))  # noqa: PTH113
    values = read_toml(path, "bad-rules") if is_file else tomllib.loads(preset_text(str(source)))
    place = Place(path.as_posix())
    name, system_name = str(values.pop("name", path.stem)), str(values.pop("system", "elo"))
    values.pop("description", None)
    if values.pop("format", 1) != 1:
        raise refusal("bad-rules", place, "Its format is not one this version knows.", "Upgrade elobatch.")
    if system_name not in SYSTEMS:
        raise refusal(
            "bad-rules", place, f"There is no system {system_name!r}.", nearest(system_name, SYSTEMS)
        )
    system = SYSTEMS[system_name]
    faults: list[Finding] = [
        error("bad-rules", place, *fault)
        for key, value in values.items()
        for fault in _faults(key, value, system.defaults)
    ]
    if faults:
        raise InputError(*faults)
    overrides = overrides or {}
    for key, value in {**overrides, **({"mode": mode} if mode else {})}.items():
        if wrong := _faults(key, value, system.defaults):
            raise OptionError(f"Rule set {name}: {' '.join(wrong[0])}")
    if k is not None and not system.has_k:
        raise OptionError(f"The rule set {name} has no K. Leave out --k.")
    if k is not None and not (math.isfinite(k) and 0 < k <= HIGHEST_K):
        raise OptionError(f"K cannot be {k:g}. Make it a number above 0 and up to {HIGHEST_K}.")
    settings = {**system.defaults, **values, **overrides}
    # A copy of a preset keeps the preset's name, and must not pass for it.
    name = f"{name} ({path.name})" if is_file and name in PRESETS else name
    shown = tuple(f"{key}={str(value).lower()}" for key, value in sorted(overrides.items()))
    return Rules(name, system, settings, mode or settings["mode"], None if k is None else float(k), shown)
