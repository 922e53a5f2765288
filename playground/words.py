"""Every word on the page comes from assets/text."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from wxb.core.learning.capabilities import Fault
from wxb.core.learning.fit import Fit
from wxb.core.learning.many_classes import ClassPair, FailedPart
from wxb.core.learning.solvers.far_points import FarPoints
from wxb.core.measures import is_in_model_units
from wxb.core.models import Model, ModelSpec
from wxb.core.params import Param
from wxb.core.points import CLASSES
from wxb.core.refusal import Refusal
from wxb.core.scene import Names, Scene

from .assets import files_in

LANGUAGES = ("en", "zh")
ABOUT_A_CONTROL = ("number", "whole_number", "choice", "places", "numbers", "unfair_setting")
SPACE_IN_HAN = re.compile("(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")
HAN_BESIDE_LATIN = re.compile(
    "(?<=[\u4e00-\u9fff])(?=[A-Za-z])|(?<=[A-Za-z0-9)])(?=[\u4e00-\u9fff])"
)


def spaced(text: str) -> str:
    """Chinese sets a space around a name in Latin letters, and none between its own words."""
    return HAN_BESIDE_LATIN.sub(" ", SPACE_IN_HAN.sub("", text))


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def texts(language: str) -> dict[str, str]:
    files = files_in(f"text/{language}", ".toml").values()
    return {k: v for file in files for k, v in flattened(tomllib.loads(file.decode()))}


@dataclass(frozen=True)
class Words:
    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        """The text for `key`, filled in. With a count of 1, `key_one` is used if it exists."""
        if values.get("count") == 1 and self.has(f"{key}_one"):
            key += "_one"
        return texts(self.language)[key].format_map(values)

    def has(self, key: str) -> bool:
        return key in texts(self.language)

    def section(self, name: str) -> dict[str, str]:
        prefix = name + "."
        return {
            k.removeprefix(prefix): v
            for k, v in texts(self.language).items()
            if k.startswith(prefix)
        }

    def refusal(self, refusal: Refusal, labelled: bool = True) -> str:
        """The message. `labelled` names a setting by its label on the page, not its key."""
        details = {
            key: self.refusal(value, False) if isinstance(value, Refusal) else str(value)[:400]
            for key, value in refusal.details.items()
        }
        if labelled and refusal.key in ABOUT_A_CONTROL:
            details["name"] = self.first_of([f"param.{details['name']}"], details["name"])
        return self(f"refusal.{refusal.key}", **details)

    def failure(self, fit: Fit, spec: ModelSpec, scene: Scene, advises: bool = True) -> str:
        """Why there is no fit to the scene's points, and what to try."""
        if fault := fit.get(Fault):
            return self.refusal(fault.refusal)
        said = self(f"status.{fit.reason}", limit=f"{spec.limit:,}")
        if far := fit.get(FarPoints):
            row = np.flatnonzero(~scene.points.held)[far.rows[0]]
            x, y = (f"{each:.10g}" for each in scene.points.xy[row])
            said = self("status.far", number=row + 1, x=x, y=y)
        elif advises and self.has(advice := f"try.{fit.reason}"):
            said += self("story.between_sentences") + self(advice)
        if part := fit.get(FailedPart):
            return self("view.about", model=self.pair(part.pair, scene), what=said)
        return said

    def pair(self, pair: ClassPair, scene: Scene) -> str:
        negative, positive = pair
        one = self.outcome(scene, positive)
        other = self("view.pairs.rest") if negative is None else self.outcome(scene, negative)
        return self("view.pairs.against", one=one, other=other)

    def in_model_units(self, label: str, scene: Scene) -> str:
        """Adds "standardized" to a figure's label if the scene is standardized."""
        return self("names.standardized", label=label) if scene.standardized else label

    def of_measure(self, name: str, label: str, scene: Scene) -> str:
        return self.in_model_units(label, scene) if is_in_model_units(name) else label

    def names(self, scene: Scene) -> Names:
        return names_of(self, scene.names, scene.source.name if scene.source else "")

    def outcome(self, scene: Scene, label: int) -> str:
        """A class by its name, and a cluster by its number."""
        if scene.task.has_classes:
            return self.names(scene).of_class(label)
        return self("names.cluster", number=max(label, 0) + 1)

    def model(self, model: Model, part: str, many: bool = False) -> str:
        """The model's `name`, `short` or `subject`. `many` prefers its multiclass wording."""
        own = f"model.{model.name}."
        keys = [f"{own}many_{part}"] * many + [own + part]
        return model.title or self.first_of(keys, model.name)

    def param(self, param: Param) -> str:
        return param.label or self.first_of([f"param.{param.name}"], param.name)

    def choice(self, option: str) -> str:
        return self.first_of([f"choice.{option}"], option)

    def first_of(self, keys: Sequence[str], otherwise: str) -> str:
        return next((self(key) for key in keys if self.has(key)), otherwise)

    def titles(self, scene: Scene, panels: int = 2) -> list[str]:
        """The visible panels' titles, with "left" and "right" if their models are the same."""
        names = [self.model(spec.model, "name", scene.has_many) for spec in scene.panels[:panels]]
        if len(set(names)) == len(names):
            return names
        penalties = [str(spec.settings.get("penalty")).upper() for spec in scene.panels]
        if set(penalties) == {"L1", "L2"}:
            return [self("names.penalized", model=names[0], penalty=each) for each in penalties]
        return [self(f"names.{side}", model=names[0]) for side in ("left", "right")]

    def subjects(self, models: Sequence[ModelSpec], many: bool) -> list[str]:
        """The models as subjects of a sentence, with "left" and "right" if they match."""
        names = [self.model(spec.model, "subject", many) for spec in models]
        if len(set(names)) == len(names):
            return names
        told = (self(f"story.{side}", model=names[0]) for side in ("left", "right"))
        return list(map(spaced, told))


@lru_cache(maxsize=128)
def names_of(words: Words, own: Names, dataset: str) -> Names:
    """Names of axes and classes: the file's, else the dataset's, else the defaults."""

    def name(part: str) -> str:
        keys = (f"dataset.{dataset}.{part}", f"names.{part}")
        return getattr(own, part) or words.first_of(keys, "")

    return Names(*map(name, ("x", "y", *CLASSES.values())))
