"""Generated and real data. A saved link depends on these numbers, and tests pin them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from .. import routines
from ..arrays import Array
from ..params import SEED, Configurable, Number, Param, Registry, Spec
from ..points import CLASSES, Points
from ..scene import Spot
from ..tasks import CLASSIFICATION, CLUSTERING, REGRESSION, Task
from ..window import Window

Maker = Callable[..., tuple[Array, Array]]


@dataclass(frozen=True)
class Dataset(Configurable):
    make: Maker
    task: Task
    real: bool
    extra: bool  # shown only when the user asks for more
    window: Window | None = None  # None for the default window
    spots: Mapping[str, Spot] = field(default_factory=dict)  # fixed spots, by perturbation
    rounded: bool = True  # to two decimals
    listed: bool = True  # otherwise only a link or a lesson opens it
    curve: Callable[[Array], Array] | None = None  # of a regression: the mean target at each x

    @property
    def in_contest(self) -> bool:
        """Whether the contest's table has it: the usual settings, and at most two classes."""
        usual = self.spec().settings.keys() == {"size", "noise", "seed"}
        return usual and len(generate(self.spec()).classes) <= 2


DATASETS: dict[str, Dataset] = Registry()


def dataset(
    name: str,
    params: Sequence[Param],  # with SEED among them
    task: Task = CLASSIFICATION,
    real: bool = False,
    extra: bool = False,
    window: Window | None = None,
    rounded: bool = True,
    listed: bool = True,
    curve: Callable[[Array], Array] | None = None,
    **spots: Spot,
) -> Callable[[Maker], Maker]:
    def register(make: Maker) -> Maker:
        traits = (real, extra or real, window, spots, rounded and not real, listed, curve)
        DATASETS[name] = Dataset(name, params, make, task, *traits)
        return make

    return register


@lru_cache(maxsize=32)
def generate(spec: Spec) -> Points:
    entry = DATASETS[spec.name]
    xy, labels = entry.make(**spec.settings)
    return Points.of(xy.round(2) if entry.rounded else xy, labels)


def generated_count(source: Spec | None) -> int:
    """The generated points have the ids below this. Point i is the same one at any size."""
    return len(generate(source)) if source else 0


@lru_cache(maxsize=32)
def varies_with_seed(spec: Spec) -> bool:
    """Whether the seed changes the points. It does not for fixed points without noise."""
    seed = 0 if spec.settings["seed"] else 1
    ours, other = generate(spec), generate(DATASETS[spec.name].changed(spec, {"seed": seed}))
    return not np.array_equal(np.sort(ours.xy, axis=0), np.sort(other.xy, axis=0))


NOISE = Number("noise", 1, 0, 3, step=0.05)
NO_NOISE = replace(NOISE, default=0)


def sampled(size: int) -> list[Param]:
    return [Number("size", size, 10, 2000, log=True, whole=True, typed=(4, 2000)), NOISE, SEED]


def scatter(size: int, seed: int, stream: int = 0) -> Array:
    """Gaussian noise clipped at 2 sd. RandomState's stream is the one NumPy keeps stable."""
    return np.random.RandomState([seed, stream]).standard_normal((size, 2)).clip(-2, 2)


def uniform(size: int, seed: int, stream: int = 1) -> Array:
    return np.random.RandomState([seed, stream]).random_sample(size)


def alternating(size: int) -> Array:
    return np.resize([1, -1], size)


def polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


