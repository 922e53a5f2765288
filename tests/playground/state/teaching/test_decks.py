import base64
import json

import pytest

from core.data.datasets import DATASETS
from core.formats import link
from core.refusal import Refusal
from core.tasks import CLASSIFICATION
from playground.state.actions.lessons import first_shot
from playground.state.course import course
from playground.state.teaching import deck as decks
from tests.driving import Browser
from tests.samples import DATA
from tests.teaching import SOLUTION, link_of, opened, steps_of, teacher_with_a_deck


@pytest.fixture
def teacher():
    return teacher_with_a_deck()


def open_file(browser, text):
    return browser.do("upload", name="a.json", data=base64.b64encode(text.encode()).decode())


def test_a_deck_is_worked_through_as_a_lesson_is(teacher):
    pupil = opened(link_of(teacher, "deck_link"))
    assert pupil.parts["lesson"]["predict"]["options"] == ["Neither", "The left one"]
    assert len(pupil.scene.points) == 50
    pupil.do("page", by=1)
    assert len(pupil.scene.points) == 70
    pupil.do("page", by=1)
    lesson = pupil.parts["lesson"]
    assert lesson["task"] == "Goal: the SVM turns by more than 20°; points added: at most 1."
    assert (lesson["show"], lesson["isLast"], lesson["challenge"]["met"]) == (["add"], True, False)
    pupil.do(**SOLUTION)
    for each in (pupil, Browser(kept=pupil), Browser(pupil.query)):
        each.settle()
        assert each.parts["lesson"]["challenge"]["met"]


def test_the_solution_is_in_the_teachers_copy_alone(teacher):
    address = link_of(teacher, "deck_link")
    for_class, own = (
        teacher.do("export", kind=k)["download"]["text"] for k in ("deck", "own_deck")
    )
    assert "solution" not in for_class + json.dumps(link.unpacked(address.partition("deck=")[2]))
    elsewhere = Browser()
    open_file(elsewhere, own)
    assert steps_of(elsewhere) == steps_of(teacher)
    open_file(pupil := Browser(), for_class)
    assert pupil.parts["lesson"]["title"] == "Margins"
    assert not pupil.parts["hasDeck"]


@pytest.mark.parametrize(
    ("change", "still_proved"),
    [
        ({"op": "deck_goal", "part": "bound", "value": "15"}, True),
        ({"op": "deck_goal", "part": "bound", "value": "80"}, False),
        ({"op": "deck_goal", "part": "sign", "value": "<"}, False),
        ({"op": "deck_show", "key": "add", "value": False}, False),
        ({"op": "deck_write", "field": "text", "value": "Turn it"}, True),
    ],
)
def test_a_deck_is_shared_only_while_its_goal_is_proved(teacher, change, still_proved):
    teacher.do(step=steps_of(teacher)[1].id, **change)
    assert bool(link_of(teacher, "deck_link")) == still_proved
    assert bool(link_of(teacher, "share")) == still_proved
    teacher.do("deck_history", by=-1)
    assert link_of(teacher, "deck_link")


def test_a_goal_that_needs_no_work_or_is_not_met_is_not_proved(teacher):
    key = steps_of(teacher)[1].id
    assert "does not meet" in teacher.do("deck_capture", step=key, into="solution")["notice"]
    teacher.do("deck_goal", step=key, part="remove")
    assert "Make it harder" in teacher.do("deck_capture", step=key, into="solution")["notice"]
    assert "abc" in teacher.do("deck_goal", step=key, part="bound", value="abc")["notice"]


def test_every_edit_can_be_undone_even_after_a_reload(teacher):
    before, (first, second) = steps_of(teacher), (step.id for step in steps_of(teacher))
    teacher.do("deck_move", step=second, by=-1)
    assert [step.id for step in steps_of(teacher)] == [second, first]
    teacher.do("deck_capture", step=first, into="setup")
    teacher.do("deck_remove", step=second)
    teacher.do("deck_new")
    teacher = Browser(kept=teacher)
    for _ in range(4):
        teacher.do("deck_history", by=-1)
    assert steps_of(teacher) == before
    teacher.do("deck_history", by=1)
    assert steps_of(teacher)[0].id == second


