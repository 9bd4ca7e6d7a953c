"""A checkpoint is found again only while all that its period depends on is the same."""

from copy import deepcopy

import pytest

from batch.book.folder.settings import BookFolder
from batch.book.opening import open_plan
from batch.book.replay import checkpoints
from batch.book.replay.checkpoints import Checkpoint, Checkpoints, period_digests
from batch.model.days import Period
from batch.pipeline.one_period import Newcomer, State
from tests.book.club import AMES, BOSE, CRUZ, DAHL, GRAY, codes, ratings_in

JANUARY, FEBRUARY = Period.parse("2026-01"), Period.parse("2026-02")


def plan_of(club, **options):
    return open_plan(BookFolder.open(club.folder), read_only=False, **options)


def change_cell(column_of, index, value):
    def change(plan):
        assert column_of(plan)[index] != value
        column_of(plan)[index] = value

    return change


def change_field(owner_of, name, value):
    return lambda plan: object.__setattr__(owner_of(plan), name, value)


def change_decision(**fields):
    def change(plan):
        plan.decisions[0] = plan.decisions[0]._replace(**fields)

    return change


def first_event(plan):
    return plan.tables.events[0]


#: Each changes one thing that January depends on, and nothing else. Its games are the first rows.
CHANGES = {
    "a setting": change_field(lambda plan: plan.book.rules, "k", 33.0),
    "the opening list's file": change_cell(lambda plan: plan.files, "ratings.csv", "other"),
    "the prefix of ids": change_field(lambda plan: plan.id_scheme, "prefix", "X-"),
    "a merge": change_field(lambda plan: plan.setup.register, "rulings", ()),
    "a listed id": change_cell(lambda plan: plan.opening_list.people.id, 0, "999"),
    "a listed name": change_cell(lambda plan: plan.opening_list.people.name, 0, "Ann Other"),
    "a listed alias": change_cell(lambda plan: plan.opening_list.people.aliases, 0, "Ann Other"),
    "a decision's number": change_decision(number=77),
    "a decision's value": change_decision(value="k=11"),
    "a decision's id being printed": change_field(lambda plan: plan.setup.register, "printed_ids", {"101"}),
    "an event's file": change_cell(lambda plan: plan.files, "events/2026-01-10.csv", "other"),
    "an event's key": change_field(first_event, "section", "B"),
    "an event's start": change_field(first_event, "start", JANUARY.first),
    "an event's end": change_field(first_event, "end", JANUARY.last),
    "an event's findings": change_field(first_event, "findings", ["one more"]),
    "an event going on": change_cell(lambda plan: plan.last_periods, 0, FEBRUARY.number),
    "a game's event": change_cell(lambda plan: plan.tables.games.event, 0, 1),
    "a game's row": change_cell(lambda plan: plan.tables.games.row, 0, 50),
    "a game's day": change_cell(lambda plan: plan.tables.games.day, 0, JANUARY.first),
    "a game's status": change_cell(lambda plan: plan.tables.games.status, 0, 99),
    "a game's points": change_cell(lambda plan: plan.tables.games.points, (0, 0), 0.5),
    "a game's colours": change_cell(lambda plan: plan.tables.games.coloured, 0, False),
    "a game's player": change_cell(lambda plan: plan.tables.games.entry, (1, 0), -1),
    "a game's list": change_cell(lambda plan: plan.list_period, 0, JANUARY.previous.number),
    "a game's first round": change_cell(lambda plan: plan.filing.filed.round, 0, 7),
    "a game's first printed rating": change_cell(lambda plan: plan.filing.filed.printed, (0, 0), 1234),
    "a game's key": change_cell(lambda plan: plan.filing.filed.key, 0, 1),
}


