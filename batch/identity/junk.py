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
    entries = tables.entries
    findings = []
    for column in ("id", "fide_id"):
        printed = getattr(entries, column)
        if not printed.any():
            continue
        codes, distinct = pd.factorize(printed)
        if all(text.isdigit() or not text for text in distinct):
            continue
        texts = objects(text.strip(_QUOTES) for text in distinct)
        ids = texts[codes]
        rows = np.flatnonzero(_are_junk(column, texts, codes, entries.source) & (entries.name != ""))
        listed = set(people.id.tolist()) if len(rows) else set()
        if junk := [row for row in rows.tolist() if ids[row] not in listed and not scheme.is_ours(ids[row])]:
            cells = some(dict.fromkeys(f"{quoted(ids[row])} of {entries.name[row]}" for row in junk))
            message = f"What is not an id is passed over, and the name alone says who is meant: {cells}."
            remedy = "If a namesake could be meant, type the right id."
            findings.append(warning("bad-id", tables.place(entries, junk[0]), message, remedy))
            ids[junk] = ""
        entries = replace(entries, **{column: ids})
    return replace(tables, entries=entries), findings


def _are_junk(column: str, texts: Array, codes: Array, source: Array) -> Array:
    """A FIDE id is all digits. Another id is no date, and no word among numbers."""
    is_filled = (texts != "")[codes]
    is_number = np.array([text.isdigit() for text in texts])[codes]
    if column == "fide_id":
        return np.asarray(is_filled & ~is_number)
    is_date = np.array([_DATE.fullmatch(text) is not None for text in texts])[codes]
    has_digit = np.array([any(map(str.isdigit, text)) for text in texts])[codes]
    has_mostly_numbers = 2 * np.bincount(source, is_number) > np.bincount(source, is_filled)
    return np.asarray(is_date | (is_filled & ~has_digit & has_mostly_numbers[source]))


def result_as_name(tables: Tables, row: int) -> Finding | None:
    """An error if this entry's name is a result, as when a row has lost a cell."""
    name = tables.entries.name[row]
    # Drew and White are names too, and 1 may be a player's number.
    if name[0].isalpha() or name.isdigit() or not (GAME_RESULT.fullmatch(name) or parse_result(name)):
        return None
    message = f"{quoted(name)} stands where a name should be."
    remedy = "The row may have lost a cell, or the mark between two names. Correct it."
    place = tables.place(tables.entries, row)
    return error("no-name", place, message, remedy, options=(Option("skip-invalid"),))
