"""A deck: a lesson that a teacher made on the page. docs/formats.md describes its file and link.

It is other people's data. So its scenes are written out, and it holds no action to be run.
"""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field

from core.caching import cached
from core.formats import link
from core.formats.document import VERSION, check_version
from core.refusal import Refusal

from ...wire.maths import line_of
from ..course import FACT, Shot, Step, Unit

FORMAT = "wx+b deck"
MINE, REVIEW = "deck.mine", "deck.review"  # as names of lessons
MAX_STEPS = 40
MAX_TEXT = 2000  # characters
MAX_NAME = 120
MAX_FACTS = MAX_OPTIONS = 6
MAX_ITEMS = 100  # of any other list
MAX_LINK = 7000  # characters; a web server takes about 8,000
LATEX = """Rightarrow alpha approx arg bar beta cdot delta dots ell epsilon eta exp frac gamma ge
hat in infty kappa lambda le leftarrow ln log max min mu nabla ne odot partial pi pm prod quad
sigma sqrt sum tanh text theta times varepsilon varphi xi"""


class Deck(Unit):
    model_config = ConfigDict(ignored_types=(cached,))

    id: Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]

    @property
    def public_name(self) -> str:
        return f"deck.{self.id}"

    @property
    def private(self) -> bool:
        """Whether any of its points came from a file, and are not yet shared."""
        return any(shot.scene.private for step in self.steps for shot in step.given_shots)

    def as_lesson(self, name: str) -> Self:
        steps = [step.changed(lesson=name, number=n) for n, step in enumerate(self.steps, 1)]
        return self.changed(name=name, steps=steps)

    def fields(self, solutions: bool) -> dict[str, Any]:
        hidden: Any = None if solutions else {"steps": {"__all__": {"challenge": {"solution"}}}}
        return self.model_dump(exclude_defaults=True, exclude=hidden)

    @cached
    def packed(self) -> str:
        return link.packed(self.fields(solutions=True))

    @cached
    def link(self) -> str:
        """Empty if it is private or too long."""
        text = "" if self.private else link.packed(self.fields(solutions=False))
        return text if len(text) <= MAX_LINK else ""

    def file(self, own: bool) -> str:
        fields = {"format": FORMAT, "version": VERSION, "own": own, **self.fields(solutions=own)}
        return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def parts_of(value: object) -> Iterator[object]:
    """Every list and text of a step, its scenes apart."""
    yield value
    if isinstance(value, dict):
        for key, each in value.items():
            yield from () if key == "scene" else parts_of(each)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from parts_of(each)


def is_plain_latex(math: str) -> bool:
    """Only commands that typeset. One that defines another could be made to run for ever."""
    if not set(re.findall(r"\\([a-zA-Z]+)", math)) <= set(LATEX.split()):
        return False
    try:
        for line in math.splitlines():
            line_of(line)
    except Exception:  # the converter's errors have no class in common
        return False
    return True


def check_step(step: Step) -> None:
    predict, challenge = step.predict, step.challenge
    scenes = [step.setup, predict and predict.reveal, challenge and challenge.solution]
    if step.tried or not step.id or any(isinstance(each, list) for each in scenes):
        raise Refusal("deck_field", field="setup")
    if predict and not predict.answer < max(1, len(predict.options)) <= MAX_OPTIONS:
        raise Refusal("deck_options", limit=MAX_OPTIONS)
    if not is_plain_latex(step.math):
        raise Refusal("deck_field", field="math")
    goal = challenge.goal if challenge else []
    facts = [*goal, *(fact for aside in step.asides for fact in aside.when)]
    if len(goal) > MAX_FACTS or not all(map(FACT.fullmatch, facts)):
        raise Refusal("deck_goal", limit=MAX_FACTS)


def checked(deck: Deck) -> Deck:
    if len(deck.steps) > MAX_STEPS:
        raise Refusal("deck_steps", limit=MAX_STEPS)
    if len({step.id for step in deck.steps}) < len(deck.steps):
        raise Refusal("deck_field", field="id")
    fields = deck.fields(solutions=True)
    for part in parts_of(fields):
        if isinstance(part, str) and len(part) > MAX_TEXT:
            raise Refusal("text_length", limit=MAX_TEXT)
        if isinstance(part, list | tuple) and len(part) > MAX_ITEMS:
            raise Refusal("deck_field", field="steps")
    for step in deck.steps:
        check_step(step)
    if any(len(title) > MAX_NAME for title in deck.title.values()):
        raise Refusal("text_length", limit=MAX_NAME)
    if len(json.dumps(fields, separators=(",", ":"))) > link.MAX_UNPACKED:
        raise Refusal("deck_size", limit=link.MAX_UNPACKED // 10**6)
    return deck


def with_goal_in_user_units(step: Step) -> Step:
    """Before version 3, a bound on the mean squared error was in standardized units."""
    scene = step.given_shots[-1].scene
    if not (step.challenge and scene.standardized):
        return step

    def bound(match: re.Match[str]) -> str:
        return f"{match[1]} {float(match[2]) * scene.scaling.sd[1] ** 2:.12g}"

    goal = [re.sub(r"(mse\w* \S+) (-?\d\S*)$", bound, fact) for fact in step.challenge.goal]
    return step.changed(challenge=step.challenge.changed(goal=goal))


def from_fields(version: int, fields: object) -> Deck:
    """The steps are counted first, so that too many are refused before any scene is built."""
    steps = fields.get("steps") if isinstance(fields, dict) else None
    if isinstance(steps, list) and len(steps) > MAX_STEPS:
        raise Refusal("deck_steps", limit=MAX_STEPS)
    deck = checked(Deck.read(fields))
    if version < 3:
        deck = deck.changed(steps=list(map(with_goal_in_user_units, deck.steps)))
    return deck.as_lesson(deck.public_name)


def from_link(text: str) -> Deck:
    return from_fields(*link.unpacked(text))


def from_file(fields: dict[str, Any]) -> Deck:
    if fields.get("format") != FORMAT:
        raise Refusal("deck_file")
    check_version(fields.get("version"))
    own = {k: v for k, v in fields.items() if k not in ("format", "version", "own")}
    return from_fields(fields["version"], own)


def with_shots(step: Step, setup: Shot, reveal: Shot, solution: Shot | None) -> Step:
    return step.changed(
        setup=setup,
        predict=step.predict and step.predict.changed(reveal=reveal),
        challenge=step.challenge and step.challenge.changed(solution=solution),
    )


def problems(step: Step) -> list[str]:
    """What keeps a step from being handed out, as keys under [deck.problem]."""
    predict, challenge = step.predict, step.challenge
    found = {
        "no_question": predict and not predict.question["en"].strip(),
        "few_options": predict and len(predict.options) < 2,
        "unproved": challenge and challenge.solution is None,
    }
    return [key for key, holds in found.items() if holds]
