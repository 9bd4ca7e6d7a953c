"""What the search takes as proof, what it asks, and what it refuses."""

import time
from itertools import permutations
from random import Random

import pytest

import batch
from tests.readers.disguises import unordered
from tests.readers.reading import Read

NAMES = ["Jo Ames", "Al Bose", "Di Cole", "Ed Dunn"]
#: Each player's opponents and scores in three rounds.
ROUNDS = [
    [(4, 1), (2, 0.5), (3, 1)],
    [(3, 0), (1, 0.5), (4, 1)],
    [(2, 1), (4, 1), (1, 0)],
    [(1, 0), (3, 0), (2, 0)],
]
GAMES = unordered(
    (NAMES[own], NAMES[other - 1], score)
    for own, games in enumerate(ROUNDS)
    for other, score in games
    if own < other - 1
)


def table(loss="H", draw="T", win="V", total=sum, names=NAMES):
    """`total` makes the last column from a player's scores."""
    signs = {0: loss, 0.5: draw, 1: win}
    return [
        f"{number},{name},"
        + ",".join(f"{other}{signs[score]}" for other, score in games)
        + (f",{total([score for _, score in games])}" if total else "")
        for number, (name, games) in enumerate(zip(names, ROUNDS, strict=True), 1)
    ]


def is_right(read):
    return unordered(read.played) == GAMES and not read.doubts


def test_totals_in_another_scoring_prove_the_signs():
    read = Read(*table(total=lambda scores: 3 * scores.count(1) + scores.count(0.5)))
    assert is_right(read) and read.events[0].scoring.win == 3


def test_known_signs_need_no_totals():
    assert is_right(Read(*table(" loss", " draw", " win", total=None)))


def test_a_count_of_losses_or_of_wins_proves_nothing():
    for score in (0, 1):
        read = Read(*table(total=lambda scores, score=score: scores.count(score)))
        assert read.questions == [("signs", "C1")]


def test_totals_against_known_signs_are_a_question():
    read = Read("No,Name,R1,R2,R3,Pts", *table("W", "D", "L"))
    assert read.questions == [("signs", "C2")]


def test_an_answer_gives_the_games(write):
    event = write("event.csv", *table(total=None))
    with pytest.raises(batch.InputError) as stopped:
        batch.rate(event, guess=True, skip_invalid=True)
    (asked,) = (finding for finding in stopped.value.findings if finding.is_open)
    (key,) = (each.key for each in asked.answers if '"V" is a win' in each.label and "draw" in each.label)
    assert batch.rate(event, answers={asked.id: key}).changes.set_index("name").score["Jo Ames"] == 2.5


@pytest.mark.parametrize(("size", "is_proved"), [(6, False), (7, True)])
def test_the_order_of_the_rows_is_proof_where_chance_would_hardly_give_it(size, is_proved):
    rows = [
        f"Player {'ABCDEFG'[own]}," + ",".join(["H"] * own + [""] + ["V"] * (size - own - 1))
        for own in range(size)
    ]
    read = Read(*rows)
    assert (not read.doubts) == is_proved
    assert not is_proved or {score for *_, score in read.played} == {1}


def test_a_second_pair_of_signs_may_be_forfeits():
    rows = table()
    rows[0], rows[3] = rows[0].replace("4V", "4K"), rows[3].replace("1H", "1Q")
    (asked,) = (finding for finding in Read(*rows).findings if finding.is_open)
    assert ['"K" is a win by forfeit' in answer.label for answer in asked.answers] == [False, True, False]


def test_five_games_in_unknown_signs_could_be_chance():
    rows = table()
    rows[0], rows[3] = rows[0].replace("4V", ""), rows[3].replace("1H", "")
    assert Read(*rows).errors == [("no-games", "")]


def test_tables_side_by_side_and_one_under_another():
    others = table(names=["Flo Eze", "Gus Fox", "Hal Gray", "Ida Hale"])
    for rows in (
        [f"{left},,{right}" for left, right in zip(table(), others, strict=True)],
        [*table(), *others],
    ):
        read = Read(*rows)
        assert (len(read.events), len(set(read.names)), read.doubts) == (2, 8, [])
        assert unordered(read.played[:6]) == GAMES and read.played[6][0] == "Flo Eze"


