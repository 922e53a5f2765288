import csv
import io
import json
import zipfile
from threading import Event
from urllib.parse import quote

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.driving import Browser
from tests.teaching import (
    BASE,
    MISS,
    SOLUTION,
    editing,
    file_of,
    link_of,
    open_file,
    opened,
    steps_of,
    student,
    table,
    teacher_with_a_deck,
    verdicts,
)
from wxb.core import edits
from wxb.core.formats import link
from wxb.playground.cli.command import run
from wxb.playground.state.teaching import collecting, marking


@pytest.fixture(scope="module")
def shared():
    teacher = teacher_with_a_deck()
    return teacher, link_of(teacher, "deck_link")


@pytest.fixture
def teacher(shared):
    return Browser(kept=shared[0])


@pytest.fixture
def address(shared):
    return shared[1]


@pytest.fixture
def check(teacher, tmp_path, capsys):
    """The command, with the teacher's own file."""

    def printed(*arguments):
        (tmp_path / "deck.toml").write_text(file_of(teacher, "own_deck"), "utf-8")
        assert run(["check", *map(str, arguments), "--deck", str(tmp_path / "deck.toml")]) == 0
        return capsys.readouterr().out

    return printed


def handed(*arguments, **more):
    return link_of(student(*arguments, **more), "hand_in")


def votes(dialog):
    return {text: count for text, count, _ in dialog["votes"][0]["options"]}


def test_the_page_and_the_command_say_who_met_the_goal(teacher, address, check, tmp_path):
    ann = handed(address, "Ann", 1, SOLUTION, answer="fine;=1+1", number="007")
    bo = file_of(student(address, "@Bo", 0, MISS), "hand_in")
    nameless = handed(address, "", 1, SOLUTION)
    table(teacher, f"{ann}\nCy: {ann[:-9]}\n陈明：{nameless}。\n{ann}")
    open_file(teacher, bo.encode("utf-16"), use="answers")
    dialog = teacher.parts["dialog"]
    assert verdicts(dialog) == [("Ann", True), ("陈明", True), ("@Bo", False)]
    [(name, why)] = dialog["unread"]
    assert (name, "cut off" in why) == ("Cy", True)
    assert dialog["votes"][0]["options"] == [["Neither", 1, False], ["The left one", 2, True]]
    rows = list(csv.reader(io.StringIO(dialog["csv"])))
    assert rows[1] == ["007", "Ann", "The left one", "1", "fine;'=1+1", "1", "1", ""]
    assert rows[3] == ["", "'@Bo", "Neither", "0", "", "0", "1", ""]

    (tmp_path / "bo.json").write_text(bo, "utf-16")
    answers = [ann, "missing.json", tmp_path / "bo.json", nameless, ann]
    assert "2 | The left one ✓" in check(*answers)
    found = json.loads(check(*answers, "--json"))
    assert [(each["name"], each["step"], each["met"]) for each in found] == [
        ("Ann", 2, True),
        ("missing.json", None, None),
        ("@Bo", 2, False),
        ("", 2, True),
    ]
    start = steps_of(teacher)[1].setup.scene
    w0, w1 = (
        SVC(kernel="linear", tol=1e-9).fit(scene.points.xy, scene.points.labels).coef_[0]
        for scene in (start, edits.add(start, SOLUTION["xy"]))
    )
    turn = np.degrees(np.arccos(w0 @ w1 / np.linalg.norm(w0) / np.linalg.norm(w1)))
    assert found[0]["figures"] == {"right.turn": pytest.approx(turn, abs=1e-3), "points.added": 1}
    assert found[0]["guesses"] == {"1": 1}


def test_a_student_has_one_row_with_their_latest_goal_and_earliest_guess(teacher, address):
    at_school = student(address, "Ann", 0, MISS, number="S1")
    sent = [link_of(at_school, "hand_in"), file_of(at_school, "hand_in")]
    sent.insert(0, handed(address, "ann lee", 1, SOLUTION, number=" ｓ1"))
    table(teacher, sent[0], sent[1], sent[1], handed(address, "", 1), handed(address, "", 1))
    open_file(teacher, sent[2], use="answers")
    dialog = teacher.parts["dialog"]
    assert verdicts(dialog) == [("ann lee", True), ("Student 2", False), ("Student 3", False)]
    assert votes(dialog) == {"Neither": 1, "The left one": 2}
    assert [row["total"] for row in dialog["marks"]] == ["1 / 1", "0 / 1", "0 / 1"]


