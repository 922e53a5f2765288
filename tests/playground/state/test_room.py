"""A live room, with a teacher and students who have no browser."""

import json
import secrets
from contextlib import suppress

import pytest

from tests.driving import Browser
from tests.teaching import (
    BASE,
    MISS,
    SOLUTION,
    STEPS,
    editing,
    open_file,
    teacher_with_a_deck,
    text_of,
)
from wxb.core.formats import link
from wxb.core.refusal import Refusal
from wxb.playground.state.room import rooms as limits
from wxb.playground.state.room.rooms import Rooms

WHY = "Since the hinge is flat out there"


def opening(teacher):
    reply = teacher.do("room_open", token=secrets.token_hex(16), base=BASE)
    teacher.do("dialog", value="")
    return reply


def presenting(query="", teacher=None):
    teacher = Browser(query, closed=teacher, rooms=Rooms())
    teacher.do("present", value=True)
    opening(teacher)
    return teacher


@pytest.fixture
def teacher():
    author = teacher_with_a_deck()
    editing(author, "deck_write", 1, field="explanation", value=WHY)
    return presenting("lesson=deck.mine", author)


def joining(teacher, **more):
    return Browser(f"room={teacher.parts['room']['code']}", rooms=teacher.rooms, **more)


def seen(browser, part="room"):
    browser.request(watching=True)
    browser.settle()
    return browser.parts[part]


def vote(student, value):
    return student.do(**seen(student)["ballot"]["send"] | {"value": value})


def everything_sent(browser):
    """With the packed pieces and records unpacked."""
    texts = [json.dumps(browser.received, ensure_ascii=False)]
    for saved in (reply["saved"] for reply in browser.received if "saved" in reply):
        for text in [
            *saved["added"].values(),
            *(r["text"] for r in saved["records"].values() if r),
        ]:
            with suppress(Refusal):
                texts.append(json.dumps(link.unpacked(text)[1]))
    return " ".join(texts)


def to_the_challenge(teacher):
    while not teacher.parts["lesson"]["challenge"]:
        teacher.do("page", by=1)


def test_a_question_is_asked_tallied_asked_again_and_only_then_revealed(teacher):
    students = [joining(teacher) for _ in range(3)]
    for student, option in zip(students, (1, 0, 0), strict=True):
        vote(student, 1 - option)
        vote(student, option)  # a change of mind counts once
    assert (seen(teacher)["votes"], seen(teacher)["tallies"]) == ("3 of 3 voted", [])
    late = seen(students[0])["ballot"]["send"]
    teacher.do("page", by=1)
    assert (seen(teacher)["tallies"], teacher.parts["lesson"]["asking"]) == ([[2, 1]], True)
    assert "is over" in students[0].do(**late)["notice"]
    teacher.do("room_again")
    assert "is over" in students[0].do(**late)["notice"]
    for student in students[1:]:
        vote(student, 1)
    teacher.do("page", by=1)
    assert seen(teacher)["tallies"] == [[2, 1], [0, 2]]

    for op, more in (("guess", {"value": 1}), ("page", {"by": 1}), ("restart", {})):
        students[0].do(op, **more)
    sent = everything_sent(students[0])
    assert '"withheld": true' in sent
    assert (WHY in sent, '"answer": 1' in sent, '"solution"' in sent) == (False, False, False)
    assert students[0].scene.perturbation.strength == 0

    teacher.do("page", by=1)
    for student in students:
        assert text_of(seen(student, "lesson")["predict"]["explanation"]) == f"Right. {WHY}"
        assert student.scene == teacher.scene
    assert WHY in everything_sent(students[0])
    teacher.do("dialog", value="check")
    assert [row["total"] for row in teacher.parts["dialog"]["marks"]] == ["0 / 0"] * 3
    assert [count for _, count, _ in teacher.parts["dialog"]["votes"][0]["options"]] == [2, 1]


def test_a_lesson_that_was_done_at_home_is_withheld_too_and_its_first_guess_stays():
    teacher, home = presenting("lesson=tug"), Browser("lesson=tug")
    home.do("guess", value=0)
    student = joining(teacher, closed=home)
    assert (student.parts["lesson"]["asking"], seen(teacher)["votes"]) == (True, "0 of 1 voted")
    vote(student, 0)
    assert seen(teacher)["votes"] == "1 of 1 voted"
    vote(student, 1)
    assert (
        Browser(student.query, kept=student, rooms=teacher.rooms).parts["room"]["ballot"]["chosen"]
        == 1
    )
    assert json.loads(student.records["guess/tug/1"]["summary"])[1] == "0"
    student.do("room_leave")
    assert "explanation" in student.parts["lesson"]["predict"]


