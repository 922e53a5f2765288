"""A way for a fit to speed up the next one, as in a drag."""

from collections.abc import Callable
from dataclasses import dataclass

from .capabilities import Capability
from .fit import Fit

Fitter = Callable[..., Fit]  # takes a sample, and a model's settings by name


@dataclass(frozen=True, eq=False)
class WarmStart(Capability):
    """Fits similar points or settings, starting from where this fit ended."""

    run: Fitter


def warm_or(cold: Fitter, near: Fit | None) -> Fitter:
    warm = near.get(WarmStart) if near else None
    return warm.run if warm else cold
