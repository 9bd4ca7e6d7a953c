"""Rule sets from TOML: the presets, a club's own file, and the overrides of one run."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from batch.model.findings import InputError, OptionError, Place, error, nearest, refusal
from batch.model.list_columns import HIGHEST_K
from batch.rules import SYSTEMS
from batch.rules.keys import table_faults
from batch.rules.system import TIME_CONTROLS, Rules, System

FORMAT = 1
_PRESET_FOLDER = Path(__file__).parent / "presets"
#: The keys that describe a rule file. All the others are settings of its system.
_HEADING_KEYS = ("name", "system", "description", "format")


def _preset_order(path: Path) -> tuple[int, int, str]:
    """Presets are listed by system, then from slow chess to fast, then by name."""
    values = tomllib.loads(path.read_text("utf-8"))
    system = list(SYSTEMS).index(values["system"])
    speed = ("any", *TIME_CONTROLS).index(values.get("time_control", "any"))
    return system, speed, path.stem


PRESETS = tuple(path.stem for path in sorted(_PRESET_FOLDER.glob("*.toml"), key=_preset_order))


def preset_text(name: str) -> str:
    if name not in PRESETS:
        raise OptionError(
            f"There is no rule set {name!r}. {nearest(name, PRESETS)} For your own, give a .toml file."
        )
    return (_PRESET_FOLDER / f"{name}.toml").read_text("utf-8")


def preset_values() -> dict[str, dict[str, Any]]:
    """Each preset's keys and values, by its name."""
    return {name: tomllib.loads(preset_text(name)) for name in PRESETS}


def toml_text(data: bytes) -> str:
    """The text of a TOML file, also if Notepad saved it."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig")


def read_toml(path: Path, code: str) -> dict[str, Any]:
    """A TOML file's values. Raises InputError, with a finding of this code."""
    place = Place(path.as_posix())
    try:
        return tomllib.loads(toml_text(path.read_bytes()))
    except OSError as fault:
        raise refusal(code, place, f"It cannot be opened: {fault.strerror}.", "Check the path.") from None
    except UnicodeError:
        raise refusal(code, place, "It is not UTF-8 text.", "Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as fault:
        raise refusal(code, place, f"It is not valid TOML: {fault}.", "Correct that line.") from None


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` texts as settings."""
    settings = {}
    for pair in pairs:
        if "=" not in pair:
            raise OptionError(
                f"The setting {pair!r} has no value. Write it as KEY=VALUE, such as start_rating=1200."
            )
        key, text = pair.split("=", 1)
        settings[key.strip()] = _parse_value(text.strip())
    return settings


def _parse_value(text: str) -> Any:
    """A TOML value where the text is one, a number such as .5 that TOML refuses, or else the text itself."""
    try:
        return tomllib.loads(f"value = {text.lower()}")["value"]
    except tomllib.TOMLDecodeError:
        return float(text) if re.fullmatch(r"-?[0-9]*\.[0-9]+", text) else text


def _is_rule_file(source: str | Path) -> bool:
    if str(source) in PRESETS:
        return False
    # Unlike Path.is_file, os.path.isfile answers for a name that is too long to be a file's.
    return Path(source).suffix.lower() == ".toml" or os.path.isfile(source)  # noqa: PTH113


def _system_of(values: Mapping[str, Any], place: Place) -> type[System]:
    """The system that a rule file names. Raises InputError if it, or the file's format, is unknown."""
    if values.get("format", FORMAT) != FORMAT:
        raise refusal("bad-rules", place, "Its format is not one this version knows.", "Upgrade elobatch.")
    name = str(values.get("system", "elo"))
    if name not in SYSTEMS:
        raise refusal("bad-rules", place, f"There is no system {name!r}.", nearest(name, SYSTEMS))
    return SYSTEMS[name]


def _settings_of(values: Mapping[str, Any], system: type[System], place: Place) -> dict[str, Any]:
    """A rule file's settings, with defaults for the keys left out. Raises InputError with every fault."""
    stated = {key: value for key, value in values.items() if key not in _HEADING_KEYS}
    if faults := table_faults(stated, system.keys):
        raise InputError(*(error("bad-rules", place, fault.message, fault.remedy) for fault in faults))
    defaults = {name: key.default for name, key in system.keys.items()}
    return defaults | stated


def _check_options(
    name: str, system: type[System], mode: str | None, k: float | None, overrides: Mapping[str, Any]
) -> None:
    """Raise OptionError for the first of a run's options that the rule set cannot take."""
    changed = dict(overrides)
    if mode:
        changed["mode"] = mode
    if faults := table_faults(changed, system.keys):
        raise OptionError(f"Rule set {name}: {faults[0].message} {faults[0].remedy}")
    if k is None:
        return
    if not system.has_k:
        raise OptionError(f"The rule set {name} has no K, so none can be given.")
    if not 0 < k <= HIGHEST_K:
        raise OptionError(f"K cannot be {k:g}. Make it a number above 0 and up to {HIGHEST_K}.")


def load_rules(
    source: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Rules:
    """A preset by its name, or a file by its path, with the run's own mode, K and settings."""
    path = Path(source)
    place = Place(path.as_posix())
    is_file = _is_rule_file(source)
    values = read_toml(path, "bad-rules") if is_file else tomllib.loads(preset_text(str(source)))
    name = str(values.get("name", path.stem))
    system = _system_of(values, place)
    settings = _settings_of(values, system, place)
    if is_file and name in PRESETS:
        # A copy of a preset keeps the preset's name, and must not pass for it.
        name = f"{name} ({path.name})"
    return overridden(Rules(name, system, settings, settings["mode"]), mode, k, overrides or {})


def overridden(rules: Rules, mode: str | None, k: float | None, overrides: Mapping[str, Any]) -> Rules:
    """The rules with another mode, K or settings. Raises OptionError for one that they cannot take."""
    _check_options(rules.name, rules.system, mode, k, overrides)
    texts = {text.partition("=")[0]: text for text in rules.overrides}
    texts |= {key: f"{key}={str(value).lower()}" for key, value in overrides.items()}
    return replace(
        rules,
        settings={**rules.settings, **overrides},
        mode=mode or overrides.get("mode") or rules.mode,
        k=rules.k if k is None else float(k),
        overrides=tuple(texts[key] for key in sorted(texts)),
    )
