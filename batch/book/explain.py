"""One player's history through a book."""

from typing import NamedTuple

from batch.book.corrections import CorrectionFinder, first_records
from batch.book.diff.diff import diff
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.identity.lookup import find_player
from batch.model.days import Period
from batch.report.corrections import Correction
from batch.report.report import Statement


class History(NamedTuple):
    #: As `Name [id]`.
    player: str
    #: Their rating now, or NaN if they have none.
    rating: float
    #: One for each period whose changes have the player.
    statements: list[Statement]
    #: Where they differ from the published lists, each with its `cause`.
    corrections: list[Correction]
    #: Their rating now on each of the book's other lists where they have one.
    other_ratings: dict[str, float]


def explain(plan: BookPlan, player: str) -> History:
    """The history of the player whom an id or a name means on the current list."""
    replay = Replay(plan)
    replay.to_the_end()
    current = replay.state.rating_list
    # A list only grows, so a player has one row in every period, even if their name or id changes.
    row = find_player(current.people, player)
    statements = []
    finder = CorrectionFinder(plan)
    for rated in replay.rated_periods():
        finder.add(rated)
        if row >= len(rated.outcome.closing):
            continue
        player_id = rated.outcome.closing.people.id[row]
        report = replay.report(rated)
        summary = report.changes[report.changes["id"] == player_id]
        if len(summary):
            statements.append(Statement(report.about, summary, report.statements(player_id)))

    player_id = current.people.id[row]
    corrections = finder.by_id.get(player_id, [])
    records = first_records(plan.published)
    for correction in corrections:
        record = records[Period.parse(correction.first.period)]
        players = diff(plan, record, with_reasons=True).players
        correction.cause = "; ".join(players["cause"][players["id"] == player_id])
    ratings = {name: float(replay.state.list_of(name).players.rating[row]) for name in plan.lists}
    rating = ratings.pop(plan.name)
    others = {name: other for name, other in ratings.items() if other > 0}
    return History(current.people.label(row), rating, statements, corrections, others)
