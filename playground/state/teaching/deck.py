"""A deck: a title and its steps. Built-in lessons are decks too. See docs/lessons.md."""

import json
import re
from collections.abc import Iterator
from hashlib import blake2b
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from wxb.core.caching import cached
from wxb.core.formats import link
from wxb.core.formats.document import Listed
from wxb.core.refusal import Refusal

from ...wire.maths import is_plain_latex
from .entries import MAX_NAME, MAX_TEXT, NO_TEXT, Entry, Shot, Text
from .facts import FACT, MEASURE

PREFIX = "deck."  # starts the name of every deck but a built-in lesson
# The temporary deck that shows a hand-in to the teacher. No deck's id can hold a star.
REVIEW = f"{PREFIX}*review"
NO_GUESS = "-1"  # stands for an option's id when a prediction was revealed without a guess
MAX_STEPS = 40
MAX_EARLIER = 1000
MAX_FACTS = MAX_OPTIONS = 6
MAX_ITEMS = 100  # the limit on any other list
MAX_LINK = 7000  # characters; a web server takes about 8,000

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_-]{0,39}$")]
Share = Annotated[float, Field(gt=0, lt=1)]


def digest(fields: object, size: int) -> str:
    return blake2b(json.dumps(fields, sort_keys=True).encode(), digest_size=size).hexdigest()


class Option(Entry):
    id: Id
    text: Text


class Prediction(Entry):
    question: Text = NO_TEXT
    options: Listed[Option]
    answer: Annotated[int, Field(ge=0)] | None = None  # the right option's index
    reveal: Shot
    explanation: Text = NO_TEXT
    withheld: bool = False  # a room has taken out the answer, until the teacher reveals it

    @model_validator(mode="before")
    @classmethod
    def with_ids(cls, fields: Any) -> Any:
        """An option given as a bare text gets its index as its id."""
        if not (isinstance(fields, dict) and isinstance(fields.get("options"), list)):
            return fields
        options = [
            each
            if isinstance(each, Option) or (isinstance(each, dict) and "text" in each)
            else {"id": str(at), "text": each}
            for at, each in enumerate(fields["options"][: MAX_OPTIONS + 1])
        ]
        return fields | {"options": options}

    @property
    def right(self) -> str | None:
        """The right option's id."""
        return None if self.answer is None else self.options[self.answer].id

    def place_of(self, option: str | None) -> int:
        """The index of the option with this id, or −1."""
        return next((at for at, each in enumerate(self.options) if each.id == option), -1)


class Challenge(Entry):
    goal: Listed[str]
    solution: Shot | None = None
    praise: Text = NO_TEXT


class Question(Entry):
    """Asks for a number if it names a measure, and otherwise for a written answer."""

    text: Text = NO_TEXT
    measure: Annotated[str, Field(pattern=f"^({MEASURE})?$")] = ""
    # Per cent of the true value. The default allows for working from two-digit figures.
    tolerance: Annotated[float, Field(ge=0, le=100)] = 5
    own_sample: bool = False


class Aside(Entry):
    """Shown only while its facts hold."""

    when: Listed[str]
    text: Text


class Step(Entry):
    lesson: str = Field(default="", exclude=True)  # its deck's name
    number: int = Field(default=0, exclude=True)
    id: Id
    setup: Shot
    panels: Literal[0, 1, 2] = 2
    show: Listed[str] = Field(default_factory=list)
    readouts: Listed[str] | None = None  # all of them
    chart: Annotated[int, Field(ge=1, le=9)] = 1  # which of its view's charts a slide opens on
    headline: Text | None = None
    text: Text = NO_TEXT
    formula: str = ""
    math: str = ""
    contours: Annotated[tuple[Share, ...], Field(fail_fast=True)] | None = None
    task: Text = NO_TEXT
    then: Shot | None = None  # what a slide shows at the next Page Down
    asides: Listed[Aside] = Field(default_factory=list)
    predict: Prediction | None = None
    challenge: Challenge | None = None
    question: Question | None = None

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.id}"

    @property
    def is_marked(self) -> bool:
        return bool(self.challenge or (self.question and self.question.measure))

    @property
    def is_withheld(self) -> bool:
        return bool(self.predict and self.predict.withheld)

    def start(self, revealed: bool) -> Shot:
        """The step's opening scene and view, or those after its prediction is revealed."""
        return self.predict.reveal if revealed and self.predict else self.setup

    @cached
    def revision(self) -> str:
        """A digest of the step's scenes, a dash, and a digest of its controls and questions.

        Captions do not count. Built-in lessons have none, so students' work survives a release.
        """
        if not self.lesson.startswith(PREFIX):
            return ""
        shots = [self.start(revealed).fields() for revealed in (False, True)]
        for shot in shots:  # neither of these changes what a student sees
            del shot["scene"]["version"], shot["scene"]["private"]
        options = self.predict and [(each.id, each.text) for each in self.predict.options]
        question = self.question and self.question.model_dump(exclude={"text", "tolerance"})
        terms = [sorted(self.show), self.panels, self.challenge and self.challenge.goal]
        return f"{digest(shots, 4)}-{digest([*terms, options, question], 3)}"

    def with_shots(self, setup: Shot, reveal: Shot) -> Self:
        predict = self.predict and self.predict.changed(reveal=reveal)
        return self.changed(setup=setup, predict=predict)

    def with_solution(self, solution: Shot | None) -> Self:
        return self.changed(challenge=self.challenge and self.challenge.changed(solution=solution))

    def problems(self) -> list[str]:
        """Why the step cannot be handed out yet, as keys under [deck.problem]."""
        predict, challenge, question = self.predict, self.challenge, self.question
        found = {
            "no_question": predict and not predict.question["en"].strip(),
            "few_options": predict and len(predict.options) < 2,
            "no_answer": predict and len(predict.options) >= 2 and predict.answer is None,
            "unproved": challenge and challenge.solution is None,
            "unasked": question and not question.text["en"].strip(),
        }
        return [key for key, holds in found.items() if holds]


