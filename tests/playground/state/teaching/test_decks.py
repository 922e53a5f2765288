import json

import pytest

from tests.driving import Browser
from tests.samples import DATA
from tests.teaching import (
    LESSONS,
    SOLUTION,
    STEPS,
    deck_of,
    editing,
    file_of,
    link_of,
    open_file,
    opened,
    steps_of,
    table,
    teacher_with_a_deck,
    text_of,
)
from wxb.core.data.datasets import DATASETS
from wxb.core.formats import link
from wxb.core.refusal import Refusal
from wxb.core.tasks import CLASSIFICATION
from wxb.playground.state.teaching import deck as decks
from wxb.playground.state.teaching import deck_files, library
from wxb.playground.state.teaching.facts import holds


@pytest.fixture
def teacher():
    return teacher_with_a_deck()


def test_a_deck_is_worked_through_as_a_lesson_is(teacher):
    pupil = opened(link_of(teacher, "deck_link"))
    assert pupil.parts["lesson"]["predict"]["options"] == ["Neither", "The left one"]
    assert len(pupil.scene.points) == 50
    pupil.do("page", by=1)
    assert len(pupil.scene.points) == 70
    pupil.do("page", by=1)
    lesson = pupil.parts["lesson"]
    assert (
        text_of(lesson["task"]) == "Goal: the SVM turns by more than 20°; points added: at most 1."
    )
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
    assert deck_of(elsewhere).fields() == deck_of(teacher).fields()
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
    teacher.do("deck_delete")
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
    later = Browser(closed=pupil)
    later.do("resume")
    assert later.parts["lesson"]["challenge"]["met"]
    later.do("page", by=-1)
    assert later.parts["lesson"]["predict"]["guess"] == 0


@pytest.mark.parametrize("name", LESSONS)
def test_a_copied_lesson_is_the_same_lesson_in_one_link(name):
    teacher = Browser()
    teacher.send("deck_copy", value=name)
    teacher.send("share", base="http://localhost/", what="deck_link")
    copy = deck_files.from_link(teacher.parts["dialog"]["link"].partition("deck=")[2])
    for ours, theirs in zip(LESSONS[name].steps, copy.steps, strict=True):
        assert (ours.text, ours.math, ours.show) == (theirs.text, theirs.math, theirs.show)
        assert all(ours.start(each) == theirs.start(each) for each in (False, True))


def test_ten_perturbed_steps_with_captions_fit_a_link_that_mail_keeps_whole():
    teacher = Browser()
    names = [d.name for d in DATASETS.values() if d.task == CLASSIFICATION][:10]
    for name, step in zip(names, STEPS, strict=False):
        teacher.send("dataset", value=name)
        teacher.send("perturb", value="cluster")
        teacher.send("deck_add")
        caption = step.task["zh"]
        teacher.send("deck_write", step=steps_of(teacher)[-1].id, field="text", value=caption)
    assert len(steps_of(teacher)) == 10
    assert len(link_of(teacher, "deck_link")) < 4000


def test_points_from_a_file_go_into_a_link_only_on_request():
    teacher = Browser()
    open_file(teacher, (DATA / "fits" / "overlap.csv").read_bytes(), "mine.csv")
    teacher.do("open_upload")
    teacher.do("deck_add")
    teacher.do("deck_run", step=steps_of(teacher)[0].id, how="open")
    assert link_of(teacher, "deck_link") is None
    assert "deck=" not in link_of(teacher, "share") + teacher.query
    open_file(pupil := Browser(), teacher.do("export", kind="deck")["download"]["text"])
    pupil.do("add", xy=[[0, 0]])
    assert (link_of(pupil, "hand_in"), "s=" in pupil.query) == (None, False)
    [row] = table(teacher, pupil.parts["dialog"]["text"])["marks"]
    teacher.do("dialog", value="")
    assert row["name"] == "Student 1"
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
        (lambda f: first(f).update(id=f["steps"][1]["id"]), "deck_twins"),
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
    assert len(deck_files.read(json.dumps(fields).encode())[0].steps) == 2
    spoil(fields)
    with pytest.raises(Refusal) as caught:
        deck_files.read(json.dumps(fields).encode())
    assert caught.value.key == refusal