@dataset("tug", sampled(50), cluster=Spot(3.5, 2.2, 1, 0.4, 0.25))
def tug_of_war(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = alternating(size)
    centres = np.where(labels[:, None] > 0, [-2.5, 3.0], [-2.0, -3.3])
    spreads = np.tile([0.9, 0.6], (size, 1))
    centres[:2], spreads[:2] = [[1.2, 1.6], [0.8, 0.3]], 0.05  # one stray of each class
    return centres + noise * spreads * scatter(size, seed), labels


@dataset("blobs", sampled(60), near=Spot(2.0, 0.5))
def two_blobs(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = alternating(size)
    return np.outer(labels, [0, 3]) + 0.7 * noise * scatter(size, seed), labels


@dataset("overlap", sampled(100), extra=True)
def overlapping_blobs(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = alternating(size)
    return np.outer(labels, [1.0, 1.2]) + 1.4 * noise * scatter(size, seed), labels


CORNERS = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])


@dataset("xor", sampled(100))
def xor_clusters(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    centres = 2.5 * np.resize(CORNERS, (size, 2))
    return centres + 0.8 * noise * scatter(size, seed), alternating(size)


@dataset("xor-bare", [NO_NOISE, SEED], extra=True)
def xor_points(noise: float, seed: int) -> tuple[Array, Array]:
    return xor_clusters(4, noise, seed)


@dataset("rings", sampled(100))
def rings(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = alternating(size)
    circles = polar(np.where(labels > 0, 1.6, 4.0), 2 * np.pi * uniform(size, seed))
    return circles + 0.3 * noise * scatter(size, seed), labels


@dataset("moons", sampled(100))
def moons(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = alternating(size)
    arcs = (polar(3, np.pi * uniform(size, seed)) - [1.5, 0.7]) * labels[:, None]
    return arcs + 0.35 * noise * scatter(size, seed), labels


@dataset("spirals", sampled(200))
def spirals(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels, along = alternating(size), uniform(size, seed) ** 0.7
    arms = polar(0.5 + 4.5 * along, 3 * np.pi * along) * labels[:, None]
    return arms + 0.15 * noise * scatter(size, seed), labels


@dataset("imbalanced", sampled(150), extra=True)
def imbalanced(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    labels = np.where(np.arange(size) % 10 == 0, 1, -1)
    centres = np.where(labels[:, None] > 0, [1.6, 1.6], [-1.0, -1.0])
    return centres + 1.3 * noise * scatter(size, seed), labels


@dataset("cigars", sampled(100), extra=True)
def cigars(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    """Within each class the two columns rise together."""
    labels, along = alternating(size), 2 * scatter(size, seed, stream=2)[:, :1]
    return along + np.outer(labels, [0, 0.9]) + 0.35 * noise * scatter(size, seed), labels


WITH_UNIT = [*sampled(120), Number("unit", 1, 0.05, 1, log=True)]


@dataset("units", WITH_UNIT, extra=True, listed=False)
def in_another_unit(size: int, noise: float, seed: int, unit: float) -> tuple[Array, Array]:
    """Only x₁ tells the classes apart, and `unit` multiplies it."""
    labels, along = alternating(size), 10 * uniform(size, seed) - 5
    across = 1.6 * labels + 0.65 * noise * scatter(size, seed)[:, 0]
    return np.column_stack([unit * across, along]), labels


@dataset("rescaled", WITH_UNIT, extra=True, rounded=False)
def rescaled(size: int, noise: float, seed: int, unit: float) -> tuple[Array, Array]:
    """The same points, rounded before they are multiplied, so that a small unit merges none."""
    xy, labels = in_another_unit(size, noise, seed, 1)
    return (xy.round(2) * [unit, 1]).round(12), labels


def blobs_at(centres: ArrayLike, spread: ArrayLike, size: int, seed: int) -> tuple[Array, Array]:
    """One Gaussian blob, and one class, for each centre."""
    places = np.array(centres, dtype=float)
    labels = np.resize(list(CLASSES)[: len(places)], size)
    return np.resize(places, (size, 2)) + np.multiply(spread, scatter(size, seed)), labels


@dataset("three-blobs", sampled(90), extra=True)
def three_blobs(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return blobs_at([[-2.8, -2.0], [0.0, 2.8], [2.8, -2.0]], noise, size, seed)


@dataset("in-a-row", sampled(90), extra=True)
def three_in_a_row(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return blobs_at([[-3.2, -3.2], [0.0, 0.0], [3.2, 3.2]], 0.75 * noise, size, seed)


@dataset("four-blobs", sampled(120), extra=True)
def four_blobs(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return blobs_at([[-3, -2], [-2, 3], [3, 2], [2, -3]], noise, size, seed)


@dataset("pinwheel", sampled(180), extra=True)
def pinwheel(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    arm, along = np.arange(size) % 3, uniform(size, seed) ** 0.7
    arms = polar(0.7 + 4.3 * along, 2 * np.pi * arm / 3 + 4 * along)
    return arms + 0.25 * noise * scatter(size, seed), np.array(list(CLASSES))[arm]


def textbook_dataset(name: str, xy: ArrayLike, labels: list[int], window: Window) -> None:
    """Registers an example that is small enough to work by hand."""

    @dataset(name, [NO_NOISE, SEED], extra=True, window=window)
    def example(noise: float, seed: int) -> tuple[Array, Array]:
        return np.asarray(xy) + 0.1 * noise * scatter(len(labels), seed), np.array(labels)


# From Li Hang's Statistical Learning Methods, which works the perceptron and the SVM on it.
textbook_dataset("three-points", [[3, 3], [4, 3], [1, 1]], [1, 1, -1], Window(2.5, 2.5, 2.5, 2.5))
UNIT_SQUARE, AROUND_IT = [[0, 0], [0, 1], [1, 0], [1, 1]], Window(0.5, 0.5, 1.25, 1.25)
textbook_dataset("and", UNIT_SQUARE, [-1, -1, -1, 1], AROUND_IT)
textbook_dataset("or", UNIT_SQUARE, [-1, 1, 1, 1], AROUND_IT)
textbook_dataset("xor-unit", UNIT_SQUARE, [-1, 1, 1, -1], AROUND_IT)

REAL_TABLES: set[str] = set()  # by their names in scikit-learn


def real_data(name: str, source: str, columns: list[int], classes: list[int], rows: int) -> None:
    """Registers two columns of a scikit-learn dataset. `classes` lists the negative one first."""
    REAL_TABLES.add(source)

    @cache
    def measured() -> tuple[Array, Array]:
        table, target = routines.current().real_data(source)
        taken, labels = np.isin(target, classes), dict(zip(classes, CLASSES, strict=False))
        return table[taken][:, columns], np.array([labels[each] for each in target[taken]])

    params = [Number("size", rows, 10, rows, log=True, whole=True), NO_NOISE, SEED]

    @dataset(name, params, real=True)
    def sample(size: int, noise: float, seed: int) -> tuple[Array, Array]:
        xy, labels = measured()
        kept = uniform(rows, seed).argsort()[:size]
        spread = 0.25 * noise * xy.std(axis=0) * scatter(size, seed)
        return (xy[kept] + spread).round(6), labels[kept]


real_data("iris", "iris", columns=[2, 3], classes=[1, 2], rows=100)
real_data("wine", "wine", columns=[0, 9], classes=[1, 0], rows=130)
real_data("cancer", "breast_cancer", columns=[0, 27], classes=[1, 0], rows=569)
real_data("iris-all", "iris", columns=[2, 3], classes=[0, 1, 2], rows=150)


def noisy_targets(
    truth: Callable[[Array], Array], size: int, noise: float, seed: int
) -> tuple[Array, Array]:
    x = 10 * uniform(size, seed) - 5
    return np.column_stack([x, truth(x) + 0.6 * noise * scatter(size, seed)[:, 0]]), np.ones(size)


def regression_dataset(
    name: str, points: int, curve: Callable[[Array], Array], spread: float = 1
) -> None:
    @dataset(name, sampled(points), REGRESSION, curve=curve)
    def about_the_curve(size: int, noise: float, seed: int) -> tuple[Array, Array]:
        return noisy_targets(curve, size, spread * noise, seed)


regression_dataset("line", 30, lambda x: 0.6 * x + 0.5)
regression_dataset("curve", 30, lambda x: 3 * np.sin(0.7 * x))
regression_dataset("steps", 50, lambda x: 3.0 * np.round(x / 3.4), spread=0.5)


def with_outliers(x: Array, wild: Array | float) -> Array:
    return np.asarray(0.6 * x - 5.5 * np.sign(x) * wild)


@dataset("outliers", sampled(40), REGRESSION, curve=partial(with_outliers, wild=0.1))
def line_with_outliers(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return noisy_targets(partial(with_outliers, wild=np.arange(size) % 10 == 9), size, noise, seed)


@dataset("clumps", sampled(90), CLUSTERING)
def clumps(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return blobs_at([[-3.5, 1.8], [-3, -2.2], [3.3, 0]], 0.6 * noise, size, seed)[0], np.ones(size)


@dataset("stripes", sampled(100), CLUSTERING)
def stripes(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    across = 1.1 * alternating(size) + 0.25 * noise * scatter(size, seed)[:, 1]
    return np.column_stack([10 * uniform(size, seed) - 5, across]), np.ones(size)


@dataset("halo", sampled(120), CLUSTERING)
def halo(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return rings(size, noise, seed)[0], np.ones(size)


@dataset("cloud", sampled(150), CLUSTERING)
def cloud(size: int, noise: float, seed: int) -> tuple[Array, Array]:
    return 2.2 * noise * scatter(size, seed), np.ones(size)


@dataset("slant", WITH_UNIT, CLUSTERING, rounded=False)
def slant(size: int, noise: float, seed: int, unit: float) -> tuple[Array, Array]:
    """One long cloud. `unit` multiplies x₁."""
    xy = scatter(size, seed, stream=2)[:, :1] * [2.2, 1.3] + 0.6 * noise * scatter(size, seed)
    return (xy.round(2) * [unit, 1]).round(12), np.ones(size)
