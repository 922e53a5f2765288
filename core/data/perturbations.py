"""Ways to disturb the points. Each takes a strength from 0, which changes nothing, to 1."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..learning.capabilities import SupportVectors
from ..models import MODELS, fit
from ..params import Number, Registry
from ..points import Points, padded_to_two
from ..refusal import Refusal
from ..scene import Scene, Spot
from ..tasks import CLASSIFICATION, CLUSTERING, REGRESSION, Task
from . import placement
from .datasets import generated_count, scatter, uniform

Apply = Callable[[Scene, float, Spot, int], Points]
STRENGTH = Number("strength", 1, 0, 1)


def centre_spot(scene: Scene) -> Spot:
    return placement.spot_at(scene, scene.window.centre)


@dataclass(frozen=True)
class PerturbationKind:
    name: str
    apply: Apply
    task: Task
    place: Callable[[Scene], Spot]
    strength: float  # the default
    grouped: bool  # its points are dragged together
    counted: bool  # its strength decides how many points it takes


PERTURBATIONS: dict[str, PerturbationKind] = Registry()


def perturbation(
    name: str,
    place: Callable[[Scene], Spot] = centre_spot,
    task: Task = CLASSIFICATION,
    strength: float = 1.0,
    grouped: bool = False,
    counted: bool = False,
) -> Callable[[Apply], Apply]:
    def register(apply: Apply) -> Apply:
        PERTURBATIONS[name] = PerturbationKind(name, apply, task, place, strength, grouped, counted)
        return apply

    return register


def perturbations_for(task: Task) -> list[PerturbationKind]:
    return [entry for entry in PERTURBATIONS.values() if entry.task == task]


def perturbed(scene: Scene, seed: int) -> Points:
    chosen = scene.perturbation
    if chosen.spot is None or chosen.strength == 0:
        return scene.before
    return PERTURBATIONS[chosen.name].apply(scene, chosen.strength, chosen.spot, seed)


def first_added_id(scene: Scene) -> int:
    return max(scene.before.next_id, generated_count(scene.source), len(scene.table or ()))


def with_added(scene: Scene, xy: Array, spot: Spot) -> Points:
    return scene.before.with_added(spot.rounded(xy), spot.label, first_added_id(scene))


def nearest_of_class(scene: Scene, spot: Spot) -> Array:
    own = scene.before.xy[scene.before.labels == spot.label]
    if len(own) == 0:
        return spot.xy
    nearest: Array = own[np.hypot(*((own - spot.xy) / spot.spread).T).argmin()]
    return nearest


@perturbation("cluster", placement.cluster_spot, grouped=True, counted=True)
def add_cluster(scene: Scene, strength: float, spot: Spot, seed: int) -> Points:
    count = math.ceil(round(strength * placement.cluster_size(scene), 6))
    return with_added(
        scene, spot.xy + spot.spread * scatter(count, seed, placement.CLUSTER_STREAM), spot
    )


@perturbation("near", lambda scene: placement.spot_at_depth(scene, depth=0.15, reach=1 / 3))
def add_near_point(scene: Scene, strength: float, spot: Spot, _seed: int) -> Points:
    start = nearest_of_class(scene, spot)
    return with_added(scene, start + strength * (spot.xy - start), spot)


@perturbation("outlier", lambda scene: placement.spot_at_depth(scene, depth=-1.2, reach=1 / 2))
def add_outlier(scene: Scene, strength: float, spot: Spot, _seed: int) -> Points:
    """Strength moves the point from just across the boundary to deep among the other class."""
    path = np.linspace(nearest_of_class(scene, spot), spot.xy, 200)
    start = path[len(path) // 2]
    for reference in placement.reference_fits(scene)[-1:]:
        correct = np.flatnonzero(placement.margins_at(reference, path, spot.label) > 0)
        start = path[min(correct.max(initial=0) + 2, len(path) - 1)]
    return with_added(scene, start + strength * (spot.xy - start), spot)


@perturbation("flip", strength=0.2, counted=True)
def flip_labels(scene: Scene, strength: float, _spot: Spot, seed: int) -> Points:
    """Flips a quarter of the fitted points at full strength."""
    ids = scene.before.ids[~scene.before.held]
    order = uniform(len(ids), seed, stream=3).argsort()
    chosen = ids[order[: math.ceil(strength * len(ids) / 4)]]
    return scene.before.with_flipped(chosen, padded_to_two(scene.before.classes))


def with_noise(scene: Scene, size: Array, spot: Spot, seed: int) -> Points:
    before = scene.before
    steps = size * spot.spread * scatter(len(before), seed, stream=4)
    still = before.held[:, None] | (steps == 0)
    return replace(before, xy=np.where(still, before.xy, spot.rounded(before.xy + steps)))


@perturbation("jitter", strength=0.3)
def jitter(scene: Scene, strength: float, spot: Spot, seed: int) -> Points:
    return with_noise(scene, np.array([4, 4]) * strength, spot, seed)


@perturbation("trim", counted=True)
def remove_outside_margin(scene: Scene, strength: float, _spot: Spot, _seed: int) -> Points:
    """Removes non-support points, farthest first. If no panel has an SVM, a linear one is used."""
    specs = (*scene.panels[::-1], MODELS["svm"].spec())
    fits = (fit(spec, scene.training_before) for spec in specs)
    for reference in fits:
        if reference.answer and (vectors := reference.get(SupportVectors)):
            break
    else:
        raise Refusal("no_margin")
    outside = np.flatnonzero(~vectors.support)
    order = outside[np.argsort(-reference.answer.margins[outside], kind="stable")]
    ids = scene.before.ids[~scene.before.held]
    return scene.before.without(ids[order[: math.ceil(strength * len(order))]])


def height_near(scene: Scene, x: float) -> float:
    """The height of the point of `before` that is nearest along x."""
    return float(scene.before.xy[np.abs(scene.before.xy[:, 0] - x).argmin(), 1])


def spot_off_trend(scene: Scene, x: float) -> Spot:
    """A spot at `x`, near the top or bottom edge, whichever is farther from the points there."""
    window = scene.window
    height = height_near(scene, x)
    edge = -1 if height > window.y else 1
    return placement.spot_at(scene, np.array([x, window.y + 0.9 * edge * window.ry]))


def add_off_trend(scene: Scene, strength: float, spot: Spot, _seed: int) -> Points:
    start = height_near(scene, spot.x)
    return with_added(scene, np.array([spot.x, start + strength * (spot.y - start)]), spot)


perturbation("lever", lambda s: spot_off_trend(s, s.window.x + 0.95 * s.window.rx), REGRESSION)(
    add_off_trend
)
perturbation("spike", lambda s: spot_off_trend(s, s.before.xy[:, 0].mean()), REGRESSION)(
    add_off_trend
)


@perturbation("shake", task=REGRESSION, strength=0.3)
def shake_heights(scene: Scene, strength: float, spot: Spot, seed: int) -> Points:
    return with_noise(scene, np.array([0, 6]) * strength, spot, seed)


perturbation("clump", placement.emptiest_spot, CLUSTERING, grouped=True, counted=True)(add_cluster)
perturbation("stray", placement.emptiest_spot, CLUSTERING)(add_near_point)
perturbation("tremble", task=CLUSTERING, strength=0.3)(jitter)