def test_a_mistyped_number_shows_both_names_until_it_is_corrected(teacher, address):
    ming, cy = (
        handed(address, "Ming", 1, SOLUTION, number="1"),
        student(address, "Cy", 0, MISS, number="1"),
    )
    mistyped = link_of(cy, "hand_in")
    assert [row["name"] for row in table(teacher, ming, mistyped)["marks"]] == ["Cy / Ming"]
    cy.do("hand_in", field="number", value="2")
    dialog = table(teacher, ming, link_of(cy, "hand_in"), mistyped)
    rows = [(row["name"], row["number"], row["total"]) for row in dialog["marks"]]
    assert rows == [("Ming", "1", "1 / 1"), ("Cy", "2", "0 / 1")]
    assert votes(dialog) == {"Neither": 1, "The left one": 1}


def test_the_first_guess_counts_and_a_skipped_one_is_no_answer(teacher, address):
    sent = []
    for first in ({"op": "guess", "value": 0}, {"op": "page", "by": 1}):
        pupil = opened(address)
        for action in (first, {"op": "restart"}, {"op": "guess", "value": 1}):
            pupil.do(**action)
        sent.append(link_of(pupil, "hand_in"))
    cast = votes(table(teacher, *sent))
    assert cast == {"Neither": 1, "The left one": 0, "revealed without a guess": 1}


def test_options_keep_their_votes_and_the_right_answer_when_one_is_inserted(teacher, address):
    sent = handed(address, "Ann", 1), handed(address, "Bo", 0)
    editing(teacher, "deck_write", 1, field="options", value="Both\nThe left one\nThe right one")
    assert table(teacher, *sent)["votes"][0]["options"] == [
        ["Both", 0, False],
        ["The left one", 1, True],
        ["The right one", 0, False],
        ["Neither (an earlier option)", 1, False],
    ]
    editing(teacher, "deck_write", 1, field="options", value="All\nBoth\nThe left one")
    assert steps_of(teacher)[0].predict.answer == 2


@pytest.mark.parametrize(
    "change",
    [
        {"op": "deck_ask"},
        {"op": "deck_capture", "into": "setup"},
        {"op": "deck_move", "by": -1},
        {"op": "deck_goal", "part": "bound", "value": "80"},
    ],
    ids=lambda change: change["op"],
)
def test_work_is_judged_against_the_revision_that_it_answered(teacher, address, check, change):
    sent = handed(address, "Ann", 1, SOLUTION), handed(address, "Bo", 1)
    teacher.do("playground")
    teacher.do("dataset", value="moons")
    teacher.do(step=steps_of(teacher)[1].id, **change)
    dialog = table(teacher, *sent)
    assert [row["total"] for row in dialog["marks"]] == ["1 / 1", "0 / 1"]
    assert "controls" not in dialog["csv"]
    assert [each["met"] for each in json.loads(check(*sent, "--json"))] == [True, False]


def test_a_question_that_was_added_later_is_not_held_against_a_student(teacher, address):
    early = handed(address, "Ann", 1, SOLUTION)
    editing(teacher, "deck_question", 1, part="kind", value="number")
    editing(teacher, "deck_write", 1, field="asked", value="The margin?")
    late = handed(link_of(teacher, "deck_link"), "Bo", 1, SOLUTION)
    ann, bo = table(teacher, early, late)["marks"]
    assert (ann["total"], bo["total"]) == ("1 / 1", "1 / 2")
    assert "was not asked" in ann["cells"][1]["remark"]


def test_a_link_with_an_easier_goal_earns_nothing(teacher, address):
    _, fields = link.unpacked(address.partition("deck=")[2])
    fields["steps"][1]["challenge"]["goal"] = ["points.added == 1"]
    cheat = student(f"{BASE}?deck={link.packed(fields)}", "Cy", 1, MISS)
    assert cheat.parts["lesson"]["challenge"]["met"]
    teacher.do("address", query=link_of(cheat, "share").partition("?")[2])
    [row] = table(teacher, link_of(cheat, "hand_in"))["marks"]
    assert (row["cells"][1]["met"], row["total"]) == (None, "0 / 0")
    assert "your deck does not have" in row["cells"][1]["remark"]


