"""What stands in a cell for an id or a name, and is none."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from batch.identity.ids import IdScheme
from batch.model.answers import Option
from batch.model.arrays import Array, objects
from batch.model.findings import Finding, error, quoted, some, warning
from batch.model.rating_list import Identities
from batch.model.results import GAME_RESULT, parse_result
from batch.model.tables import Tables

_QUOTES = "'\"‘’“”´`"
_DATE = re.compile(r"[0-9]{1,2}[/.-][0-9]{1,2}[/.-](?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}(?:[/.-][0-9]{2}){2}")


def without_junk_ids(tables: Tables, people: Identities, scheme: IdScheme) -> tuple[Tables, list[Finding]]:
    """The tables with each such id blank, so that the name decides, and a warning."""
    findings = []
    for column in ("id", "fide_id"):
        printed = getattr(tables.entries, column)
        if not printed.any():
            continue
        codes, distinct = pd.factorize(printed)
        if all(text.isdigit() or not text for text in distinct):
            continue
        texts = objects(text.strip(_QUOTES) for text in distinct)
        ids = texts[codes]
        is_junk = _are_junk(column, texts, codes, tables.entries.source) & (tables.entries.name != "")
        if is_junk.any():
            listed = set(people.id.tolist())
            is_junk[is_junk] = [text not in listed and not scheme.is_ours(text) for text in ids[is_junk]]
        if is_junk.any():
            findings.append(_junk_ids(tables, np.flatnonzero(is_junk), ids))
        ids[is_junk] = ""
        tables = replace(tables, entries=replace(tables.entries, **{column: ids}))
    return tables, findings


def _are_junk(column: str, texts: Array, codes: Array, source: Array) -> Array:
    """A FIDE id is all digits. Another id is no date, and no word among numbers."""
    is_filled = (texts != "")[codes]
    if column == "fide_id":
        is_junk: Array = is_filled & ~np.array([text.isdigit() for text in texts])[codes]
        return is_junk
    is_date = np.array([_DATE.fullmatch(text) is not None for text in texts])[codes]
    has_digit = np.array([any(map(str.isdigit, text)) for text in texts])[codes]
    is_word = is_filled & ~has_digit
    if is_word.any():
        is_number = np.array([text.isdigit() for text in texts])[codes]
        numbers_in_sheet = (
            pd.Series(is_number).where(is_filled).astype(float).groupby(source).transform("mean")
        )
        is_word &= (numbers_in_sheet > 0.5).to_numpy()
    return np.asarray(is_date | is_word)


def _junk_ids(tables: Tables, rows: Array, ids: Array) -> Finding:
    names = tables.entries.name[rows].tolist()
    cells = dict.fromkeys(f"{quoted(text)} of {name}" for text, name in zip(ids[rows], names, strict=True))
    message = f"What is not an id is passed over, and the name alone says who is meant: {some(cells)}."
    remedy = "If a namesake could be meant, type the right id."
    return warning("bad-id", tables.place(tables.entries, rows[0]), message, remedy)


def results_as_names(tables: Tables, rows: Array) -> dict[int, Finding]:
    """An error for each of these entries whose name is a result, as when a row has lost a cell."""
    faults = {}
    for row, name in zip(rows.tolist(), tables.entries.name[rows].tolist(), strict=True):
        if _is_result(name):
            message = f"{quoted(name)} stands where a name should be."
            remedy = "The row may have lost a cell, or the mark between two names. Correct it."
            place = tables.place(tables.entries, row)
            faults[row] = error("no-name", place, message, remedy, options=(Option("skip-invalid"),))
    return faults


def _is_result(name: str) -> bool:
    """Drew and White are names too, and 1 may be a player's number."""
    if name[0].isalpha() or name.isdigit():
        return False
    return bool(GAME_RESULT.fullmatch(name) or parse_result(name))
