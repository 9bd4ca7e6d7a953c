import random

import pytest

import batch
from batch.identity import directory, likeness
from batch.identity.ids import IdScheme
from batch.model.names import fold, fold_all, word_key, word_keys
from tests.answering import answered, codes_asked

LIST = "id,name,rating,aliases,club", '0007,"Åberg, Sigrún",1980,Siggy,North', '8,"Bose, Tarun",1875,,North'
WITH_IDS = "white_id,white,black_id,black,result"


@pytest.fixture
def run(write):
    return lambda *rows, listed=(): (write("e.csv", *rows), write("list.csv", *LIST, *listed))


def codes(paths, level):
    return batch.check(*paths).query("level == @level").code.tolist()


@pytest.mark.parametrize(
    "name",
    [
        "ABERG SIGRUN",
        "aberg,sigrun",
        "Sigrún Åberg",
        "A\u030aberg  Sigrun",
        "siggy",
        "7",
        "\x1b[32mSiggy\x1b[0m",
    ],
)
def test_spellings_of_one_person(run, name):
    changes = batch.rate(*run("white,black,result", [name, "Bose, Tarun", "1-0"])).changes
    assert changes.id.tolist() == ["0007", "8"]


@pytest.mark.parametrize("name", ["Aberg, Sigrunn", "Aberg, S.", "Aberg, Sigrun Maria"])
def test_anything_looser_is_a_question(run, name):
    paths = run("white,black,result", [name, "Bose, Tarun", "1-0"])
    assert answered("close-name", "different", *paths).changes.set_index("name").old_rating[name] == 1500
    assert answered("close-name", "same", *paths).changes.id.tolist() == ["0007", "8"]


def test_other_scripts_are_not_folded_together():
    assert fold("李伟") != fold("李薇")
    assert fold("ИВАНОВ, Пётр") == fold("иванов пётр")


def test_folding_many_names_equals_folding_each():
    names = ["O'Neil, Jo-Ann", "Łukasz Żak", "李伟", "=1+1", "???", "", "d`Arc  X", "STRASSE Straße"]
    assert fold_all(names) == list(map(fold, names))
    assert word_keys(names) == list(map(word_key, names))


@pytest.mark.parametrize(
    ("name", "questions", "warnings"),
    [("", [], []), ("Aberg S", [], ["name-differs"]), ("Aberg Bjorn", ["id-of-another"], [])],
)
def test_an_id_is_checked_against_the_name(run, name, questions, warnings):
    paths = run(WITH_IDS, f"7,{name},8,Bose Tarun,1-0")
    assert (codes_asked(*paths), codes(paths, "warning")) == (questions, warnings)


@pytest.mark.parametrize(("reply", "winner"), [("id", "Åberg, Sigrún"), ("name", "Aberg Bjorn")])
def test_either_the_id_or_the_name_is_right(run, reply, winner):
    changes = answered("id-of-another", reply, *run(WITH_IDS, "7,Aberg Bjorn,8,Bose Tarun,1-0")).changes
    assert changes.query("score == 1").name.tolist() == [winner]


@pytest.mark.parametrize("name", ["Aberg Sigruna", "Sigrid Aberg", "Sig Aberg"])
def test_a_near_name_beside_an_id_may_be_a_relatives(run, name):
    paths = run(WITH_IDS, f"7,{name},8,Bose Tarun,1-0")
    for reply, opens_on in (("id", 1980), ("name", 1500)):
        changes = answered("id-of-another", reply, *paths).changes
        assert changes.query("score == 1").old_rating.tolist() == [opens_on]


def test_the_guess_for_a_near_name_is_the_id_and_leaves_no_alias(run):
    result = batch.rate(*run(WITH_IDS, "7,Sigruna Aberg,8,Bose Tarun,1-0"), guess=True)
    assert result.changes.id.tolist() == ["0007", "8"]
    assert result.ratings.set_index("id").aliases["0007"] == "Siggy"


@pytest.mark.parametrize(
    "name", ["Aberg", "S. Aberg", "WFM Sigrun Aberg", "Sigrun Maria Aberg", "Sigrun Aaberg"]
)
def test_a_name_that_is_only_shortened_bears_out_its_id(run, name):
    assert codes_asked(*run(WITH_IDS, f"7,{name},8,Bose Tarun,1-0")) == []


def test_another_id_may_be_a_namesakes(run):
    paths = run(WITH_IDS, "9,Sigrun Aberg,8,Bose Tarun,1-0")
    assert answered("namesake", "different", *paths).changes.id.tolist() == ["8", "9"]
    assert answered("namesake", "same", *paths).changes.id.tolist() == ["0007", "8"]


@pytest.mark.parametrize(("printed_id", "expected"), [("9", []), ("4100018", ["close-name"])])
def test_only_an_id_of_the_lists_kind_shows_that_a_close_name_is_anothers(run, printed_id, expected):
    assert codes_asked(*run(WITH_IDS, f"{printed_id},Sigrunn Aberg,,Bose Tarun,1-0")) == expected


def test_ids_of_another_kind_do_not_stand_in_the_way(run):
    paths = run(WITH_IDS, "4100018,Sigrun Aberg,4100026,Bose Tarun,1-0")
    assert batch.rate(*paths).changes.id.tolist() == ["0007", "8"]


def test_a_list_of_ids_gains_the_names(write):
    result = batch.rate(
        write("e.csv", WITH_IDS, "1,Ames,2,Bose,1"), write("l.csv", "id,rating", "1,1700", "2,1600")
    )
    assert result.ratings[["name", "rating"]].to_numpy().tolist() == [["Ames", 1707], ["Bose", 1593]]


