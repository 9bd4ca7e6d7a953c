"""Rule sets from TOML: the presets, a club's own file, and the overrides of one run."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from batch.findings import Finding, InputError, OptionError, Place, error, refusal
from batch.rules import SYSTEMS
from batch.rules.elo import CONDITIONS
from batch.rules.shape import HIGHEST_RATING, MODES, Rules

PRESETS = ("elo", "fide-estimate", "uscf-estimate", "fide", "fide-rapid", "fide-blitz", "uscf", "glicko2")
TIME_CONTROLS = ("standard", "rapid", "blitz")
HIGHEST_K = 800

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
    return (Path(__file__).parent / "rules" / "presets" / f"{name}.toml").read_text("utf-8")


def nearest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(word.lower(), choices, 1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(choices)}."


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
            settings[key] = text
    return settings


def _fault(key: str, value: Any, defaults: Mapping[str, Any]) -> tuple[str, str] | None:
    """What is wrong with one setting, and the remedy."""
    if key not in defaults:
        return f"There is no key {key!r}.", nearest(key, defaults)
    if key == "k_tiers":
        tiers = value if isinstance(value, list) else [None]
        if not all(isinstance(tier, dict) and "k" in tier and len(tier) > 1 for tier in tiers):
            return "Each K tier needs a k and a condition.", "`elobatch rules fide-estimate` shows some."
        keys = dict.fromkeys(["k", *CONDITIONS], 0)
        faults = (_fault(name, each, keys) for tier in value for name, each in tier.items())
        return next(filter(None, faults), None)
    if key in _CHOICES:
        fits = value in _CHOICES[key] and type(value) is type(defaults[key])
        wanted = "one of " + ", ".join(map(str, _CHOICES[key]))
    elif isinstance(defaults[key], bool):
        fits, wanted = isinstance(value, bool), "true or false"
    else:
        low, high = _RANGES.get(key, (0, HIGHEST_RATING))
        fits = value == defaults[key] or (type(value) in (int, float) and low <= value <= high)
        wanted = f"a number from {low} to {high}"
    return None if fits else (f"{key} cannot be {value!r}.", f"Make it {wanted}.")


def load_rules(
    source: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Rules:
    """A preset by its name, or a file by its path. Keys that are left out have the system's defaults."""
    path = Path(source)
    is_file = str(source) not in PRESETS and (path.suffix.lower() == ".toml" or path.is_file())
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
        if (fault := _fault(key, value, system.defaults))
    ]
    if faults:
        raise InputError(*faults)
    overrides = overrides or {}
    for key, value in {**overrides, **({"mode": mode} if mode else {})}.items():
        if fault := _fault(key, value, system.defaults):
            raise OptionError(f"Rule set {name}: {' '.join(fault)}")
    if k is not None and not system.has_k:
        raise OptionError(f"The rule set {name} has no K. Leave out --k.")
    if k is not None and not (math.isfinite(k) and 0 < k <= HIGHEST_K):
        raise OptionError(f"K cannot be {k:g}. Make it a number above 0 and up to {HIGHEST_K}.")
    settings = {**system.defaults, **values, **overrides}
    # A copy of a preset keeps the preset's name, and must not pass for it.
    name = f"{name} ({path.name})" if is_file and name in PRESETS else name
    shown = tuple(f"{key}={str(value).lower()}" for key, value in sorted(overrides.items()))
    return Rules(name, system, settings, mode or settings["mode"], None if k is None else float(k), shown)
