"""Whether two events that have games alike may be one event. That only ever leads to a question."""

from collections.abc import Hashable
from datetime import date
from math import comb, log

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED, month_of
from batch.model.names import words
from batch.model.tables import NO_ROUND, Event
from batch.repeats.compare import Comparison, Telling

#: Games that would agree by chance less often than this are asked about.
#: A club that plays every week meets that about once a year.
WORTH_A_QUESTION = 3e-3
#: How often a game ends the same way again, if the player who scored more in the event won it, and if not.
FAVOURITE_WINS_AGAIN = 0.75
OTHER_RESULT_AGAIN = 1 / 3
#: Six players can be paired in fifteen ways in a round, and four in only three.
VARIED_FIELD = 6
#: So many games of a short night often come again in a longer one.
FEW_GAMES = 3
_SPEEDS = frozenset(("bullet", "blitz", "rapid", "standard"))


def chance_of_each_again(player: Array, points: Array) -> Array:
    """For each game of one event, the chance that it would end the same way again."""
    local = np.unique(player, return_inverse=True)[1].reshape(player.shape)
    total = np.bincount(local.ravel(), points.ravel())
    favourite_won = (total[local[0]] - total[local[1]]) * (points[0] - points[1]) > 0
    return np.where(favourite_won, FAVOURITE_WINS_AGAIN, OTHER_RESULT_AGAIN)


def are_plainly_two(first: Event, second: Event) -> bool:
    """Whether they are parts of one list of games, or of different speeds."""
    if first.source == second.source and first.edition == second.edition and not first.crosstable:
        return True
    speeds = [{event.time_control} - {""} or set(words(event.name)) & _SPEEDS for event in (first, second)]
    return all(speeds) and speeds[0].isdisjoint(speeds[1])


def all_about(old: Telling, new: Telling) -> Hashable:
    """All that `may_be_one` can follow from."""
    games = old.games
    own = [
        (repr(each.event), games.contents[each.number], games.entrants[each.number], each.results.tobytes())
        for each in (old, new)
    ]
    return *own, old.shares_a_day(new), *((other.mark, len(other.rows)) for other in new.lately)


def may_be_one(facts: Comparison) -> bool:
    if facts.on_same_days:
        return _share_a_game(facts)
    if not facts.is_mostly_same:
        return False
    if _days_may_agree(facts) and (facts.size > 1 or not len(facts.added)):
        return True
    return _may_be_redated(facts) or _look_like_one(facts)


def is_likely_one(facts: Comparison) -> bool:
    """For events that `may_be_one`: whether that is the likelier answer."""
    old, new = facts.events
    if facts.on_same_days:
        return facts.is_mostly_shared or not (old.crosstable or new.crosstable or facts.changed.size)
    is_moved = bool(old.edition) and not len(facts.added)
    return (facts.is_held_whole and (is_moved or _days_may_agree(facts))) or _look_like_one(facts)


def _look_like_one(facts: Comparison) -> bool:
    """For events that have no known day in common."""
    return _may_have_grown(facts) or _is_paired_alike(facts) or _is_beyond_chance(facts)


def _share_a_game(facts: Comparison) -> bool:
    """Two crosstables each tell all of their players' games, so one game alike among others is chance."""
    if not facts.same.size or facts.is_mostly_same:
        return facts.is_mostly_shared
    have_other_players = 2 * len(facts.old.players & facts.new.players) <= len(facts.old.players)
    return not (have_other_players and all(event.crosstable for event in facts.events))


def _days_may_agree(facts: Comparison) -> bool:
    """Whether one has no date, or one is dated only by the month of the other."""
    old, new = facts.events
    is_vague = old.month_only or new.month_only
    return UNDATED in (old.end, new.end) or (is_vague and month_of(old.end) == month_of(new.end))


