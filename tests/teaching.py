"""A teacher and their students, without a browser."""

from base64 import b64encode
from functools import partial
from urllib.parse import urlsplit

from tests.driving import Browser
from wxb.playground.state import course
from wxb.playground.state.records import Records
from wxb.playground.state.teaching import library
from wxb.playground.state.workspace import Workspace

BASE = "http://school.example/"
MISS = {"op": "add", "xy": [[0, 5]], "label": 1}
SOLUTION = {"op": "add", "xy": [[3, -0.3]], "label": 1}

LESSONS = {name: course.lesson(name) for name in course.lesson_files()}
STEPS = [step for lesson in LESSONS.values() for step in lesson.steps]


def as_written(step):
    """A built-in step's table in its file, which has its claims and its solution's actions."""
    return course.outline(step.lesson)["steps"][step.number - 1]


def text_of(blocks):
    return " ".join("".join(run["text"] for run in block["runs"]) for block in blocks)


def open_file(browser, content, name="a.json", **more):
    data = b64encode(content.encode() if isinstance(content, str) else content).decode()
    return browser.do("upload", name=name, data=data, **more)


def steps_of(teacher):
    return deck_of(teacher).steps


def deck_of(teacher):
    records = Records.of(teacher.records)
    return library.own(Workspace(records=records, own_id=teacher.visit.work.own_id))


def editing(teacher, op, number, **arguments):
    reply = teacher.do(op, step=steps_of(teacher)[number - 1].id, **arguments)
    assert "notice" not in reply, reply["notice"]


def teacher_with_a_deck():
    """A prediction on the tug of war, and a goal on the blobs: one point turns the SVM by 20°."""
    teacher = Browser()
    teacher.do("strength", value=0)
    teacher.do("deck_add")
    teacher.do("deck_name", value="Margins")
    edit = partial(editing, teacher)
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


def student(link, name, guess, *actions, answer="", number=""):
    browser = opened(link)
    browser.do("guess", value=guess)
    browser.do("page", by=1)
    for action in actions:
        browser.do(**action)
    browser.do("hand_in", field="name", value=name)
    browser.do("hand_in", field="number", value=number)
    browser.do("hand_in", field="answer", value=answer)
    return browser


def table(teacher, *texts):
    teacher.do("clear_answers")
    teacher.send("dialog", value="check")
    for text in texts:
        teacher.do("answers", text=text)
    return teacher.parts["dialog"]


def verdicts(dialog, column=1):
    return [(row["name"], row["cells"][column]["met"]) for row in dialog["marks"]]


def file_of(browser, kind):
    return browser.do("export", kind=kind)["download"]["text"]