def test_replay_follows_in_a_room_and_the_teachers_work_file_opens_again():
    teacher = presenting("lesson=tug&step=2")
    student = joining(teacher)
    assert "shapes0" in student.request(replay=0.1)["parts"]
    student.do("move", id=0, xy=[0, 0])
    seen(teacher)
    for each in (teacher, student):
        kept = {k: v for k, v in each.records.items() if k not in ("room", "seat")}
        fields = {key: each.hello[key] for key in ("root", "pieces")} | {"log": [], "records": kept}
        reply = open_file(other := Browser(), json.dumps(fields | {"format": "wx+b work"}))
        assert ("notice" in reply, kept.keys() - other.records.keys()) == (False, set())


def test_phones_follow_until_they_may_roam_and_into_the_next_lesson():
    teacher = presenting("lesson=tug&step=2")
    student = joining(teacher)
    student.do("page", by=1)
    assert student.parts["lesson"]["key"] == "tug/2"
    teacher.do("lesson", value="kernels", step=2)
    assert seen(student, "lesson")["key"] == "kernels/2"
    teacher.do("room_set", key="roaming")
    student.do("lesson", value="kernels", step=1)
    teacher.do("lesson", value="kernels", step=3)
    assert seen(student, "lesson")["key"] == "kernels/1"
    teacher.do("room_set", key="roaming", value=False)
    assert seen(student, "lesson")["key"] == "kernels/3"
    assert student.query == f"room={teacher.parts['room']['code']}"


def test_the_classs_work_is_judged_overlaid_opened_and_marked(teacher):
    to_the_challenge(teacher)
    good, bad, cheat, _idle = students = [joining(teacher) for _ in range(4)]
    for student, name in zip(students, ("Good<b>", "Bad", "Cheat", "Idle"), strict=True):
        student.do("hand_in", field="name", value=name)
    good.do(**MISS)
    good.do("undo")
    good.do(**SOLUTION)
    bad.do(**MISS)
    cheat.do("setting", side=1, key="C", value=1000)
    cheat.do(**SOLUTION)
    assert (seen(teacher)["status"], teacher.parts["classwork"]) == ("1 of 4 met it", None)
    teacher.do("room_set", key="overlay")
    drawn = teacher.parts["classwork"]["students"]
    assert [(each["points"], each["met"]) for each in drawn] == [
        (SOLUTION["xy"], True),
        (MISS["xy"], False),
    ]
    assert drawn[0]["boundaries"][1] == good.parts["shapes1"]["region"]
    teacher.do(**drawn[0]["send"])
    assert teacher.scene.points == good.scene.points
    assert seen(teacher)["status"] == "The work of Student 1"
    teacher.do("room_open", token="0" * 32, base=BASE)
    assert "Good" not in json.dumps([reply["parts"] for reply in teacher.received])
    assert "Good" not in everything_sent(bad)
    teacher.do("room_set", key="names")
    assert teacher.parts["dialog"]["members"][0]["name"] == "Good<b>"

    teacher.do("dialog", value="check")
    bad.do("undo")
    bad.do(**SOLUTION)  # while the table is open
    totals = {row["name"]: row["total"] for row in seen(teacher, "dialog")["marks"]}
    assert totals == {"Good<b>": "1 / 1", "Bad": "1 / 1", "Cheat": "0 / 1", "Idle": "0 / 1"}


def test_lines_by_hand_and_then_the_best_one():
    step = next(s for s in STEPS if "left.angle" in s.show and not s.predict)
    teacher = presenting(f"lesson={step.lesson}&step={step.id}")
    losses = []
    for angle in (10, 60, -100):
        (student := joining(teacher)).do("setting", side=0, key="angle", value=angle)
        losses.append(student.visit.page.at_rest[0].measures["objective"])
    teacher.do("room_set", key="overlay")
    assert teacher.parts["classwork"]["best"] is None
    teacher.do("room_set", key="best")
    assert teacher.parts["classwork"]["best"] == losses.index(min(losses))


def test_with_a_sample_for_each_student_the_overlay_is_their_fits():
    author = teacher_with_a_deck()
    for part, value in (("kind", "number"), ("own_sample", True)):
        editing(author, "deck_question", 2, part=part, value=value)
    teacher = presenting("lesson=deck.mine&step=2", author)
    students = [joining(teacher) for _ in range(2)]
    for number, student in enumerate(students):
        student.do("hand_in", field="number", value=f"20{number}")
    teacher.do("room_set", key="overlay")
    lines = [each["boundaries"][0] for each in teacher.parts["classwork"]["students"]]
    assert lines == [student.parts["shapes0"]["region"] for student in students]
    assert lines[0] != lines[1]