def test_a_step_too_many_is_refused_and_the_deck_stays():
    teacher = Browser()
    for _ in range(decks.MAX_STEPS):
        teacher.note("deck_add")
    assert "at most 40" in teacher.do("deck_add")["notice"]
    assert len(steps_of(teacher)) == decks.MAX_STEPS


def titles(browser):
    browser.do("dialog", value="deck")
    return sorted(title for _, title in browser.parts["dialog"]["library"][0]["options"])


def test_a_library_keeps_each_deck_through_new_copy_rename_and_delete(teacher):
    first = deck_of(teacher)
    teacher.do("deck_new", copy=True)
    teacher.do("deck_remove", step=first.steps[0].id)
    teacher.do("deck_new")
    teacher.do("deck_name", value="Week 7")
    assert titles(Browser(closed=teacher)) == ["Margins", "Margins (copy)", "Week 7"]
    teacher.do("deck_open", value=first.id)
    assert deck_of(teacher).fields() == first.fields()
    teacher.do("deck_delete")
    assert titles(teacher) == ["Margins (copy)", "Week 7"]
    teacher.do("deck_history", by=-1)
    assert steps_of(teacher) == first.steps


def test_a_new_tab_and_an_edit_read_no_other_deck(teacher):
    for _ in range(3):
        teacher.do("deck_new", copy=True)
    tab = Browser(closed=teacher)
    records = tab.visit.work.records
    assert not any(map(records.has_text, records.index))
    tab.do("deck_name", value="Week 7")
    assert sum(map(records.has_text, records.names(library.OWN))) == 1


def test_two_tabs_keep_each_others_captions(teacher):
    other = Browser(closed=teacher)
    editing(teacher, "deck_write", 1, field="text", value="One")
    editing(other, "deck_write", 2, field="text", value="Two")
    editing(teacher, "deck_write", 1, field="question", value="Which?")
    assert [step.text["en"] for step in steps_of(Browser(closed=teacher))] == ["One", "Two"]


def test_each_language_keeps_its_own_text(teacher):
    for language, caption, options in [("en", "Look", "No\nLeft"), ("zh", "看", "都不动\n左边")]:
        editing(teacher, "deck_write", 1, field="text", value=caption, language=language)
        editing(teacher, "deck_write", 1, field="options", value=options, language=language)
    address = link_of(teacher, "deck_link")
    for language, said in [("en", ["Look", "No", "Left"]), ("zh", ["看", "都不动", "左边"])]:
        lesson = opened(address, language=language).parts["lesson"]
        assert [text_of(lesson["text"]), *lesson["predict"]["options"]] == said


def test_options_that_are_retyped_key_by_key_keep_their_other_language_and_the_answer(teacher):
    for language, values in [
        ("zh", ["都", "都不动\n", "都不动\n左边"]),
        ("en", ["Neither", "The left one\nNeither"]),
    ]:
        for value in values:
            editing(teacher, "deck_write", 1, field="options", value=value, language=language)
    predict = steps_of(teacher)[0].predict
    assert [dict(option.text) for option in predict.options] == [
        {"en": "The left one", "zh": "左边"},
        {"en": "Neither", "zh": "都不动"},
    ]
    assert predict.answer == 0


def test_a_step_can_be_words_alone(teacher):
    teacher.do("deck_add", words_only=True)
    editing(teacher, "deck_write", 3, field="text", value="# Today\n$w \\cdot x + b$")
    pupil = opened(link_of(teacher, "deck_link") + "&step=3")
    heading, formula = pupil.parts["lesson"]["text"]
    assert (pupil.parts["scene"]["panels"], heading["heading"]) == (0, True)
    assert "math" in formula["runs"][0]