def test_listed_namesakes_need_an_id_or_a_club(run):
    twin = ['9,"Bose, Tarun",1200,,South']
    paths = run("white,black,result", "Siggy,Tarun Bose,1", listed=twin)
    for reply, rating in (("is-8", 1875), ("is-9", 1200), ("different", 1500)):
        assert answered("ambiguous-name", reply, *paths).changes.old_rating.tolist() == [1980, rating]
    paths = run("white,black,black_club,result", "Siggy,Tarun Bose,south,1", listed=twin)
    assert batch.rate(*paths).changes.id.tolist() == ["0007", "9"]


def test_new_namesakes_stay_apart_from_month_to_month(write):
    header = "date,white,white_club,black,black_club,result"
    first = batch.rate(write("a.csv", header, "2026-01-05,Li Wei,North,Li Wei,South,1-0"))
    second = batch.rate(write("b.csv", header, "2026-02-05,Li Wei,South,Jo Ames,,1-0"), first.ratings)
    assert second.changes.set_index("name").old_rating["Li Wei"] == 1490


def test_two_rows_of_a_crosstable_are_two_people(write, run):
    table = "No,Name,R1", "1,Li Wei,2w1", "2,Wei Li,1b0", "3,Jo Ames,4w1", "4,Jo Ames,3b0"
    assert batch.rate(write("t.csv", *table)).changes.new_rating.tolist() == [1510, 1510, 1490, 1490]
    paths = run("No,Name,R1", "1,Bose Tarun,2w1", "2,Bose Tarun,1b0")
    for reply, score in (("only-1", 1), ("only-2", 0)):
        assert answered("ambiguous-name", reply, *paths).changes.set_index("id").score["8"] == score


def test_a_newcomers_id_does_not_depend_on_the_others(write):
    alone = batch.rate(write("a.csv", "white,black,result", "Jo Ames,Bose,1")).changes.id[0]
    among = batch.rate(write("b.csv", "white,black,result", "Cruz,Dunn,½", "AMES Jo,Cruz,1")).changes.id[0]
    assert alone == among
    assert IdScheme().is_ours(alone)


def test_ids_that_would_collide_differ():
    assert len(set(IdScheme().new_ids(["same"] * 3, set()))) == 3


def test_sorted_neighbours_find_every_single_slip_that_all_pairs_find(monkeypatch):
    rng = random.Random(1)
    names = [" ".join("".join(rng.choices("abcdefghiklmnoprstu", k=k)) for k in (8, 6)) for _ in range(2000)]
    slips = [name[:at] + "z" + name[at:] for name in names[:300] for at in [rng.randrange(1, 15)]]
    expected = [(2000 + at, at) for at in range(300)]
    assert likeness.close_names(names + slips, 2000) == expected
    monkeypatch.setattr(likeness, "ALL_PAIRS", 0)
    assert likeness.close_names(names + slips, 2000) == expected


def test_a_list_taken_in_blocks_gives_the_same_people(write, monkeypatch):
    listed = write(
        "list.csv", *LIST, *(f"{at},Idle {at},1500,," for at in range(20, 40)), "9,Zoe Ferre,1400,,"
    )
    event = write("e.csv", WITH_IDS, ",Ferré Zoë,8,,1", ",siggy,,Tarun Bosse,1", "31,Idle 31,,39,1")
    whole = batch.rate(event, listed, guess=True)
    assert set(whole.changes.id) > {"0007", "8", "9", "31", "39"}
    for module in (directory, likeness):
        monkeypatch.setattr(module, "BLOCK", 3)
    in_blocks = batch.rate(event, listed, guess=True)
    assert in_blocks.changes.equals(whole.changes)
    assert in_blocks.findings.query("level == 'warning'").code.tolist() == ["close-name"]


def test_a_newcomer_with_a_foreign_id_does_not_turn_members_into_namesakes(run):
    paths = run(WITH_IDS, "4100018,Sigrun Aberg,4100034,New Comer,1-0", listed=["4100034,New Comer,1500,,"])
    result = batch.rate(*paths)
    assert result.changes.id.tolist() == ["0007", "4100034"]
    assert "other-id" in result.findings.code.tolist()


NAMESAKES = "No,Name,ID,R1", "1,Jon Cruz,12340001,2w1", "2,Jon Cruz,12340002,1b0"


@pytest.mark.parametrize("own", ["", "N-00AA11", "9"])
def test_two_ids_in_one_event_are_not_one_listed_player(run, own):
    rows = (
        "No,Name,ID,R1",
        "1,Jon Cruz,12340001,3w1",
        "2,Jon Cruz,12340002,4w0",
        "3,Flo Eze,,1b0",
        "4,Ed Dunn,,2b1",
    )
    changes = answered("ambiguous-name", "only-2", *run(*rows, listed=[f"{own},Jon Cruz,1900,,"])).changes
    assert changes.query("name == 'Jon Cruz'").set_index("old_rating").score.to_dict() == {1900: 0, 1500: 1}


def test_the_list_can_say_whose_id_it_is(run):
    changes = batch.rate(*run(*NAMESAKES, listed=["12340001,Jon Cruz,1900,,"])).changes
    # 1900 beats 1500, with an expected score of 10/11.
    assert changes.change.tolist() == pytest.approx([20 / 11, -20 / 11])


def test_two_ids_in_two_events_are_a_question(write):
    events = [write(f"2026-03-0{n}.csv", WITH_IDS, f"1234000{n},Jon Cruz,,Flo Eze,1-0") for n in (1, 2)]
    paths = events, write("list.csv", "name,rating", "Jon Cruz,1900")
    assert codes(paths, "warning") == []
    for reply, games in (("same", [2]), ("only-1", [1, 1])):
        changes = answered("ambiguous-name", reply, *paths).changes
        assert changes.query("name == 'Jon Cruz'").games.tolist() == games
