"""An estimator's parameters: reading them, setting them on a copy, and sliders for the numbers."""

import copy
import inspect
import math
from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from ..params import Number

# Usual names, the most telling first. Those in FLEXIBILITY decide how closely a model can fit.
FLEXIBILITY = "max_depth n_neighbors k degree C gamma alpha n_estimators min_samples_leaf"
OTHERS = "n_clusters n_components learning_rate epsilon nu l1_ratio reg_param var_smoothing"
TELLING = f"{FLEXIBILITY} {OTHERS}".split()
# These are often written as 1, and are still not counts.
CONTINUOUS = ("C", "gamma", "alpha", "lr", "rate", "learning_rate", "eta", "lam", "sigma")
NOT_OF_THE_MODEL = ("random_state", "n_jobs", "verbose")
LARGEST = 1e12


def parameters(estimator: Any) -> dict[str, Any]:
    """With no `get_params`, they are the arguments of `__init__` that it keeps by their names."""
    with suppress(AttributeError):  # also raised if `__init__` keeps one under another name
        return dict(estimator.get_params())
    names = inspect.signature(estimator.__init__).parameters
    return {name: getattr(estimator, name) for name in names if hasattr(estimator, name)}


def with_parameters(estimator: Any, changes: Mapping[str, Any]) -> Any:
    """A copy. Raises ValueError for a name that is no parameter."""
    changed = copy.deepcopy(estimator)
    if changes and (unknown := changes.keys() - (known := parameters(changed))):
        raise ValueError(
            f"{min(unknown)} is not a parameter that it keeps by its name ({', '.join(known)})"
        )
    for name, value in changes.items():
        try:
            changed.set_params(**{name: value})
        except AttributeError:
            setattr(changed, name, value)
    return changed


def unfitted_copy(estimator: Any) -> Any:
    """An unset `random_state` is pinned, or the boundary would move on unchanged points."""
    from sklearn.base import clone

    try:
        fresh = clone(estimator, safe=False)
    except (AttributeError, RuntimeError):  # its `__init__` renames or alters an argument
        fresh = estimator
    unset = [name for name, value in parameters(fresh).items() if value is None]
    seeds = {name: 0 for name in unset if name.rpartition("__")[2] == "random_state"}
    return with_parameters(fresh, seeds)


def is_worth_a_slider(owner: Any, name: str, value: object) -> bool:
    """scikit-learn's estimators have dozens of numbers, many of them idle, so a few are chosen."""
    if name in NOT_OF_THE_MODEL:
        return False
    if not type(owner).__module__.startswith("sklearn."):
        return True
    declared = inspect.signature(owner.__init__).parameters.get(name)
    if declared and declared.default != value:
        return True
    if name == "alpha" and getattr(owner, "penalty", "l2") is None:
        return False
    if name == "degree":
        return bool(getattr(owner, "kernel", "poly") == "poly")
    if name in ("epsilon", "l1_ratio") or (name == "alpha" and hasattr(owner, "n_estimators")):
        return type(owner).__name__ in ("SVR", "LinearSVR", "HuberRegressor", "ElasticNet")
    return name in TELLING


def allowed(owner: Any, name: str, value: float) -> tuple[float, float, bool]:
    """The lowest and the highest value, and whether it is whole. scikit-learn states its own."""
    for rule in getattr(owner, "_parameter_constraints", {}).get(name, ()):
        if hasattr(rule, "closed") and (value == math.inf or rule.is_satisfied_by(value)):
            gap = 1 if rule.type is Integral else 1e-12
            low = -LARGEST if rule.left is None else rule.left
            high = LARGEST if rule.right is None else min(rule.right, LARGEST)
            low += gap * (rule.closed in ("right", "neither"))
            high -= gap * (rule.closed in ("left", "neither"))
            return low, high, rule.type is Integral
    whole = value == math.inf or isinstance(value, Integral)
    return -LARGEST, LARGEST, whole and name not in CONTINUOUS


def slider(owner: Any, key: str, label: str, value: float) -> Number:
    """It spans a few decades around the value, or a few dozen steps if that is a count."""
    name = key.rpartition("__")[2]
    least, most, whole = allowed(owner, name, value)
    log = value > 25 if whole else value > 0 and most > 1
    if value == math.inf:
        low, high, log = 1.0, 20.0, False
    elif log:
        decade = round(math.log10(value))
        ends = (0, decade + 1) if whole else (decade - 3, decade + 3)
        low, high = (float(f"1e{power}") for power in ends)
    else:
        high = max(10 if whole else 1, 4 * abs(value))
        low = -high if value < 0 else min(value, 1) if whole else 0
    low, high = max(low, least), min(high, most)
    rank = TELLING.index(name) + 1 if name in TELLING else len(TELLING) + 1
    return Number(
        key,
        value if value == math.inf else int(value) if whole else float(value),
        low if log or whole else math.ceil(100 * low) / 100,
        high if log or whole else math.floor(100 * high) / 100,
        log=log,
        whole=whole,
        infinite=value == math.inf,
        typed=(min(least, value), most if value == math.inf else max(most, value)),
        label=label,
        prominence=rank,
        tuning=rank,
        flexibility=rank if name in FLEXIBILITY.split() else None,
    )


def sliders(estimator: Any) -> list[Number]:
    """One for each numeric parameter. A `max_depth` of None is shown as ∞."""
    chosen, known = [], parameters(estimator)
    # A search such as GridSearchCV sets the parameters itself.
    searches = tuple(key.removesuffix("refit") for key in known if key.endswith("refit"))
    for key, value in known.items():
        if key.startswith(searches):
            continue
        path, _, name = key.rpartition("__")
        value = math.inf if name == "max_depth" and value is None else value
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        usable = is_number and (math.isfinite(value) or known[key] is None)
        if usable and is_worth_a_slider(owner := known.get(path, estimator), name, known[key]):
            chosen.append((owner, key, name, value))
    names = [name for _, _, name, _ in chosen]
    return [
        slider(owner, key, name if names.count(name) == 1 else key, value)
        for owner, key, name, value in chosen
    ]