@pytest.mark.parametrize("header", [(), ("Pl,Name,Pts,,No,Name,R1,R2,R3,Pts",), ("a,b,c,,d,e,1,2,3,f",)])
@pytest.mark.parametrize("signs", ["HTV", "LDW"])
def test_the_names_are_not_those_of_the_standings_beside_it(header, signs):
    standings = ["1,Jo Ames,2.5", "2,Di Cole,2", "3,Al Bose,1.5", "4,Ed Dunn,0"]
    assert is_right(Read(*header, *map("{},,{}".format, standings, table(*signs))))


def test_crosstables_side_by_side_under_known_headers():
    read = Read("No,Name,R1,No,Name,R1", "1,Ames,W2,1,Cole,L2", "2,Bose,L1,2,Dunn,W1")
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1), ("Cole", "Dunn", 0)], [])


def test_a_table_that_is_not_proved_is_not_dropped_in_silence():
    read = Read(*table(), "", "1,Flo Eze,2V,2T,,1.5", "2,Gus Fox,1H,1T,,0.5")
    assert read.doubts == [("unread-games", "row 6")]


def test_text_whose_columns_are_only_one_space_apart():
    names = ["Joanna Ames", "Al Bose", "Dina Cole", "Eduardo Dunn"]
    rows = [row.split(",") for row in table(names=names)]
    read = Read(*(f"{number} {name:12} Elm {' '.join(rest)}" for number, name, *rest in rows))
    assert (read.names, len(read.played), read.doubts) == (names, 6, [])


def test_colours_above_running_totals():
    rows = []
    for number, games in enumerate(ROUNDS, 1):
        rows.append(
            f"{number},{NAMES[number - 1]},"
            + ",".join(f"{'vm'[number < other]}{other}" for other, _ in games)
        )
        rows.append(",," + ",".join(str(sum(score for _, score in games[:end])) for end in (1, 2, 3)))
    assert is_right(Read(*rows))


def test_two_columns_that_could_each_have_the_names_are_a_question():
    clubs = ["Ash Hill", "Elm Row", "Oak Lane", "Yew Park"]
    read = Read(*table(names=list(map("{},{}".format, clubs, NAMES))))
    assert read.questions == [("ambiguous-column", "B1")]


def test_names_in_two_columns_are_a_question():
    read = Read(*table(names=[name.replace(" ", ",") for name in NAMES]))
    assert read.questions == [("ambiguous-column", "B1")]


@pytest.mark.parametrize("scores", [("4", "0", "2½", "1½"), ("3-1", "1-3", "4-0", "0-4")])
def test_the_scores_of_matches_are_no_games(scores):
    rows = [
        "Ash Hill,,{0},{2},{0},6",
        "Elm Row,{1},,{0},{2},4",
        "Oak Lane,{3},{1},,{0},2",
        "Yew Park,{1},{3},{1},,0",
    ]
    read = Read(*(row.format(*scores) for row in rows))
    assert read.played == [] and read.errors == [("no-games", "")]


def test_an_unknown_column_of_ratings_is_asked_about_only_if_someone_needs_it(write):
    event = write("event.csv", *(f"{row},{1900 - 90 * at}" for at, row in enumerate(table())))
    for listed, codes in ((NAMES, []), (NAMES[1:], ["unused-column"])):
        ratings = write("list.csv", "name,rating", *(f"{name},1500" for name in listed))
        assert batch.check(event, ratings).query("level == 'question'").code.tolist() == codes


@pytest.mark.parametrize("width", [12, 200])
def test_a_thousand_players_of_no_crosstable_are_refused_at_once(width):
    random = Random(1)
    rows = [
        f"{number},Player {number},"
        + ",".join(f"{random.randint(1, 1000)}{random.choice('VTH')}" for _ in range(width))
        for number in range(1, 1001)
    ]
    start = time.process_time()
    assert Read(*rows).errors == [("no-games", "")]
    assert time.process_time() - start < 2


def test_cells_of_three_two_and_one_are_games_once_the_user_says_so():
    lines = table("/1", "/2", "/3", total=lambda scores: sum(1 + 2 * score for score in scores))
    (asked,) = (finding for finding in Read(*lines).findings if finding.is_open)
    assert is_right(Read(*lines, also_read=(asked.answers[0].key,)))


