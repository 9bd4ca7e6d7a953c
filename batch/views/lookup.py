"""Finding the player that someone asks about."""

import numpy as np
import pandas as pd

from batch.identity.directory import Directory
from batch.model.findings import NOWHERE, refusal, some
from batch.model.names import fold, id_key, split_label, word_key, words
from batch.model.rating_list import People
from batch.period import Outcome
from batch.views.frames import changes_frame
from batch.views.statements import statement_frame


def find_player(people: People, text: str, partly: bool = True) -> int:
    """By id, by name or alias, by `Name [id]`, or, if `partly`, by some words of a name that fit
    one player.
    """
    directory = Directory(people)
    name, player_id = split_label(text)
    found = directory.by_name[fold(text)] or directory.by_id[id_key(player_id or name)]
    found = found or ([] if player_id else directory.by_words[word_key(name)])
    if not found and partly and (asked := set(words(name))):
        found = [at for at, each in enumerate(directory.names) if asked <= set(words(each))]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{text} fits more than one player: {some(directory.labels(found), 8)}."
        raise refusal("ambiguous-name", NOWHERE, message, "Give the id, or the whole name.")
    from rapidfuzz import fuzz, process

    close = process.extract(
        name, directory.names, scorer=fuzz.WRatio, processor=word_key, limit=3, score_cutoff=70
    )
    remedy = (
        f"Did you mean {' or '.join(directory.label(at) for *_, at in close)}?"
        if close
        else "Give a name or an id."
    )
    raise refusal("no-such-player", NOWHERE, f"There is no player {text}.", remedy)


def statement_of(outcome: Outcome, text: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A player's row of the changes table, even if they were idle, and the lines of their statement."""
    people = outcome.prepared.found.roster.people
    wanted = np.arange(len(people)) == find_player(people, text)
    return changes_frame(outcome, wanted), statement_frame(outcome, wanted)
