"""What a merge does to the rating list: two rows become one, and the old name and id stay as aliases."""

import numpy as np
import pandas as pd

from batch.book.decisions.player_entries import PlayerEntries, Who
from batch.identity.directory import split_aliases
from batch.identity.ids import IdScheme
from batch.model.names import fold
from batch.model.rating_list import Identities, RatingList


def add_aliases(people: Identities, row: int, *new_aliases: str) -> None:
    """Add to a player's aliases, but for blanks, repeats, and their own name and id."""
    needless = {fold(people.name[row]), fold(people.id[row]), ""}
    aliases = {fold(alias): alias for alias in [*new_aliases, *split_aliases(people.aliases[row])]}
    people.aliases[row] = "; ".join(sorted(alias for key, alias in aliases.items() if key not in needless))


def _rename_row(people: Identities, row: int, into: Who, scheme: IdScheme) -> None:
    """Give a row the name and id of a survivor who has no row of their own."""
    old = Who(people.name[row], people.id[row])
    people.name[row] = into.name or old.name
    # An id that we made up replaces the list's own only once it has been published.
    keeps_old_id = not scheme.is_ours(old.id) and scheme.is_ours(into.id) and into.id not in scheme.reserved
    if into.id and not keeps_old_id:
        people.id[row] = into.id
    add_aliases(people, row, old.name, old.id)


def _join_rows(rating_list: RatingList, merged_row: int, kept_row: int) -> RatingList:
    """The list without the merged row, whose values fill the blanks of the kept one.

    An unrated survivor also takes over the rating and all that goes with it.
    """
    people = rating_list.people
    if np.isnan(rating_list.players.rating[kept_row]):
        for column in vars(rating_list.players).values():
            if not pd.isna(column[merged_row]):
                column[kept_row] = column[merged_row]
    for column in (*rating_list.own.values(), people.fide_id, people.club):
        column[kept_row] = column[kept_row] or column[merged_row]
    old_aliases = split_aliases(people.aliases[merged_row])
    add_aliases(people, kept_row, people.name[merged_row], people.id[merged_row], *old_aliases)
    return rating_list.take(np.arange(len(rating_list)) != merged_row)


def merge_rows(rating_list: RatingList, lookup: PlayerEntries, player: Who, into: Who) -> RatingList | None:
    """A copy of the list with `player`'s row merged into `into`'s. None if `player` has no separate row."""
    merged_row = lookup.row(player)
    kept_row = lookup.row(into)
    if merged_row is None or merged_row == kept_row:
        return None
    rating_list = rating_list.copy()
    if kept_row is None:
        _rename_row(rating_list.people, merged_row, into, lookup.scheme)
        return rating_list
    return _join_rows(rating_list, merged_row, kept_row)
