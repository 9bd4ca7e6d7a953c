"""A book's settings and its rules."""

from typing import Any

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from batch.book.desk_api import Overview
from batch.desk import forms
from batch.desk.forms import items, number, text
from batch.desk.pages.decisions import recorded
from batch.desk.uploads import with_uploads
from batch.desk.visit import done
from batch.desk.waiting import takes_work
from batch.model.book_paths import short_event_path
from batch.report.prize_giving import TRF_DETAILS
from batch.rules import SYSTEMS
from batch.rules.fide.tie_breaks import TIE_BREAKS
from batch.rules.k_tiers import CONDITIONS
from batch.rules.load import preset_values

pages = Blueprint("settings", __name__)


def _rule_table() -> dict[str, Any]:
    """What the settings say of the rules of the page's list."""
    settings = g.book.as_set().settings
    return {"rules": "elo", "set": {}, **settings.lists.get(g.book.which_list, vars(settings))}


def _rule_sets() -> dict[str, dict[str, str]]:
    """The `description` and `system` of each that the book may choose, by what its settings would say."""
    book = g.book.as_set()
    system = next(name for name, system in SYSTEMS.items() if system is book.rules.system)
    chosen = _rule_table()["rules"]
    own = (
        {} if chosen in preset_values() else {chosen: {"description": "Your own rule file", "system": system}}
    )
    return preset_values() | own


@pages.get("/settings")
def settings() -> ResponseReturnValue:
    return render_template("settings.html", book=g.book.as_set().of_list(None), rule_sets=preset_values())


@pages.post("/settings")
@takes_work
def save() -> ResponseReturnValue:
    values = {key: text(key) for key in ("name", "period", "late", "id_prefix")}
    lists = {key: items(key) for key in ("public_columns", "ignore")}
    others = {
        "inactive_months": number("inactive_months"),
        "event_ratings": bool(text("event_ratings")) or None,
        "standard_book": text("standard_book") or None,
    }
    g.book.change_settings(values | lists | others)
    return done("todo.home", "The settings are saved.")


@pages.post("/new-list")
@takes_work
def add_list() -> ResponseReturnValue:
    name = text("list_name")
    g.book.add_list(name, rules=text("rules") or None, k=number("k"))
    sentences = (
        f"The list {name} is made. The files and games that you add while it is chosen above count for it.",
        "Members start on their main rating, unless you add a rating list here.",
    )
    return done("todo.home", *sentences, list=name)


def _given(file: str) -> dict[str, Any]:
    """The settings of one file, or with no file those of the book."""
    settings = g.book.as_set().settings
    return dict(settings.files.get(short_event_path(file), {}) if file else vars(settings))


@pages.get("/prizes")
def prizes() -> ResponseReturnValue:
    return render_template(
        "prizes.html",
        file=text("file"),
        given=_given(text("file")),
        tie_breaks={name: tie_break.title for name, tie_break in TIE_BREAKS.items()},
        details=TRF_DETAILS,
    )


@pages.post("/prizes")
@takes_work
def save_prizes() -> ResponseReturnValue:
    tie_breaks = (text(f"tie_break{number}") for number, _ in enumerate(TIE_BREAKS, 1))
    chosen = {
        "tie_breaks": list(filter(None, tie_breaks)),
        "bands": [int(band) if band.isdecimal() else band for band in items("bands")],
        "categories": items("categories"),
        "trf": {name: text(name) for name in TRF_DETAILS if text(name)},
    }
    if file := text("file"):
        g.book.set_file_options(file, _given(file) | chosen)
    else:
        g.book.change_settings({key: value or None for key, value in chosen.items()})
    return done("todo.home", "The prizes are saved. A period's preview shows who takes them.")


@pages.get("/rules")
@takes_work
def rules() -> ResponseReturnValue:
    book = Overview(g.book.plan(g.progress))
    keys = {
        name: [key for key in system.keys if key not in forms.OWN_FIELDS] for name, system in SYSTEMS.items()
    }
    return render_template(
        "rules.html",
        settings=_rule_table(),
        rule_sets=_rule_sets(),
        keys=keys,
        periods=book.periods_ahead,
        changes=[
            each for each in book.plan.decisions if each.action == "rules" and each.is_for(book.plan.name)
        ],
        conditions={key: condition.words.replace("{:g}", "…") for key, condition in CONDITIONS.items()},
        forms=forms,
    )


@pages.post("/rules")
@takes_work
def save_rules() -> ResponseReturnValue:
    chosen = forms.rule_settings(_rule_sets()[text("rules")]["system"])
    if text("start"):
        decision = g.book.rules(
            text("start"),
            rules=text("rules") if text("rules") in preset_values() else str(g.book.folder / text("rules")),
            k=chosen["k"],
            mode=chosen["mode"],
            settings=chosen["set"],
            list=g.book.which_list,
        )
        return recorded(decision)
    g.book.change_rules({"rules": text("rules"), **chosen, "set": chosen["set"] or None})
    return done("todo.home", f"The rules are now {g.book.as_set().rules}.")


@pages.post("/rule-file")
@with_uploads
@takes_work
def rule_file(files: dict[str, bytes]) -> ResponseReturnValue:
    g.book.set_rule_file(*files.popitem())
    return done("todo.home", f"The rules are now {g.book.as_set().rules}.")