def test_each_input_changes_the_digest_of_its_period_and_of_later_ones(club, write):
    club.games("2026-01-20.csv", [(AMES, CRUZ, 1)])
    write(
        "club/decisions.csv",
        "number,action,player,other,value,period",
        f"1,set,{AMES} [101],,k=10,2026-01",
        f"2,merge,{GRAY},{DAHL},,",
    )
    plan = plan_of(club)
    periods = [JANUARY, FEBRUARY]
    before = set(period_digests(plan, periods))
    assert set(period_digests(deepcopy(plan), periods)) == before
    unnoticed = []
    for name, change in CHANGES.items():
        changed = deepcopy(plan)
        change(changed)
        if before & set(period_digests(changed, periods)):
            unnoticed.append(name)
    assert unnoticed == []


def test_so_do_the_options_the_period_and_the_code(new_club, monkeypatch):
    club = new_club()
    plan = plan_of(club)
    digests = [
        *period_digests(plan, [JANUARY]),
        *period_digests(plan, [FEBRUARY]),
        *period_digests(plan_of(club, skip_invalid=True), [JANUARY]),
    ]
    monkeypatch.setattr(checkpoints, "code_digest", lambda: "other")
    digests += period_digests(plan, [JANUARY])
    assert len(set(digests)) == 4


def test_a_later_change_leaves_earlier_digests_alone(club):
    before = period_digests(plan_of(club), [JANUARY, FEBRUARY])
    club("adjust", AMES, 5, "--period", "2026-02")
    after = period_digests(plan_of(club), [JANUARY, FEBRUARY])
    assert after[0] == before[0]
    assert after[1] != before[1]


def test_a_run_that_skipped_an_error_leaves_no_checkpoint_that_hides_it(club):
    club.games("2026-01-20.csv", [(AMES, DAHL, "2-7"), (BOSE, CRUZ, 1)])
    assert BOSE in ratings_in(club.run("--skip-invalid").rows, "new_rating")
    assert codes(club.run(status=1)) == ["bad-result"]


def test_the_last_three_periods_and_every_twelfth_are_kept(new_club):
    plan = plan_of(new_club())
    periods = list(JANUARY.through(Period.parse("2028-06")))
    kept = Checkpoints(plan, periods)
    for period in periods:
        kept.save(Checkpoint(period, State(plan.opening_list), {}))
    latest = filter(None, (kept.latest_before(period.next) for period in periods))
    names = sorted({str(checkpoint.period) for checkpoint in latest})
    assert names == ["2026-12", "2027-12", "2028-04", "2028-05", "2028-06"]


@pytest.mark.parametrize(
    ("published_then", "published_now", "is_good"),
    [
        ([], {}, True),
        ([], {"gray": ["N-1"]}, True),
        ([], {"gray": ["N-2"]}, False),
        ([], {"hart": ["N-1"]}, False),
        (["N-1"], {"gray": ["N-1"]}, True),
        (["N-1"], {"gray": ["N-2", "N-1"]}, False),
        (["N-1"], {}, False),
    ],
)
def test_a_checkpoint_is_good_while_its_newcomers_would_get_the_same_ids(
    new_club, published_then, published_now, is_good
):
    plan = plan_of(new_club())
    change_field(lambda plan: plan.id_scheme, "published", published_now)(plan)
    kept = Checkpoints(plan, [JANUARY])
    newcomer = Newcomer(key="gray", id="N-1", published_ids=published_then)
    kept.save(Checkpoint(JANUARY, State(plan.opening_list, newcomers=[newcomer]), {}))
    assert (kept.latest_before(FEBRUARY) is not None) == is_good


def test_a_checkpoint_without_a_list_that_is_now_needed_is_passed_over(new_club):
    plan = plan_of(new_club())
    kept = Checkpoints(plan, [JANUARY])
    kept.save(Checkpoint(JANUARY, State(plan.opening_list), {}))
    plan.needed_lists = {FEBRUARY.number}
    assert kept.latest_before(FEBRUARY)
    plan.needed_lists = {JANUARY.number}
    assert kept.latest_before(FEBRUARY) is None
