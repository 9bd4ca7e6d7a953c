"""The rules of a book's earlier periods, where its settings have changed since."""

import json
from collections.abc import Mapping

from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.model.answers import Answer
from batch.model.book_paths import DECISIONS, SETTINGS
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.findings import Finding, Place, question, refusal, some
from batch.pipeline.periods import Era
from batch.rules import SYSTEMS
from batch.rules.system import Rules

#: The settings that move no rating by themselves.
_NO_RULES = ("time_control", "standard_book", "description")


def _old_rules(decisions: list[Decision]) -> list[Decision]:
    return sorted((each for each in decisions if each.action == "old-rules"), key=lambda each: each.period)


def settings_in(period: Period, latest: Mapping[str, str], decisions: list[Decision]) -> Mapping[str, str]:
    """The `BookFolder.rating_settings` of a period."""
    earlier = (
        json.loads(each.value) for each in _old_rules(decisions) if period <= Period.parse(each.period)
    )
    return next(earlier, latest)


def changed_settings(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Each change, in words. Another rule set counts as one."""
    keys = ["rules"] if then["rules"] != now["rules"] else [key for key in now if key in then]
    changed = [key for key in keys if then[key] != now[key] and key != "time_control"]
    return [f"{key}: {_in_words(then[key])} to {_in_words(now[key])}" for key in changed]


def _in_words(setting: str) -> str:
    return setting.replace("null", "none") or "none"


def eras(decisions: list[Decision]) -> tuple[Era, ...]:
    """Raises InputError for a decision whose rules cannot be read."""
    return tuple(map(_era, _old_rules(decisions)))


def _era(decision: Decision) -> Era:
    try:
        texts = json.loads(decision.value)
        system = max(SYSTEMS.values(), key=lambda system: len(system.keys.keys() & texts.keys()))
        settings = {name: key.default for name, key in system.keys.items()}
        for name in settings.keys() & texts.keys():
            settings[name] = texts[name] if isinstance(settings[name], str) else json.loads(texts[name])
        rules = Rules(texts["rules"], system, settings, texts["mode"], json.loads(texts["k for everybody"]))
        return Era(Period.parse(decision.period), rules, json.loads(texts["event_ratings"]))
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
    if settings_in(last, now, decisions) is not now:
        return []
    changes = changed_settings(
        *({key: each[key] for key in each if key not in _NO_RULES} for each in (then, now))
    )
    if not changes:
        return []
    keep = Decision(action="old-rules", value=json.dumps(then, ensure_ascii=False), period=str(last))
    asked = question(
        "rules-changed",
        Place(SETTINGS),
        f"The rules have changed since {last} was published ({some(changes)}). From when do they hold?",
        facts=[str(last), json.dumps([then, now], sort_keys=True)],
        answers=[
            Answer(
                "from-now", f"From {last.next} on, and the published periods keep their rules", decision=keep
            ),
            Answer("always", "For every period, so that all ratings are worked out again"),
        ],
    )
    return [asked]
