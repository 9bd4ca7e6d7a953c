"""The rules of each of a book's periods: its settings as they then were, and the changes decided."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.model.answers import Answer
from batch.model.book_paths import DECISIONS, MAIN, SETTINGS
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.findings import Finding, OptionError, Place, question, refusal, some
from batch.pipeline.periods import Era, era_of
from batch.rules import SYSTEMS
from batch.rules.load import PRESETS, load_rules, overridden, preset_values
from batch.rules.system import Rules

#: The settings that move no rating by themselves.
_NO_RULES = ("time_control", "standard_book", "description")
#: In a `rules` decision, it stands before a key of the rule set.
_SET = "set."


def _in_order(decisions: list[Decision], action: str, which_list: str) -> list[Decision]:
    own = (each for each in decisions if each.action == action and each.is_for(which_list))
    return sorted(own, key=lambda each: each.period)


def settings_in(
    period: Period, which_list: str, latest: Mapping[str, str], decisions: list[Decision]
) -> Mapping[str, str]:
    """A list's `BookFolder.rating_settings` in a period."""
    own = _in_order(decisions, "old-rules", which_list)
    earlier = (json.loads(each.value) for each in own if period <= Period.parse(each.period))
    return next(earlier, latest)


def changed_settings(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Each change, in words. Another rule set counts as one."""
    keys = ["rules"] if then["rules"] != now["rules"] else [key for key in now if key in then]
    changed = [key for key in keys if then[key] != now[key] and key != "time_control"]
    return [f"{key}: {_in_words(then[key])} to {_in_words(now[key])}" for key in changed]


def _in_words(setting: str) -> str:
    return setting.replace("null", "none") or "none"


def rules_change(
    rules: str | None, k: float | None, mode: str | None, settings: Mapping[str, Any]
) -> dict[str, str]:
    """The values of a `rules` decision. A rule file is written out, so that editing it changes no past."""
    values = {"rules": rules, "mode": mode, "k": None if k is None else f"{k:.10g}"}
    if rules and rules not in PRESETS:
        own = load_rules(rules)
        preset = next(name for name, each in preset_values().items() if SYSTEMS[each["system"]] is own.system)
        usual = load_rules(preset).settings
        values |= {"rules": preset, "name": own.name}
        settings = {key: value for key, value in own.settings.items() if value != usual[key]} | dict(settings)
    values |= {_SET + key: json.dumps(value, default=str) for key, value in settings.items()}
    return {field: text for field, text in values.items() if text}


def _changed(rules: Rules, decision: Decision) -> Rules:
    """What a `rules` decision does not name stays as it was, unless it names a rule set."""
    values = decision.values
    try:
        if preset := values.pop("rules", ""):
            if preset not in PRESETS:
                raise OptionError(f"There is no rule set {preset!r}.")
            rules = load_rules(preset)
        name = values.pop("name", "")
        mode = values.pop("mode", None)
        k = float(values.pop("k")) if "k" in values else None
        settings = {key.removeprefix(_SET): json.loads(text) for key, text in values.items()}
        rules = overridden(rules, mode, k, settings)
    except ValueError as fault:
        why = fault if isinstance(fault, OptionError) else "A value cannot be read."
        message = f"The rules of {decision} cannot hold. {why}"
        raise refusal("bad-decision", Place(DECISIONS), message, "Give other rules, or undo it.") from None
    return replace(rules, name=name, overrides=()) if name else rules


def eras(book: BookFolder, decisions: list[Decision]) -> list[Era]:
    """Those of the book's `which_list`. Raises InputError for any that cannot be read."""
    as_settings_were = list(map(_era, _in_order(decisions, "old-rules", book.which_list)))
    as_settings_were.append(Era(book.rules, book.settings.event_ratings))
    decided = _in_order(decisions, "rules", book.which_list)
    eves = {change: Period.parse(change.period).first - 1 for change in decided}
    found = []
    for last_day in sorted({*eves.values(), *(era.last_day for era in as_settings_were)}):
        rules, event_ratings, _ = era_of(as_settings_were, last_day)
        changes = [change for change, eve in eves.items() if eve < last_day]
        found.append(Era(reduce(_changed, changes, rules), event_ratings, last_day))
    return found


def _era(decision: Decision) -> Era:
    try:
        texts = json.loads(decision.value)
        system = max(SYSTEMS.values(), key=lambda system: len(system.keys.keys() & texts.keys()))
        settings = {name: key.default for name, key in system.keys.items()}
        for name in settings.keys() & texts.keys():
            settings[name] = texts[name] if isinstance(settings[name], str) else json.loads(texts[name])
        rules = Rules(texts["rules"], system, settings, texts["mode"], json.loads(texts["k for everybody"]))
        return Era(rules, json.loads(texts["event_ratings"]), Period.parse(decision.period).last)
    except (ValueError, KeyError, TypeError, AttributeError):
        message = f"The rules of decision {decision.number} cannot be read."
        raise refusal(
            "bad-decision", Place(DECISIONS), message, "Delete its row, and answer again."
        ) from None


def changed_rules(book: BookFolder, published: Published, decisions: list[Decision]) -> list[Finding]:
    """A question if the settings would rate the published periods otherwise than they were."""
    if published.newest is None or published.last is None:
        return []
    last = published.last.period
    then = published.newest.inputs.settings
    now = book.rating_settings()
    if settings_in(last, book.which_list, now, decisions) is not now:
        return []
    changes = changed_settings(
        *({key: each[key] for key in each if key not in _NO_RULES} for each in (then, now))
    )
    if not changes:
        return []
    name = "" if book.which_list == MAIN else book.which_list
    keep = Decision(
        action="old-rules", value=json.dumps(then, ensure_ascii=False), period=str(last), list=name
    )
    rules = f"The {name} list's rules" if name else "The rules"
    asked = question(
        "rules-changed",
        Place(SETTINGS),
        f"{rules} have changed since {last} was published ({some(changes)}). From when do they hold?",
        facts=[str(last) + name, json.dumps([then, now], sort_keys=True)],
        answers=[
            Answer(
                "from-now", f"From {last.next} on, and the published periods keep their rules", decision=keep
            ),
            Answer("always", "For every period, so that all ratings are worked out again"),
        ],
    )
    return [asked]
