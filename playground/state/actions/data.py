"""Datasets and perturbations."""

from wxb.core import edits
from wxb.core.data.datasets import DATASETS
from wxb.core.data.perturbations import STRENGTH
from wxb.core.points import Changes
from wxb.core.tasks import TASKS

from ...wire.actions import (
    ChooseAxis,
    ChooseDataset,
    ChooseTask,
    HoldOut,
    MoreData,
    Perturb,
    Pin,
    Standardize,
    Strength,
    TakeSample,
    TuneDataset,
)
from ..performing import handles
from ..workspace import Workspace


@handles(ChooseDataset)
def dataset(work: Workspace, action: ChooseDataset) -> None:
    like = work.scene_of(DATASETS[action.value].task)
    work.record(edits.choose_dataset(like, action.value, action.settings))


@handles(ChooseAxis)
def axis(work: Workspace, action: ChooseAxis) -> None:
    old = work.scene
    work.record(edits.choose_axis(old, action.axis, action.value))
    if old.table and work.scene.table != old.table:
        counts = Changes.between(old.table.points, old.points).counts
        if dropped := counts["added"] + counts["moved"]:
            work.flash["notice"] = work.words("note.axis_changed", count=dropped)


@handles(MoreData)
def more_data(work: Workspace, _: MoreData) -> None:
    work.session.more_data = True


@handles(ChooseTask)
def task(work: Workspace, action: ChooseTask) -> None:
    """Switches to that task's own scene. A lesson step has one scene, which is replaced."""
    if work.step is None:
        work.task = TASKS[action.value]
    elif action.value != work.scene.task.name:
        dataset(work, ChooseDataset(TASKS[action.value].first_dataset))


@handles(TuneDataset)
def tune_dataset(work: Workspace, action: TuneDataset) -> None:
    work.record(edits.tune_dataset(work.scene, {action.key: action.value}))


@handles(HoldOut)
def hold_out(work: Workspace, action: HoldOut) -> None:
    work.record(edits.hold_out(work.scene, float(edits.HELD_SHARE.parse(action.value))))


@handles(Standardize)
def standardize(work: Workspace, action: Standardize) -> None:
    work.record(edits.standardize(work.scene, action.value))


@handles(TakeSample)
def sample(work: Workspace, action: TakeSample) -> None:
    work.record(edits.keep_sample(work.scene, action.value))


@handles(Perturb)
def perturb(work: Workspace, action: Perturb) -> None:
    before = work.scene.before
    work.record(edits.perturb(work.scene, action.value, action.strength))
    if len(before) and work.scene.before != before:
        work.flash["notice"] = work.words("note.pinned")


@handles(Strength)
def strength(work: Workspace, action: Strength) -> None:
    perturb(work, Perturb(work.scene.perturbation.name, float(STRENGTH.parse(action.value))))


@handles(Pin)
def pin(work: Workspace, _: Pin) -> None:
    work.record(edits.pin(work.scene))