def test_after_a_restart_one_press_opens_a_new_code_with_all_the_answers(teacher):
    student, code = joining(teacher), teacher.parts["room"]["code"]
    vote(student, 1)
    seen(teacher)
    teacher.rooms = student.rooms = Rooms()
    for each in (teacher, student):
        each.reconnect()
        assert each.parts["room"]["code"] == ""
    opening(teacher)
    assert teacher.parts["room"]["code"] not in ("", code)
    assert seen(teacher)["votes"] == "1 of 1 voted"
    student.do("room_join", value=teacher.parts["room"]["code"])
    vote(student, 0)
    teacher.do("page", by=1)
    assert seen(teacher)["tallies"] == [[1, 0]]


def test_only_its_own_browser_steers_it_and_the_secret_is_in_no_part_or_address(teacher):
    student = joining(teacher)
    secret = json.loads(teacher.records["room"]["summary"])["secret"]
    assert secret not in everything_sent(student) + teacher.query
    assert secret not in json.dumps([reply["parts"] for reply in teacher.received])
    forged = json.loads(teacher.records["room"]["summary"]) | {"secret": "f" * 32}
    student.records["room"] = {"stamp": "x", "summary": json.dumps(forged), "text": ""}
    for op, more in (
        ("room_set", {"key": "locked"}),
        ("room_again", {}),
        ("room_show", {"member": ""}),
    ):
        assert "ended" in student.do(op, **more)["notice"]
    student.do("room_leave")
    assert seen(teacher)["code"]


def test_a_join_that_is_done_twice_makes_one_member(teacher):
    action = {
        "op": "address",
        "query": f"room={teacher.parts['room']['code'].lower()}",
        "token": "a" * 32,
    }
    for _ in range(2):
        Browser(rooms=teacher.rooms).do(**action)
    assert seen(teacher)["votes"] == "0 of 1 voted"


def test_removing_locking_and_closing(teacher):
    gone, stays = joining(teacher), joining(teacher)
    vote(gone, 0)
    teacher.do("room_open", token="0" * 32, base=BASE)
    teacher.do(**teacher.parts["dialog"]["members"][0]["buttons"][1]["send"])
    assert (seen(teacher)["votes"], seen(gone)["code"]) == ("0 of 1 voted", "")
    assert "removed" in joining(teacher, closed=gone).reply["notice"]
    teacher.do("room_set", key="locked")
    assert "locked" in joining(teacher).reply["notice"]
    assert joining(teacher, closed=stays).parts["room"]["code"]
    vote(stays, 1)
    teacher.do("room_leave")
    assert (teacher.parts["room"], seen(stays)["code"], teacher.rooms.live()) == (None, "", [])
    assert sum(name.startswith("hand-in/") for name in teacher.records) == 2


def test_each_limit_has_its_refusal(teacher, monkeypatch):
    to_the_challenge(teacher)
    student = joining(teacher)
    for name, value, refused in (
        ("MAX_MEMBERS", 1, lambda: joining(teacher).reply),
        ("MAX_HAND_IN", 10, lambda: student.do(**MISS)),
        ("MAX_STORED", 10, lambda: student.do(**SOLUTION)),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(limits, name, value)
            assert any(word in refused()["notice"] for word in ("is full", "use Hand in"))
    monkeypatch.setattr(limits, "MAX_ROOMS", 1)
    (other := Browser("lesson=tug", rooms=teacher.rooms)).do("present", value=True)
    assert "rooms already" in opening(other)["notice"]

    guesser, code = Browser(rooms=teacher.rooms), teacher.parts["room"]["code"]
    for _ in range(limits.MOST_WRONG_CODES):
        assert "No room" in guesser.do("address", query="room=22222222")["notice"]
    assert "Too many" in guesser.do("address", query=f"room={code}", token="b" * 32)["notice"]
    assert joining(teacher).parts["room"]["code"] == code

    monkeypatch.setattr(limits, "IDLE_SECONDS", -1)
    assert seen(student)["code"] == ""


def test_work_over_the_rate_is_delayed_and_not_lost(teacher, monkeypatch):
    monkeypatch.setattr(limits, "MOST_HAND_INS", 1)
    student = joining(teacher)
    assert "shortly" in vote(student, 1)["notice"]
    assert seen(teacher)["votes"] == "0 of 1 voted"
    monkeypatch.setattr(limits.Rate, "is_spent", False)
    student.request(watching=True)
    assert seen(teacher)["votes"] == "1 of 1 voted"


def test_with_no_server_it_says_why_not():
    (alone := Browser("lesson=tug")).do("present", value=True)
    assert "needs a server" in opening(alone)["notice"]
    assert "needs a server" in Browser("room=ABCDEFGH").reply["notice"]
