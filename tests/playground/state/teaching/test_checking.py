import csv
import io
import json
import random
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from sklearn.svm import SVC

from core import edits
from core.formats import link
from core.refusal import Refusal
from core.window import Scaling
from playground.cli.command import run
from playground.state.actions import perform
from playground.state.actions.deck import written_out
from playground.state.actions.lessons import first_shot
from playground.state.course import Shot, all_steps, course
from playground.state.teaching import hand_in, marking
from playground.state.teaching.fairness import fair, uncheckable
from playground.state.teaching.judging import judge
from tests.driving import Browser, work_after
from tests.samples import DATA
from tests.teaching import BASE, SOLUTION, link_of, opened, steps_of, student, table
from tests.teaching import teacher_with_a_deck as a_teacher

MISS = {"op": "add", "xy": [[0, 5]], "label": 1}
CHALLENGES = [step for step in all_steps() if step.challenge]


@pytest.fixture(scope="module")
def deck():
    teacher = a_teacher()
    return teacher, link_of(teacher, "deck_link")


def verdicts(dialog):
    return [(row["name"], row["met"]) for row in dialog["marks"]]


def test_the_page_and_the_command_say_who_met_the_goal(deck, tmp_path, capsys):
    teacher, address = deck
    ann = link_of(student(address, "Ann", 1, SOLUTION, answer="=1+1, it levers"), "hand_in")
    bo = student(address, "@Bo", 0, MISS).do("export", kind="hand_in")["download"]["text"]
    shared = link_of(student(address, "", 1, SOLUTION), "share")
    dialog = table(teacher, f"{ann}\n{ann[:-9]}\n陈明：{shared}。\n{ann}", bo)
    assert verdicts(dialog) == [("Ann", True), ("Answer 2", None), ("陈明", True), ("@Bo", False)]
    assert "cut off" in dialog["marks"][1]["remark"]
    assert dialog["votes"][0]["options"] == [["Neither", 1, False], ["The left one", 1, True]]
    rows = list(csv.reader(io.StringIO(dialog["csv"])))
    assert [(row[0], row[3], row[5]) for row in rows[1::3]] == [
        ("Ann", "1", "1"),
        ("'@Bo", "0", "0"),
    ]
    assert rows[1][6] == "'=1+1, it levers"

    (tmp_path / "deck.json").write_text(teacher.do("export", kind="deck")["download"]["text"])
    (tmp_path / "bo.json").write_text(bo, "utf-16")
    answers = [ann, "missing.json", str(tmp_path / "bo.json"), shared]
    assert run(["check", *answers, "--deck", str(tmp_path / "deck.json"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["step"], each["met"]) for each in found] == [
        ("Ann", 2, True),
        ("missing.json", None, False),
        ("@Bo", 2, False),
        ("", 2, True),
    ]
    start = first_shot(steps_of(teacher)[1], True).scene
    w0, w1 = (
        SVC(kernel="linear", tol=1e-9).fit(scene.points.xy, scene.points.labels).coef_[0]
        for scene in (start, edits.add(start, SOLUTION["xy"]))
    )
    turn = np.degrees(np.arccos(w0 @ w1 / np.linalg.norm(w0) / np.linalg.norm(w1)))
    assert found[0]["figures"] == {"right.turn": pytest.approx(turn, abs=1e-3), "points.added": 1}


def test_a_link_with_an_easier_goal_is_judged_by_the_teachers(deck, capsys):
    teacher, address = deck
    _, fields = link.unpacked(address.partition("deck=")[2])
    fields["steps"][1]["challenge"]["goal"] = ["points.added == 1"]
    cheat = student(f"{BASE}?deck={link.packed(fields)}", "Cy", 1, MISS)
    assert cheat.parts["lesson"]["challenge"]["met"]
    forged = link_of(cheat, "share")
    teacher.do("address", query=forged.partition("?")[2])  # even once the teacher has opened it
    assert [met for _, met in verdicts(table(teacher, forged, link_of(cheat, "hand_in")))] == [
        False
    ] * 2
    run(["check", forged])
    assert "another deck" in capsys.readouterr().out


def test_opening_a_hand_in_shows_it_and_leaves_the_teachers_own_work_alone():
    pupil = Browser("lesson=soft-margin&step=4")
    pupil.do(**SOLUTION)
    pupil.do("hand_in", field="name", value="Ann")
    pupil.do("hand_in", field="answer", value="It levers.")
    teacher = Browser("lesson=soft-margin&step=4")
    teacher.do(**MISS)
    own, lasting = teacher.scene, teacher.lasting
    teacher.do("address", query=link_of(pupil, "hand_in").partition("?")[2])
    for each in (teacher, Browser(kept=teacher)):
        each.settle()
        lesson = each.parts["lesson"]
        assert (each.scene, lesson["asides"]) == (pupil.scene, ["It levers."])
        assert (lesson["title"], lesson["challenge"]["met"]) == ("Ann · Letting some go", True)
    assert all(teacher.lasting[name] == text for name, text in lasting.items() if name != "place")
    teacher.do("lesson", value="soft-margin", step=4)
    assert (teacher.scene, teacher.visit.work.student.name) == (own, "")


def test_without_the_deck_a_hand_in_still_shows_its_scenes(deck):
    pupil = student(deck[1], "Ann", 1, SOLUTION)
    assert opened(link_of(pupil, "hand_in")).scene == pupil.scene


def test_work_on_a_step_that_was_changed_since_is_reported(deck):
    teacher = Browser(kept=deck[0])
    handed = link_of(student(deck[1], "Ann", 1, SOLUTION), "hand_in")
    teacher.do("deck_move", step=steps_of(teacher)[1].id, by=-1)
    assert verdicts(table(teacher, handed)) == [("Ann", True)]
    teacher.do("playground")
    teacher.do("dataset", value="moons")
    teacher.do("deck_capture", step=steps_of(teacher)[0].id, into="setup")
    assert "since been changed" in table(teacher, handed)["marks"][0]["remark"]


def test_sixty_answers_show_their_progress_until_the_last_is_checked(deck, monkeypatch):
    may_finish, mark = Event(), marking.marking

    def last_held_back(answer, against):
        while answer == teacher.visit.work.answers[-1] and not may_finish.wait(0.01):
            yield 0.0
        yield from mark(answer, against)

    monkeypatch.setattr(marking, "marking", last_held_back)
    teacher, start = Browser(kept=deck[0]), first_shot(course()["soft-margin"].step(4), False).scene
    scenes = [edits.add(start, [[3, -0.3 + n / 12]]) for n in range(60)]
    text = "\n".join(f"{BASE}?lesson=soft-margin&step=4&s={link.encode(s)}" for s in scenes)
    teacher.send("clear_answers")
    teacher.send("dialog", value="check")
    assert teacher.send("answers", text=text)["busy"]
    while teacher.parts["dialog"]["progress"] < 59 / 60:
        teacher.request()
    assert (teacher.request()["busy"], teacher.parts["dialog"]["progress"]) == (True, 59 / 60)
    may_finish.set()
    teacher.settle()
    met = [row["met"] for row in teacher.parts["dialog"]["marks"]]
    assert (len(met), met[0], met[-1]) == (60, True, False)


def test_a_saved_hand_in_still_opens_and_passes(capsys):
    saved = DATA / "saved"
    run(["check", str(saved / "hand-in-2.json"), "--deck", str(saved / "deck-2.json")])
    assert capsys.readouterr().out.splitlines()[:2] == [
        "Ann",
        "  Margins, step 2 | met | the SVM turns by 33.4°; points added: 1",
    ]


def test_a_saved_goal_on_a_standardized_error_gives_the_marks_that_it_gave(tmp_path, capsys):
    saved = json.loads((DATA / "saved" / "standardized-goal-2.json").read_text("utf-8"))
    for name, fields in saved.items():
        (tmp_path / name).write_text(json.dumps(fields))
    missed, met, deck = (str(tmp_path / name) for name in ("missed", "met", "deck"))
    run(["check", missed, met, "--deck", deck, "--json"])
    assert [row["met"] for row in json.loads(capsys.readouterr().out)] == [False, True]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ann: http://a/?s=1.\nBo\n\nhttp://a/?s=2", [("Ann", "?s=1"), ("Bo", "?s=2")]),
        ("http://a/?s=1,http://a/?s=2 thanks", [("", "?s=1"), ("", "?s=2")]),
        ("Ann\tlate\nBo\t<http://a/?s=2>", [("Ann\tlate", ""), ("Bo", "?s=2")]),
    ],
)
def test_links_are_found_in_what_a_chat_or_a_spreadsheet_gives(text, found):
    assert [(n, a.removeprefix("http://a/")) for n, a in hand_in.pasted(text)] == found


