"""A teacher edits and shares at random, while students answer, resend and reopen old links."""

import random

import pytest

from tests.driving import Browser
from tests.teaching import MISS, SOLUTION, link_of, steps_of, table, teacher_with_a_deck


def edit_and_share(teacher, dice, key):
    """The link of the changed deck, whose goal has been proved again."""
    other = next(step.id for step in steps_of(teacher) if step.id != key)
    teacher.do("playground")
    teacher.do("dataset", value="blobs", settings={"size": dice.choice([40, 50, 60])})
    changes = [
        {"op": "deck_capture", "step": key, "into": "setup"},
        {"op": "deck_capture", "step": key, "into": "setup"},
        {"op": "deck_goal", "step": key, "part": "bound", "value": str(dice.choice([2, 5, 8]))},
        {"op": "deck_show", "step": key, "key": "move", "value": dice.random() < 0.5},
        {"op": "deck_move", "step": key, "by": dice.choice([-1, 1])},
        {"op": "deck_write", "step": key, "field": "text", "value": f"Take {dice.random()}"},
        {"op": "deck_write", "step": other, "field": "options", "value": "Both\nThe left one"},
    ]
    teacher.do(**dice.choice(changes))
    teacher.do("deck_run", step=key, how="solve")
    teacher.do("restart")
    teacher.do(**SOLUTION)
    teacher.do("deck_capture", step=key, into="solution")
    return link_of(teacher, "deck_link")


class Student:
    def __init__(self, number):
        self.number, self.tab = str(number), Browser()
        self.tab.do("hand_in", field="number", value=self.number)
        self.made = {}  # by revision: the scene that was left, and whether it met the goal
        self.handed = None

    def sit(self, address, key, dice):
        """In the same tab or a new one. Whatever was made on this revision is there again."""
        self.tab = tab = dice.choice([self.tab, Browser(closed=self.tab)])
        tab.do("address", query=f"{address.partition('?')[2]}&step={key}")
        revision = tab.visit.work.step.revision
        assert tab.scene == self.made.get(revision, [tab.scene])[0]
        if dice.random() < 0.7:
            tab.do("restart")
            tab.do(**dice.choice([SOLUTION, MISS, MISS]))
        self.made[revision] = tab.scene, tab.parts["lesson"]["challenge"]["met"]

    def hand_in(self):
        self.handed = any(met for _, met in self.made.values())
        return link_of(self.tab, "hand_in")


@pytest.mark.parametrize("seed", range(4))
def test_no_work_is_lost_and_each_mark_is_the_one_that_was_shown(seed):
    dice, teacher, students = (
        random.Random(seed),
        teacher_with_a_deck(),
        list(map(Student, range(4))),
    )
    key, links, sent = steps_of(teacher)[1].id, [link_of(teacher, "deck_link")], []
    for _ in range(36):
        if dice.random() < 0.25:
            links += filter(None, [edit_and_share(teacher, dice, key)])
            continue
        (student := dice.choice(students)).sit(dice.choice(links), key, dice)
        if dice.random() < 0.6:
            sent += [student.hand_in()] * dice.randint(1, 2)
    dice.shuffle(sent)
    dialog = table(Browser(closed=teacher), "\n".join(sent))
    marks = {row["number"]: row["total"] for row in dialog["marks"]}
    assert marks == {s.number: f"{s.handed:d} / 1" for s in students if s.handed is not None}
    assert max(len(student.made) for student in students) > 1
