from math import inf

from tests.driving import Browser
from tests.teaching import teacher_with_a_deck
from wxb.playground.state.teaching import library
from wxb.playground.state.teaching.facts import holds


def test_a_deck_called_review_keeps_a_students_work():
    deck = library.own(teacher_with_a_deck().visit.work).changed(id="review")
    student = Browser(f"deck={deck.link}")
    student.do("add", xy=[[1, 1]])
    assert Browser(f"deck={deck.link}", closed=student).scene == student.scene


def test_a_fact_can_compare_with_infinity():
    assert holds("left.set.C == inf", {"left.set.C": inf})
    assert not holds("left.set.C == inf", {"left.set.C": 1.0})