@pytest.mark.parametrize("step", CHALLENGES, ids=lambda step: step.key)
def test_each_lessons_own_solution_passes(step):
    start = first_shot(step, revealed=True)
    assert judge(step, start, written_out(step).challenge.solution).met
    assert not judge(step, start, start).met


def shifted(points):
    return replace(points, xy=points.xy + np.where(points.ids[:, None] == 0, 0.5, 0))


FORGERIES = {
    "before": lambda s: replace(s, before=shifted(s.before)),
    "both layers": lambda s: replace(s, before=shifted(s.before), points=shifted(s.points)),
    "moved": lambda s: edits.move(s, 0, [1, 1]),
    "flipped": lambda s: edits.flip(s, [0]),
    "erased": lambda s: edits.erase(s, [0]),
    "pinned": lambda s: edits.add(edits.pin(s), [[0, 0]]),
    "held out": lambda s: replace(s, points=s.points.with_held([0])),
    "another seed": lambda s: edits.tune_dataset(s, {"seed": 1}),
    "other data": lambda s: edits.choose_dataset(s, "tug"),
    "rescaled": lambda s: replace(s, scaling=Scaling((0, 0), (1, 9))),
    "C": lambda s: edits.tune_model(s, 1, {"C": 100}),
    "kernel": lambda s: edits.tune_model(s, 1, {"kernel": "rbf"}),
    "model": lambda s: edits.choose_model(s, 1, "logistic"),
    "task": lambda s: edits.choose_dataset(s, "line"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_scene_that_the_controls_could_not_have_made_fails_here_and_on_the_page(forgery):
    step = course()["soft-margin"].step(4)
    start = first_shot(step, False)
    forged = FORGERIES[forgery](edits.add(start.scene, SOLUTION["xy"]))
    assert judge(step, start, Shot(scene=forged)).objection
    pupil = opened(f"?lesson=soft-margin&step=4&s={link.encode(forged)}")
    assert not pupil.parts["lesson"]["challenge"]["met"]


def test_a_locked_setting_of_the_view_and_a_borrowed_point_do_not_pass():
    step = course()["descent"].step(4)
    start = first_shot(step, False)
    assert judge(step, start, start.changed(view_settings={"left_method": "newton"})).objection
    step = course()["logistic"].step(4)
    start = first_shot(step, False)
    moved = edits.move(start.scene, 0, [-5, -5])
    assert fair(start, Shot(scene=replace(moved, followed=7)), step.show).scene.followed is None


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_shown_controls_make_is_fair(seed):
    dice = random.Random(seed)
    pick = dice.choice

    def place():
        return [round(dice.uniform(-5, 5), 2) for _ in "xy"]

    controls = {
        "add": lambda: {"op": "add", "xy": [place()], "label": pick([1, -1])},
        "move": lambda: {"op": "move", "id": dice.randrange(75), "xy": place()},
        "flip": lambda: {"op": "flip", "ids": [dice.randrange(75)]},
        "erase": lambda: {"op": "erase", "ids": [dice.randrange(75)]},
        "strength": lambda: {"op": "strength", "value": pick([0, 0.5, 1])},
        "size": lambda: {"op": "data", "key": "size", "value": pick([20, 50, 70])},
        "noise": lambda: {"op": "data", "key": "noise", "value": pick([0.5, 2])},
        "held": lambda: {"op": "hold_out", "value": pick([0, 0.3])},
        "gallery": lambda: {"op": "dataset", "value": pick(["tug", "moons"])},
        "right.kernel": lambda: {
            "op": "setting",
            "side": 1,
            "key": "kernel",
            "value": pick(["rbf", "linear"]),
        },
        "left.model": lambda: {"op": "model", "side": 0, "value": pick(["logistic", "knn"])},
    }
    work = work_after({"op": "settings", "side": 1, "changes": {"kernel": "rbf", "gamma": 2}})
    for _ in range(3):  # the teacher's own edits
        perform(work, controls[pick(["add", "move", "erase"])]())
    start, show = work.editor.shot, dice.sample(sorted(controls), 4)
    show = sorted(set(show) - uncheckable(start.scene, show))
    for _ in range(12):
        perform(work, controls[pick(show)]())
        try:
            fair(start, work.editor.shot, show)
        except Refusal as refusal:
            pytest.fail(f"{show}: {refusal.key}")
