"""A checkpoint is found again only while all that its period depends on is the same."""

from copy import deepcopy
from dataclasses import replace

import pytest
from batch.book.replay.opening import open_plan

from batch.book.folder.settings import BookFolder
from batch.book.replay import checkpoints
from batch.book.replay.checkpoints import Checkpoints, Newcomer, State, period_digests
from batch.identity.ids import IdScheme
from batch.model.days import Period
from tests.book.club import AMES, BOSE, CRUZ, DAHL, GRAY, codes, ratings_in

JANUARY, FEBRUARY = Period.parse("2026-01"), Period.parse("2026-02")


def plan_of(club):
    return open_plan(BookFolder.open(club.folder), read_only=False)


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
    "the ids kept apart": change_field(lambda plan: plan.id_scheme, "apart", ("N-000001",)),
    "a merge": lambda plan: plan.merged.clear(),
    "a listed id": change_cell(lambda plan: plan.opening_list.people.id, 0, "999"),
    "a listed name": change_cell(lambda plan: plan.opening_list.people.name, 0, "Ann Other"),
    "a listed alias": change_cell(lambda plan: plan.opening_list.people.aliases, 0, "Ann Other"),
    "a decision's number": change_decision(number=77),
    "a decision's value": change_decision(value="k=11"),
    "a decision's id being printed": lambda plan: plan.printed_ids.add("101"),
    "an event's file": change_cell(lambda plan: plan.files, "events/2026-01-10.csv", "other"),
    "an event's key": change_field(first_event, "section", "B"),
    "an event's start": change_field(first_event, "start", JANUARY.first),
    "an event's end": change_field(first_event, "end", JANUARY.last),
    "an event's findings": change_field(first_event, "findings", ["one more"]),
    "an event going on": change_cell(lambda plan: plan.last_months, 0, FEBRUARY.month),
    "a game's event": change_cell(lambda plan: plan.tables.games.event, 0, 1),
    "a game's row": change_cell(lambda plan: plan.tables.games.row, 0, 50),
    "a game's day": change_cell(lambda plan: plan.tables.games.day, 0, JANUARY.first),
    "a game's status": change_cell(lambda plan: plan.tables.games.status, 0, 99),
    "a game's points": change_cell(lambda plan: plan.tables.games.points, (0, 0), 0.5),
    "a game's colours": change_cell(lambda plan: plan.tables.games.coloured, 0, False),
    "a game's player": change_cell(lambda plan: plan.tables.games.entry, (1, 0), -1),
    "a game's list": change_cell(lambda plan: plan.list_month, 0, JANUARY.month - 1),
    "a game's first round": change_cell(lambda plan: plan.fingerprints.round, 0, 7),
    "a game's first printed rating": change_cell(lambda plan: plan.fingerprints.printed, (0, 0), 1234),
    "a decided entry's event": change_cell(lambda plan: plan.decided_entries.event, 0, 1),
    "a decided entry's row": change_cell(lambda plan: plan.decided_entries.row, 0, 50),
    "a decided name": change_cell(lambda plan: plan.decided_entries.name, 0, "Ann Other"),
    "a decided id": change_cell(lambda plan: plan.decided_entries.id, 0, "999"),
    "a decided FIDE id": change_cell(lambda plan: plan.decided_entries.fide_id, 0, "999"),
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


def test_so_do_the_options_the_standard_book_the_period_and_the_code(new_club, monkeypatch):
    plan = plan_of(new_club())
    digests = [
        *period_digests(plan, [JANUARY]),
        *period_digests(plan, [FEBRUARY]),
        *period_digests(plan, [JANUARY], skip_invalid=True),
        *period_digests(plan, [JANUARY], standard_digest="other"),
    ]
    monkeypatch.setattr(checkpoints, "code_digest", lambda: "other")
    digests += period_digests(plan, [JANUARY])
    assert len(set(digests)) == 5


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
    periods = [Period(JANUARY.month + months, 1) for months in range(30)]
    kept = Checkpoints(plan, {period: str(period) for period in periods}, set())
    for period in periods:
        kept.save(period, State(plan.opening_list))
    names = sorted(path.name for path in plan.book.folder.glob("reports/.cache/periods/*"))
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
    plan = replace(plan_of(new_club()), id_scheme=IdScheme("N-", published_now))
    kept = Checkpoints(plan, {JANUARY: "digest"}, set())
    newcomer = Newcomer(key="gray", id="N-1", published_ids=published_then)
    kept.save(JANUARY, State(plan.opening_list, newcomers=[newcomer]))
    assert (kept.latest_before(FEBRUARY) is not None) == is_good


def test_a_checkpoint_without_a_list_that_is_now_needed_is_passed_over(new_club):
    plan = plan_of(new_club())
    Checkpoints(plan, {JANUARY: "digest"}, set()).save(JANUARY, State(plan.opening_list))
    assert Checkpoints(plan, {JANUARY: "digest"}, {FEBRUARY.month}).latest_before(FEBRUARY)
    assert Checkpoints(plan, {JANUARY: "digest"}, {JANUARY.month}).latest_before(FEBRUARY) is None