class Deck(Entry):
    name: str = Field(default="", exclude=True)  # students' work is stored under this
    short_name: str = Field(default="", exclude=True)  # if this server offers it as ?lesson=
    id: Id
    revision: Annotated[int, Field(ge=0)] = 0  # rises with each edit
    title: Text = NO_TEXT
    topic: Text = NO_TEXT  # in the field's words, shown under a lesson's title in the contents
    part: Text = NO_TEXT  # the heading in the contents that starts at this lesson
    cover: int = Field(default=1, ge=1)
    steps: Listed[Step]
    # The steps that were shared and have changed since, oldest first, for marking old hand-ins.
    earlier: Listed[Step] = Field(default_factory=list)

    def named(self, name: str = "", short_name: str = "") -> Self:
        """Names the deck and numbers its steps. Unchanged steps keep their cached revisions."""
        name = name or f"{PREFIX}{self.id}"

        def placed(step: Step, number: int) -> Step:
            same = (step.lesson, step.number) == (name, number)
            return step if same else step.changed(lesson=name, number=number)

        steps = [placed(step, number) for number, step in enumerate(self.steps, 1)]
        earlier = [placed(step, 0) for step in self.earlier]
        return self.changed(name=name, short_name=short_name, steps=steps, earlier=earlier)

    def with_id(self, wanted: str) -> Step | None:
        return next((step for step in self.steps if step.id == wanted), None)

    def step(self, wanted: int | str) -> Step:
        """The step with this id, or else with this number."""
        by_number = {str(step.number): step for step in self.steps}
        if found := (by_number | {step.id: step for step in self.steps}).get(str(wanted)):
            return found
        raise Refusal("no_lesson")

    @property
    def private(self) -> bool:
        """Whether any of its points came from a file, and are not yet shared."""
        shots = (each for step in self.steps for each in (step.setup, step.start(True), step.then))
        return any(shot.scene.private for shot in shots if shot)

    def for_class(self) -> Self:
        return self.changed(steps=[step.with_solution(None) for step in self.steps], earlier=[])

    @cached
    def packed(self) -> str:
        return link.packed(self.fields())

    @cached
    def link(self) -> str:
        """The deck packed for a link, without solutions. "" if it is private or too long."""
        text = "" if self.private else self.for_class().packed
        return text if len(text) <= MAX_LINK else ""


def parts_of(value: object) -> Iterator[object]:
    """Every value nested in a step, apart from what is inside its scenes."""
    yield value
    if isinstance(value, Entry) and not isinstance(value, Shot):
        value = [getattr(value, name) for name in type(value).model_fields]
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from parts_of(each)


def check_step(step: Step) -> None:
    for part in parts_of(step):
        if isinstance(part, str) and len(part) > MAX_TEXT:
            raise Refusal("text_length", limit=MAX_TEXT)
        if isinstance(part, list | tuple) and len(part) > MAX_ITEMS:
            raise Refusal("deck_field", field="steps")
    if predict := step.predict:
        count = len(predict.options)
        if count > MAX_OPTIONS or not (predict.answer is None or predict.answer < count):
            raise Refusal("deck_options", limit=MAX_OPTIONS)
        if len({option.id for option in predict.options}) < count:
            raise Refusal("deck_field", field="options")
    if not all(map(is_plain_latex, re.sub(f"{{{MEASURE}}}", "0", step.math).splitlines())):
        raise Refusal("deck_field", field="math")
    goal = step.challenge.goal if step.challenge else []
    facts = [*goal, *(fact for aside in step.asides for fact in aside.when)]
    if len(goal) > MAX_FACTS or not all(map(FACT.fullmatch, facts)):
        raise Refusal("deck_goal", limit=MAX_FACTS)


def check_counts(fields: object) -> None:
    """Refuses too many steps before any of their scenes is built."""
    for key, limit in (("steps", MAX_STEPS), ("earlier", MAX_EARLIER)):
        steps = fields.get(key) if isinstance(fields, dict) else None
        if isinstance(steps, list) and len(steps) > limit:
            raise Refusal("deck_steps", limit=limit)


def checked(deck: Deck) -> Deck:
    """Refuses a deck that exceeds the limits, so that whatever we save can be opened again."""
    check_counts({"steps": deck.steps})
    ids = [step.id for step in deck.steps]
    if twins := [name for name in ids if ids.count(name) > 1]:
        raise Refusal("deck_twins", given=twins[0])
    for step in (*deck.steps, *deck.earlier):
        check_step(step)
    if any(len(title) > MAX_NAME for title in deck.title.values()):
        raise Refusal("text_length", limit=MAX_NAME)
    if (
        len(json.dumps([step.fields() for step in deck.steps], separators=(",", ":")))
        > 0.99 * link.MAX_UNPACKED
    ):
        raise Refusal("deck_size", limit=link.MAX_UNPACKED // 10**6)
    return deck