def test_a_deck_and_progress_outlast_the_tab_but_a_drawing_does_not(teacher):
    teacher.do("playground")
    teacher.do("add", xy=[[0, 0]])
    later = Browser(closed=teacher)
    assert (steps_of(later), len(later.scene.points)) == (steps_of(teacher), 70)

    pupil = opened(link_of(teacher, "deck_link"))
    pupil.do("guess", value=0)
    pupil.do("page", by=1)
    pupil.do(**SOLUTION)
    pupil.lasting["deck.0123456789ab"] = "2.damaged"
    later = Browser(closed=pupil)
    later.do("resume")
    assert later.parts["lesson"]["challenge"]["met"]
    later.do("page", by=-1)
    assert later.parts["lesson"]["predict"]["guess"] == 0


@pytest.mark.parametrize("name", course())
def test_a_copied_lesson_is_the_same_lesson_in_one_link(name):
    teacher = Browser()
    teacher.send("deck_copy", value=name)
    teacher.send("share", base="http://localhost/", what="deck_link")
    copy = decks.from_link(teacher.parts["dialog"]["link"].partition("deck=")[2])
    for ours, theirs in zip(course()[name].steps, copy.steps, strict=True):
        assert (ours.text, ours.math, ours.show) == (theirs.text, theirs.math, theirs.show)
        assert all(first_shot(ours, each) == first_shot(theirs, each) for each in (False, True))


def test_ten_perturbed_steps_with_captions_fit_a_link_that_mail_keeps_whole():
    teacher = Browser()
    names = [d.name for d in DATASETS.values() if d.task == CLASSIFICATION][:10]
    for name, step in zip(
        names, (s for unit in course().values() for s in unit.steps), strict=False
    ):
        teacher.send("dataset", value=name)
        teacher.send("perturb", value="cluster")
        teacher.send("deck_add")
        caption = step.task["zh"]
        teacher.send("deck_write", step=steps_of(teacher)[-1].id, field="text", value=caption)
    assert len(steps_of(teacher)) == 10
    assert len(link_of(teacher, "deck_link")) < 4000


def test_points_from_a_file_go_into_a_link_only_on_request():
    teacher = Browser()
    table = base64.b64encode((DATA / "fits" / "overlap.csv").read_bytes()).decode()
    teacher.do("upload", name="mine.csv", data=table)
    teacher.do("open_upload")
    teacher.do("deck_add")
    teacher.do("deck_run", step=steps_of(teacher)[0].id, how="open")
    assert link_of(teacher, "deck_link") is None
    assert "deck=" not in link_of(teacher, "share") + teacher.query
    open_file(pupil := Browser(), teacher.do("export", kind="deck")["download"]["text"])
    pupil.do("add", xy=[[0, 0]])
    assert (link_of(pupil, "hand_in"), "s=" in pupil.query) == (None, False)
    teacher.do("make_public", deck=True)
    assert opened(link_of(teacher, "deck_link")).scene.points == teacher.scene.points


def first(fields):
    return fields["steps"][0]


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda f: f.update(steps=f["steps"] * 21), "deck_steps"),
        (lambda f: f.update(version=99), "newer"),
        (lambda f: f.update(title="x" * 121), "text_length"),
        (lambda f: first(f).update(text="x" * 2001), "text_length"),
        (lambda f: first(f).update(setup=[{"op": "clear"}]), "deck_field"),
        (lambda f: first(f).update(id=f["steps"][1]["id"]), "deck_field"),
        (lambda f: first(f).update(challenge={"goal": ["exit() > 1"]}), "deck_goal"),
        (lambda f: first(f).update(asides=[{"when": ["x"], "text": "a"}]), "deck_goal"),
        (lambda f: first(f).update(math="\\frac{"), "deck_field"),
        (lambda f: first(f).update(math=r"\def\a{\a\a}\a"), "deck_field"),
        (lambda f: first(f)["predict"].update(answer=2), "deck_options"),
        (lambda f: first(f)["setup"].update(view="nothing"), "unknown"),
        (lambda f: first(f)["setup"]["scene"].update(held_share=9), "scene_field"),
    ],
)
def test_a_deck_past_a_limit_or_with_code_in_it_is_refused(spoil, refusal):
    fields = json.loads((DATA / "saved" / "deck-2.json").read_text("utf-8"))
    assert len(decks.from_file(fields).steps) == 2
    spoil(fields)
    with pytest.raises(Refusal) as caught:
        decks.from_file(fields)
    assert caught.value.key == refusal


def test_a_step_too_many_is_refused_and_the_deck_stays():
    teacher = Browser()
    for _ in range(decks.MAX_STEPS):
        teacher.note("deck_add")
    assert "at most 40" in teacher.do("deck_add")["notice"]
    assert len(steps_of(teacher)) == decks.MAX_STEPS
