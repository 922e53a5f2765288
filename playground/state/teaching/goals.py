"""The menus from which a teacher puts a goal together, and a goal in words."""

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.measures import text_of
from wxb.core.scene import Scene

from ...words import Words, spaced
from .deck import Step
from .facts import Measures

OF_POINTS = ("added", "moved", "flipped", "removed", "count")
MOVEMENT = ("turn", "shift", "changed")
OF_FITS = {  # by the task's score
    "accuracy": (*MOVEMENT, "errors", "accuracy", "held_accuracy", "margin", "support"),
    "mse": (*MOVEMENT, "mse", "held_mse"),
    "inertia": ("changed", "inertia", "nll", "turn", "explained"),
}
SIGNS = {">": "over", ">=": "least", "==": "exactly", "<=": "most", "<": "under"}


def measures_for(step: Step) -> list[str]:
    """The measures that a goal may name: those that the step's fits have, or could get."""
    scene, found = step.start(revealed=True).scene, []
    for at, side in enumerate(SIDES[: step.panels]):
        has = Outcome.of(scene, at).measures
        is_open = not has or bool(
            {f"{side}.model", f"{side}.kernel", "gallery", "held"} & {*step.show}
        )
        found += [f"{side}.{n}" for n in OF_FITS[scene.task.score.name] if is_open or n in has]
    return found + [f"points.{n}" for n in OF_POINTS if n != "flipped" or scene.task.has_classes]


def numbers_to_ask(scene: Scene, panels: int) -> list[str]:
    """The measures that a question may ask for: those that this scene's fits have."""
    wanted = (*OF_FITS[scene.task.score.name], "objective", "w1", "w2", "b", "slope", "intercept")
    outcomes = [Outcome.of(scene, side) for side in range(panels)]
    return [
        f"{side}.{name}"
        for side, outcome in zip(SIDES, outcomes, strict=False)
        for name in wanted
        if name in outcome.measures and (name not in MOVEMENT or scene.points != scene.before)
    ]


def phrase(measure: str, bound: str, scene: Scene, words: Words) -> str:
    """One condition in words. A measure that the menus do not offer is shown by its key."""
    owner, _, name = measure.partition(".")
    if owner not in (*SIDES, "points") or not words.has(f"goal.{name}"):
        return f"{measure}: {bound}"
    model = (
        words.subjects(scene.panels, scene.has_many)[SIDES.index(owner)] if owner in SIDES else ""
    )
    said = spaced(words(f"goal.{name}", model=model, bound=bound))
    return words.of_measure(name, said, scene)


def in_words(goal: list[str], scene: Scene, words: Words) -> str:
    def said(fact: str) -> str:
        measure, sign, value = fact.split()
        return phrase(measure, words(f"goal.sign.{SIGNS[sign]}", value=value), scene, words)

    return words("goal.all", facts=words("story.and_other").join(map(said, goal)))


def figures(goal: list[str], measures: Measures) -> dict[str, float | str | None]:
    """The value of each measure that the goal names."""
    terms = (term for fact in goal for term in fact.split()[::2])
    return {name: measures.get(name) for name in terms if name[0].isalpha() and name != "inf"}


def figures_in_words(found: dict[str, float | str | None], scene: Scene, words: Words) -> str:
    def said(name: str, value: float | str | None) -> str:
        text = "–" if value is None else value if isinstance(value, str) else text_of(value)
        return phrase(name, text.rstrip("°%"), scene, words)

    return words("story.and_other").join(said(*pair) for pair in found.items())