def with_a_fourth_round(lines, *cells):
    return [f"{line},{cell}" for line, cell in zip(lines, cells, strict=True)]


def test_plus_and_minus_are_played_beside_a_rarer_pair_of_forfeits():
    read = Read(*with_a_fourth_round(table(" -", " =", " +", total=None), "2 +F", "1 -F", "", ""))
    assert unordered(read.played) == GAMES and ("forfeit", "Jo Ames", 1) in read.unrated


def test_an_answer_that_signs_are_forfeits_is_kept_under_a_known_header():
    lines = [
        "No,Name,R1,R2,R3,R4",
        *with_a_fourth_round(table(":0", ":½", ":1", None), "2:1*", "1:0*", "", ""),
    ]
    (asked,) = (finding for finding in Read(*lines).findings if finding.code == "signs")
    (key,) = (each.key for each in asked.answers if '"1*" is a win by forfeit' in each.label)
    read = Read(*lines, also_read=(key,))
    assert unordered(read.played) == GAMES and not read.errors + read.questions


def test_a_round_that_is_paired_and_not_yet_played():
    rows = with_a_fourth_round(table(",0", ",0.5", ",1", total=None), "2,", "1,", "4,", "3,")
    read = Read("No,Name,R1,,R2,,R3,,R4,", *rows)
    assert is_right(read) and [status for status, *_ in read.unrated] == ["pending"] * 2


#: What the player of each row scored with White against the player of each column.
AS_WHITE = [[None, 1, 1, 0.5], [1, None, 0.5, 1], [0, 1, None, 1], [1, 0.5, 1, None]]


@pytest.mark.parametrize("by_rows", [True, False])
def test_a_double_round_with_a_row_or_a_column_for_each_colour(by_rows):
    lines = []
    for own, name in enumerate(NAMES):
        white = ["" if score is None else f"{score:g}" for score in AS_WHITE[own]]
        black = ["" if row[own] is None else f"{1 - row[own]:g}" for row in AS_WHITE]
        on_two_rows = [",".join([name, "White", *white]), ",".join(["", "Black", *black])]
        lines += on_two_rows if by_rows else [",".join([name, *map("{},{}".format, white, black)])]
    pairs = permutations(range(len(NAMES)), 2)
    games = unordered((NAMES[own], NAMES[other], AS_WHITE[own][other]) for own, other in pairs)
    assert (unordered(Read(*lines).played), Read(*lines).doubts) == (games, [])


def test_the_results_in_a_block_of_their_own():
    rows = (
        [number, name, *(other for other, _ in games), "", *(score for _, score in games)]
        for number, (name, games) in enumerate(zip(NAMES, ROUNDS, strict=True), 1)
    )
    assert is_right(Read(*(",".join(map(str, row)) for row in rows)))


def test_three_rows_for_each_player():
    lines = []
    for number, (name, games) in enumerate(zip(NAMES, ROUNDS, strict=True), 1):
        lines.append(f"{number},{name},Opp," + ",".join(str(other) for other, _ in games))
        lines.append(",,Colour," + ",".join("WB"[other < number] for other, _ in games))
        lines.append(",,Score," + ",".join(str(score) for _, score in games))
    assert is_right(Read(*lines))


def test_the_first_letter_of_a_result_is_not_its_colour():
    words = {1: "Win", 0.5: "Draw", 0: "Loss"}
    lines = [
        f"{number},{name},"
        + ",".join(f"{other} ({'WB'[other > number]}) {words[score]}" for other, score in games)
        for number, (name, games) in enumerate(zip(NAMES, ROUNDS, strict=True), 1)
    ]
    read = Read(*lines)
    assert is_right(read) and all(NAMES.index(white) > NAMES.index(black) for white, black, _ in read.played)


def test_a_known_mark_of_a_forfeit_needs_no_question():
    lines = [
        f"{line},{cell}"
        for line, cell in zip(table("-", "=", "+", None), ("+2 wo", "-1 wo", "+4", "-3"), strict=True)
    ]
    read = Read(*lines)
    assert (len(read.played), read.unrated, read.doubts) == (7, [("forfeit", "Jo Ames", 1)], [])
