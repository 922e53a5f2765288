"""A teacher and their students, without a browser."""

from urllib.parse import urlsplit

from playground.state.teaching.deck import MINE
from tests.driving import Browser

BASE = "http://school.example/"
SOLUTION = {"op": "add", "xy": [[3, -0.3]], "label": 1}


def steps_of(teacher):
    return teacher.visit.work.decks[MINE].steps


def teacher_with_a_deck():
    """A prediction on the tug of war, and a goal on the blobs: one point turns the SVM by 20°."""
    teacher = Browser()
    teacher.do("strength", value=0)
    teacher.do("deck_add")
    teacher.do("deck_name", value="Margins")

    def edit(op, number, **arguments):
        reply = teacher.do(op, step=steps_of(teacher)[number - 1].id, **arguments)
        assert op == "deck_add" or "notice" not in reply, reply["notice"]

    edit("deck_ask", 1)
    edit("deck_write", 1, field="question", value="Which line moves?")
    edit("deck_write", 1, field="options", value="Neither\nThe left one\n")
    edit("deck_answer", 1, value=1)
    teacher.do("strength", value=1)
    edit("deck_capture", 1, into="reveal")
    teacher.do("dataset", value="blobs")
    teacher.do("deck_add")
    edit("deck_show", 2, key="move", value=False)
    for part, value in [("add", ""), ("measure", "right.turn"), ("add", "")]:
        edit("deck_goal", 2, part=part, value=value)
    edit("deck_run", 2, how="solve")
    teacher.do(**SOLUTION)
    edit("deck_capture", 2, into="solution")
    return teacher


def link_of(browser, what):
    browser.do("share", base=BASE, what=what)
    return browser.parts["dialog"].get("link")


def opened(link, **options):
    browser = Browser(urlsplit(link).query, **options)
    browser.settle()
    return browser


def student(link, name, guess, *actions, answer=""):
    browser = opened(link)
    browser.do("guess", value=guess)
    browser.do("page", by=1)
    for action in actions:
        browser.do(**action)
    browser.do("hand_in", field="name", value=name)
    browser.do("hand_in", field="answer", value=answer)
    return browser


def table(teacher, *texts):
    teacher.do("clear_answers")
    teacher.send("dialog", value="check")
    for text in texts:
        teacher.do("answers", text=text)
    return teacher.parts["dialog"]
