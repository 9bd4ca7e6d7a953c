import pytest

from batch.model.answers import TYPED_DATE, Answer
from batch.model.findings import OptionError, Place, by_level, column_letters, question, quoted
from batch.model.replies import Replies, parse_replies, reply_to

ANSWERS = Answer("same", "Yes"), Answer("different", "No"), TYPED_DATE
WHO = question("close-name", Place("a.csv", "", "B4"), "Who?", ["foxx gus", "fox gus"], ANSWERS, "different")


def test_columns_are_named_as_in_excel():
    assert [column_letters(column) for column in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_a_quotation_is_cut_after_60_characters():
    assert quoted("a" * 60) == f'"{"a" * 60}"'
    assert quoted("a" * 61) == f'"{"a" * 60}…"'


def test_an_id_follows_from_the_code_and_the_facts_alone():
    """Books store it. It is the CRC-32 of their lines, here as gzip gives it."""
    assert WHO.id == "Q-26246D2C"
    assert WHO._replace(message="Which?", place=Place("b.csv"), answers=ANSWERS[:2]).id == WHO.id
    assert WHO._replace(code="namesake").id != WHO.id != WHO._replace(facts=("foxx gus",)).id


def test_one_doubt_in_two_places_is_one_question():
    assert by_level([WHO, WHO._replace(place=Place("b.csv"))]) == [WHO]


def test_a_reply_may_be_typed_loosely():
    assert parse_replies([" q-3fa92c01 = on:2026-03-10 "]) == {"Q-3FA92C01": "on:2026-03-10"}
    assert reply_to(WHO, "ON: 2026-03-10") == (TYPED_DATE, "2026-03-10")


@pytest.mark.parametrize(
    ("reply", "fault"), [("sane", "Did you mean same"), ("on", "needs a date"), ("same:Jo", "takes no value")]
)
def test_a_reply_that_is_not_offered_is_refused_unless_a_book_stored_it(reply, fault):
    with pytest.raises(OptionError, match=fault):
        Replies({WHO.id: reply}).to(WHO)
    assert Replies({WHO.id: reply}, are_stored=True).concluded([WHO]) == [WHO]


@pytest.mark.parametrize(
    ("replies", "guess", "level"),
    [
        (Replies(), "different", "question"),
        (Replies(guesses=True), "different", "warning"),
        (Replies(guesses=True), "", "question"),
        (Replies({WHO.id: "same"}, guesses=True), "different", "note"),
    ],
)
def test_what_is_left_of_a_question(replies, guess, level):
    assert replies.concluded([WHO._replace(guess=guess)])[0].level == level
