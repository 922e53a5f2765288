"""Judging a model on points that it was not fitted to."""

from math import nan

import numpy as np

from ..arrays import Array
from ..data.datasets import DATASETS, uniform
from ..edits import blank, choose_dataset, hold_out, with_panel
from ..learning.fit import Answer
from ..models import ModelSpec, models_for, refit
from ..points import Sample, numbered_by_first_row
from ..scene import Scene
from ..tasks import Task
from .outcome import answer_on

FOLDS = 5
CONTEST_HELD_SHARE = 0.3


def score(answer: Answer | None, task: Task) -> float:
    """Accuracy in percent, or the mean squared error in regression. NaN if there is no fit."""
    return answer.measures[task.score.name] if answer else nan


def folds_of(sample: Sample) -> Array:
    """Each point's fold number, stratified by class."""
    order = np.lexsort((uniform(len(sample), seed=0), -numbered_by_first_row(sample.labels)))
    fold = np.empty(len(sample), dtype=int)
    fold[order] = np.arange(len(sample)) % FOLDS
    return fold


def cross_validated(spec: ModelSpec, sample: Sample) -> float:
    """The mean score over the folds. Each fit standardizes anew, so the test fold cannot leak."""
    fold = folds_of(sample)
    scores = []
    for left_out in np.unique(fold):
        fitted = refit(spec, sample.take(fold != left_out).restandardized())
        if fitted.answer is None:
            return nan
        scores.append(score(answer_on(fitted, sample.take(fold == left_out)), spec.model.task))
    return float(np.mean(scores))


def training_and_held_scores(scene: Scene, spec: ModelSpec) -> tuple[float, float]:
    fitted = refit(spec, scene.training)
    held = answer_on(fitted, scene.held_out)
    return score(fitted.answer, scene.task), score(held, scene.task)


def contestants(task: Task) -> list[ModelSpec]:
    """Each built-in model that learns, at its defaults, and the SVM or SVR again with RBF."""
    specs = []
    for entry in models_for(task):
        if entry.learns:
            specs.append(entry.spec())
            if entry.name in ("svm", "svr"):
                specs.append(specs[-1].changed({"kernel": "rbf"}))
    return specs


def contest_scene(dataset: str, spec: ModelSpec, like: Scene | None = None) -> Scene:
    """The scene behind one cell of the table of every model on every dataset."""
    scene = choose_dataset(blank(DATASETS[dataset].task, like), dataset)
    return with_panel(hold_out(scene, CONTEST_HELD_SHARE), len(scene.open_panels) - 1, spec)
