"""The games table: every pairing, with its arithmetic or the reason why it did not count."""

import numpy as np
import pandas as pd

from batch.model.arrays import Array, blanks, filled, look_up, objects
from batch.model.days import as_dates
from batch.model.findings import column_letters
from batch.model.results import REASONS, Status, result_text
from batch.model.tables import NO_ROUND, NOBODY, Games, Tables
from batch.pipeline.rate_period import Outcome, Prepared


def names_of(prepared: Prepared, person: Array, entry: Array) -> Array:
    """These people's names. Someone unidentified has the name that their entry prints, and a bye a blank."""
    names = look_up(prepared.identified.rating_list.people.name, person, missing="")
    unidentified = (person == NOBODY) & (entry != NOBODY)
    names[unidentified] = prepared.tables.entries.name[entry[unidentified]]
    return names


def rounds_of(games: Games) -> Array:
    """Each pairing's round, or NaN."""
    return np.where(games.round > NO_ROUND, games.round, np.nan)


def _results(games: Games) -> Array:
    """Each pairing's result as text. Each distinct result is worded once."""
    results = pd.DataFrame({"status": games.status, "white": games.points[0], "black": games.points[1]})
    alike = results.groupby(["status", "white", "black"], dropna=False)
    texts = objects(result_text(Status(status), white, black) for status, white, black in alike.size().index)
    return texts.take(alike.ngroup())


def _counted(outcome: Outcome) -> Array:
    """For whom each pairing counted: yes for both, white, black or no."""
    played = outcome.prepared.played
    for_white, for_black = outcome.rated.system.terms.counted
    counted = filled(len(outcome.prepared.status), "no")
    counted[played[for_white]] = "white"
    counted[played[for_black]] = "black"
    counted[played[for_white & for_black]] = "yes"
    return counted


def _reasons(outcome: Outcome) -> Array:
    """Why a pairing did not count. If it counted for neither side, the reason is White's."""
    system = outcome.rated.system
    for_white, for_black = system.terms.counted
    white_remark, black_remark = system.terms.remark
    remark = np.select([~for_white, ~for_black], [white_remark, black_remark], system.phrases.index(""))
    reasons: Array = objects(REASONS)[outcome.prepared.status]
    reasons[outcome.prepared.played] = objects(system.phrases)[remark]
    return reasons


def _colours(games: Games) -> Array:
    colours = filled(len(games), "unknown")
    colours[games.coloured] = "known"
    colours[games.entry[1] == NOBODY] = ""
    return colours


def _arithmetic(outcome: Outcome) -> dict[str, Array]:
    """Each side's terms, which are blank where no game was played."""
    prepared = outcome.prepared
    terms = outcome.rated.system.terms
    of_played = {
        "rating": terms.rating,
        "score": prepared.games.score,
        "expected": terms.expected,
        "k": terms.k,
        "change": terms.change,
    }
    columns = {}
    for name, values in of_played.items():
        of_all = blanks((2, len(prepared.status)))
        of_all[:, prepared.played] = values
        columns[f"white_{name}"], columns[f"black_{name}"] = of_all
    return columns


def _cells(tables: Tables) -> Array:
    """Where each result was read, as `Source.place` words it: D2, row 2 or line 2."""
    games = tables.games
    codes, columns = pd.factorize(games.column)
    prefixes = objects(column_letters(column) if column >= 0 else "row " for column in columns.tolist())[
        codes
    ]
    by_line = np.array([source.by_line for source in tables.sources], bool)
    prefixes[by_line[games.source]] = "line "
    cells: Array = prefixes + objects(map(str, (games.row + 1).tolist()))
    return cells


def games_frame(outcome: Outcome) -> pd.DataFrame:
    prepared = outcome.prepared
    tables = prepared.tables
    games = tables.games
    white_id, black_id = look_up(prepared.identified.rating_list.people.id, prepared.player, missing="")
    white, black = names_of(prepared, prepared.player, games.entry)
    columns = {
        "event": objects(event.name for event in tables.events)[games.event],
        "date": as_dates(tables.game_days()),
        "round": rounds_of(games),
        "white_id": white_id,
        "white": white,
        "black_id": black_id,
        "black": black,
        "result": _results(games),
        "counted": _counted(outcome),
        "reason": _reasons(outcome),
        "colours": _colours(games),
        **_arithmetic(outcome),
        "file": objects(source.file for source in tables.sources)[games.source],
        "sheet": objects(source.sheet for source in tables.sources)[games.source],
        "cell": _cells(tables),
    }
    return pd.DataFrame(columns, copy=False)