def test_a_count_of_points_leaves_out_the_teachers_and_doing_nothing_is_no_tampering():
    teacher = Browser()
    teacher.do("strength", value=0)
    teacher.do("deck_add")
    for op, arguments in [
        ("deck_ask", {}),
        ("deck_write", {"field": "question", "value": "Which?"}),
        ("deck_write", {"field": "options", "value": "This\nThat"}),
        ("deck_answer", {"value": 0}),
    ]:
        editing(teacher, op, 1, **arguments)
    teacher.do("strength", value=1)
    editing(teacher, "deck_capture", 1, into="reveal")
    for part, value in [("add", ""), ("measure", "right.turn"), ("bound", "3"), ("add", "")]:
        editing(teacher, "deck_goal", 1, part=part, value=value)
    editing(teacher, "deck_run", 1, how="solve")
    teacher.do(**SOLUTION)
    editing(teacher, "deck_capture", 1, into="solution")
    address = link_of(teacher, "deck_link")
    unrevealed = link_of(opened(address), "hand_in")
    dialog = table(teacher, handed(address, "A", 0, SOLUTION), handed(address, "B", 0), unrevealed)
    remarks = [row["cells"][1]["remark"] for row in dialog["marks"]]
    assert [met for _, met in verdicts(dialog)] == [True, False, False]
    assert [remark[-15:] for remark in remarks[:2]] == ["points added: 1", "points added: 0"]
    assert "never shown" in remarks[2]


def test_neither_a_students_own_link_nor_a_script_shows_the_number(teacher):
    for part, value in [("kind", "number"), ("measure", "right.margin")]:
        editing(teacher, "deck_question", 2, part=part, value=value)
    editing(teacher, "deck_write", 2, field="asked", value="Well?")
    pupil = student(link_of(teacher, "deck_link"), "Ann", 1, SOLUTION)
    link_of(pupil, "share")
    assert [each["key"] for each in pupil.parts["dialog"]["buttons"]] == ["scene", "csv"]
    query = link_of(pupil, "hand_in").partition("?")[2]
    for browser, is_shown in ((pupil, False), (teacher, True)):
        browser.do("address", query=query)
        assert browser.parts["lesson"]["handsIn"] is False
        assert ("margin" in str(browser.parts["status1"]["readouts"])) == is_shown


def test_a_review_shows_the_number_of_a_step_that_the_student_never_opened(teacher):
    for part, value in [("kind", "number"), ("measure", "right.margin")]:
        editing(teacher, "deck_question", 2, part=part, value=value)
    editing(teacher, "deck_write", 2, field="asked", value="Well?")
    pupil = opened(link_of(teacher, "deck_link"))
    teacher.do("address", query=link_of(pupil, "hand_in").partition("?")[2])
    for _ in range(2):  # the first press reveals the prediction
        teacher.do("page", by=1)
    assert teacher.visit.work.step.number == 2
    assert "margin" in [each["key"] for each in teacher.parts["status1"]["readouts"]]


def test_a_number_is_marked_against_each_students_own_sample_and_shows_no_verdict(teacher):
    for part, value in [("kind", "number"), ("measure", "right.margin"), ("own_sample", True)]:
        editing(teacher, "deck_question", 2, part=part, value=value)
    editing(teacher, "deck_question", 1, part="kind", value="written")
    for number in (1, 2):
        editing(teacher, "deck_write", number, field="asked", value="Well?")
    address, sent, samples = link_of(teacher, "deck_link"), [], set()
    for number, factor in [("1", 1.04), ("2", 1), ("3", 1.06)]:
        pupil = student(address, number, 1, number=number)
        points, before = pupil.scene.points, pupil.parts["lesson"]
        w = SVC(kernel="linear", tol=1e-9).fit(points.xy, points.labels).coef_
        pupil.do("answer", value=f"{factor * 2 / np.linalg.norm(w):.4f}".replace(".", ","))
        assert pupil.parts["lesson"] | {"question": None} == before | {"question": None}
        assert "margin" not in [each["key"] for each in pupil.parts["status1"]["readouts"]]
        pupil.do("page", by=-1)
        pupil.do("answer", value=f"Says {number}")
        samples.add(points.xy.tobytes())
        sent.append(link_of(pupil, "hand_in"))
    dialog = table(teacher, *sent)
    assert dialog["columns"] == [
        "Step 1: guess",
        "Step 1: answer",
        "Step 2: goal",
        "Step 2: number",
    ]
    assert verdicts(dialog, 3) == [("1", True), ("2", True), ("3", False)]
    assert (len(samples), dialog["marks"][2]["cells"][1]["text"]) == (3, "Says 3")
    assert [row["total"] for row in dialog["marks"]] == ["1 / 2", "1 / 2", "0 / 2"]
    editing(teacher, "deck_question", 2, part="tolerance", value="10")
    assert verdicts(table(teacher, *sent), 3)[2] == ("3", True)