def test_a_presentation_starts_afresh_and_its_link_holds_no_solution(teacher):
    teacher.do("lesson", value="soft-margin", step=1)
    for _ in range(2):
        teacher.do("present", value=True)
        assert teacher.parts["lesson"]["asking"]
        teacher.do("page", by=1)
        assert link_of(teacher, "share").endswith("?lesson=soft-margin&step=1")
        teacher.do("lesson", value="soft-margin", step=4)
        assert not teacher.parts["lesson"]["challenge"]["met"]
        teacher.do(**SOLUTION)
        assert link_of(teacher, "share").endswith("?lesson=soft-margin&step=4")
        teacher.do("present", value=False)
        teacher.do("lesson", value="soft-margin", step=1)
        teacher.do("guess", value=0)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_written_as_a_decks_file_is_read_as_the_same(name):
    text = deck_files.write(LESSONS[name], own=True)
    assert deck_files.read(text.encode())[0].fields() == LESSONS[name].fields()


def test_a_file_that_is_edited_by_hand_opens_as_edited(teacher):
    text = file_of(teacher, "own_deck")
    assert '"blobs"' in text
    assert "scene =" not in text
    edited = "\ufeff" + text.replace("Neither", "None").replace("\n", "\r\n")
    open_file(teacher, edited, "week6.toml")
    assert steps_of(teacher)[0].predict.options[0].text["en"] == "None"
    assert "line" in open_file(teacher, text + "\n= 1", "week6.toml")["notice"]
    open_file(teacher, text.replace("right.turn", "right.trun"), "week6.toml")
    assert link_of(teacher, "deck_link") is None
    asking = '[[steps]]\nsetup = []\nquestion = { text = "?", measure = "right.margn" }'
    assert "Step 1: The fit has no figure" in open_file(teacher, asking, "a.toml")["notice"]
    meddling = '[[steps]]\nsetup = [{ op = "deck_delete" }]'
    assert "cannot do this" in open_file(teacher, meddling, "week6.toml")["notice"]


def test_opening_a_decks_file_loses_no_edit_that_was_made_since(teacher):
    text = file_of(teacher, "own_deck")
    for title in ("One", "Two"):
        open_file(teacher, text.replace("Margins", title), "week6.toml")
    assert titles(teacher) == ["Two"]
    teacher.do("deck_name", value="Three")
    open_file(teacher, text, "week6.toml")
    assert titles(teacher) == ["Margins", "Three (before the file was opened)"]


def test_a_folders_decks_have_short_addresses_and_no_solutions(teacher, tmp_path, monkeypatch):
    (tmp_path / "week6.toml").write_text(file_of(teacher, "own_deck"), "utf-8")
    (tmp_path / "broken.toml").write_text("[[steps]]\npanels = 9")
    monkeypatch.setenv("WXB_DECKS", str(tmp_path))
    pupil = Browser("lesson=week6&step=2")
    assert link_of(pupil, "share").endswith(f"?lesson=week6&step={steps_of(teacher)[1].id}")
    pupil.do("deck_copy", value="week6")
    assert steps_of(pupil)[1].challenge.solution is None
    assert "broken.toml" in Browser("lesson=broken").reply["notice"]
    assert Browser("lesson=../week6").reply["notice"]


def test_a_work_file_carries_decks_to_another_address_and_replaces_none(teacher):
    elsewhere = teacher_with_a_deck()
    elsewhere.do("deck_name", value="Week 7")
    file = {"format": "wx+b work", "root": "", "pieces": {}, "log": [], "records": teacher.records}
    for _ in range(2):
        open_file(elsewhere, json.dumps(file))
        assert titles(elsewhere) == ["Margins", "Week 7"]


def test_a_deck_called_review_keeps_a_students_work():
    deck = library.own(teacher_with_a_deck().visit.work).changed(id="review")
    student = Browser(f"deck={deck.link}")
    student.do("add", xy=[[1, 1]])
    assert Browser(f"deck={deck.link}", closed=student).scene == student.scene


def test_a_fact_can_compare_with_infinity():
    assert holds("left.set.C == inf", {"left.set.C": float("inf")})
    assert not holds("left.set.C == inf", {"left.set.C": 1.0})


def test_a_goal_starts_with_a_measure_that_the_model_has():
    teacher = Browser()
    teacher.do("model", side=0, value="adaboost")
    teacher.do("deck_add")
    editing(teacher, "deck_goal", 1, part="add", value="")
    assert steps_of(teacher)[0].challenge.goal == ["left.changed > 20"]
