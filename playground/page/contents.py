"""The course's table of contents: a picture of each lesson, and how far the visitor has come."""

from collections.abc import Iterator
from functools import cache

from ..jobs import Scheduler, Slot
from ..state.actions.lessons import start
from ..state.course import Unit, course
from ..state.workspace import Workspace
from ..wire.actions import OpenStep, Resume
from ..wire.controls import button
from ..wire.packing import point_blocks
from ..wire.parts import Chapter, Cover, Dialog
from .frame import Picture


@cache
def cover(lesson: str) -> Cover:
    unit = course()[lesson]
    scene = start(unit.steps[min(unit.cover, len(unit.steps)) - 1]).history.scene
    picture = Picture.of(scene, 0)
    return {
        "points": point_blocks(scene)[0] if len(scene.points) else "",
        "marks": list(scene.task.marks),
        "shapes": picture.shapes,
        "ghost": picture.ghost,
    }


def covers() -> Iterator[dict[str, Cover] | float]:
    for done, lesson in enumerate(course()):
        cover(lesson)
        yield done / len(course())
    yield {lesson: cover(lesson) for lesson in course()}


def chapter(work: Workspace, number: int, unit: Unit, pictures: dict[str, Cover]) -> Chapter:
    """A lesson that is begun goes on from its farthest step."""
    name, words = unit.steps[0].lesson, work.words
    seen = [step.number for step in unit.steps if step.key in work.editors]
    under_way = 0 < len(seen) < len(unit.steps)
    counts = {"seen": len(seen), "count": len(unit.steps)}
    return {
        "name": name,
        "title": f"{number}. {unit.title[words.language]}",
        "progress": words("lesson.seen" if seen else "lesson.steps", **counts),
        "share": len(seen) / len(unit.steps),
        "send": OpenStep(name, max(seen) if under_way else 1),
        "cover": pictures.get(name),
    }


class Contents:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._covers: Slot[dict[str, Cover]] = Slot(scheduler)

    def dialog(self, work: Workspace) -> Dialog | None:
        """The pictures are real fits, so the first visitor to ask gets them a little later."""
        self.busy = False
        if work.session.dialog != "contents":
            return None
        job, words, last = self._covers.want(None, covers), work.words, work.last_step
        self.busy = not job.poll(0.01)
        label = words("lesson.begin")
        if last:
            title = course()[last.lesson].title[words.language]
            label = words("lesson.resume", title=title, number=last.number)
        return {
            "kind": "contents",
            "title": words("stage.lessons"),
            "chapters": [
                chapter(work, number, unit, job.result or {})
                for number, unit in enumerate(course().values(), 1)
            ],
            "buttons": [button("resume", label, Resume())],
        }