A, B = (f"http://a/?answer=3.{letter}" for letter in "ab")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Ann: {A}.\nBo\n\n{B}", ["Ann", "Bo"]),
        (f"{A},{B} thanks", ["", ""]),
        (f"Ann\t{A}\nCy\tlate\nBo\t<{B}>", ["Ann", "Bo"]),
        (f"Ann\n6:02 PM\n{A}\nBo  6:03 PM\nhere is mine, sorry!\n{B}", ["Ann", "Bo"]),
        (f"[1/2/27, 6:02 PM] Ann: {A}\n[1/2/27, 6:03 PM] 陈明: {B}", ["Ann", "陈明"]),
        ("Me: http://a/?deck=3.c\n" + "what is due?\n" * 310 + f"Ann: {A}\nBo: {B}", ["Ann", "Bo"]),
        (f"Ann: https://mail/?url={quote(A, safe='')}&data=1\nBo: {B}", ["Ann", "Bo"]),
    ],
)
def test_only_hand_ins_are_taken_from_a_chat_or_a_mail(text, names):
    for found in (collecting.in_text(text), collecting.in_file("", text.encode("utf-16"))):
        assert list(found) == list(zip(names, ["?answer=3.a", "?answer=3.b"], strict=True))


def test_a_course_sites_zip_and_its_folder_give_one_table(teacher, address, check, tmp_path):
    page = f'<p><a href="{handed(address, "Bo", 0, MISS)}">mine</a></p>'
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        pupil = student(address, "Ann", 1, SOLUTION)
        archive.writestr("Ann_1_assignsubmission_file/a.json", file_of(pupil, "hand_in"))
        archive.writestr("Bo_2_assignsubmission_onlinetext/onlinetext.html", page)
        archive.writestr("Cy_3_assignsubmission_file/photo.png", b"\x89PNG\0\0")
        archive.writestr("__MACOSX/._a.json", b"\0")
        archive.extractall(tmp_path / "all")
    table(teacher)
    open_file(teacher, (tmp_path / "all.zip").read_bytes(), "all.zip", use="answers")
    dialog = teacher.parts["dialog"]
    assert (verdicts(dialog), len(dialog["unread"])) == ([("Ann", True), ("Bo", False)], 1)
    for given in ("all.zip", "all"):
        assert check(tmp_path / given, "--csv").splitlines() == dialog["csv"].splitlines()
    assert check(tmp_path / "all" / "*" / "*.json").startswith("Ann | 1 / 1")
    assert "damaged" in open_file(teacher, b"PK\3\4", "all.zip", use="answers")["notice"]


def test_opening_a_hand_in_shows_it_and_leaves_the_teachers_own_work_alone():
    pupil = Browser("lesson=soft-margin&step=4")
    pupil.do(**SOLUTION)
    pupil.do("hand_in", field="name", value="Ann")
    pupil.do("hand_in", field="answer", value="It levers.")
    teacher = Browser("lesson=soft-margin&step=4")
    teacher.do(**MISS)
    own, records = teacher.scene, dict(teacher.records)
    teacher.do("address", query=link_of(pupil, "hand_in").partition("?")[2])
    for each in (teacher, Browser(kept=teacher)):
        each.settle()
        lesson = each.parts["lesson"]
        assert (each.scene, lesson["asides"]) == (pupil.scene, ["It levers."])
        assert (lesson["title"], lesson["challenge"]["met"]) == ("Ann · Letting some go", True)
    assert teacher.records == records
    teacher.do("lesson", value="soft-margin", step=4)
    assert teacher.scene == own


def test_without_the_deck_a_hand_in_still_shows_its_scenes(address):
    pupil = student(address, "Ann", 1, SOLUTION)
    assert opened(link_of(pupil, "hand_in")).scene == pupil.scene


def test_a_class_shows_its_progress_until_the_last_is_checked(teacher, address, monkeypatch):
    may_finish, mark = Event(), marking.marking

    def last_held_back(source, label, *rest):
        while label == "Student 29" and not may_finish.wait(0.01):
            yield 0.0
        yield from mark(source, label, *rest)

    monkeypatch.setattr(marking, "marking", last_held_back)
    _, fields = link.unpacked(handed(address, "", 1, SOLUTION).partition("answer=")[2])
    packed = (link.packed(fields | {"student": str(n)}) for n in range(30))
    teacher.send("dialog", value="check")
    text = "\n".join(f"Student {n}: {BASE}?answer={each}" for n, each in enumerate(packed))
    assert teacher.send("answers", text=text)["busy"]
    while teacher.parts["dialog"]["progress"] < 29 / 30:
        teacher.request()
    assert (teacher.request()["busy"], teacher.parts["dialog"]["progress"]) == (True, 29 / 30)
    may_finish.set()
    teacher.settle()
    assert [met for _, met in verdicts(teacher.parts["dialog"])] == [True] * 30
    assert not any(
        map(teacher.visit.work.records.has_text, collecting.names_kept(teacher.visit.work.records))
    )