def _may_have_grown(facts: Comparison) -> bool:
    """Whether the new event is what the old one's file would look like after more games."""
    games = facts.games
    old, new = facts.events
    if not len(facts.added) or new.end < old.end or games.has_own_day[facts.same].all():
        return False
    is_lost = np.isin(games.player[:, facts.missing], list(facts.new.players)).all(axis=0)
    is_one_series = facts.old.series == facts.new.series
    is_named_so = old.source.file == new.source.file or (is_one_series and bool(old.title))
    is_slight = facts.size == 1 or (not facts.is_held_whole and facts.same.shape[1] <= FEW_GAMES)
    if is_lost.any() or (is_slight and not is_named_so):
        return False
    # Files that are named by their dates alone are one series, whatever they hold.
    is_telling = not facts.new.series and facts.is_held_whole and _has_varied_pairings(facts.old)
    if not is_telling and _is_an_evening(facts):
        return False
    have_rounds = bool((games.round[facts.same] != NO_ROUND).all())
    if not new.crosstable and not have_rounds:
        return _is_in_place(facts) and (is_one_series or not (old.title and new.title))
    is_kin = is_one_series or have_rounds or not (old.title or new.title)
    return is_kin and not (facts.old.is_finished and facts.old.players != facts.new.players)


def _is_an_evening(facts: Comparison) -> bool:
    """Whether the new event's series has lately had several others, with games that it lacks."""
    others = (other for other in facts.new.lately if other is not facts.old)
    return sum(not np.isin(other.results, facts.new.results).all() for other in others) > 1


def _has_varied_pairings(telling: Telling) -> bool:
    """Whether it has two rounds or more, of the many that its players could have had."""
    players = len(telling.players)
    return VARIED_FIELD <= players <= telling.pairs < comb(players, 2)


def _is_paired_alike(facts: Comparison) -> bool:
    if len(facts.missing) or len(facts.added):
        return False
    return _has_varied_pairings(facts.old) and not _is_an_evening(facts)


def _is_in_place(facts: Comparison) -> bool:
    """A long list holds a short one's games by chance, but not at its start or end and in their order."""
    games = facts.games
    with_fixtures = [np.flatnonzero(games.event == each.number) for each in (facts.old, facts.new)]
    return any(
        len(part) == len(old) and (games.pair[old] == games.pair[part]).mean() > 0.5
        for old, new in ([facts.old.rows, facts.new.rows], with_fixtures)
        for part in (new[: len(old)], new[-len(old) :])
    )


def _may_be_redated(facts: Comparison) -> bool:
    """Whether they have the same games, and one has gone, or its name or date is like the other's."""
    if not facts.is_held_whole or len(facts.added) or facts.size == 1:
        return False
    old, new = facts.events
    has_gone = bool(old.edition) != bool(new.edition) and not facts.games.has_own_day[facts.same].any()
    shorter, longer = sorted((words(event.source.file.rpartition(".")[0]) for event in (old, new)), key=len)
    are_two_files = old.source.file != new.source.file or old.edition != new.edition
    one, other = date.fromordinal(old.end), date.fromordinal(new.end)
    is_slip = {one.day, one.month} == {other.day, other.month}
    return has_gone or is_slip or (are_two_files and shorter == longer[: len(shorter)])


def _is_beyond_chance(facts: Comparison) -> bool:
    """Whether another event of these players would seldom have so many of the old one's games."""
    games = facts.games
    rows, same = facts.old.rows, facts.same[0]
    if games.has_own_day[facts.same].all() and len(facts.added) > len(facts.missing):
        return False
    # A long list has several tries at each game.
    tries = np.isin(games.pair[facts.new.rows], games.pair[same]).sum() / len(same)
    chances = chance_of_each_again(games.player[:, rows], games.tables.games.points[:, rows])
    alike = np.log(1 - (1 - chances[np.isin(rows, same)]) ** max(tries, 1))
    return bool(alike.sum() + log(comb(facts.size, len(alike))) < log(WORTH_A_QUESTION))
