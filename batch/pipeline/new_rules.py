"""What becomes of the list when a book's rules change from one period to the next."""

from dataclasses import replace

from batch.model.days import Period
from batch.model.findings import NOWHERE, Finding, note
from batch.model.players import RatingState
from batch.model.rating_list import RatingList
from batch.rules.system import Rules


def _only_under(rules: Rules, other: Rules) -> list[str]:
    """The columns that one system keeps up, and the other does not. A peak stays true under any."""
    if rules.system is other.system:
        return []
    shared = (*other.system.list_columns(other), "peak")
    return [column for column in rules.system.list_columns(rules) if column not in shared]


def carried_over(rating_list: RatingList, old: Rules, new: Rules) -> RatingList:
    """The list without the old system's own columns. FIDE's `k` would otherwise overrule a club's K."""
    dropped = _only_under(old, new)
    if not dropped:
        return rating_list
    blank = RatingState.unrated(len(rating_list))
    players = RatingState(**vars(rating_list.players) | {name: getattr(blank, name) for name in dropped})
    return replace(rating_list, players=players, present=rating_list.present.difference(dropped))


def rules_note(period: Period, old: Rules, new: Rules) -> Finding:
    """Says what the new rules start from."""
    sentences = [f"From {period} the rules are {new}. Ratings and counts of games carry over."]
    started = _only_under(new, old)
    starts = [
        f"{column} {new.settings[f'start_{column}']:g}"
        for column in started
        if f"start_{column}" in new.settings
    ]
    if starts:
        sentences.append(f"Everyone starts on {' and '.join(starts)}.")
    elif started:
        sentences.append(f"Everyone starts as on a list that does not give {', '.join(started)}.")
    if dropped := _only_under(old, new):
        sentences.append(f"The list no longer has {' or '.join(dropped)}.")
    return note("new-rules", NOWHERE, " ".join(sentences))
